"""CSV in which crawled text stays text."""

import json
import re
from collections.abc import Mapping
from typing import Any

from scrapy.exporters import CsvItemExporter

_FORMULA = re.compile(r"[\t\r]|\s*[=+@＝＋－＠-]")
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")


class TextCsvExporter(CsvItemExporter):
    """Puts a quote before a cell that a spreadsheet would run, and writes nested values as JSON."""

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        if "serializer" not in field and isinstance(value, list | Mapping):
            return text_cell(value)
        return _inert(super().serialize_field(field, name, value))


def text_cell(value: Any) -> Any:
    """The cell that the exporter would write for a value of a plain item."""
    members = value if isinstance(value, list) else [value]
    if any(isinstance(member, Mapping) for member in members):
        return json.dumps(value, ensure_ascii=False, default=str)
    return _inert(",".join(map(str, value)) if isinstance(value, list) else value)


def _inert(cell: Any) -> Any:
    runs = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell
