"""Sanitised HTML as Markdown, in which crawled text stays text.

markdownify escapes prose, but not addresses, alt texts or code. So those are made safe first.
"""

import re
from functools import cache
from typing import Any
from urllib.parse import quote

from lxml import etree, html
from lxml.html import builder

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.inline import raised_number
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.page.tags import text_in

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_UNSAFE_IN_ADDRESS = re.compile(r"""[\s()<>\[\]"'`|\\*]""")
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~!]")
# A fence holds only where it starts a line of its own. These are the places where it surely does.
_FENCED_IN: tuple[list[str], ...] = ([], ["blockquote"], ["li", "ul"], ["li", "ol"])
MAX_SPANNED_COLUMNS = 30  # in Markdown, spans further right than this are ignored
MAX_LIST_ITEMS = 200
MAX_MARKDOWN_DEPTH = 100  # markdownify recurses, so what lies deeper becomes plain paragraphs


def to_markdown(body_html: str) -> str:
    parser = html.HTMLParser(huge_tree=True)
    root = html.document_fromstring(f"<body>{_CONTROL.sub('', body_html)}", parser=parser)
    for deep in root.xpath("*/" * MAX_MARKDOWN_DEPTH + "*"):
        lines = [builder.P(block.text) for block in read_outline(deep).blocks]
        deep.text, deep[:] = None, lines
    for table in root.iter("table"):
        _unspan(table)
    for numbered in root.findall(".//ol"):
        _split_list(numbered)
    for sup in root.findall(".//sup"):
        if number := raised_number(sup):
            sup.text, sup[:] = number, []
    _defuse(root)
    markdown: str = _converter().convert(html.tostring(root, encoding="unicode"))
    return markdown.strip()


@cache
def _converter() -> Any:
    from markdownify import MarkdownConverter  # slow to import, and few crawls ask for it

    class Converter(MarkdownConverter):
        def convert_pre(self, el: Any, text: str, parent_tags: Any) -> str:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"\n\n{fence}\n{text.strip(chr(10))}\n{fence}\n\n" if text.strip() else ""

        def convert_code(self, el: Any, text: str, parent_tags: Any) -> str:
            """Spaces keep a span that holds markup from running into the one beside it."""
            span = re.sub(r"\S.*\S|\S", r"`\g<0>`", text)
            return f" {span} " if re.search(r"[<\[]", text) else span

        def escape(self, text: str, parent_tags: Any) -> str:
            escaped: str = super().escape(text, parent_tags)  # type: ignore[misc]
            return re.sub(r"!$", r"\\!", escaped)  # before a link, it would make an image

    return Converter(
        heading_style="ATX", bullets="-", escape_misc=True, table_infer_header=True, autolinks=False
    )


def _defuse(root: Element) -> None:
    for pre in root.findall(".//pre"):
        around = [
            e.tag for e in pre.iterancestors() if e.tag not in ("div", "figure", "body", "html")
        ]
        _flatten(pre, fenced=around in _FENCED_IN)
    for code in root.findall(".//code"):
        in_table = next(code.iterancestors("table", "td", "th"), None) is not None
        if len(code) or re.search("[`\n|]" if in_table else "[`\n]", code.text or ""):
            code.tag = "u"  # it becomes prose, which is escaped
    etree.strip_tags(root, "u")
    for element in root.iter("a", "img"):
        name = "href" if element.tag == "a" else "src"
        element.set(name, _UNSAFE_IN_ADDRESS.sub(lambda m: quote(m[0]), element.get(name, "")))
        element.set("alt", _PUNCTUATION.sub(r"\\\g<0>", " ".join(element.get("alt", "").split())))


def _flatten(pre: Element, fenced: bool) -> None:
    for part in pre.iter("br", "div", "p"):
        part.tail = f"\n{part.tail or ''}"
    text = text_in(pre)
    pre[:] = [] if fenced else [builder.P(line) for line in text.split("\n")]
    pre.tag, pre.text = ("pre", text) if fenced else ("div", None)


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
