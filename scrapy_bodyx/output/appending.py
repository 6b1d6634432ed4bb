"""Adding items to a file that earlier runs, or one that is running now, have written to."""

import csv
import io
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.cells import text_cell

TAIL_BYTES = 4096
MAX_HEADER_BYTES = 100_000


def check_output(path: Path) -> None:
    """Fail now, and not at the first item."""
    kind = path.suffix.lower()
    if kind not in WRITERS:
        hint = ". For a workbook, use --database and `bodyx items`" if kind == ".xlsx" else ""
        raise BodyxError(f"{path} must end in .jsonl, .json or .csv{hint}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        if kind == ".json" and _array_end(file, path) is None:
            file.write(b"[]\n")
        elif kind == ".csv":
            _header(file, path)


def _add_line(path: Path, item: dict[str, Any]) -> None:
    _append(path, f"{json_line(item)}\n")


def _add_to_array(path: Path, item: dict[str, Any]) -> None:
    with path.open("r+b" if path.exists() else "w+b", buffering=0) as file:
        end, is_empty = _array_end(file, path) or (0, True)
        start = "[" if end == 0 else "" if is_empty else ","
        file.seek(end)
        file.write(f"{start}\n{json_line(item)}\n]\n".encode(errors="replace"))
        file.truncate()


def _add_row(path: Path, item: dict[str, Any]) -> None:
    with path.open("a+b") as file:
        names = _header(file, path)
    if added := [name for name in item if name not in names]:
        _widen(path, names := names + added)
    _append(path, _csv_line([text_cell(item.get(name)) for name in names]))


WRITERS: dict[str, Callable[[Path, dict[str, Any]], None]] = {
    ".jsonl": _add_line,
    ".jl": _add_line,
    ".json": _add_to_array,
    ".csv": _add_row,
}


def _append(path: Path, text: str) -> None:
    """In one write, and on a line of its own even if the file's last line was left unfinished."""
    with path.open("a+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        start = "" if file.read(1) in (b"", b"\n") else "\n"
        file.write((start + text).encode(errors="replace"))


def _array_end(file: BinaryIO, path: Path) -> tuple[int, bool] | None:
    """Where the array's last member ends, and whether it has none. None for an empty file."""
    start = file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
    tail = file.read().rstrip()
    if not (tail or start):
        return None
    if not tail.endswith(b"]"):
        raise BodyxError(f"{path} does not end as a JSON array does, so nothing can be added to it")
    members = tail[:-1].rstrip()
    return start + len(members), members.endswith(b"[")


def _header(file: BinaryIO, path: Path) -> list[str]:
    file.seek(0)
    start = file.read(MAX_HEADER_BYTES).rpartition(b"\n")[0] or file.seek(0) or file.read()
    try:
        names = next(csv.reader(io.StringIO(bytes(start).decode("utf-8-sig"))), [])
    except (UnicodeError, csv.Error):
        names = [""]
    if names and "url" not in names:
        raise BodyxError(
            f"{path} is not a CSV in UTF-8 with commas and a url column, so nothing can be added "
            "to it. A spreadsheet may have saved it in another way: give -o a new file"
        )
    return names


def _widen(path: Path, names: list[str]) -> None:
    """Give the file these columns, of which it has the first. Excel needs the BOM for Chinese."""
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    draft = path.with_name(f"{path.name}.part")
    with (
        path.open(encoding="utf-8-sig", newline="") as old,
        draft.open("w", encoding="utf-8-sig", newline="") as new,
    ):
        rows, writer = csv.reader(old), csv.writer(new)
        next(rows, None)
        writer.writerow(names)
        writer.writerows(row + [""] * (len(names) - len(row)) for row in rows)
        new.flush()
        os.fsync(new.fileno())
    draft.replace(path)


def _csv_line(cells: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def json_line(item: dict[str, Any]) -> str:
    return json.dumps(item, ensure_ascii=False)
