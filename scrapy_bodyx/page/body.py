"""A page's body: the places that hold it, and what in them is left out."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import islice

from lxml import etree

from scrapy_bodyx import vocabulary
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.outline import Block, Boundary
from scrapy_bodyx.page.tags import is_hidden

MAX_CONTROL_CHARS = 100
MAX_LABEL_CHARS = 12
MAX_ICON_PIXELS = 48


@dataclass(frozen=True, slots=True)
class Body:
    containers: list[Element] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    omitted: Set[Element] = frozenset()  # elements in the containers that are not body
    cut: Set[Boundary] = frozenset()  # lines that are not body, by where they begin

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @property
    def link_share(self) -> float:
        links = sum(block.link_chars for block in self.blocks)
        return links and links / sum(len(block.text) for block in self.blocks)


def is_control(block: Block) -> bool:
    """Whether a line is a share bar, a previous/next link or the like."""
    short = len(block.text) < MAX_CONTROL_CHARS
    return short and vocabulary.CONTROL_LINE.fullmatch(block.text) is not None


def is_link_line(block: Block) -> bool:
    """Whether a line is hardly more than a link to another page."""
    if block.link_chars < 0.7 * len(block.text):
        return False
    return not _names_file(block) and not re.search(r"www\.|://|@|附件", block.text)


def is_file_line(block: Block) -> bool:
    """Whether a line is hardly more than a link to a file, or the label above such links."""
    if vocabulary.ATTACHMENT_LABEL.match(block.text):
        return block.link_chars > 0 or len(block.text) < MAX_LABEL_CHARS
    return block.link_share > 0.5 and _names_file(block)


def _names_file(block: Block) -> bool:
    clues = " ".join([block.text, *(inline.get("href", "") for inline in block.inlines)])
    return vocabulary.FILE_TYPE.search(clues) is not None


def names_of(element: Element) -> str:
    return f"{element.tag!s} {element.get('class', '')} {element.get('id', '')}"


def picture_url(image: Element, document: Document) -> str | None:
    """The address of an image that shows content. An icon, a logo or a QR code has none."""
    source = next(filter(None, map(image.get, vocabulary.LAZY_SOURCES)), "")
    if source == image.get("src") and is_icon_sized(image):  # a lazy one has its stand-in's size
        return None
    names = [source, *map(names_of, (image, *islice(image.iterancestors(), 1)))]
    if is_hidden(image) or vocabulary.DECORATION.search(" ".join(names)):
        return None
    return document.resolve(source)


def is_icon_sized(element: Element) -> bool:
    sizes = (element.get(side, "").removesuffix("px") for side in ("width", "height"))
    return any(size.isdecimal() and int(size[:9]) <= MAX_ICON_PIXELS for size in sizes)


def illustrations(omitted: Element) -> Iterator[Element]:
    """The images of a figure that was left out only for the sake of its caption."""
    if vocabulary.ILLUSTRATION.search(names_of(omitted)):
        yield from _UNLINKED_IMAGES(omitted)


_UNLINKED_IMAGES = etree.XPath("descendant::img[not(ancestor::noscript or ancestor::li)]")
