"""`bodyx items`."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.files import Record, kind_of, print_items, replacing, write_items
from scrapy_bodyx.output.terminal import print_table, warn
from scrapy_bodyx.output.workbook import USUAL_WIDTH, Hyperlink, Sheet, SheetColumn, write_workbook
from scrapy_bodyx.storage.columns import ITEMS, USUAL_DATABASE, from_json, list_from_json
from scrapy_bodyx.storage.database import exists
from scrapy_bodyx.storage.queries import Query, find, has_column, reading
from scrapy_bodyx.storage.updates import CHECKED, checks_of

TABLE_ROWS = 50
SHOWN = ("published_day", "stage", "budget", "deadline", "buyer")
# In the order in which a spreadsheet has them. The item's other fields and `body` follow.
WRITTEN = """published_day title stage buyer budget deadline amount winners number project agency
    published source author host url first_seen attachments latest_stage""".split()
WIDTHS = {"title": 60, "buyer": 30, "winners": 30, "project": 40, "url": 40, "body": 80}
_READ = (*WRITTEN, *CHECKED, "extra", "body")


def run_items(
    query: Query,
    limit: int | None,
    format: str,
    output: Path | None,
    url: str | None,
    sets: list[str],
) -> None:
    kind = kind_of(output, (".jsonl", ".json", ".csv", ".xlsx")) if output else f".{format}"
    with reading(url or _from_settings(sets)) as db:
        found = _Found(db, query)
        if kind == ".table":
            _print(found, TABLE_ROWS if limit is None else limit)
        else:
            _write(found, limit or None, output, kind)
        if output:
            warn(f"wrote {found.count:,} item{'s' * (found.count != 1)} to {output}{found.hint()}")
        elif not found.count and (kind == ".table" or found.hint()):
            warn(f"no item matches{found.hint()}")
        if found.to_check and (query.open_at or query.budget != (None, None)):
            warn(f"{found.to_check:,} of these may not match: see why under `check`")


def own_columns(pairs: list[str]) -> dict[str, Any]:
    """The values of --where, by column."""
    columns: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.replace("＝", "=").partition("=")
        if not (name.strip() and equals):
            raise BodyxError(f"--where takes COLUMN=VALUE, not {pair!r}")
        columns.setdefault(name, []).append(value)
    return columns


def _from_settings(sets: list[str]) -> str:
    from scrapy_bodyx.cli.project import load_settings

    url = load_settings(sets).get("BODYX_DATABASE") or (exists(USUAL_DATABASE) and USUAL_DATABASE)
    if not url:
        raise BodyxError("name the database, as with --database sqlite:///items.db")
    return str(url).strip()


class _Found:
    """The records that match a query, which are counted as they are taken."""

    def __init__(self, db: sa.Connection, query: Query) -> None:
        self._db, self._query = db, query
        self.count = self.to_check = 0

    def records(self, limit: int | None) -> Iterator[Record]:
        for row in find(self._db, self._query, _READ, limit):
            record = _record(row, as_published=bool(self._query.project))
            self.count += 1
            self.to_check += bool(record["check"])
            yield record

    def names(self, limit: int | None) -> list[str]:
        rows = find(self._db, self._query, ["extra"], limit)
        return [*WRITTEN, "check", *dict.fromkeys(n for row in rows for n in _others(row)), "body"]

    def hint(self) -> str:
        """Why nothing may have matched."""
        db, query = self._db, self._query
        if self.count:
            return ""
        if unknown := [name for name in query.where if not has_column(db, name)]:
            return f". None has a column {unknown[0]!r}"
        on_tenders = query.stages or query.buyer or query.open_at or query.project
        if (on_tenders or any(query.budget)) and not db.scalar(sa.func.max(ITEMS.c.stage)):
            return ". None has a tender record: crawl with --tenders"
        return ""


def _print(found: _Found, limit: int) -> None:
    records = list(found.records(limit + 1 if limit else None))
    if has_more := 0 < limit < len(records):
        found.to_check -= bool(records.pop()["check"])
    shown = [name for name in SHOWN if any(record[name] is not None for record in records)]
    if records:
        rows = [[*(_shown(name, r[name]) for name in shown), _notice_cell(r)] for r in records]
        print_table([*(name.removesuffix("_day") for name in shown), "notice"], rows)
    if has_more:
        warn(f"these are the first {limit}. Use --limit 0 or -o FILE for all")


def _shown(name: str, value: Any) -> str:
    if value is None:
        return ""
    if name == "budget":
        return f"{value:,.2f}".removesuffix(".00")
    return f"{value:%Y-%m-%d %H:%M}" if name == "deadline" else str(value)


def _notice_cell(record: Record) -> str:
    moved_on = record["latest_stage"] not in (None, record["stage"])
    now = f"latest stage: {record['latest_stage']}" if moved_on else None
    check = record["check"] and f"check: {record['check']}"
    return "\n".join(filter(None, [record["title"], record["url"], now, check]))


def _write(found: _Found, limit: int | None, output: Path | None, kind: str) -> None:
    names, records = [], found.records(limit)
    if kind in (".csv", ".xlsx"):
        names, records = found.names(limit), map(_flattened, records)
    if output is None:
        print_items(sys.stdout, kind, names, records)
    elif kind == ".xlsx":
        with replacing(output) as draft:
            write_workbook(draft, [_sheet(names, records)])
    else:
        write_items(output, names, records)


def _sheet(names: list[str], records: Iterable[Record]) -> Sheet:
    columns = [SheetColumn(n, WIDTHS.get(n, USUAL_WIDTH), n in ("budget", "amount")) for n in names]
    linked = (r | {"url": r["url"] and Hyperlink(r["url"], r["url"])} for r in records)
    return Sheet("items", columns, ([record.get(name) for name in names] for record in linked))


def _record(row: Mapping[Any, Any], as_published: bool) -> Record:
    record = {name: row[name] for name in WRITTEN}
    record |= {name: list_from_json(row[name]) for name in ("winners", "attachments")}
    if not as_published and row["latest_stage"]:
        record |= {"budget": row["latest_budget"], "deadline": row["latest_deadline"]}
    if seen := row["first_seen"]:
        record["first_seen"] = seen.replace(microsecond=0, tzinfo=UTC).astimezone()
    record["check"] = "; ".join(map(str, checks_of(row))) or None
    return record | _others(row) | {"body": row["body"]}


def _others(row: Mapping[Any, Any]) -> dict[str, Any]:
    """The item's fields that have no column. One with a column's name gets another."""
    taken = (*WRITTEN, "check", "extra", "body")
    return {f"item_{k}" if k in taken else k: v for k, v in from_json(row["extra"]).items()}


def _flattened(record: Record) -> Record:
    """As a spreadsheet can hold it, which knows no lists or time zones."""
    for name, key in (("winners", "name"), ("attachments", "url")):
        members = (m.get(key) or "" if isinstance(m, dict) else m for m in record[name])
        record[name] = "; ".join(map(str, members))
    return {k: v.replace(tzinfo=None) if isinstance(v, datetime) else v for k, v in record.items()}
