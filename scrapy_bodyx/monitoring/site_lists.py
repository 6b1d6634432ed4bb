"""Reading a list of sites: one URL a line, a spreadsheet's CSV, or a workbook's first sheet."""

import csv
import re
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from charset_normalizer import from_bytes

from scrapy_bodyx.errors import BodyxError

MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES, MAX_CELLS = 50_000_000, 2_000_000  # of a workbook
URL_HEADINGS = ("url", "网址", "链接")
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # what Notepad and Excel save as
_DELIMITERS = ",;\t|"

Cells = tuple[int, list[str]]  # with their line's number


class SiteLine(NamedTuple):
    number: int
    url: str
    columns: dict[str, str]


def read_site_list(file: Path) -> list[SiteLine]:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise BodyxError(f"{file} is larger than {MAX_FILE_BYTES:,} bytes")
    content = file.read_bytes()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BodyxError(f"{file} is an old or locked workbook: save it as .xlsx or CSV")
    if content.startswith(b"PK\x03\x04"):
        rows = _sheet_rows(content, file)
        lines = ["\t".join(cells) for _, cells in rows]
    else:
        lines = _lines(content, file)
        rows = _csv_rows(lines)
    table = _table(rows, file)
    return _plain(lines) if table is None else table


def decoded(content: bytes) -> str | None:
    """A text file as people save it."""
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return None if text is None else str(text)


def _lines(content: bytes, file: Path) -> list[str]:
    text = decoded(content)
    if text is None:
        raise BodyxError(f"{file} cannot be read as text: save it as CSV in UTF-8")
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text.strip("\ufeff\x1a"))


def _csv_rows(lines: list[str]) -> list[Cells]:
    """From the header on, with the delimiter that makes it one. A title may stand above it."""
    for skipped, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            if _url_column([cell.strip().strip('"') for cell in line.split(delimiter)]) is not None:
                reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True)
                return [(skipped + reader.line_num, list(map(str.strip, row))) for row in reader]
    return []


def _sheet_rows(content: bytes, file: Path) -> list[Cells]:
    from openpyxl import load_workbook  # slow to import

    try:
        if (
            sum(member.file_size for member in ZipFile(BytesIO(content)).filelist)
            > MAX_UNPACKED_BYTES
        ):
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
        sheet = load_workbook(BytesIO(content), data_only=True).worksheets[0]
        if sheet.max_row * sheet.max_column > MAX_CELLS:
            raise ValueError(f"its first sheet has more than {MAX_CELLS:,} cells")
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BodyxError(f"{file} cannot be read as a workbook: {error}") from None
    rows = [list(map(_shown, cells)) for cells in sheet.iter_rows(min_row=1, min_col=1)]
    for merged in sheet.merged_cells.ranges:  # such as one region beside several sites
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    links = {(c.row, c.column - 1): c.hyperlink.target for c in _linked_cells(sheet)}
    column = next((n for cells in rows if (n := _url_column(cells)) is not None), 0)
    for number, cells in enumerate(rows, start=1):
        if (link := links.get((number, column))) and "://" not in cells[column]:
            cells[column] = link  # the cell shows a name, and links to the list
    return list(enumerate(rows, start=1))


def _linked_cells(sheet: Any) -> Iterator[Any]:
    return (cell for cells in sheet.iter_rows() for cell in cells if cell.hyperlink)


def _shown(cell: Any) -> str:
    if isinstance(cell.value, datetime):
        return cell.value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if cell.value is None else str(cell.value).strip()


def _url_column(cells: list[str]) -> int | None:
    return next((n for n, cell in enumerate(cells) if cell.lower() in URL_HEADINGS), None)


def _plain(lines: list[str]) -> list[SiteLine]:
    rows = ((n, re.sub(r"(?:^|\s)#.*", "", line).strip()) for n, line in enumerate(lines, start=1))
    return [SiteLine(number, url, {}) for number, line in rows if (url := line.rstrip(_DELIMITERS))]


def _table(rows: list[Cells], file: Path) -> list[SiteLine] | None:
    """None if no row is a header."""
    headers = ((n, at) for n, row in enumerate(rows) if (at := _url_column(row[1])) is not None)
    if not (header := next(headers, None)):
        return None
    (line, names), column = rows[header[0]], header[1]
    others = [name for n, name in enumerate(names) if name and n != column]
    if len(set(others)) < len(others) or "url" in others:
        raise BodyxError(f"{file}, line {line}: two columns have the same heading")
    found = []
    for number, cells in rows[header[0] + 1 :]:
        row = dict(zip(names, cells, strict=False))
        if any(row.values()) and not cells[0].startswith("#") and cells != names:
            columns = {name: row.get(name, "") for name in others}
            found.append(SiteLine(number, row.get(names[column], ""), columns))
    return found
