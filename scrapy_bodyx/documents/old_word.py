"""The text of a Word 97 file (DOC), with each table row a line and tabs between its cells."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from office_oxide import Document, OfficeOxideError

from scrapy_bodyx.documents.content import LOCKED, UnreadableFile, broken
from scrapy_bodyx.documents.word import MAX_SPAN

# The library's tree. Its plain text runs the rows together, and repeats page headers.
_Node: TypeAlias = dict[str, Any]

_MARKS = {"line_break": "\n", "tab": "\t"}


def read_doc(data: bytes) -> str:
    try:
        with Document.from_bytes(data, "doc") as document:
            sections = document.to_ir()["sections"]
    except OfficeOxideError as error:
        is_locked = re.search("password|encrypt", str(error), re.IGNORECASE)
        raise (UnreadableFile(LOCKED) if is_locked else broken(error)) from error
    return "\n".join(line for section in sections for line in _lines(section["elements"]))


def _lines(nodes: list[_Node]) -> Iterator[str]:
    for node in nodes:
        if node.get("type") == "table":
            yield from _rows(node["rows"])
        elif node.get("type") in ("paragraph", "heading"):
            yield "".join(map(_inline, node["content"]))
        elif node.get("type") == "list" or "items" in node:
            for item in node["items"]:
                yield from _lines([*item["content"], *filter(None, [item.get("nested")])])
        elif isinstance(content := node.get("content"), list):  # a text box, or a note
            yield from _lines(content)
        elif isinstance(content, str):
            yield content


def _inline(node: _Node) -> str:
    if node.get("strikethrough"):
        return ""
    return node.get("text") or _MARKS.get(node["type"], "")


def _rows(rows: list[_Node]) -> Iterator[str]:
    """A merged cell's text stands in its first place, and its other places are empty."""
    covered_to: dict[int, int] = {}  # by column: the last row that a merged cell reaches
    for n, row in enumerate(rows):
        texts: list[str] = []
        for cell in row["cells"]:
            while covered_to.get(len(texts), -1) >= n:
                texts.append("")
            width = min(max(1, cell.get("col_span", 1)), MAX_SPAN)
            for column in range(len(texts), len(texts) + width):
                covered_to[column] = n + cell.get("row_span", 1) - 1
            texts += [" ".join(" ".join(_lines(cell["content"])).split()), *[""] * (width - 1)]
        yield "\t".join(texts)
