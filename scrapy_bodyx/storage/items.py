"""Writing to `bodyx_items`, and bringing it up to date."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn

from scrapy_bodyx.storage.columns import ITEMS, VERSION
from scrapy_bodyx.storage.copies import why_poorer
from scrapy_bodyx.storage.database import Address, Database
from scrapy_bodyx.storage.formats import Format, prepare, upsert
from scrapy_bodyx.storage.rows import Row, to_json, typed_values

MIGRATION_ROWS = 500
_C = ITEMS.c
_COMPARED = ("url_hash", "crawled_at", "first_seen", "title", "published", "body", "bodyx")


def _add_typed_columns(db: sa.Connection) -> None:
    """Each step looks at what is there, since MySQL keeps the steps of an interrupted run."""
    present = {column["name"] for column in sa.inspect(db).get_columns(ITEMS.name)}
    for column in (column for column in _C if column.name not in present):
        db.exec_driver_sql(
            f"ALTER TABLE {ITEMS.name} ADD COLUMN {CreateColumn(column).compile(db)}"
        )
    read = sa.select(_C.url_hash, _C.url, _C.crawled_at, _C.title, _C.published, _C.body)
    write, last = ITEMS.update().where(_C.url_hash == sa.bindparam("key")), ""
    read = read.order_by(_C.url_hash).limit(MIGRATION_ROWS)
    while rows := db.execute(read.where(_C.url_hash > last)).mappings().all():
        db.execute(write, [typed_values(row) | {"key": row["url_hash"]} for row in rows])
        last = rows[-1]["url_hash"]
    for index in ITEMS.indexes:
        index.create(db, checkfirst=True)


FORMAT = Format(ITEMS, VERSION, {1: _add_typed_columns})


class ItemTable:
    def __init__(self, url: Address) -> None:
        self.database = Database(url, "BODYX_DATABASE")
        try:
            prepare(self.database, [FORMAT], "cannot be reached")
        except Exception:
            self.database.close()
            raise

    def upsert(self, rows: list[Row]) -> dict[str, str]:
        """Return, by URL, why a row did not replace the stored one. A newer one stays too."""
        return self.database.run(partial(self._upsert, rows), "cannot be written")

    def _upsert(self, rows: list[Row], db: sa.Connection) -> dict[str, str]:
        keys = {row["url_hash"] for row in rows}
        query = sa.select(*(_C[name] for name in _COMPARED)).where(_C.url_hash.in_(keys))
        best: dict[Any, Mapping[Any, Any]] = {
            r["url_hash"]: r for r in db.execute(query).mappings()
        }
        changed, withheld = {}, {}
        for row in rows:
            key, stored = row["url_hash"], best.get(row["url_hash"])
            if stored and stored["crawled_at"] > (row["crawled_at"] or ""):
                continue
            if stored and (reason := why_poorer(row, stored)):
                withheld[str(key)] = row, reason
                continue
            withheld.pop(str(key), None)
            first = {"first_seen": stored["first_seen"]} if stored and stored["first_seen"] else {}
            best[key] = changed[str(key)] = row | typed_values(row) | first
        # In one order, so that two workers cannot deadlock.
        if values := [{c.name: changed[key].get(c.name) for c in _C} for key in sorted(changed)]:
            db.execute(upsert(ITEMS, self.database.backend), values)
        for key, (row, reason) in sorted(withheld.items()):
            copy = {name: row[name] for name in ("crawled_at", "title", "published", "body")}
            note = to_json({"reason": reason} | copy)
            db.execute(ITEMS.update().filter_by(url_hash=key).values(withheld=note))
        return {str(row["url"]): reason for row, reason in withheld.values()}
