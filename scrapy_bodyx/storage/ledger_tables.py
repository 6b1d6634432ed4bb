"""The ledger's records and tables: every listed entry, and every delivered notice."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypeAlias, TypeVar

import sqlalchemy as sa

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table, upsert
from scrapy_bodyx.storage.records import decode, encode, text_digest
from scrapy_bodyx.storage.seen import SEEN, WALKS, OldBookmark

T = TypeVar("T")
State: TypeAlias = Literal["owed", "done", "too old", "given up"]

KEYS_A_STATEMENT = 500
MAX_NAMESAKES = 50


@dataclass(frozen=True, slots=True)
class Listing:
    """One entry of one start URL's list, and what became of it."""

    entry: Entry  # as it was last listed
    walk: int  # the number of the walk that first listed it
    owed_since: datetime
    state: State = "owed"
    page: str | None = None  # the key of its notice, once an item has been delivered
    failures: int = 0  # passes
    asked: datetime | None = None  # when it last failed
    reason: Reason | None = None  # and why
    shown: bool = False  # whether an incomplete item has been delivered while it was owed
    again: bool = False  # whether it is to be delivered though it has not changed
    day: str | None = None  # its publish day, as far as that is known
    in_sitemap: bool = False  # where a date is that of the last change
    changed_in: int | None = None  # the walk that saw its row change, unless the notice had not


@dataclass(frozen=True, slots=True)
class Notice:
    """What was last delivered from one page."""

    page: str  # its key
    url: str  # of its first item
    title: str
    name: str  # a digest of its host, title and day, by which a copy finds it
    at: datetime
    content: str = ""  # a digest. Empty if the notice's text is not known
    files: str = ""  # a digest of its attachments' text, if all of that was read
    lines: tuple[int, ...] = ()  # checksums of a few of its lines
    whole: bool = True
    reuse: int = 0  # how many different notices stood on the page before it
    is_wall: bool = False  # whether what was delivered has turned out to be one
    link: str = ""  # by which its list last led to it
    start: str = ""  # these three lead to its listing
    key: str = ""
    walk: int = 0


@dataclass(frozen=True, slots=True)
class Bookmark:
    """What earlier passes know of one start URL's list as a whole."""

    # Walks that were finished, and so the number of the open one. It takes as many passes as it
    # needs: each pages on while it meets entries that this walk listed first.
    walks: int = 0
    since: str = ""  # the finished walks left out the entries before this day
    again: bool = False  # whether the open walk is to deliver all that is listed
    size: int = 0  # entries on the first page
    signed: tuple[str, ...] = ()  # the parameters that its links get afresh at each visit
    broken_since: datetime | None = None  # when a missing page first cut the open walk short
    has_gap: bool = False  # whether new entries probably lie behind that page
    failing: int = 0  # new entries that have failed since the list was last healthy
    frontier: tuple[str, ...] = ()  # version 0.1's, until the first walk is finished


@dataclass(slots=True)
class Changes:
    """Records to be written together."""

    listings: dict[tuple[str, str], Listing] = field(default_factory=dict)  # by start, key
    notices: dict[str, Notice] = field(default_factory=dict)
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.listings) + len(self.notices) + len(self.bookmarks)


def _format(name: str, keys: list[str], indexed: list[list[str]]) -> Format:
    others = {column for columns in indexed for column in columns} - set(keys)
    return Format(
        table(
            name,
            sa.Column("spider", sa.String(255), primary_key=True),
            *(sa.Column(key, sa.String(32), primary_key=True) for key in keys),
            *(sa.Column(column, sa.String(32), nullable=False) for column in sorted(others)),
            sa.Column("record", LONG_TEXT, nullable=False),
            *(sa.Index(f"{name}_{columns[-1]}", "spider", *columns) for columns in indexed),
        ),
        version=1,
    )


LISTINGS = _format("bodyx_listings", ["start", "entry"], [["start", "state"]])
NOTICES = _format("bodyx_notices", ["page"], [["name"], ["item"]])
BOOKMARKS = _format("bodyx_bookmarks", ["start"], [])
LEDGER_FORMATS = [LISTINGS, NOTICES, BOOKMARKS, SEEN, WALKS]


