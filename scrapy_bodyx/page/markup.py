"""The body as sanitised HTML and as Markdown."""

from dataclasses import dataclass
from html import escape

import nh3
from lxml import etree, html

from scrapy_bodyx.page.body import Body, illustrations, picture_url
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import BLOCK_TAGS, HEADING_TAGS, UNSHOWN_TAGS, is_hidden

_TABLE_PARTS = {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"}
_KEPT_TAGS = {
    *_TABLE_PARTS,
    *HEADING_TAGS,
    *"a b blockquote br code dd del div dl dt em figcaption figure hr i img li ol p pre".split(),
    *"strong sub sup u ul".split(),
}
_NUMBERS = {"td": ("colspan", "rowspan"), "th": ("colspan", "rowspan"), "ol": ("start",)}
_SANITISER = nh3.Cleaner(
    tags=_KEPT_TAGS,
    attributes={"*": set(), "a": {"href"}, "img": {"src", "alt"}}
    | {tag: set(names) for tag, names in _NUMBERS.items()},
    url_schemes={"http", "https", "ftp"},
    link_rel=None,
)
MAX_SPAN = 100  # rows or columns that one cell is spread over in Markdown


@dataclass(frozen=True, slots=True)
class Markup:
    """The body's HTML before the sanitiser has seen it, and its images."""

    draft: str
    images: list[str]


def render(body: Body, document: Document) -> Markup:
    writer = _Writer(body, document)
    for container in body.containers:
        writer.write(container)
    return Markup("".join(writer.parts), list(writer.images))


def sanitise(draft: str) -> str:
    return _SANITISER.clean(draft).strip()


def to_markdown(body_html: str) -> str:
    from markdownify import markdownify  # slow to import, and few crawls ask for it

    root = html.fragment_fromstring(
        body_html, create_parent="div", parser=html.HTMLParser(huge_tree=True)
    )
    for table in root.iter("table"):
        _unspan(table)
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
            down, across = (min(int(cell.get(name, 1)), MAX_SPAN) for name in ("rowspan", "colspan"))
            covered.update(dict.fromkeys(range(column, column + across), number + down - 1))
            cells.append(cell)
            column += across
        row[:] = cells


class _Writer:
    def __init__(self, body: Body, document: Document) -> None:
        self.body, self.document = body, document
        self.parts: list[str] = []
        self.images: dict[str, None] = {}
        self.lines = {block.opener for block in body.blocks}
        rows = [element for event, element in self.lines if (event, element.tag) == ("start", "tr")]
        self.data_tables = {next(row.iterancestors("table"), None) for row in rows}

    def write(self, root: Element) -> None:
        parts, omitted, cut = self.parts, self.body.omitted, self.body.cut
        closers: list[tuple[str, int]] = []  # for each open element: its end tag, and where it began
        muted = False
        in_table = root.tag in ("tr", "tbody", "thead") and self.is_in_data_table(root)
        parts.append("<table>" * in_table)
        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walker:
            tag = element.tag
            if cut and (tag in BLOCK_TAGS or (event, element) in cut or (event, element) in self.lines):
                muted = (event, element) in cut
            if event == "start":
                if element in omitted or tag in UNSHOWN_TAGS or (element.keys() and is_hidden(element)):
                    walker.skip_subtree()
                    if element in omitted:
                        parts.extend(filter(None, map(self.image, illustrations(element))))
                    closers.append(("", 0))
                    continue
                opener, closer = self.tags(element) if tag in _KEPT_TAGS or tag in BLOCK_TAGS else ("", "")
                if opener:
                    parts.append(opener)
                closers.append((closer, len(parts)))
                text = element.text
            else:
                if event == "end":
                    self.close(*closers.pop())
                text = None if element is root else element.tail
            if text and not muted:
                parts.append(escape(text, quote=False))
        parts.append("</table>" * in_table)

    def close(self, closer: str, start: int) -> None:
        """End an element, or take it back if it is empty, as Word's spacer paragraphs are."""
        if not closer:
            return
        parts = self.parts
        empty = all(parts[n].isspace() for n in range(start, len(parts)))
        if empty and closer not in ("</td>", "</th>"):
            del parts[start - 1]
        else:
            parts.append(closer)

    def tags(self, element: Element) -> tuple[str, str]:
        tag = str(element.tag)
        if tag == "img":
            return self.image(element), ""
        if tag in ("br", "hr"):
            return f"<{tag}>", ""
        if tag == "a":
            url = self.document.resolve(element.get("href"))
            return (f'<a href="{escape(url)}">', "</a>") if url else ("", "")
        if tag not in _KEPT_TAGS or (tag in _TABLE_PARTS and not self.is_in_data_table(element)):
            tag = "div"
        numbers = ""
        for name in _NUMBERS.get(tag, ()):
            if (value := element.get(name, "").strip()[:6]).isdecimal():
                numbers += f' {name}="{int(value)}"'
        return f"<{tag}{numbers}>", f"</{tag}>"

    def image(self, element: Element) -> str:
        url = picture_url(element, self.document)
        if not url:
            return ""
        self.images[url] = None
        alt = element.get("alt")
        return f'<img src="{escape(url)}"' + (f' alt="{escape(alt)}">' if alt else ">")

    def is_in_data_table(self, element: Element) -> bool:
        table = element if element.tag == "table" else next(element.iterancestors("table"), None)
        return table is not None and table in self.data_tables
