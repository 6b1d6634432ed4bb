"""The one walk over a tree that turns it into an outline."""

import re
from collections.abc import Container
from typing import Any

from lxml import etree

from scrapy_bodyx.page.document import MAX_DEPTH, MAX_LINES, TOO_DEEP, Element, UnreadablePage
from scrapy_bodyx.page.outline import Block, Boundary, Node, Outline
from scrapy_bodyx.page.tags import BLOCK_TAGS, SWALLOWING_TAGS, UNSHOWN_TAGS, is_hidden

# A table cell with this many lines may be a column of the page, not a value.
MIN_COLUMN_LINES = 3
MAX_CELL_LINES = 40
MIN_UNCLOSED_LINES, MAX_LINK_BYTES = 3, 800

_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff00-\uffef"
# Browsers show no space for a line break in the source between two Chinese characters.
_BREAK = r"[ \t\r]*+\n[ \t\r\n]*+"
_SOURCE_BREAK = re.compile(rf"(?<=[{_WIDE}]){_BREAK}(?=[{_WIDE}\d])|(?<=\d){_BREAK}(?=[{_WIDE}])")
_HAS_WIDE = re.compile(f"[{_WIDE}]")
_ZERO_WIDTH = re.compile("[\u200b\ufeff\xad]")


def read_outline(root: Element, without: Container[Element] = ()) -> Outline:
    """The lines and nodes under `root`, leaving out the elements in `without`."""
    outline = skim(root, without)
    for node in outline.nodes:
        for child in node.children:
            child.parent = node
    return outline


