"""Sanitised HTML as Markdown."""

from lxml import etree, html
from lxml.html import builder

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.reader import read_outline

MAX_SPANNED_COLUMNS = 30  # in Markdown, spans further right than this are ignored
MAX_LIST_ITEMS = 200
MAX_MARKDOWN_DEPTH = 100  # markdownify recurses, so what lies deeper becomes plain paragraphs


def to_markdown(body_html: str) -> str:
    from markdownify import markdownify  # slow to import, and few crawls ask for it

    root = html.fragment_fromstring(
        body_html, create_parent="div", parser=html.HTMLParser(huge_tree=True)
    )
    for deep in root.xpath("*/" * MAX_MARKDOWN_DEPTH + "*"):
        lines = [builder.P(block.text) for block in read_outline(deep).blocks]
        deep.text, deep[:] = None, lines
    for table in root.iter("table"):
        _unspan(table)
    for numbered in root.findall(".//ol"):
        _split_list(numbered)
    etree.strip_tags(root, "u")
    markdown = markdownify(
        html.tostring(root, encoding="unicode"),
        heading_style="ATX",
        bullets="-",
        escape_misc=True,
        table_infer_header=True,
    )
    return markdown.strip()


def _unspan(table: Element) -> None:
    """Markdown has no row spans, so put an empty cell in each place that one covers."""
    covered: dict[int, int] = {}  # for each column, the last row that a span reaches
    for number, row in enumerate(table.xpath("tr | */tr")):
        cells, column = [], 0
        for cell in row.findall("*"):
            while covered.get(column, -1) >= number:
                cells.append(row.makeelement("td"))
                column += 1
            room = max(0, MAX_SPANNED_COLUMNS - column)
            down = int(cell.get("rowspan", 1)) if room else 1
            across = max(1, min(int(cell.get("colspan", 1)), room))
            cell.set("colspan", str(across))
            covered.update(dict.fromkeys(range(column, column + across), number + down - 1))
            cells.append(cell)
            column += across
        row[:] = cells


def _split_list(numbered: Element) -> None:
    """markdownify counts all earlier items for each item, which is slow in a very long list."""
    items, first = numbered.findall("li"), int(numbered.get("start", 1))
    for start in reversed(range(MAX_LIST_ITEMS, len(items), MAX_LIST_ITEMS)):
        part = builder.OL(*items[start : start + MAX_LIST_ITEMS], start=str(first + start))
        numbered.addnext(part)
