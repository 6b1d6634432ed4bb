"""A page as its scripts would leave it. Each change is made to a copy of the tree."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import replace

from lxml import etree

from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import reveal

# React marks the place of a part that it streams later with <template id="B:0"> or "P:0", and
# sends the part at the page's end as <div hidden id="S:0">.
_PLACE_IDS, _PART_ID = ("B:", "P:"), "S:"


def with_streamed_parts(document: Document) -> Document:
    """The page with each streamed part in its place."""
    if not any(map(_is_place, document.root.iter("template"))):
        return document
    root = deepcopy(document.root)
    parts = {e.get("id", ""): e for e in root.iter("div") if e.get("id", "")[:2] == _PART_ID}
    for place in list(filter(_is_place, root.iter("template"))):
        part = parts.pop(_PART_ID + place.get("id", "")[2:], None)
        if part is not None and part not in place.iterancestors():
            _put(part, place)
        del place.attrib["id"]  # so that this is not done again
    return replace(document, root=root)


def with_revealed(document: Document, hidden: Collection[Element]) -> Document:
    """The page with these elements, and all that hold them, shown."""
    wanted = {outer for element in hidden for outer in (element, *element.iterancestors())}
    root = deepcopy(document.root)
    for original, copy in zip(document.root.iter(), root.iter(), strict=True):
        if original in wanted:
            reveal(copy)
    return replace(document, root=root)


def revealed(element: Element) -> Element:
    """A copy of a hidden element alone, shown."""
    copy = deepcopy(element)
    reveal(copy)
    return copy


def _is_place(template: Element) -> bool:
    return template.get("id", "").startswith(_PLACE_IDS)


def _put(part: Element, place: Element) -> None:
    """Set a part's content in a place, instead of what stood there while it loaded."""
    if place.get("id", "").startswith("B:"):
        _drop_stand_in(place)
    for child in reversed(part):
        place.addnext(child)
    if part.text:
        words = etree.Element("span")
        words.text, part.text = part.text, None
        place.addnext(words)


def _drop_stand_in(place: Element) -> None:
    """It reaches from the place to the comment `/$`."""
    stand_in: list[Element] = []
    for sibling in place.itersiblings():
        if isinstance(sibling, etree._Comment) and sibling.text == "/$":
            place.tail = None
            for element in stand_in:
                element.clear()
            return
        if _is_place(sibling):
            return
        stand_in.append(sibling)
