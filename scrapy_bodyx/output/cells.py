"""Cells of a CSV file in which crawled text stays text."""

import json
import re
from collections.abc import Mapping
from typing import Any

_FORMULA = re.compile(r"[\t\r]|\s*[=+@＝＋－＠-]")
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")


def text_cell(value: Any) -> Any:
    """A list is joined with commas, as Scrapy does it. Anything deeper is written as JSON."""
    if is_nested(value):
        return json.dumps(value, ensure_ascii=False, default=str)
    return inert_cell(",".join(map(str, value)) if isinstance(value, list) else value)


def is_nested(value: Any) -> bool:
    members = value if isinstance(value, list) else [value]
    return any(isinstance(member, Mapping) for member in members)


def inert_cell(cell: Any) -> Any:
    """With a quote before what a spreadsheet would run."""
    runs = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell
