"""Writing found items as JSON Lines, CSV or a workbook."""

import csv
import json
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.cells import text_cell
from scrapy_bodyx.output.terminal import inert, plain

Record: TypeAlias = dict[str, Any]
Printer: TypeAlias = Callable[[TextIO, list[str], Iterable[Record]], int]

# Excel's limits.
MAX_ROWS, MAX_CELL_CHARS, MAX_LINKS, MAX_LINK_CHARS = 1_048_575, 32_767, 65_000, 2_000
WIDTHS = {"title": 60, "buyer": 30, "winners": 30, "project": 40, "url": 40, "body": 80}
USUAL_WIDTH = 17


def print_lines(file: TextIO, names: list[str], records: Iterable[Record]) -> int:
    count = 0
    for record in records:
        print(inert(json.dumps(record, ensure_ascii=False, default=_iso)), file=file)
        count += 1
    return count


def print_csv(file: TextIO, names: list[str], records: Iterable[Record]) -> int:
    writer, count = csv.writer(file), 0
    writer.writerow(map(text_cell, names))
    for record in records:
        cells = (_cell(name, record.get(name)) for name in names)
        writer.writerow(text_cell(plain(c) if isinstance(c, str) else c) for c in cells)
        count += 1
    return count


def write_workbook(path: Path, names: list[str], records: Iterable[Record]) -> int:
    from xlsxwriter import Workbook

    with (
        path.open("wb") as file,
        Workbook(file, {"constant_memory": True, "use_zip64": True}) as book,
    ):
        sheet, row = _Sheet(book, names), 0
        for row, record in enumerate(records, start=1):
            if row > MAX_ROWS:
                raise BodyxError(f"a workbook holds {MAX_ROWS:,} items: filter them, or write CSV")
            for column, name in enumerate(names):
                sheet.write(row, column, name, _cell(name, record.get(name)))
        sheet.cells.autofilter(0, 0, row, len(names) - 1)
    return row


class _Sheet:
    def __init__(self, book: Any, names: list[str]) -> None:
        self.cells = book.add_worksheet("items")
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._time = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        self._yuan = book.add_format({"num_format": "#,##0.00"})
        heading = book.add_format({"bold": True})
        self.cells.freeze_panes(1, 0)
        for column, name in enumerate(names):
            self.cells.set_column(column, column, WIDTHS.get(name, USUAL_WIDTH))
            self.cells.write_string(0, column, _sheet_text(name), heading)

    def write(self, row: int, column: int, name: str, value: Any) -> None:
        if isinstance(value, date):
            style = self._time if isinstance(value, datetime) else self._day
            self.cells.write_datetime(row, column, value, style)
        elif isinstance(value, int | float):
            style = self._yuan if name in ("budget", "amount") else None
            self.cells.write(row, column, value, style)
        elif name == "url" and row <= MAX_LINKS and _is_link(value):
            self.cells.write_url(row, column, value)
        elif value:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            self.cells.write_string(row, column, _sheet_text(text))


def _is_link(url: str | None) -> bool:
    is_web = (url or "").startswith(("http://", "https://")) and (url or "").isprintable()
    return is_web and len(url or "") < MAX_LINK_CHARS


def _sheet_text(text: str) -> str:
    """XlsxWriter takes a text between <r> and </r> for the workbook's own XML."""
    text = plain(f"{text} " if text.endswith("</r>") else text)
    return text if len(text) <= MAX_CELL_CHARS else f"{text[: MAX_CELL_CHARS - 1]}…"


def _cell(name: str, value: Any) -> Any:
    """A value as a spreadsheet can hold it, which knows no lists or time zones."""
    if name in ("winners", "attachments") and isinstance(value, list):
        key = "name" if name == "winners" else "url"
        return "; ".join(str(m.get(key) or "" if isinstance(m, dict) else m) for m in value)
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value


def _iso(value: date) -> str:
    return value.isoformat()


def _write_text(
    printer: Printer, encoding: str, path: Path, names: list[str], records: Iterable[Record]
) -> int:
    with path.open("w", encoding=encoding, newline="") as file:
        return printer(file, names, records)


PRINTERS: dict[str, Printer] = {".jsonl": print_lines, ".csv": print_csv}
WRITERS: dict[str, Callable[[Path, list[str], Iterable[Record]], int]] = {
    ".jsonl": partial(_write_text, print_lines, "utf-8"),
    ".csv": partial(_write_text, print_csv, "utf-8-sig"),  # Excel needs the BOM to read Chinese
    ".xlsx": write_workbook,
}
