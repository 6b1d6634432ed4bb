"""Writing a workbook, with real dates and numbers, in which crawled text stays text."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from math import ceil
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.terminal import plain

# Excel's limits.
MAX_ROWS, MAX_CELL_CHARS, MAX_LINKS, MAX_LINK_CHARS = 1_048_575, 32_767, 65_000, 2_000
FIRST_YEAR = 1900
USUAL_WIDTH = 17  # in digits. A Chinese character takes two
MAX_TEXT_WIDTH, MAX_LINK_WIDTH = 48, 90  # LibreOffice does not wrap a link
MARGIN_WIDTH = 3
LINE_POINTS, MARGIN_POINTS, MAX_LINES = 15, 6, 8
_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "day": {"num_format": "yyyy-mm-dd", "align": "center"},
    "time": {"num_format": "yyyy-mm-dd hh:mm", "align": "center"},
    "number": {"align": "center"},
    "yuan": {"num_format": "#,##0.00", "align": "right", "indent": 1},
    "link": {"font_color": "#0B57D0", "underline": 1},
    "heading": {"bold": True, "bg_color": "#E3EAF4", "bottom": 1},
}


@dataclass(frozen=True, slots=True)
class Hyperlink:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class SheetColumn:
    heading: str
    width: int = USUAL_WIDTH
    is_yuan: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    columns: Sequence[SheetColumn]
    rows: Iterable[Sequence[Any]]
    for_reading: bool = False  # texts are wrapped, and the first column stays in view


def fitted(heading: str, values: Sequence[Any], is_yuan: bool = False) -> SheetColumn:
    """A column that is as wide as its values, within reason."""
    widest = max(width for value in (heading, *values) for width in _line_widths(value))
    most = MAX_LINK_WIDTH if any(isinstance(v, Hyperlink) for v in values) else MAX_TEXT_WIDTH
    return SheetColumn(heading, min(widest, most) + MARGIN_WIDTH, is_yuan)


def write_workbook(path: Path, sheets: Iterable[Sheet]) -> None:
    from xlsxwriter import Workbook

    with (
        path.open("wb") as file,
        Workbook(file, {"constant_memory": True, "use_zip64": True}) as book,
    ):
        for sheet in sheets:
            _write_sheet(book, sheet)


def _write_sheet(book: Any, sheet: Sheet) -> None:
    common = {"text_wrap": sheet.for_reading, "valign": "vcenter" if sheet.for_reading else "top"}
    styles = {name: book.add_format(common | style) for name, style in _STYLES.items()}
    cells, row = book.add_worksheet(sheet.name), 0
    cells.freeze_panes(1, int(sheet.for_reading))
    cells.set_landscape()
    cells.fit_to_pages(1, 0)
    cells.repeat_rows(0)
    for n, column in enumerate(sheet.columns):
        cells.set_column(n, n, column.width)
        cells.write_string(0, n, _sheet_text(column.heading), styles["heading"])
    for row, values in enumerate(sheet.rows, start=1):
        if row > MAX_ROWS:
            raise BodyxError(f"a workbook holds {MAX_ROWS:,} items: filter them, or write CSV")
        if sheet.for_reading:
            cells.set_row(row, _height(values, sheet.columns))
        for n, (column, value) in enumerate(zip(sheet.columns, values, strict=True)):
            _write_cell(cells, (row, n), value, styles, column.is_yuan)
    cells.autofilter(0, 0, row, len(sheet.columns) - 1)


def _height(values: Sequence[Any], columns: Sequence[SheetColumn]) -> int:
    """Not every program works a row's height out for itself."""
    lines = (
        sum(ceil(width / (column.width - 1)) for width in _line_widths(value))
        for value, column in zip(values, columns, strict=True)
    )
    return min(max(1, *lines), MAX_LINES) * LINE_POINTS + MARGIN_POINTS


def _line_widths(value: Any) -> list[int]:
    if isinstance(value, float):
        return [len(f"{value:,.2f}") + 1]
    text = value.text if isinstance(value, Hyperlink) else str(value or "")
    return [cell_len(line) for line in text.split("\n")]


def _write_cell(
    cells: Any, at: tuple[int, int], value: Any, styles: dict[str, Any], is_yuan: bool
) -> None:
    if isinstance(value, Hyperlink):
        if at[0] <= MAX_LINKS and _is_link(value.url):
            cells.write_url(*at, value.url, styles["link"], _sheet_text(value.text))
        else:
            cells.write_string(*at, _sheet_text(value.text), styles["plain"])
    elif isinstance(value, date) and value.year >= FIRST_YEAR:
        cells.write_datetime(*at, value, styles["time" if isinstance(value, datetime) else "day"])
    elif isinstance(value, int | float):
        cells.write(*at, value, styles["yuan" if is_yuan else "number"])
    elif value:
        is_nested = isinstance(value, list | dict)
        text = json.dumps(value, ensure_ascii=False) if is_nested else str(value)
        cells.write_string(*at, _sheet_text(text), styles["plain"])


def _is_link(url: str) -> bool:
    is_web = url.startswith(("http://", "https://")) and url.isprintable()
    return is_web and len(url) < MAX_LINK_CHARS


def _sheet_text(text: str) -> str:
    """XlsxWriter takes a text between <r> and </r> for the workbook's own XML."""
    text = plain(text)
    text = f"{text} " if text.endswith("</r>") else text
    return text if len(text) <= MAX_CELL_CHARS else f"{text[: MAX_CELL_CHARS - 1]}…"
