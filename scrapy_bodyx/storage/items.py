"""Writing to `bodyx_items`, and bringing it up to date."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn

from scrapy_bodyx.storage.columns import ITEMS, ROWS_AT_ONCE, VERSION, rows_with
from scrapy_bodyx.storage.copies import quality_of, why_poorer
from scrapy_bodyx.storage.database import Address, Database, exists
from scrapy_bodyx.storage.formats import FORMATS, Format, prepare, upsert, version_of
from scrapy_bodyx.storage.projects import update_states
from scrapy_bodyx.storage.rows import Row, to_json, typed_values

logger = logging.getLogger(__name__)

SLOW_TO_MIGRATE = 5_000  # rows
_C = ITEMS.c
_TERMS = ("stage", "budget", "deadline")
_KEPT = ("first_seen", "updated", "amended", "project_id")
_COMPARED = ("url_hash", "crawled_at", "title", "published", "body", "bodyx", *_TERMS, *_KEPT)


def _add_columns(db: sa.Connection) -> None:
    """Each step looks at what is there, since MySQL keeps the steps of an interrupted run."""
    if (rows := db.scalar(sa.select(sa.func.count()).select_from(ITEMS)) or 0) > SLOW_TO_MIGRATE:
        logger.warning("Bringing %d stored items up to date. This happens once.", rows)
    present = {column["name"] for column in sa.inspect(db).get_columns(ITEMS.name)}
    for column in (column for column in _C if column.name not in present):
        db.exec_driver_sql(
            f"ALTER TABLE {ITEMS.name} ADD COLUMN {CreateColumn(column).compile(db)}"
        )
    for keys in _all_keys(db):
        old = rows_with(db, "url_hash", keys, _C.keys())
        values = [_filled(row) | {"key": row["url_hash"]} for row in old]
        db.execute(ITEMS.update().where(_C.url_hash == sa.bindparam("key")), values)
    for index in ITEMS.indexes:
        index.create(db, checkfirst=True)
    done: set[str] = set()
    for keys in _all_keys(db):
        done |= update_states(db, set(keys) - done)


def _all_keys(db: sa.Connection) -> Iterator[list[str]]:
    read, last = sa.select(_C.url_hash).order_by(_C.url_hash).limit(ROWS_AT_ONCE), ""
    while keys := list(db.scalars(read.where(_C.url_hash > last))):
        yield keys
        last = keys[-1]


def _filled(row: Mapping[Any, Any]) -> dict[str, Any]:
    """The typed values that a row lacks, beside those that it has."""
    values = {k: v if row[k] is None else row[k] for k, v in typed_values(row).items()}
    return values | {"updated": values["first_seen"]}


# One step brings a table of either earlier version up to date.
FORMAT = Format(ITEMS, VERSION, {1: lambda db: None, 2: _add_columns})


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
        # Workers take turns, so that each sees the others' notices of a project.
        db.execute(FORMATS.update().filter_by(name=ITEMS.name).values(version=FORMATS.c.version))
        keys = {row["url_hash"] for row in rows}
        best = {row["url_hash"]: row for row in rows_with(db, "url_hash", keys, _COMPARED)}
        changed, withheld = {}, {}
        for row in rows:
            key, stored = row["url_hash"], best.get(row["url_hash"])
            if stored and stored["crawled_at"] > (row["crawled_at"] or ""):
                continue
            if stored and (reason := why_poorer(row, stored)):
                withheld[key] = row, reason
                continue
            withheld.pop(key, None)
            typed = row | typed_values(row)
            best[key] = changed[key] = _in_place_of(stored, typed) if stored else typed
        if values := [{c.name: row.get(c.name) for c in _C} for row in changed.values()]:
            db.execute(upsert(ITEMS, self.database.backend), values)
            update_states(db, changed)
        for key, (row, reason) in withheld.items():
            copy = {name: row[name] for name in ("crawled_at", "title", "published", "body")}
            note = to_json({"reason": reason} | copy)
            db.execute(ITEMS.update().filter_by(url_hash=key).values(withheld=note))
        return {str(row["url"]): reason for row, reason in withheld.values()}


def _in_place_of(stored: Mapping[Any, Any], row: Row) -> Row:
    """A row is news again if its notice has changed, or is whole at last."""
    kept = {name: stored[name] for name in _KEPT if stored.get(name)}
    was_whole = quality_of(stored) == "whole"
    terms = [(stored[name], row[name]) for name in _TERMS if stored[name] and row[name]]
    if was_whole and any(old != new for old, new in terms):
        return row | kept | dict.fromkeys(("updated", "amended"), row["updated"])
    if row.get("changed") or (row.get("quality") == "whole" and not was_whole):
        return row | kept | {"updated": row["updated"]}
    return row | kept


def is_empty(url: Address) -> bool:
    """Also where the database or the table is not there. Neither is made."""

    def has_a_row(db: sa.Connection) -> bool:
        return bool(version_of(ITEMS, db) and db.scalar(sa.select(_C.url_hash).limit(1)))

    if not exists(url):
        return True
    with closing(Database(url, "BODYX_DATABASE")) as database:
        return not database.run(has_a_row, "cannot be reached")
