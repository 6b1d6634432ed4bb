"""`bodyx items`."""

import json
import sys
from collections.abc import Iterable, Mapping
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output import sheets
from scrapy_bodyx.output.terminal import print_table, warn
from scrapy_bodyx.storage.columns import ITEMS, VERSION
from scrapy_bodyx.storage.database import Database, exists
from scrapy_bodyx.storage.formats import version_of
from scrapy_bodyx.storage.queries import Query, find

TABLE_ROWS = 50
SHOWN = ("published_day", "stage", "budget", "deadline", "buyer", "title", "url")
# In the order in which a spreadsheet has them. The item's other fields come before `body`.
WRITTEN = """published_day title stage buyer budget deadline amount winners number project agency
    published source author host url first_seen attachments extra body""".split()


def run_items(
    query: Query,
    limit: int | None,
    format: str,
    output: Path | None,
    url: str | None,
    sets: list[str],
) -> None:
    if output and output.suffix.lower() not in sheets.WRITERS:
        raise BodyxError(f"{output} must end in .jsonl, .csv or .xlsx")
    database = _open(url or _from_settings(sets))
    try:
        with database.reporting("cannot be read"), database.engine.connect() as db:
            if output or format != "table":
                _write(db, query, limit or None, output, format)
            else:
                _print(db, query, TABLE_ROWS if limit is None else limit)
    finally:
        database.close()


def _from_settings(sets: list[str]) -> str:
    from scrapy_bodyx.cli.project import load_settings

    if not (url := load_settings(sets).get("BODYX_DATABASE")):
        raise BodyxError("name the database, as with --database sqlite:///items.db")
    return str(url).strip()


def _open(url: str) -> Database:
    if not exists(url):
        raise BodyxError(f"the database {url} does not exist")
    database = Database(url, "BODYX_DATABASE")
    version = database.run(partial(version_of, ITEMS), "cannot be read")
    if version is None:
        raise database.error("has no items. `bodyx monitor --database URL` writes them")
    if version != VERSION:
        from scrapy_bodyx.storage.items import ItemTable

        ItemTable(url).database.close()  # which migrates the table, or refuses it
    return database


def _print(db: sa.Connection, query: Query, limit: int) -> None:
    rows = list(find(db, query, SHOWN, limit + 1 if limit else None))
    if not rows:
        warn(f"no item matches{_hint(db, query)}")
        return
    shown = [name for name in SHOWN[:-2] if any(row[name] is not None for row in rows)]
    cells = [
        [*(_shown(name, row[name]) for name in shown), f"{row['title'] or ''}\n{row['url'] or ''}"]
        for row in rows[: limit or None]
    ]
    print_table([*(name.removesuffix("_day") for name in shown), "notice"], cells)
    if 0 < limit < len(rows):
        warn(f"these are the first {limit}. Use --limit 0 or -o FILE for all")


def _shown(name: str, value: Any) -> str:
    if value is None:
        return ""
    if name == "budget":
        return f"{value:,.2f}".removesuffix(".00")
    return f"{value:%Y-%m-%d %H:%M}" if name == "deadline" else str(value)


def _hint(db: sa.Connection, query: Query) -> str:
    on_tenders = query.stages or query.buyer or query.open_at or query.project or any(query.budget)
    if on_tenders and not db.scalar(sa.select(sa.func.max(ITEMS.c.stage))):
        return ". None has a tender record: crawl with --tenders"
    return ""


def _write(
    db: sa.Connection, query: Query, limit: int | None, output: Path | None, format: str
) -> None:
    kind = output.suffix.lower() if output else f".{format}"
    # A sheet needs its headings first, and those include each item's other fields.
    rows = find(db, query, ["extra"], limit) if kind != ".jsonl" else ()
    own = dict.fromkeys(name for row in rows for name in _others(row))
    names = [*WRITTEN[:-2], *own, "body"]
    records = map(_record, find(db, query, WRITTEN, limit))
    if output is None:
        sheets.PRINTERS[kind](sys.stdout, names, records)
    else:
        count = _replace(output, names, records)
        hint = "" if count else _hint(db, query)
        warn(f"wrote {count:,} item{'s' * (count != 1)} to {output}{hint}")


def _replace(output: Path, names: list[str], records: Iterable[sheets.Record]) -> int:
    """An earlier file stays as it is until the new one is whole."""
    output.parent.mkdir(parents=True, exist_ok=True)
    draft = output.with_name(f"{output.name}.part")
    try:
        count = sheets.WRITERS[output.suffix.lower()](draft, names, records)
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _record(row: Mapping[Any, Any]) -> sheets.Record:
    record = {name: row[name] for name in WRITTEN[:-2]}
    record |= {name: json.loads(row[name] or "null") or [] for name in ("winners", "attachments")}
    if seen := row["first_seen"]:
        record["first_seen"] = seen.replace(microsecond=0, tzinfo=UTC).astimezone()
    return record | _others(row) | {"body": row["body"]}


def _others(row: Mapping[Any, Any]) -> dict[str, Any]:
    """The item's fields that have no column. One with a column's name gets another."""
    fields = json.loads(row["extra"] or "{}")
    return {f"item_{name}" if name in WRITTEN else name: value for name, value in fields.items()}
