"""Raised and struck-out text, whose characters alone would mislead."""

import re

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.tags import BLOCK_TAGS, text_in

MAX_INLINE_ELEMENTS = 50

_NUMBER = re.compile(r"[-+−]?[0-9][0-9,–\- ]{0,15}")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def raised_number(sup: Element) -> str | None:
    """A superscript number that cannot be read as more digits: a note as [2], a power as ²."""
    text = text_in(sup) if _is_phrase(sup) else ""
    number = text.strip()
    if not _NUMBER.fullmatch(number):
        return None
    parent = sup.getparent()
    linked = sup.find(".//a") is not None or (parent is not None and parent.tag == "a")
    return text.replace(number, f"[{number}]" if linked else number.translate(_RAISED))


def is_struck_out(element: Element) -> bool:
    """With a class, <s> is only a short tag to hang a style on."""
    return not (element.tag == "s" and element.get("class")) and _is_phrase(element)


def _is_phrase(element: Element) -> bool:
    """Whether an inline element is a part of one line. An unclosed one takes in far more."""
    return all(
        count < MAX_INLINE_ELEMENTS and inner.tag not in BLOCK_TAGS
        for count, inner in enumerate(element.iter())
    )
