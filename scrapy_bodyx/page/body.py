"""A page's body: the places that hold it, and what in them is left out."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import MOSTLY_LINKS, ONLY_LINKS, Block, Boundary
from scrapy_bodyx.words import file_words, page_words

MAX_CONTROL_CHARS = 100
MAX_LABEL_CHARS = 12
MAX_ICON_PIXELS = 48


@dataclass(frozen=True)
class Body:
    containers: list[Element] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    omitted: Set[Element] = frozenset()  # elements in the containers that are not body
    cut: Set[Boundary] = frozenset()  # lines that are not body, by where they begin

    @cached_property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @property
    def link_share(self) -> float:
        links = sum(block.link_chars for block in self.blocks)
        return links and links / sum(len(block.text) for block in self.blocks)


def controls_among(lines: Sequence[Block]) -> set[Block]:
    """The share bars, previous/next links and the like among a body's lines.

    A clause may be worded like one. So a line that has text on both sides is a control only if its
    markup sets it apart as well.
    """
    worded = [is_worded_as_control(line) for line in lines]
    if not any(worded):
        return set()
    text = [number for number, is_worded in enumerate(worded) if not is_worded]
    plain = {_markup_of(lines[number]) for number in text}
    return {
        line
        for number, line in enumerate(lines)
        if worded[number]
        and (
            not text
            or not text[0] < number < text[-1]
            or line.link_chars
            or _markup_of(line) not in plain
        )
    }


def _markup_of(line: Block) -> tuple[object, ...]:
    """How a line is marked up: its element's tag and class, and the element around that."""
    event, element = line.opener
    parent = element.getparent()
    if event == "end" or element.tag == "br":
        return (parent,)
    return element.tag, element.get("class"), None if parent is None else names_of(parent)


def is_worded_as_control(block: Block) -> bool:
    short = len(block.text) < MAX_CONTROL_CHARS
    return short and page_words.CONTROL_LINE.fullmatch(block.text) is not None


def is_link_line(block: Block) -> bool:
    """Whether a line is hardly more than a link to another page."""
    if block.link_share < ONLY_LINKS or "\t" in block.text:  # or a row of a table
        return False
    return not _names_file(block) and not re.search(r"www\.|://|@|附件", block.text)


def is_file_line(block: Block) -> bool:
    """Whether a line is hardly more than a link to a file, or the label above such links."""
    if file_words.ATTACHMENT_LABEL.match(block.text):
        return block.link_chars > 0 or len(block.text) < MAX_LABEL_CHARS
    return block.link_share > MOSTLY_LINKS and _names_file(block)


def _names_file(block: Block) -> bool:
    clues = " ".join([block.text, *(inline.get("href", "") for inline in block.inlines)])
    return file_words.FILE_TYPE.search(clues) is not None


def names_of(element: Element) -> str:
    return f"{element.tag!s} {element.get('class', '')} {element.get('id', '')}"


def is_icon_sized(element: Element) -> bool:
    sizes = (element.get(side, "").removesuffix("px") for side in ("width", "height"))
    return any(size.isdecimal() and int(size[:9]) <= MAX_ICON_PIXELS for size in sizes)
