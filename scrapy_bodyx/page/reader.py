"""The one walk over a tree that turns it into an outline."""

import re
from collections.abc import Set
from typing import Any

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import (
    MAX_DEPTH,
    MAX_LINES,
    TOO_DEEP,
    Document,
    Element,
    UnreadablePage,
)
from scrapy_bodyx.page.inline import is_struck_out, raised_number
from scrapy_bodyx.page.outline import Block, Boundary, Node, Outline
from scrapy_bodyx.page.stylesheet import hidden_by_rules
from scrapy_bodyx.page.table_rows import is_data_row, joined_row
from scrapy_bodyx.page.tags import (
    EMPHASIS_TAGS,
    SWALLOWING_TAGS,
    TAG_LOOKS,
    Look,
    is_spoken,
    look_of,
)

MIN_UNCLOSED_LINES, MAX_LINK_BYTES = 3, 800
CLOSED = -1  # in place of an element's first block, once the element has ended

_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff00-\uffef"
# Browsers show no space for a line break in the source between two Chinese characters.
_BREAK = r"[ \t\r]*+\n[ \t\r\n]*+"
_SOURCE_BREAK = re.compile(rf"(?<=[{_WIDE}]){_BREAK}(?=[{_WIDE}\d])|(?<=\d){_BREAK}(?=[{_WIDE}])")
_HAS_WIDE = re.compile(f"[{_WIDE}]")
_ZERO_WIDTH = re.compile("[\u200b\ufeff\xad]")


def outline_of(document: Document) -> Outline:
    """The lines and nodes of a whole page."""
    return read_outline(document.root, hidden_by_rules(document.root, document))


def read_outline(root: Element, without: Set[Element] = frozenset()) -> Outline:
    """The lines and nodes under `root`, leaving out the elements in `without`."""
    outline = skim(root, without)
    for node in outline.nodes:
        for child in node.children:
            child.parent = node
    return outline


def skim(root: Element, without: Set[Element] = frozenset()) -> Outline:
    """The same, but no node knows its parent. With no cycle, it and the tree are freed at once."""
    reader = _Reader(root)
    reader.walk(without)
    return Outline(reader.blocks, reader.nodes, reader.hidden, without)


def tidy(text: str) -> str:
    """Text with its white space as a browser shows it."""
    if not text.isascii():
        if "\n" in text.strip() and _HAS_WIDE.search(text):
            text = _SOURCE_BREAK.sub("", text)
        if "\u200b" in text or "\ufeff" in text or "\xad" in text:
            text = _ZERO_WIDTH.sub("", text)
    return " ".join(text.split())


