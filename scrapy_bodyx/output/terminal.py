"""Printing text that may have come from a crawled page."""

import json
import re
import sys
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

UNWRAPPED_WIDTH = 1000  # in a pipe or a file, a row stays on one line
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def console(stderr: bool = False) -> Console:
    screen = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not screen.is_terminal:
        screen.width = UNWRAPPED_WIDTH
    return screen


def plain(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return _CONTROL.sub("", text)


def as_json(value: Any, indent: int | None = None) -> str:
    return inert(json.dumps(value, ensure_ascii=False, indent=indent))


def inert(json_text: str) -> str:
    """JSON leaves the C1 controls as they are, and a terminal would obey them."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", json_text)


def warn(line: str) -> None:
    print(f"bodyx: {plain(line)}", file=sys.stderr)


def print_table(headings: list[str], rows: list[list[str]], stderr: bool = False) -> None:
    *narrow, last = headings
    columns = [
        *(Column(heading, no_wrap=True) for heading in narrow),
        Column(last, overflow="fold"),
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*map(plain, row))
    console(stderr).print(table)
