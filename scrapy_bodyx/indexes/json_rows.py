"""The places in a JSON reply that may hold rows, and each row as flat text."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from scrapy_bodyx.indexes.json_values import leaves, members
from scrapy_bodyx.words import json_words

MEMBERS_READ = 3  # of an array inside a row, such as its files
MIN_KEYED_ROWS = 3
PINNED = "(pinned)"  # a key that marks such a row
# How Java, and those who store a day in columns, name its year, month and day.
_DAY_PARTS = (("0", "1", "2"), ("year", "monthValue", "dayOfMonth"), ("year", "month", "day"))


def holders(value: Any, path: str = "", in_row: bool = False) -> Iterator[tuple[str, Any]]:
    """Each array of objects or of arrays, and each string of several links, with its path."""
    if isinstance(value, str):
        if not in_row and ("<a " in value or "onclick" in value):
            yield path, value
    elif isinstance(value, dict | list) and value:
        inner = list(members(_with_pinned(value) if isinstance(value, dict) else value, path))
        are_rows = isinstance(value, list) or _is_keyed(value)
        if are_rows and (rows := [m for _, m in inner if isinstance(m, dict | list)]):
            yield path, rows
        elif are_rows and not in_row and all(isinstance(m, str) and "<a " in m for _, m in inner):
            yield path, "".join(member for _, member in inner)
        for inner_path, member in inner:
            yield from holders(member, inner_path, in_row or are_rows)


def _is_keyed(value: dict[str, Any]) -> bool:
    """Whether an object holds rows under their ids."""
    if all(key[-1:].isdecimal() for key in value):
        return True
    shapes = {tuple(row) if isinstance(row, dict) else () for row in value.values()}
    return len(value) >= MIN_KEYED_ROWS and len(shapes) == 1 and len(*shapes) >= MIN_KEYED_ROWS


def _with_pinned(value: dict[str, Any]) -> dict[str, Any]:
    """Pinned rows may be kept in an array of their own, beside the list that they head."""
    shapes = {key: shape for key, rows in value.items() if (shape := _shape(rows))}
    top = next(filter(json_words.PINNED.search, shapes), None)
    alike = (key for key in shapes if top and key != top and shapes[key] == shapes[top])
    main = max(alike, key=lambda key: len(value[key]), default=None)
    if top is None or main is None:
        return value
    pinned = [row | {PINNED: True} for row in value[top] if isinstance(row, dict)]
    return value | {top: None, main: pinned + value[main]}


def _shape(rows: Any) -> frozenset[str]:
    is_rows = isinstance(rows, list) and rows and isinstance(rows[0], dict)
    return frozenset(rows[0] if is_rows else ())


def flat_rows(rows: list[Any]) -> list[dict[str, str]]:
    return [row | dict(_joined_days(row)) for row in map(_flat, rows)]


def _flat(row: Any) -> dict[str, str]:
    return {k: v for key, member in members(row, "") for k, v in leaves(member, key, MEMBERS_READ)}


def _joined_days(row: dict[str, str]) -> Iterator[tuple[str, str]]:
    """A day that is given in three numbers, as [2024, 3, 5] is."""
    for key in (key for key, value in row.items() if len(value) == 4 and value[:2] == "20"):
        holder, dot, name = key.rpartition(".")
        # In java.util.Date the year counts from 1900, so its `month` and `day` never come here.
        for parts in (parts for parts in _DAY_PARTS if parts[0] == name):
            with suppress(KeyError, ValueError, OverflowError):
                day = date(*(int(row[holder + dot + part]) for part in parts))
                yield holder or "year+month+day", day.isoformat()
                break
