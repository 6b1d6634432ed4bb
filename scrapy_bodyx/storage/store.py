"""The store of learned extractors.

Rows are only ever added, one for each revision, so workers cannot overwrite each other, a crash
leaves no half-changed template, and every earlier extractor is still there.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa

from scrapy_bodyx.site.revision import Revision
from scrapy_bodyx.storage.codec import FORMAT_VERSION, dump_revision, load_revision
from scrapy_bodyx.storage.database import LONG_TEXT, Database, table

SHARED = "*"  # the spider name of what all spiders share
MAX_STORED_GUESSES = 20  # for one site
# Ids are handed out before commit, so a row can turn up after one with a higher id.
LATE_ROWS = 200

TEMPLATES = table(
    "bodyx_templates",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("spider", sa.String(255), nullable=False),
    sa.Column("host", sa.String(300), nullable=False),
    sa.Column("event", sa.String(16), nullable=False),
    sa.Column("at", sa.String(32), nullable=False),
    sa.Column("template", LONG_TEXT, nullable=False),
    sa.Column("preview", LONG_TEXT),
    sa.Index("bodyx_templates_site", "spider", "host"),
)
_C = TEMPLATES.c


class Store:
    def __init__(self, url: str) -> None:
        self.database = database = Database(url, "BODYX_STORE")
        self._seen: set[int] = set()
        self._newest = 0
        try:
            with database.reporting("is damaged or cannot be opened"):
                self._check_file()
                database.prepare(TEMPLATES, FORMAT_VERSION)
        except Exception:
            database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def add(self, spider: str, revisions: Iterable[Revision]) -> None:
        with self._writing() as db:
            added = [_insert(db, spider, revision) for revision in revisions]
        self._seen.update(added)

    def replace(self, sites: dict[tuple[str, str], list[Revision]]) -> None:
        """Put these in place of what is stored for each host and spider: all of them, or none."""
        with self._writing() as db:
            for (host, spider), revisions in sites.items():
                db.execute(TEMPLATES.delete().filter_by(host=host, spider=spider))
                for revision in revisions:
                    _insert(db, spider, revision)

    def news(self, spider: str) -> list[Revision]:
        """The changes to a spider's templates that this object has not yet returned or written."""
        floor = self._newest - LATE_ROWS
        query = (
            sa.select(_C.id, _C.host, _C.event, _C.at, _C.template)
            .where(_C.spider == spider, _C.event != "unsure", _C.id > floor)
            .order_by(_C.id)
        )
        rows = self._read(query)
        revisions = [self._revision(row) for row in rows if row.id not in self._seen]
        self._newest = max([self._newest, *(row.id for row in rows)])
        self._seen = {id_ for id_ in self._seen if id_ > floor} | {row.id for row in rows}
        return revisions

    def sites(
        self, host: str | None = None, spider: str | None = None
    ) -> dict[tuple[str, str], list[Revision]]:
        """Every revision, oldest first, by host and spider."""
        sites = defaultdict(list)
        for row in self._read(TEMPLATES.select().filter_by(**_only(host, spider)).order_by(_C.id)):
            sites[row.host, row.spider].append(self._revision(row))
        return dict(sorted(sites.items()))

    def forget(self, host: str, spider: str | None = None) -> bool:
        with self._writing() as db:
            return db.execute(TEMPLATES.delete().filter_by(**_only(host, spider))).rowcount > 0

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with self.database.reporting("cannot be written"), self.database.engine.begin() as db:
            yield db

    def _read(self, query: sa.Select[Any]) -> list[sa.Row[Any]]:
        with (
            self.database.reporting("is damaged or cannot be read"),
            self.database.engine.connect() as db,
        ):
            return list(db.execute(query))

    def _revision(self, row: sa.Row[Any]) -> Revision:
        try:
            data = row._asdict()
            data |= {name: json.loads(data.get(name) or "null") for name in ("template", "preview")}
            return load_revision(row.host, data)
        except (ValueError, TypeError) as error:
            raise self.database.error(
                f"is damaged: row {row.id}, for {row.host}: {error}. "
                f"`bodyx sites forget {row.host}` removes that site"
            ) from None

    def _check_file(self) -> None:
        if self.database.backend == "sqlite":
            with self.database.engine.connect() as db:
                verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar()
            if verdict != "ok":
                raise self.database.error(f"is damaged: {' '.join(str(verdict).split())}")


def store_exists(url: str) -> bool:
    """False for a SQLite file that opening would create."""
    file = url.removeprefix("sqlite:///")
    return file == url or Path(file.partition("?")[0]).exists()


def _insert(db: sa.Connection, spider: str, revision: Revision) -> int:
    row = dump_revision(revision) | {"spider": spider, "host": revision.host}
    for name in ("template", "preview"):
        row[name] = row[name] and json.dumps(row[name], ensure_ascii=False)
    key: Any = db.execute(TEMPLATES.insert(), row).inserted_primary_key
    if revision.event == "unsure":
        _drop_old_guesses(db, spider, revision.host)
    return int(key.id)


def _only(host: str | None, spider: str | None) -> dict[str, str]:
    return {
        name: value for name, value in (("host", host), ("spider", spider)) if value is not None
    }


def _drop_old_guesses(db: sa.Connection, spider: str, host: str) -> None:
    """A site that never learns would otherwise add rows on every crawl."""
    guesses = sa.select(_C.id).filter_by(spider=spider, host=host, event="unsure")
    if old := db.scalars(guesses.order_by(_C.id.desc())).all()[MAX_STORED_GUESSES:]:
        db.execute(TEMPLATES.delete().where(_C.id.in_(old)))
