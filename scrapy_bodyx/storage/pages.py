"""The pages that are kept of each host: its samples, and a user's examples."""

from dataclasses import dataclass, field
from typing import TypeVar

import msgspec
import sqlalchemy as sa

from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.examples import Lesson
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table, upsert
from scrapy_bodyx.storage.site_rows import SiteKey, only, site_columns

T = TypeVar("T")

WAITING, USED, LESSON = "waiting", "used", "lesson"
MAX_USED = 6
MAX_ROW_BYTES = 3_000_000  # of packed pages. MySQL refuses a statement of a few megabytes

PAGES = Format(
    table(
        "bodyx_pages",
        *site_columns(primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("content", LONG_TEXT, nullable=False),
    ),
    version=1,
)
_TABLE = PAGES.table


@dataclass(frozen=True, slots=True)
class Waiting:
    """What a host's learner would otherwise lose when its crawl ends."""

    samples: list[Sample] = field(default_factory=list)
    misses: dict[str, dict[str, int]] = field(default_factory=dict)  # by body XPath, then field


class PageTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting_hosts(self, spider: str) -> set[str]:
        query = sa.select(_TABLE.c.host).filter_by(spider=spider, kind=WAITING)
        return self._database.run(lambda db: set(db.scalars(query)), "cannot be read")

    def waiting(self, site: SiteKey) -> Waiting:
        return self._load(WAITING, Waiting, *site).get(site, Waiting())

    def samples(self, site: SiteKey) -> list[Sample]:
        """Every page that is kept of a site but its examples, oldest first."""
        return self._load(USED, list[Sample], *site).get(site, []) + self.waiting(site).samples

    def lessons(self, host: str | None = None, spider: str | None = None) -> dict[SiteKey, Lesson]:
        return self._load(LESSON, Lesson, host, spider)

    def keep(self, site: SiteKey, waiting: Waiting, used: list[Sample]) -> None:
        """`used` are samples that have just taught a template. They replace the earlier ones."""

        def write(db: sa.Connection) -> None:
            kept = Waiting(_latest(waiting.samples), waiting.misses)
            self._write(db, site, WAITING, kept if kept.samples else None)
            if used:
                self._write(db, site, USED, _latest(used[-MAX_USED:]))

        self._database.run(write, "cannot be written")

    def write_lesson(self, db: sa.Connection, site: SiteKey, lesson: Lesson) -> None:
        self._write(db, site, LESSON, lesson if lesson.examples else None)

    def _write(self, db: sa.Connection, site: SiteKey, kind: str, value: object) -> None:
        key = site._asdict() | {"kind": kind}
        if value is None:
            db.execute(_TABLE.delete().filter_by(**key))
        else:
            content = msgspec.json.encode(value).decode()
            db.execute(upsert(_TABLE, self._database.backend), key | {"content": content})

    def _load(
        self, kind: str, shape: type[T], host: str | None, spider: str | None
    ) -> dict[SiteKey, T]:
        query = _TABLE.select().filter_by(kind=kind, **only(host, spider))
        loaded = {}
        for row in self._database.run(lambda db: list(db.execute(query)), "cannot be read"):
            try:
                loaded[SiteKey(row.host, row.spider)] = msgspec.json.decode(row.content, type=shape)
            except msgspec.MsgspecError as error:
                raise self._database.error(
                    f"is damaged: the pages of {row.host}: {error}. "
                    f"`bodyx sites forget {row.host}` removes that site"
                ) from None
        return loaded


def _latest(samples: list[Sample]) -> list[Sample]:
    while sum(len(sample.page) for sample in samples) > MAX_ROW_BYTES:
        samples = samples[1:]
    return samples