def skim(root: Element, without: Container[Element] = ()) -> Outline:
    """The same, but no node knows its parent. With no cycle, it and the tree are freed at once."""
    reader = _Reader(root)
    reader.walk(without)
    return Outline(reader.blocks, reader.nodes)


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
        self.orphans: list[Node] = []  # finished nodes whose parent is still open
        self.pieces: list[str] = []
        self.inlines: list[Element] = []
        self.link_chars = 0
        self.pre: Element | None = None

    def walk(self, without: Container[Element]) -> None:
        # This loop runs for every element of every page, so it is flat and keeps state in locals.
        root, blocks, orphans = self.root, self.blocks, self.orphans
        opener: Boundary = ("start", root)
        opened: list[tuple[Any, int, int] | None] = []  # tag, first block, first child
        link: Element | None = None
        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walker:
            if event == "start":
                tag = element.tag
                names = element.keys()
                if (
                    tag in UNSHOWN_TAGS
                    or (("style" in names or "hidden" in names) and is_hidden(element))
                    or element in without
                ):
                    walker.skip_subtree()
                    opened.append(None)
                    if tag in BLOCK_TAGS and element in without:
                        opener = self.break_line(opener, ("end", element))
                    continue
                if tag in BLOCK_TAGS:
                    if self.pieces or self.inlines:
                        opener = self.break_line(opener, (event, element))
                    elif self.pre is None:
                        opener = (event, element)
                    if tag == "pre" and self.pre is None:
                        self.pre = element
                elif names:
                    self.inlines.append(element)
                    if tag == "a" and link is None and ("href" in names or "onclick" in names):
                        link = element
                opened.append((tag, len(blocks), len(orphans)))
                if len(opened) > MAX_DEPTH:
                    raise UnreadablePage(TOO_DEEP)
                text = element.text
            else:
                if event == "end" and (entry := opened.pop()):
                    tag, start, first_child = entry
                    if tag in BLOCK_TAGS or element is root:
                        if element is self.pre or element is root:
                            self.end_line(opener)
                            self.pre = None
                        elif self.pre is None and (self.pieces or self.inlines):
                            self.end_line(opener)
                        if self.pre is None:
                            opener = (event, element)
                        if len(blocks) > start:
                            self.add_node(element, tag, start, first_child)
                    elif element is link:
                        link = None
                        if len(blocks) - start >= MIN_UNCLOSED_LINES:
                            self.forgive_unclosed(blocks[start:])
                    elif len(blocks) > start and tag not in SWALLOWING_TAGS and _is_named(element):
                        self.end_line(opener)
                        opener = (event, element)
                        self.add_node(element, tag, start, first_child)
                text = element.tail
            if text and (self.pieces or self.pre is not None or not text.isspace()):
                self.pieces.append(text)
                if link is not None:
                    self.link_chars += len(text.strip())

    def break_line(self, opener: Boundary, here: Boundary) -> Boundary:
        """End the line that began at `opener`, and return where the next one begins."""
        if self.pre is not None:
            self.pieces.append("\n")
            return opener
        self.end_line(opener)
        return here

    def end_line(self, opener: Boundary) -> None:
        raw = "".join(self.pieces)
        text = tidy(raw) if self.pre is None else raw.replace("\r\n", "\n").rstrip().lstrip("\n")
        if text:
            self.blocks.append(Block(text, self.link_chars, opener, self.pieces, self.inlines))
            if len(self.blocks) > MAX_LINES:
                raise UnreadablePage(f"the page has more than {MAX_LINES:,} lines of text")
        self.pieces, self.inlines, self.link_chars = [], [], 0

    def forgive_unclosed(self, lines: list[Block]) -> None:
        """A link that holds far more than a teaser lacks its end tag, so its text is no link."""
        if sum(len(line.text.encode()) for line in lines) > MAX_LINK_BYTES:
            self.link_chars = 0
            for line in lines:
                line.link_chars = 0

    def add_node(self, element: Element, tag: object, start: int, first_child: int) -> None:
        children = self.orphans[first_child:]
        del self.orphans[first_child:]
        if tag == "tr" and self.is_data_row(element, children):
            self.join_cells(element, children, start)
            children = []
        node = Node(element, start, len(self.blocks), children, tag == "p")
        for child in children:
            node.paragraphs += child.paragraphs
        self.nodes.append(node)
        self.orphans.append(node)

    def is_data_row(self, row: Element, cells: list[Node]) -> bool:
        """Whether a row holds values, and does not lay out the page."""
        if not cells or sum(c.end - c.start for c in cells) != len(self.blocks) - cells[0].start:
            return False
        longest = max(cell.end - cell.start for cell in cells)
        if len(cells) == 1:
            return longest == 1 and len(row) > 1 and _has_wide_neighbour(row) and _is_flat(row)
        if longest > MAX_CELL_LINES or not _is_flat(row):
            return False
        has_menu = any(
            cell.end - cell.start > 1
            and all(block.link_share > 0.5 for block in self.blocks[cell.start : cell.end])
            for cell in cells
        )
        if longest < MIN_COLUMN_LINES:
            return not has_menu or _has_wide_neighbour(row)
        return not has_menu and _has_wide_neighbour(row)

    def join_cells(self, row: Element, cells: list[Node], start: int) -> None:
        """Replace the blocks of a row's cells with one block, a tab between cells."""
        texts = {
            cell.element: " ".join(tidy(b.text) for b in self.blocks[cell.start : cell.end])
            for cell in cells
        }
        columns = [e for e in row if e in texts or (e.tag in ("td", "th") and not is_hidden(e))]
        values = (
            [texts.get(e, "") for e in columns] if texts.keys() <= {*columns} else texts.values()
        )
        parts = self.blocks[start:]
        self.blocks[start:] = [
            Block(
                "\t".join(values).rstrip("\t"),
                sum(part.link_chars for part in parts),
                ("start", row),
                [piece for part in parts for piece in part.pieces],
                [*texts, *(inline for part in parts for inline in part.inlines)],
            )
        ]
        while self.nodes and self.nodes[-1].start >= start:
            self.nodes.pop()


def _is_named(element: Element) -> bool:
    return bool(element.get("id") or element.get("class"))


def _is_flat(row: Element) -> bool:
    return next(row.iter("table", "h1", "h2"), None) is None


def _has_wide_neighbour(row: Element) -> bool:
    return any(other is not None and len(other) > 1 for other in (row.getprevious(), row.getnext()))
