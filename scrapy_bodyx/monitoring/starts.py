"""The start URLs of a pass: given one by one, or in a list or a spreadsheet's CSV."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.urls import checked_url

MAX_FILE_BYTES = 10_000_000
URL_HEADINGS = ("url", "网址", "链接")
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # what Notepad and Excel save as
_DELIMITERS = ",;\t|"
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/:?].*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Start:
    url: str
    columns: dict[str, str] = field(default_factory=dict)  # these go into each item


def read_starts(file: Path) -> tuple[list[Start], list[str]]:
    """The good lines, and a message for each of the others."""
    lines = _lines_of(file)
    starts, problems = [], []
    for number, url, columns in _table(lines, file) or _plain(lines):
        try:
            starts.append(Start(_url(url), columns))
        except BodyxError as error:
            problems.append(f"{file}, line {number}: {error}")
    if not starts:
        hint = "It needs one URL a line, or a column headed url"
        raise BodyxError("\n".join([*problems[:3], f"{file} has no start URL. {hint}"]))
    return starts, problems


def _lines_of(file: Path) -> list[str]:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise BodyxError(f"{file} is larger than {MAX_FILE_BYTES:,} bytes")
    content = file.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BodyxError(f"{file} is a workbook: save it as CSV")
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None:
        raise BodyxError(f"{file} cannot be read as text: save it as CSV in UTF-8")
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", str(text).strip("\ufeff\x1a"))


def _plain(lines: list[str]) -> list[tuple[int, str, dict[str, str]]]:
    rows = ((n, re.sub(r"(?:^|\s)#.*", "", line).strip()) for n, line in enumerate(lines, start=1))
    return [(number, url, {}) for number, line in rows if (url := line.rstrip(_DELIMITERS))]


def _table(lines: list[str], file: Path) -> list[tuple[int, str, dict[str, str]]]:
    """Empty if no line is a header. A title may stand above that."""
    header = next(((n, d) for n, line in enumerate(lines) if (d := _delimiter(line))), None)
    if header is None:
        return []
    skipped, delimiter = header
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=False)
    names = [name.strip() for name in next(reader)]
    column = next(n for n, name in enumerate(names) if name.lower() in URL_HEADINGS)
    others = [name for n, name in enumerate(names) if name and n != column]
    if len(set(others)) < len(others) or "url" in others:
        raise BodyxError(f"{file}, line {skipped + 1}: two columns have the same heading")
    rows = []
    for cells in reader:
        row = dict(zip(names, map(str.strip, cells), strict=False))
        if any(row.values()) and not cells[0].startswith("#") and list(row.values()) != names:
            columns = {name: row.get(name, "") for name in others}
            rows.append((skipped + reader.line_num, row.get(names[column], ""), columns))
    return rows


def _delimiter(line: str) -> str | None:
    """The one that makes this line a header."""
    for delimiter in _DELIMITERS:
        if any(cell.strip().strip('"').lower() in URL_HEADINGS for cell in line.split(delimiter)):
            return delimiter
    return None


def _url(cell: str) -> str:
    url = cell.strip().strip("\"'<>“”\u200b\ufeff")
    if not url:
        raise BodyxError("it has no URL")
    if _BARE_HOST.fullmatch(url):
        raise BodyxError(f"{url} lacks http:// or https://")
    if re.search(r"\t|[\s,;]https?://", url):
        raise BodyxError(
            f"{url} is more than a URL. For columns, add a first line that heads one url"
        )
    return checked_url(url)
