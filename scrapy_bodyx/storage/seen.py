"""The memory that version 0.1 wrote when monitoring. It is read, and never added to."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.storage.formats import LONG_TEXT, Format, table

SEEN = Format(
    table(
        "bodyx_seen",
        sa.Column("spider", sa.String(255), primary_key=True),
        sa.Column("page", sa.String(32), primary_key=True),  # see monitoring/upgrade.py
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
class OldRetry:
    entry: Entry
    tries: int = 0
    given: bool = False  # whether an incomplete item was delivered for it


@dataclass(frozen=True, slots=True)
class OldBookmark:
    frontier: list[str] = field(default_factory=list)  # the last finished walk's latest entries
    since: str = ""
    retries: dict[str, OldRetry] = field(default_factory=dict)