class LedgerTables:
    """One spider's records. Version 0.1 kept its memory under `old_name`."""

    def __init__(self, database: Database, name: str, old_name: str) -> None:
        self._database, self._name, self._old_name = database, name, old_name

    def listings(self, start: str, keys: Collection[str]) -> dict[str, Listing]:
        rows = self._select(LISTINGS, "entry", keys, start=start)
        return {row.entry: self._decode(row.record, Listing) for row in rows}

    def owed(self, start: str) -> dict[str, Listing]:
        rows = self._select(LISTINGS, "state", ["owed"], start=start)
        return {row.entry: self._decode(row.record, Listing) for row in rows}

    def notices(
        self, column: Literal["page", "name", "item"], keys: Collection[str]
    ) -> list[Notice]:
        rows = self._select(NOTICES, column, keys, MAX_NAMESAKES if column == "name" else None)
        return [self._decode(row.record, Notice) for row in rows]

    def bookmark(self, start: str) -> Bookmark | None:
        rows = self._select(BOOKMARKS, "start", [start])
        return self._decode(rows[0].record, Bookmark) if rows else None

    def old_bookmark(self, start: str) -> OldBookmark:
        rows = self._select(WALKS, "start", [start], spider=self._old_name)
        return self._decode(rows[0].bookmark if rows else "{}", OldBookmark)

    def old_pages(self, keys: Collection[str]) -> dict[str, str | None]:
        """Those that version 0.1 dealt with, each with its day if it was left as too old."""
        rows = self._select(SEEN, "page", keys, spider=self._old_name)
        return {row.page: row.too_old for row in rows}

    def has_old_memory(self) -> bool:
        return self._has_rows(SEEN, self._old_name)

    def has_delivered(self) -> bool:
        return self._has_rows(NOTICES, self._name) or self.has_old_memory()

    def write(self, changes: Changes) -> None:
        """All of it or none, so that a bookmark never runs ahead of its entries."""

        def write(db: sa.Connection) -> None:
            for kept, rows in self._rows(changes):
                if rows:
                    db.execute(upsert(kept.table, self._database.backend), rows)

        is_large = len(changes) > 20 * KEYS_A_STATEMENT
        self._database.run(write, "cannot be written", patient=is_large)

    def _rows(self, changes: Changes) -> Iterator[tuple[Format, list[dict[str, str]]]]:
        """In the order of their keys, so that two workers cannot deadlock."""

        def row(record: object, **columns: str) -> dict[str, str]:
            return {"spider": self._name, "record": encode(record), **columns}

        listings = sorted(changes.listings.items())
        notices = [changes.notices[page] for page in sorted(changes.notices)]
        yield LISTINGS, [row(v, start=k[0], entry=k[1], state=v.state) for k, v in listings]
        yield NOTICES, [row(n, page=n.page, name=n.name, item=text_digest(n.url)) for n in notices]
        yield BOOKMARKS, [row(changes.bookmarks[k], start=k) for k in sorted(changes.bookmarks)]

    def _select(
        self,
        kept: Format,
        column: str,
        keys: Collection[str],
        limit: int | None = None,
        **equal: str,
    ) -> list[sa.Row[Any]]:
        query = kept.table.select().filter_by(**{"spider": self._name} | equal).limit(limit)
        ordered = list(keys)
        parts = [ordered[n : n + KEYS_A_STATEMENT] for n in range(0, len(keys), KEYS_A_STATEMENT)]

        def read(db: sa.Connection) -> list[sa.Row[Any]]:
            among = kept.table.c[column].in_
            return [row for part in parts for row in db.execute(query.where(among(part)))]

        return self._database.run(read, "cannot be read") if parts else []

    def _has_rows(self, kept: Format, name: str) -> bool:
        query = sa.select(kept.table.c.page).filter_by(spider=name).limit(1)
        return self._database.run(lambda db: db.scalar(query) is not None, "cannot be read")

    def _decode(self, text: str, kind: type[T]) -> T:
        return decode(text, kind, self._database)
