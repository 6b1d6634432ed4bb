"""The text that Excel shows for a workbook, with each row a line and tabs between its cells.

Hidden sheets, rows and columns are left out, as is struck-out text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from io import BytesIO, StringIO
from typing import Any, TypeAlias

from scrapy_bodyx.documents.content import LOCKED, UnreadableFile
from scrapy_bodyx.documents.number_formats import EAST_ASIAN_FORMATS, shown_number, shown_time
from scrapy_bodyx.documents.word import MAX_SPAN
from scrapy_bodyx.documents.word_styles import attribute
from scrapy_bodyx.page.document import Element

_Cell: TypeAlias = tuple[int, int, str]  # its row, its column from 0, and its text


def read_xlsx(data: bytes) -> str:
    from openpyxl import load_workbook
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    BUILTIN_FORMATS.update(EAST_ASIAN_FORMATS)
    book = load_workbook(BytesIO(data), data_only=True, keep_links=False, rich_text=True)
    sheets = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return "\n".join(_text(*_xlsx_cells(sheet)) for sheet in sheets)


def read_xls(data: bytes) -> str:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=StringIO(),
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # some programs that export sheets miscount sectors
        )
    except xlrd.XLRDError as error:
        raise UnreadableFile(LOCKED) if "encrypted" in str(error) else error from None
    texts = []
    for sheet in (sheet for sheet in book.sheets() if not sheet.visibility):
        hidden = {column for column, info in sheet.colinfo_map.items() if info.hidden}
        texts.append(_text(_xls_cells(book, sheet), hidden))
    return "\n".join(texts)


def read_sheet_xml(root: Element) -> str:
    """An XML Spreadsheet 2003, which servers export under the name .xls."""
    cells = []
    for number, row in enumerate(root.iter("{*}Row")):
        column = 0
        for cell in row.iterchildren("{*}Cell"):
            column = int(attribute(cell, "Index") or column + 1)
            texts = (str(text) for data in cell.iterchildren("{*}Data") for text in data.itertext())
            cells.append((number, column - 1, "".join(texts)))
            column += min(int(attribute(cell, "MergeAcross") or 0), MAX_SPAN)
    return _text(cells, set())


def _text(cells: Iterable[_Cell], hidden_columns: set[int]) -> str:
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for row, column, text in cells:
        if text:
            rows[row][column] = " ".join(text.split())
    return "\n".join(
        "\t".join(texts.get(n, "") for n in range(max(texts) + 1) if n not in hidden_columns)
        for _, texts in sorted(rows.items())
    )


def _xlsx_cells(sheet: Any) -> tuple[Iterator[_Cell], set[int]]:
    rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    spans = (span for span in sheet.column_dimensions.values() if span.hidden)
    # iter_rows() would make a cell for each empty place, and a sheet may have 17 billion.
    filled = (cell for cell in sheet._cells.values() if cell.value is not None)
    cells = (
        (cell.row, cell.column - 1, _xlsx_text(cell)) for cell in filled if cell.row not in rows
    )
    return cells, {column for span in spans for column in range(span.min - 1, span.max)}


def _xlsx_text(cell: Any) -> str:
    if isinstance(cell.value, list):  # runs of text; one with no font of its own has the cell's
        return "".join(str(run) for run in cell.value if not getattr(run, "font", cell.font).strike)
    return "" if cell.font.strike else _shown(cell.value, cell.number_format)


def _xls_cells(book: Any, sheet: Any) -> Iterator[_Cell]:
    import xlrd

    hidden = {number for number, info in sheet.rowinfo_map.items() if info.hidden}
    for row in (row for row in range(sheet.nrows) if row not in hidden):
        for column, cell in enumerate(sheet.row(row)):
            style, value = book.xf_list[cell.xf_index], cell.value
            form = book.format_map[style.format_key].format_str or "General"
            if cell.ctype == xlrd.XL_CELL_DATE:
                with suppress(OverflowError):
                    value = xlrd.xldate_as_datetime(value, book.datemode)
                form = EAST_ASIAN_FORMATS.get(style.format_key, form)
            text = "" if cell.ctype == xlrd.XL_CELL_ERROR else _shown(value, form)
            runs = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ())]
            ends = [start for start, _ in runs[1:]] + [len(text)]
            yield (
                row,
                column,
                "".join(
                    text[start:end]
                    for (start, font), end in zip(runs, ends, strict=True)
                    if not book.font_list[font].struck_out
                ),
            )


def _shown(value: object, form: str) -> str:
    if isinstance(value, datetime | time | timedelta):
        return shown_time(value, form)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return shown_number(value, form)
    return str(value)
