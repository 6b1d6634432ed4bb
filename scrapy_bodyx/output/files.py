"""Files of items, for every command: writing one whole, and adding to one."""

import csv
import io
import json
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeAlias

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.cells import text_cell
from scrapy_bodyx.output.terminal import inert, plain

Record: TypeAlias = dict[str, Any]

APPENDABLE = (".jsonl", ".jl", ".json", ".csv")
TAIL_BYTES = 4096
MAX_HEADER_BYTES = 100_000
CSV_ENCODING = "utf-8-sig"  # Excel needs the BOM to read Chinese


def kind_of(path: Path, kinds: Collection[str] = APPENDABLE) -> str:
    kind = path.suffix.lower()
    if kind not in kinds:
        *others, last = (name for name in kinds if name != ".jl")
        hint = ". For a workbook, use --database and `bodyx items`" if kind == ".xlsx" else ""
        raise BodyxError(f"{path} must end in {', '.join(others)} or {last}{hint}")
    return kind


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write. An earlier file stays as it is until the draft is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    try:
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_items(path: Path, names: Sequence[str], records: Iterable[Record]) -> None:
    """Replace a file. `names` are the columns of a CSV."""
    kind = kind_of(path)
    encoding = CSV_ENCODING if kind == ".csv" else "utf-8"
    with (
        replacing(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        file.writelines(_lines(kind, names, records))


def print_items(file: TextIO, kind: str, names: Sequence[str], records: Iterable[Record]) -> None:
    if kind == ".csv" and isinstance(file, io.TextIOWrapper):
        file.reconfigure(newline="")  # or Windows would make \r\r\n of each \r\n
    file.writelines(_lines(kind, names, records))
    file.flush()


def check_output(path: Path) -> None:
    """Fail now, and not at the first item that is added."""
    kind = kind_of(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        if kind == ".json" and _array_end(file, path) is None:
            file.write(b"[]\n")
        elif kind == ".csv":
            _header(file, path)


def append_item(path: Path, item: Record) -> None:
    """If this raises, as on a full disk, the file has the items that it had and no part of this."""
    kind = kind_of(path)
    path.touch()
    line = _csv_line(_cells(_columns_for(path, item), item)) if kind == ".csv" else _json(item)
    with path.open("r+b", buffering=0) as file:
        if kind == ".json":
            end, is_empty = _array_end(file, path) or (0, True)
            start = "[" if end == 0 else "" if is_empty else ","
            _write_from(file, end, f"{start}\n{line}\n]\n")
        else:
            end = file.seek(0, os.SEEK_END)
            file.seek(max(0, end - 1))
            start = "" if file.read(1) in (b"", b"\n") else "\n"  # after a line that a kill cut
            _write_from(file, end, start + line + "\n" * (kind != ".csv"))


def _lines(kind: str, names: Sequence[str], records: Iterable[Record]) -> Iterator[str]:
    if kind == ".csv":
        yield _csv_line(map(text_cell, names))
        yield from (_csv_line(_cells(names, record)) for record in records)
    elif kind == ".json":
        yield "["
        yield from (f"{',' * bool(n)}\n{_json(record)}" for n, record in enumerate(records))
        yield "\n]\n"
    else:
        yield from (f"{_json(record)}\n" for record in records)


def _json(record: Record) -> str:
    def iso(value: date) -> str:
        return value.isoformat()

    return inert(json.dumps(record, ensure_ascii=False, default=iso))


def _cells(names: Sequence[str], record: Record) -> list[Any]:
    values = map(record.get, names)
    return [text_cell(plain(value) if isinstance(value, str) else value) for value in values]


def _csv_line(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def _write_from(file: BinaryIO, position: int, text: str) -> None:
    """Replace the end of an unbuffered file. Putting the old end back needs no new space."""
    file.seek(position)
    old_end, rest = file.read(), text.encode(errors="replace")
    file.seek(position)
    try:
        while rest:
            rest = rest[file.write(rest) :]
    except OSError:
        file.truncate(position + len(old_end))
        file.seek(position)
        file.write(old_end)
        raise
    file.truncate()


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
        names = next(csv.reader(io.StringIO(bytes(start).decode(CSV_ENCODING))), [])
    except (UnicodeError, csv.Error):
        names = [""]
    if names and "url" not in names:
        raise BodyxError(
            f"{path} is not a CSV in UTF-8 with commas and a url column, so nothing can be added "
            "to it. A spreadsheet may have saved it in another way: give -o a new file"
        )
    return names


def _columns_for(path: Path, item: Record) -> list[str]:
    """A CSV's columns, after it has been given one for each new field of the item."""
    with path.open("rb") as file:
        names = _header(file, path)
    if not (added := [name for name in item if name not in names]):
        return names
    names += added
    csv.field_size_limit(min(sys.maxsize, 2**31 - 1))
    with (
        replacing(path) as draft,
        path.open(encoding=CSV_ENCODING, newline="") as old,
        draft.open("w", encoding=CSV_ENCODING, newline="") as new,
    ):
        rows, writer = csv.reader(old), csv.writer(new)
        next(rows, None)
        writer.writerow(names)
        writer.writerows(row + [""] * (len(names) - len(row)) for row in rows)
    return names
