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
        members = value if isinstance(value, list) else [value]
        if "serializer" not in field and any(isinstance(member, Mapping) for member in members):
            return json.dumps(value, ensure_ascii=False, default=str)
        cell = super().serialize_field(field, name, value)
        if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
            return f"'{cell}"
        return cell
