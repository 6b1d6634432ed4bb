"""The columns of `bodyx_items`, and reading them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa

from scrapy_bodyx.storage.formats import LONG_TEXT, table

T = TypeVar("T")

VERSION = 3
USUAL_DATABASE = "sqlite:///items.db"  # a daily job's, in its folder
TEXT_COLUMNS = ("title", "published", "source", "author", "body", "body_html", "body_markdown")
JSON_COLUMNS = ("attachments", "images", "bodyx", "tender")
TENDER_NAMES = ("stage", "number", "project", "buyer", "agency")
STATE_COLUMNS = (
    "project_id", "latest_stage", "latest_budget", "latest_deadline", "open_until", "doubt",
)  # fmt: skip
COURSE = ("intent", "call", "change", "candidates", "award", "contract", "cancelled")
ROWS_AT_ONCE = 500
OPEN_DAYS = 30  # for a call with no known deadline. The law gives bidders at least 20
MAX_NAME_CHARS = 255  # MySQL indexes no more. The column `tender` has the whole

_YUAN = sa.Numeric(18, 2, asdecimal=False)
ITEMS = table(
    "bodyx_items",
    sa.Column("url_hash", sa.String(64), primary_key=True),  # a URL is too long for an index
    sa.Column("url", LONG_TEXT),
    sa.Column("spider", LONG_TEXT),
    sa.Column("crawled_at", sa.String(32), nullable=False),
    *(sa.Column(name, LONG_TEXT) for name in (*TEXT_COLUMNS, *JSON_COLUMNS[:-1], "extra")),
    # From version 2.
    sa.Column("host", sa.String(MAX_NAME_CHARS), index=True),
    sa.Column("published_day", sa.Date, index=True),
    sa.Column("first_seen", sa.DateTime, index=True),
    sa.Column("fingerprint", sa.String(32), index=True),
    *(sa.Column(name, sa.String(MAX_NAME_CHARS), index=True) for name in TENDER_NAMES),
    sa.Column("budget", _YUAN, index=True),
    sa.Column("deadline", sa.DateTime, index=True),
    sa.Column("amount", _YUAN, index=True),
    *(sa.Column(name, LONG_TEXT) for name in ("winners", "tender", "withheld")),
    # From version 3.
    sa.Column("updated", sa.DateTime, index=True),  # when it was last new, changed or made whole
    sa.Column("amended", sa.DateTime),  # when its page last gave another stage, budget or deadline
    sa.Column("attachment_text", LONG_TEXT),
    *(sa.Column(name, sa.String(32), index=True) for name in ("number_key", "name_key")),
    sa.Column("copy_key", sa.String(32), index=True),
    sa.Column("text_key", sa.String(32)),
    # The state of the notice's project.
    sa.Column("project_id", sa.String(64), index=True),
    sa.Column("latest_stage", sa.String(MAX_NAME_CHARS)),
    sa.Column("latest_budget", _YUAN, index=True),
    sa.Column("latest_deadline", sa.DateTime),
    sa.Column("open_until", sa.DateTime, index=True),
    sa.Column("doubt", sa.String(32)),
)


def rows_with(
    db: sa.Connection, name: str, values: Iterable[Any], names: Sequence[str]
) -> Iterator[Mapping[Any, Any]]:
    """These columns of the rows that have one of the values in the column `name`."""
    columns = sa.select(*(ITEMS.c[wanted] for wanted in dict.fromkeys(names)))
    for part in batches(values):
        yield from db.execute(columns.where(ITEMS.c[name].in_(part))).mappings().all()


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    """Few enough for one statement each."""
    rest = iter(values)
    while part := list(islice(rest, ROWS_AT_ONCE)):
        yield part


def from_json(text: str | None) -> dict[str, Any]:
    """The object that a column holds, or an empty one."""
    return value if isinstance(value := _loaded(text), dict) else {}


def list_from_json(text: str | None) -> list[Any]:
    return value if isinstance(value := _loaded(text), list) else []


def _loaded(text: str | None) -> Any:
    """Version 1 wrote NaN and Infinity, which neither JSON nor a workbook can hold."""
    with suppress(ValueError):
        return json.loads(text or "null", parse_constant=lambda _: None)
    return None
