"""The table `bodyx_items`."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from hashlib import sha256
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.dialects import mysql, postgresql, sqlite

from scrapy_bodyx.storage.database import LONG_TEXT, Database, table

Row: TypeAlias = dict[str, str | None]

FORMAT_VERSION = 1
TEXT_COLUMNS = ("title", "published", "source", "author", "body", "body_html", "body_markdown")
JSON_COLUMNS = ("attachments", "images", "bodyx")
ITEMS = table(
    "bodyx_items",
    sa.Column("url_hash", sa.String(64), primary_key=True),  # a URL is too long for an index
    sa.Column("url", LONG_TEXT),
    sa.Column("spider", LONG_TEXT),
    sa.Column("crawled_at", sa.String(32), nullable=False),
    *(sa.Column(name, LONG_TEXT) for name in (*TEXT_COLUMNS, *JSON_COLUMNS, "extra")),
)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def make_row(
    url: str | None, spider: str, fields: Mapping[str, Any], extra: Mapping[str, Any]
) -> Row:
    """An item with no URL of its own is keyed by its content."""
    row = {name: _text(fields.get(name)) for name in TEXT_COLUMNS}
    row |= {name: _json(fields[name]) if name in fields else None for name in JSON_COLUMNS}
    row |= {"url": _text(url), "spider": spider, "extra": _json(extra)}
    row["url_hash"] = sha256((row["url"] or _json(row)).encode()).hexdigest()
    return row | {"crawled_at": datetime.now(UTC).isoformat(timespec="microseconds")}


class ItemTable:
    def __init__(self, url: str) -> None:
        self.database = Database(url, "BODYX_DATABASE")
        try:
            with self.database.reporting("cannot be reached"):
                self.database.prepare(ITEMS, FORMAT_VERSION)
        except Exception:
            self.database.close()
            raise

    def upsert(self, rows: list[Row], unless_newer: bool = False) -> None:
        # One row a key, in one order, so that two workers cannot deadlock.
        latest = dict(sorted({str(row["url_hash"]): row for row in rows}.items()))
        with self.database.reporting("cannot be written"), self.database.engine.begin() as db:
            if unless_newer:
                query = sa.select(ITEMS.c.url_hash, ITEMS.c.crawled_at)
                for key, stored_at in db.execute(query.where(ITEMS.c.url_hash.in_(latest))):
                    if stored_at > latest[key]["crawled_at"]:
                        del latest[key]
            if latest:
                db.execute(self._statement(), list(latest.values()))

    def _statement(self) -> sa.Insert:
        names = [column.name for column in ITEMS.c if not column.primary_key]
        if self.database.backend in ("mysql", "mariadb"):
            update = mysql.insert(ITEMS)
            return update.on_duplicate_key_update({name: update.inserted[name] for name in names})
        insert = (
            sqlite.insert(ITEMS) if self.database.backend == "sqlite" else postgresql.insert(ITEMS)
        )
        changes = {name: insert.excluded[name] for name in names}
        return insert.on_conflict_do_update(index_elements=["url_hash"], set_=changes)


def _text(value: Any) -> str | None:
    if isinstance(value, list | tuple | dict):
        return _json(value)
    return None if value is None else _UNSTORABLE.sub("\ufffd", str(_plain(value)))


def _json(value: Any) -> str:
    return _UNSTORABLE.sub("\ufffd", json.dumps(_plain(value), ensure_ascii=False))


def _plain(value: Any) -> Any:
    """A spider's value as something that JSON can hold."""
    if isinstance(value, Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(member) for member in value]
    if isinstance(value, date):
        return value.isoformat()
    return value if value is None or isinstance(value, str | int | float) else str(value)
