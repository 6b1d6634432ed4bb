"""One walk over a tree, which notes where its links and its pieces of text stand.

The search's outline will not do: it has no inline elements, click handlers or hidden lists, and
giving it those would slow every notice down.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from lxml import etree

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import MAX_DEPTH, TOO_DEEP, Document, Element, UnreadablePage
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import HEADING_TAGS, SWALLOWING_TAGS, UNSHOWN_TAGS, is_hidden
from scrapy_bodyx.words import paging_words

MAX_LINKS = 50_000
MAX_LINK_PIECES = 20
# An entry that is bold or red is in the same list as the plain ones.
_STYLING_TAGS = SWALLOWING_TAGS | {"b", "strong", "font", "em", "i", "u", "span", "nobr", "tbody"}
_EMPTY_TAGS = frozenset({"br", "hr", "img", "link", "meta"})
_CONTROL_TAGS = frozenset({"a", "button", "input"})
_CLICK_ATTRIBUTES = frozenset({"onclick", "data-href", "data-url"})
_WIDE = re.compile("[\u3040-\ud7ff]")


@dataclass(slots=True, eq=False)
class Box:
    """An element. It holds the pieces from `start` up to `end`, and likewise its links."""

    element: Element
    tag: object
    parent: "Box | None" = field(repr=False)
    depth: int
    path: int  # equal for boxes that have the same tags above them
    hidden: bool
    linked: bool  # it is an anchor, or is in one
    start: int
    first_link: int
    end: int = 0
    end_link: int = 0
    aside: bool | None = None  # in a menu or a sidebar; None until that is asked
    # Only a link has these filled in.
    text: str = ""
    href: str = ""

    @property
    def names(self) -> str:
        return f"{self.element.get('class', '')} {self.element.get('id', '')}".strip()

    def lineage(self) -> Iterator["Box"]:
        """This box, then its ancestors."""
        box: Box | None = self
        while box is not None:
            yield box
            box = box.parent

    @property
    def in_heading(self) -> bool:
        parent = self.parent or self
        return parent.tag in HEADING_TAGS or (parent.parent or parent).tag in HEADING_TAGS

    def ancestor_at(self, depth: int) -> "Box":
        box = self
        while box.depth > depth and box.parent:
            box = box.parent
        return box

    def common_ancestor(self, other: "Box") -> "Box":
        box = self
        while box is not other and box.parent and other.parent:
            if box.depth >= other.depth:
                box = box.parent
            else:
                other = other.parent
        return box if box.depth <= other.depth else other


@dataclass(frozen=True, slots=True)
class Layout:
    title: str
    pieces: list[str]  # the text, as the tags divide it
    owners: list[Box]  # for each piece, the innermost box that holds it
    links: list[Box]  # anchors, buttons, and whatever else takes a click
    drawn_pagers: list[int]  # the numbers of the pieces before which a script draws a pager
    offsets: list[int]  # the characters before each piece, and then in all

    def chars(self, box: Box) -> int:
        return self.offsets[box.end] - self.offsets[box.start]


def size(text: str) -> int:
    """A length that compares across scripts: a Chinese character says as much as three letters."""
    return len(text) if text.isascii() or not _WIDE.search(text) else len(text.encode())


def read_layout(document: Document) -> Layout:
    # This loop runs for every element of every page, so it is flat and keeps state in locals.
    root, layout = document.root, Layout(document.metadata.title, [], [], [], [], [])
    pieces, owners, links = layout.pieces, layout.owners, layout.links
    box = Box(root, None, None, 0, 0, False, False, 0, 0)
    walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walker:
        if event == "start":
            tag = element.tag
            if tag in _EMPTY_TAGS:
                continue
            names = element.keys()
            hidden = ("style" in names or "hidden" in names) and is_hidden(element)
            # A hidden part with links may be a list that a script shows a page at a time.
            if tag in UNSHOWN_TAGS or (hidden and element.find(".//a") is None):
                walker.skip_subtree()
                if tag == "script" and paging_words.PAGER_CODE.search(element.text or "", 0, 500):
                    layout.drawn_pagers.append(len(pieces))
                continue
            path = box.path if tag in _STYLING_TAGS else hash((box.path, tag))
            hidden, linked = hidden or box.hidden, box.linked or tag == "a"
            box = Box(
                element, tag, box, box.depth + 1, path, hidden, linked, len(pieces), len(links)
            )
            if box.depth > MAX_DEPTH:
                raise UnreadablePage(TOO_DEEP)
            if tag in _CONTROL_TAGS or (names and not _CLICK_ATTRIBUTES.isdisjoint(names)):
                links.append(box)
            text = element.text
        else:
            if element is box.element and box.parent:
                box.end, box.end_link = len(pieces), len(links)
                box = box.parent
            text = element.tail
        if text and not text.isspace():
            pieces.append(text)
            owners.append(box)
        elif text and box.linked and pieces and pieces[-1][-1] != " ":
            pieces[-1] += " "
    box.end, box.end_link = len(pieces), len(links)
    if len(links) > MAX_LINKS:
        raise UnreadablePage(Reason("list.too_many_links", limit=MAX_LINKS))
    layout.offsets.extend(accumulate(map(len, map(str.strip, pieces)), initial=0))
    for link in links:
        link.text = tidy("".join(pieces[link.start : min(link.end, link.start + MAX_LINK_PIECES)]))
        link.href = link.element.get("href", "").strip()
    return layout
