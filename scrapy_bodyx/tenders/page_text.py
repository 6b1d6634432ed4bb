"""A page's text for the reader: its body with real table cells, and a summary table beside it."""

from collections.abc import Iterator
from itertools import chain, groupby

from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import skim, tidy
from scrapy_bodyx.page.tags import is_hidden, text_in
from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.plain import write_text
from scrapy_bodyx.tenders.table_heads import MAX_HEAD_CHARS, Cell, Row, is_head_row
from scrapy_bodyx.tenders.tables import plain_row, write_table
from scrapy_bodyx.words.label_kinds import Kind
from scrapy_bodyx.words.tender_words import LABELS

MAX_COLUMNS = 60
MAX_SUMMARY_ROWS = 60
MIN_SUMMARY_FIELDS = 2

_SUMMARY_FIELDS = {
    Kind.NUMBER,
    Kind.PROJECT,
    Kind.BUYER,
    Kind.AGENCY,
    Kind.BUDGET,
    Kind.CEILING,
    Kind.WINNER,
    Kind.AWARDED,
    Kind.TOTAL,
}


def write_page(body: Body, document: Document) -> str:
    """The body's lines, and then the summary's."""
    cells = (
        cell for container in body.containers for cell in (container, *container.iterancestors())
    )
    around = {next(cell.iterancestors("table"), None) for cell in cells if cell.tag == "td"}
    tables = [t for t in document.root.iter("table") if _holds_no_table(t) and t not in around]
    table_of = {element: table for table in tables for element in table.iter()}
    lines, done = [""], set()
    for table, blocks in groupby(body.blocks, lambda block: table_of.get(_holder(block))):
        if table is None or not _has_columns(table):
            lines.append(write_text("\n".join(block.text for block in blocks)))
        elif table not in done:
            lines += list(write_table(_rows(table), lines[-1]))
        done.add(table)
    summaries = (_summary(table) for table in tables if table not in done)
    return "\n".join(chain(lines, *summaries))


def _holds_no_table(table: Element) -> bool:
    return next(table.iterdescendants("table"), None) is None


def _has_columns(table: Element) -> bool:
    return any(len(row) > 1 for row in table.iter("tr"))


def _holder(block: Block) -> Element:
    edge, element = block.opener
    parent = element.getparent()
    return parent if edge == "end" and parent is not None else element


def _summary(table: Element) -> Iterator[str]:
    """The rows of a table of labels and values. A list of other notices has heads instead."""
    if sum(1 for _ in table.iter("tr")) > MAX_SUMMARY_ROWS:
        return
    labels = (squeeze(text_in(cell).strip()[:MAX_HEAD_CHARS]) for cell in table.iter("td", "th"))
    kinds = {LABELS.get(label.rstrip(":").partition("(")[0]) for label in labels}
    if len(kinds & _SUMMARY_FIELDS) >= MIN_SUMMARY_FIELDS:
        rows = _rows(table)
        if not any(map(is_head_row, rows)):
            yield "一、概要"  # a new section, which belongs to no lot
            yield from map(plain_row, rows)


def _rows(table: Element) -> list[Row]:
    """The cells by row and column. One that spans several stands in each."""
    rows: list[Row] = []
    hanging: dict[int, tuple[Cell, int]] = {}  # by column: a cell from above, and its last row
    for tr in table.iter("tr"):
        if is_hidden(tr):
            continue
        row = {column: cell for column, (cell, last) in hanging.items() if last >= len(rows)}
        free = (column for column in range(MAX_COLUMNS) if column not in row)
        for element in tr.iterchildren("td", "th"):
            if not is_hidden(element):
                cell, last = Cell(_text(element)), len(rows) + _span(element, "rowspan") - 1
                for _, column in zip(range(_span(element, "colspan")), free, strict=False):
                    row[column], hanging[column] = cell, (cell, last)
        if row:
            rows.append([row.get(column) or Cell("") for column in range(max(row) + 1)])
    return rows


def _span(cell: Element, name: str) -> int:
    span = cell.get(name, "").strip()[:4]
    return max(1, int(span)) if span.isdecimal() else 1


def _text(cell: Element) -> str:
    if len(cell) == 0:
        return tidy(cell.text or "")
    return "\n".join(block.text for block in skim(cell).blocks)
