"""The body as sanitised HTML."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from itertools import takewhile, zip_longest

import nh3
from lxml import etree

from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.inline import is_struck_out
from scrapy_bodyx.page.pictures import illustrations, is_spare, picture_url
from scrapy_bodyx.page.tags import BLOCK_TAGS, HEADING_TAGS, look_of

_TABLE_PARTS = {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"}
_KEPT_TAGS = {
    *_TABLE_PARTS,
    *HEADING_TAGS,
    *"a b blockquote br code dd del div dl dt em figcaption figure hr i img li ol p pre".split(),
    *"strong sub sup u ul".split(),
}
_NUMBERS = {"td": ("colspan", "rowspan"), "th": ("colspan", "rowspan"), "ol": ("start",)}
_WRITTEN_TAGS = _KEPT_TAGS | BLOCK_TAGS
_PLAIN_TAGS = {
    tag: (f"<{tag}>", f"</{tag}>")
    for tag in _KEPT_TAGS - _TABLE_PARTS - {"a", "br", "hr", "img", "ol"}
}
_CONTENT = ("<img", "<hr", "<td", "<th")  # these count even with no text
_SANITISER = nh3.Cleaner(
    tags=_KEPT_TAGS,
    attributes={"*": set(), "a": {"href"}, "img": {"src", "alt"}}
    | {tag: set(names) for tag, names in _NUMBERS.items()},
    url_schemes={"http", "https", "ftp"},
    link_rel=None,
)


@dataclass(frozen=True, slots=True)
class Markup:
    """The body's HTML before the sanitiser has seen it, and its images."""

    draft: str
    images: list[str]


def render(body: Body, document: Document) -> Markup:
    writer = _Writer(body, document)
    for container, following in zip_longest(body.containers, body.containers[1:]):
        writer.write(container)
        for between in _between(container, following):
            writer.add_pictures([between] if between.tag == "img" else illustrations(between))
    return Markup("".join(writer.parts), list(writer.images))


def _between(one: Element, other: Element | None) -> Iterable[Element]:
    """What stands between two parts of a split body, if they are siblings."""
    if other is None or other.getparent() is not one.getparent():
        return ()
    return takewhile(lambda sibling: sibling is not other, one.itersiblings("*"))


def sanitise(draft: str) -> str:
    return _SANITISER.clean(draft).strip()


class _Writer:
    def __init__(self, body: Body, document: Document) -> None:
        self.body, self.document = body, document
        self.parts: list[str] = []
        self.images: dict[str, None] = {}
        self.lines = {block.opener for block in body.blocks}
        rows = [element for event, element in self.lines if (event, element.tag) == ("start", "tr")]
        self.data_tables = {next(row.iterancestors("table"), None) for row in rows}

    def write(self, root: Element) -> None:
        # This loop runs for every element of every body, so it keeps its state in locals.
        parts, omitted, cut = self.parts, self.body.omitted, self.body.cut
        opened: list[tuple[str, int]] = []  # each open element's end tag, and where it began
        filled, muted = 0, False  # `filled` is how many parts there were at the last content
        in_table = root.tag in ("tr", "tbody", "thead") and self.is_in_data_table(root)
        parts.append("<table>" * in_table)
        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for boundary in walker:
            event, element = boundary
            if cut and (element.tag in BLOCK_TAGS or boundary in cut or boundary in self.lines):
                muted = boundary in cut
            if event == "start":
                tag, closer = element.tag, ""
                text = element.text
                look = look_of(element)
                if look == "unshown" or look == "hidden" or element in omitted:
                    walker.skip_subtree()
                    text = None
                    if element in omitted:
                        filled = len(parts) if self.leave_out(element) else filled
                    elif tag == "noscript" and self.add_pictures(element.iter("img")):
                        filled = len(parts)
                elif look == "struck" and is_struck_out(element):
                    parts.append("<del>")
                    closer = "</del>"
                elif look == "block" and tag not in BLOCK_TAGS:
                    parts.append("<div>")
                    closer = "</div>"
                elif tag in _WRITTEN_TAGS:
                    opener, closer = _PLAIN_TAGS.get(tag) or self.tags(element)
                    if opener:
                        parts.append(opener)
                        filled = len(parts) if opener.startswith(_CONTENT) else filled
                opened.append((closer, len(parts)))
            else:
                closer, start = opened.pop() if event == "end" else ("", 0)
                if closer and filled >= start:
                    parts.append(closer)
                elif closer:
                    self.take_back(start - 1, element)
                text = None if element is root else element.tail
            if text and not muted:
                parts.append(text.replace("&", "&amp;").replace("<", "&lt;"))
                filled = filled if text.isspace() else len(parts)
        parts.append("</table>" * in_table)

    def leave_out(self, element: Element) -> bool:
        """Skip an element, but for the pictures of a figure. Return whether it had any."""
        if element.tag in BLOCK_TAGS:
            self.end_line()
        return self.add_pictures(illustrations(element))

    def add_pictures(self, images: Iterable[Element]) -> bool:
        own = (image for image in images if not is_spare(image, self.document))
        pictures = list(filter(None, map(self.image, own)))
        self.parts += pictures
        return bool(pictures)

    def take_back(self, start: int, element: Element) -> None:
        """Remove an element that has turned out empty, as Word's spacer paragraphs are."""
        if element.tag in BLOCK_TAGS:
            del self.parts[start:]
            self.end_line()
        else:
            del self.parts[start]

    def end_line(self) -> None:
        """Keep the bare text on the two sides of a removed block on separate lines."""
        last = next((part for part in reversed(self.parts[-4:]) if part.strip()), "<br>")
        if last.partition(" ")[0].strip("</>") not in BLOCK_TAGS:
            self.parts.append("<br>")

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
