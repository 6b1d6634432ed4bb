"""How each start URL did in the last pass that read it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table, upsert
from scrapy_bodyx.storage.records import decode, encode, text_digest
from scrapy_bodyx.storage.site_rows import only
from scrapy_bodyx.urls import host_of


@dataclass(frozen=True, slots=True)
class OwedEntry:
    url: str
    title: str
    reason: Reason | None  # None if it has not been asked for yet


@dataclass(slots=True)
class StartHealth:
    url: str
    at: str  # when the pass began, in UTC
    name: str | None = None  # the user's own, for the site
    origin: str = ""  # the file that lists it, if one does
    retired: bool = False  # whether a later pass over the same start URLs has left it out
    hosts: list[str] = field(default_factory=list)  # that its entries are on
    how: Reason | None = None  # its list is read
    new: int = 0  # items
    newest: str | None = None  # day
    problem: Reason | None = None  # with the list itself
    notes: list[Reason] = field(default_factory=list)
    failed: int = 0  # entries that could not be had whole in this pass
    failure: OwedEntry | None = None  # one of them, with their commonest cause
    failing: int = 0  # new entries that have failed since the list was last healthy
    given_up: int = 0
    owed: int = 0
    latest_owed: list[OwedEntry] = field(default_factory=list)


PASSES = Format(
    table(
        "bodyx_passes",
        sa.Column("spider", sa.String(255), primary_key=True),
        sa.Column("start", sa.String(32), primary_key=True),
        sa.Column("host", sa.String(300), nullable=False),
        sa.Column("record", LONG_TEXT, nullable=False),
    ),
    version=1,
)


class PassLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def write(self, spider: str, records: Sequence[StartHealth]) -> None:
        rows = [
            {
                "spider": spider,
                "start": text_digest(record.url),
                "host": host_of(record.url),
                "record": encode(record),
            }
            for record in sorted(records, key=lambda record: record.url)
        ]
        statement = upsert(PASSES.table, self._database.backend)
        if rows:
            self._database.run(lambda db: db.execute(statement, rows), "cannot be written")

    def by_spider(self, spider: str | None = None) -> dict[str, list[StartHealth]]:
        query = PASSES.table.select().filter_by(**only(None, spider))
        found: dict[str, list[StartHealth]] = {}
        for row in self._database.run(lambda db: list(db.execute(query)), "cannot be read"):
            found.setdefault(row.spider, []).append(decode(row.record, StartHealth, self._database))
        return {name: sorted(records, key=lambda r: r.url) for name, records in found.items()}