class _Reader:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.blocks: list[Block] = []
        self.nodes: list[Node] = []
        self.hidden: dict[Element, int] = {}
        self.orphans: list[Node] = []  # finished nodes whose parent is still open
        self.opener: Boundary = ("start", root)  # where the current line began
        self.pieces: list[str] = []
        self.inlines: list[Element] = []
        self.link_chars = 0
        self.after_picture = False
        self.pre: Element | None = None

    def walk(self, without: Set[Element]) -> None:
        # This loop runs for every element of every page, so it is flat and keeps state in locals.
        root, blocks, orphans = self.root, self.blocks, self.orphans
        # For each open element: itself, its tag, look and name, its first block and first child.
        opened: list[tuple[Element, Any, Look, str, int, int]] = []
        link: Element | None = None
        element = root
        tag: Any  # a comment's is no string
        while True:
            tag, names, name = element.tag, element.keys(), ""
            look = TAG_LOOKS.get(tag, "inline")
            if names and look != "unshown":
                name = element.get("class", "") if "class" in names else ""
                if "style" in names or "hidden" in names or (name and is_spoken(name)):
                    look = look_of(element)
                if "id" in names:
                    name = f"{name} {element.get('id')}"
                if "itemprop" in names or "role" in names:
                    name = f"{name} {element.get('itemprop') or element.get('role')}"
            if without and element in without:
                if look == "block":
                    self.break_line(("end", element))
                look = "unshown"
            text = element.text
            if look == "block":
                if self.pieces or self.pre is not None:
                    self.break_line(("start", element))
                else:
                    self.opener, self.inlines = ("start", element), []
                if tag == "pre" and self.pre is None:
                    self.pre = element
            elif look != "inline":
                look, text = self.stand_in(element, look)
            elif names or (tag in EMPHASIS_TAGS and not self.pieces):
                self.inlines.append(element)
                if tag == "a" and link is None and ("href" in names or "onclick" in names):
                    link = element
                elif tag == "img" and not self.pieces:
                    self.after_picture = True
            start, first_child = len(blocks), len(orphans)
            following = element[0] if look != "unshown" and len(element) else None
            if following is not None:
                opened.append((element, tag, look, name, start, first_child))
                if len(opened) >= MAX_DEPTH:
                    raise UnreadablePage(TOO_DEEP)
            while True:  # take the text, and close each element that ends before the next begins
                if text and (self.pieces or self.pre is not None or not text.isspace()):
                    self.pieces.append(text)
                    if link is not None:
                        self.link_chars += len(text.strip())
                if following is not None:
                    break
                if start == CLOSED:
                    element, tag, look, name, start, first_child = opened.pop()
                if look == "block" or element is root:
                    if self.pre is None or element is self.pre or element is root:
                        if self.pieces:
                            self.end_line()
                        self.opener, self.inlines, self.pre = ("end", element), [], None
                    if len(blocks) > start:
                        self.add_node(element, tag, name, start, first_child)
                    if element is root:
                        return
                elif element is link:
                    link = None
                    if len(blocks) - start >= MIN_UNCLOSED_LINES:
                        self.forgive_unclosed(blocks[start:])
                elif name and len(blocks) > start and tag not in SWALLOWING_TAGS:
                    self.break_line(("end", element))
                    self.add_node(element, tag, name, start, first_child)
                text, following, start = element.tail, element.getnext(), CLOSED
            element = following

    def stand_in(self, element: Element, look: Look) -> tuple[Look, str | None]:
        """How to read an element that is not plain: as inline, or unshown but for this text."""
        if look == "raised":
            self.inlines.append(element)
            number = raised_number(element)
            return ("unshown", number) if number else ("inline", element.text)
        if look == "struck" and not is_struck_out(element):
            return "inline", element.text
        if look == "hidden":
            self.hidden[element] = len(self.blocks)
        return "unshown", None

    def break_line(self, here: Boundary) -> None:
        """End the line, and begin the next one here."""
        if self.pre is None:
            self.end_line()
            self.opener, self.inlines = here, []
        else:
            self.pieces.append("\n")

    def end_line(self) -> None:
        pieces = self.pieces
        raw = "".join(pieces)
        text = tidy(raw) if self.pre is None else raw.replace("\r\n", "\n").rstrip().lstrip("\n")
        if text:
            self.blocks.append(
                Block(text, self.link_chars, self.opener, pieces, self.inlines, self.after_picture)
            )
            self.after_picture = False
            if len(self.blocks) > MAX_LINES:
                raise UnreadablePage(Reason("unreadable.too_many_lines", limit=MAX_LINES))
        self.pieces, self.link_chars = [], 0

    def forgive_unclosed(self, lines: list[Block]) -> None:
        """A link that holds far more than a teaser lacks its end tag, so its text is no link."""
        if sum(len(line.text.encode()) for line in lines) > MAX_LINK_BYTES:
            self.link_chars = 0
            for line in lines:
                line.link_chars = 0

    def add_node(self, element: Element, tag: str, name: str, start: int, first_child: int) -> None:
        children = self.orphans[first_child:]
        if tag == "tr" and is_data_row(element, children, self.blocks):
            self.blocks[start:] = [joined_row(element, children, self.blocks, start)]
            while self.nodes and self.nodes[-1].start >= start:
                self.nodes.pop()
            children = []
        paragraphs = int(tag == "p")
        for child in children:
            paragraphs += child.paragraphs
        node = Node(element, tag, name, start, len(self.blocks), children, paragraphs)
        self.nodes.append(node)
        self.orphans[first_child:] = (node,)
