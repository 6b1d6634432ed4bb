"""How each host did in each crawl."""

from collections import defaultdict
from dataclasses import dataclass, fields
from typing import Any

import sqlalchemy as sa

from scrapy_bodyx.comparing.comparison import Comparison
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table, upsert
from scrapy_bodyx.storage.records import decode, encode
from scrapy_bodyx.storage.site_rows import SiteKey, only, site_columns

MAX_CRAWLS = 60  # kept for one site, and the last in which it gave a body
_RECORDS: dict[str, type] = {"reason": Reason, "problem": Reason, "compared": dict[str, Comparison]}
_TEXTS = (*_RECORDS, "url", "pins", "missed_pins", "missed_url")


@dataclass(slots=True)
class Health:
    """One host in one crawl."""

    at: str  # when the crawl began, in UTC
    pages: int = 0  # that came for the spider
    failed: int = 0  # requests that gave no page
    site: int = 0  # items, by method
    search: int = 0
    none: int = 0
    blocked: int = 0  # of the last, those that were a login, block or error page
    known: int = 0  # pages that were not fetched, since an earlier crawl delivered them
    files: int = 0  # items that were a file, and not a page
    other: int = 0  # those, and responses that gave what is none of ours, such as a listing's items
    newest: str | None = None  # publish day
    silent: bool = False  # whether it should have given bodies, and gave none or has stopped
    reason: Reason | None = None  # the commonest cause of a page that gave no body
    url: str | None = None  # of that page, or else of another that came
    problem: Reason | None = None  # why a start URL of `bodyx crawl` failed
    pins: str | None = None  # its entry in BODYX_OVERRIDES, as JSON
    missed_pins: str | None = None  # for each pin, the bodies where it matched nothing, as JSON
    missed_url: str | None = None  # the last page where one did
    needed: int = 0  # further agreeing samples, if it is not learned
    min_samples: int = 0  # the standard that the crawl held templates to
    confidence: float = 0.0
    shared: bool = False  # whether its templates were those of BODYX_SHARE_SITES
    monitored: bool = False  # whether the crawl was a pass over start URLs
    compared: dict[str, Comparison] | None = None  # by field, if BODYX_COMPARE was on

    @property
    def bodies(self) -> int:
        return self.site + self.search

    @property
    def items(self) -> int:
        return self.bodies + self.none


def _type_the_reasons(db: sa.Connection) -> None:
    """Version 1 had them as English, and kept a start URL's problem with its host."""
    there = {column["name"] for column in sa.inspect(db).get_columns(_TABLE.name)}
    added = {"files": "INTEGER", "other": "INTEGER", "monitored": "BOOLEAN"}
    for name in sorted(added.keys() - there):
        default = "FALSE" if added[name] == "BOOLEAN" else "0"
        column = f"{name} {added[name]} NOT NULL DEFAULT {default}"
        db.exec_driver_sql(f"ALTER TABLE {_TABLE.name} ADD COLUMN {column}")
    if "compared" not in there:
        kind = LONG_TEXT.compile(db.dialect)
        db.exec_driver_sql(f"ALTER TABLE {_TABLE.name} ADD COLUMN compared {kind}")
    # It did not count what else a host gave, so its own verdict stands.
    db.execute(_TABLE.update().where(~_C.silent).values(other=_C.failed))
    db.execute(_TABLE.update().where(_C.problem.is_not(None)).values(monitored=True))
    for reason in (_C.reason, _C.problem):
        worded = sa.select(reason).where(~reason.startswith('{"code":')).distinct()
        for text in db.scalars(worded).all():
            typed = encode(Reason("stored.text", text=text))
            db.execute(_TABLE.update().where(reason == text).values({reason: typed}))


HEALTH = Format(
    table(
        "bodyx_health",
        *site_columns(primary_key=True),
        sa.Column("at", sa.String(32), primary_key=True),
        *(sa.Column(f.name, sa.Integer, nullable=False) for f in fields(Health) if f.type is int),
        sa.Column("newest", sa.String(10)),
        sa.Column("confidence", sa.Double, nullable=False),
        *(
            sa.Column(name, sa.Boolean, nullable=False)
            for name in ("silent", "shared", "monitored")
        ),
        *(sa.Column(name, LONG_TEXT) for name in _TEXTS),
    ),
    version=2,
    migrations={1: _type_the_reasons},
)
_TABLE, _C = HEALTH.table, HEALTH.table.c


class HealthLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def write(self, spider: str, hosts: dict[str, Health]) -> None:
        """A crawl that is still running writes its rows again."""
        rows = [{"spider": spider, "host": host} | _row(health) for host, health in hosts.items()]
        statement = upsert(_TABLE, self._database.backend)
        self._database.run(lambda db: db.execute(statement, rows), "cannot be written")

    def last_bodies(self, spider: str) -> dict[str, str]:
        """For each host that has ever given a body, when it last did."""
        query = sa.select(_C.host, sa.func.max(_C.at)).where(_C.spider == spider, _HAS_BODIES)
        query = query.group_by(_C.host)
        rows = self._database.run(lambda db: db.execute(query).all(), "cannot be read")
        return {row[0]: row[1] for row in rows}

    def history(self, host: str | None, spider: str | None) -> dict[SiteKey, list[Health]]:
        """Oldest first."""
        query = _TABLE.select().filter_by(**only(host, spider)).order_by(_C.at)
        crawls = defaultdict(list)
        for row in self._database.run(lambda db: list(db.execute(query)), "cannot be read", True):
            values: dict[str, Any] = row._asdict()
            for name in filter(values.get, _RECORDS):
                values[name] = decode(values[name], _RECORDS[name], self._database)
            crawls[SiteKey(values.pop("host"), values.pop("spider"))].append(Health(**values))
        return dict(crawls)

    def trim(self, spider: str) -> None:
        crowded = sa.select(_C.host).filter_by(spider=spider).group_by(_C.host)
        crowded = crowded.having(sa.func.count() > 2 * MAX_CRAWLS).limit(200)

        def delete(db: sa.Connection) -> None:
            for host in db.scalars(crowded).all():
                times = sa.select(_C.at).filter_by(spider=spider, host=host).order_by(_C.at.desc())
                kept = [
                    *db.scalars(times.limit(MAX_CRAWLS)),
                    *db.scalars(times.where(_HAS_BODIES).limit(1)),
                ]
                db.execute(
                    _TABLE.delete().filter_by(spider=spider, host=host).where(_C.at.not_in(kept))
                )

        self._database.run(delete, "cannot be written")


def _row(health: Health) -> dict[str, Any]:
    row = {field.name: getattr(health, field.name) for field in fields(Health)}
    return row | {name: encode(row[name]) for name in _RECORDS if row[name] is not None}


_HAS_BODIES = _C.site + _C.search > 0
