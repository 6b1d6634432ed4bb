"""What monitoring remembers: the pages that were delivered, and how far each index was read."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
import sqlalchemy as sa

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table, upsert

KEYS_A_STATEMENT = 500

SEEN = Format(
    table(
        "bodyx_seen",
        sa.Column("spider", sa.String(255), primary_key=True),
        sa.Column("page", sa.String(32), primary_key=True),  # see addresses.page_key
        sa.Column("too_old", sa.String(10)),  # its publish day, if that is why it was not delivered
    ),
    version=1,
)
WALKS = Format(
    table(
        "bodyx_walks",
        sa.Column("spider", sa.String(255), primary_key=True),
        sa.Column("start", sa.String(32), primary_key=True),
        sa.Column("bookmark", LONG_TEXT, nullable=False),
    ),
    version=1,
)


@dataclass(frozen=True, slots=True)
class Retry:
    """An entry whose page could not be had."""

    entry: Entry
    tries: int = 0
    given: bool = False  # whether a poor item has been delivered for it
    text: str = ""  # a digest of what its page said


@dataclass(frozen=True, slots=True)
class Bookmark:
    """What earlier runs left for one start URL."""

    # The latest entries of the last walk that reached its end. All older ones are dealt with.
    frontier: list[str] = field(default_factory=list)
    since: str = ""  # but for those before this day
    retries: dict[str, Retry] = field(default_factory=dict)
    gives_bodies: bool = False  # whether any of the entries that were last new had a body


class Seen:
    def __init__(self, database: Database) -> None:
        self._database = database

    def among(self, spider: str, pages: list[str], since: str = "") -> set[str]:
        """Those of the pages that need not be fetched."""
        columns = SEEN.table.c
        query = sa.select(columns.page, columns.too_old).filter_by(spider=spider)

        def read(db: sa.Connection) -> set[str]:
            parts = (
                pages[n : n + KEYS_A_STATEMENT] for n in range(0, len(pages), KEYS_A_STATEMENT)
            )
            rows = (
                row for part in parts for row in db.execute(query.where(columns.page.in_(part)))
            )
            return {row.page for row in rows if row.too_old is None or row.too_old < since}

        return self._database.run(read, "cannot be read")

    def bookmark(self, spider: str, start: str) -> Bookmark:
        query = sa.select(WALKS.table.c.bookmark).filter_by(spider=spider, start=start)
        stored = self._database.run(lambda db: db.scalar(query), "cannot be read")
        try:
            return msgspec.json.decode(stored or "{}", type=Bookmark)
        except msgspec.MsgspecError as error:
            raise self._database.error(f"is damaged: a row of bodyx_walks: {error}") from None

    def write(
        self,
        spider: str,
        pages: dict[str, str | None],
        unseen: Iterable[str] = (),
        bookmarks: dict[str, Bookmark] | None = None,
    ) -> None:
        """All of it or none, so that a bookmark never runs ahead of its pages."""
        backend = self._database.backend
        rows = [{"spider": spider, "page": key, "too_old": pages[key]} for key in sorted(pages)]

        def write(db: sa.Connection) -> None:
            if rows:
                db.execute(upsert(SEEN.table, backend), rows)
            for page in unseen:
                db.execute(SEEN.table.delete().filter_by(spider=spider, page=page))
            for start, bookmark in sorted((bookmarks or {}).items()):
                row = {
                    "spider": spider,
                    "start": start,
                    "bookmark": msgspec.json.encode(bookmark).decode(),
                }
                db.execute(upsert(WALKS.table, backend), row)

        self._database.run(write, "cannot be written", patient=len(rows) > 20 * KEYS_A_STATEMENT)
