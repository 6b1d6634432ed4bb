"""CSV in which crawled text stays text."""

from typing import Any

from scrapy.exporters import CsvItemExporter

from scrapy_bodyx.output.cells import inert_cell, is_nested, text_cell


class TextCsvExporter(CsvItemExporter):
    """Puts a quote before a cell that a spreadsheet would run, and writes nested values as JSON."""

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        if "serializer" not in field and is_nested(value):
            return text_cell(value)
        return inert_cell(super().serialize_field(field, name, value))
