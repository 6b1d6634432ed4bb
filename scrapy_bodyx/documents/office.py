"""The text of Word and Excel files, with each table row a line and tabs between its cells."""

import re
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from office_oxide import Document, OfficeOxideError

from scrapy_bodyx.documents.content import LOCKED, UnreadableFile, broken

Format: TypeAlias = Literal["doc", "docx", "xls", "xlsx"]
# The library's tree. Its plain text runs a DOC's rows together, and repeats page headers.
_Node: TypeAlias = dict[str, Any]

MAX_SPAN = 64

# The tree holds only so much of a sheet. The plain text is whole, but breaks a row with its cells.
_CUT_SHORT = re.compile(r"truncated[^\n]{0,80}\]$", re.MULTILINE)
_MARKS = {"line_break": "\n", "tab": "\t"}


def read_office(data: bytes, kind: Format) -> str:
    try:
        with Document.from_bytes(data, kind) as document:
            sections = document.to_ir()["sections"]
            text = "\n".join(line for section in sections for line in _lines(section["elements"]))
            if kind in ("xls", "xlsx") and _CUT_SHORT.search(text):
                text = document.plain_text()
    except OfficeOxideError as error:
        is_locked = re.search("password|encrypt", str(error), re.IGNORECASE)
        raise (UnreadableFile(LOCKED) if is_locked else broken(error)) from error
    return "\n".join(line.rstrip() for line in text.split("\n") if line.strip())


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
