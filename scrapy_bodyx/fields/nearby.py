"""The lines around a body, read without a walk over the whole page."""

from collections.abc import Iterator
from itertools import islice

from scrapy_bodyx.fields.field import EDGE_LINES, Context, Finding
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.tags import BLOCK_TAGS, text_in

MAX_LINES_ABOVE = 12
MAX_ELEMENTS_ABOVE = 20
MAX_BOX_CHARS = 3_000  # with its white space. A larger box is no heading or byline
MAX_LINE_CHILDREN = 20


def lines_beside(findings: dict[str, Finding]) -> list[Block]:
    """The whole bylines in which fields have been found. They may show other fields too."""
    lines = []
    for name, finding in findings.items():
        for part in finding.lines if name != "title" else ():
            holder = _block_of(part.opener[1])
            small = len(holder) <= MAX_LINE_CHILDREN and len(text_in(holder)) <= MAX_BOX_CHARS
            whole = skim(holder).blocks if small and holder is not part.opener[1] else []
            lines += [line for line in whole if part.text in line.text] or [part]
    return lines


def lines_above(container: Element, context: Context, findings: dict[str, Finding]) -> list[Block]:
    """The lines that lead up to the body, from the headline on if that has been found."""
    upward = list(islice(_lines_before(container), MAX_LINES_ABOVE))
    if "title" not in findings:
        return upward + context.body[:2]
    heading = findings["title"].lines[-1:]
    for number, line in enumerate(upward):
        if any(stands_in(part, line) for part in heading):
            return upward[:number][::-1]
    opening = context.body[:EDGE_LINES]
    for number, line in enumerate(opening):
        if any(stands_in(part, line) for part in heading):
            return opening[number + 1 : number + 3]
    return []  # with no headline to stop at, a date above the body may be the page's clock


def stands_in(part: Block, line: Block) -> bool:
    """Whether a line of a page holds the text that was read from one element alone."""
    if part.text not in line.text:
        return False
    element, opening = part.opener[1], line.opener[1]
    if opening is element or opening.getparent() is _block_of(element):
        return True
    inside_line = element.tag not in BLOCK_TAGS or opening.tag == "tr"
    return inside_line and opening in element.iterancestors()


def _block_of(element: Element) -> Element:
    return next((e for e in (element, *element.iterancestors()) if e.tag in BLOCK_TAGS), element)


def _lines_before(container: Element) -> Iterator[Block]:
    """Nearest first."""
    outers = (container, *container.iterancestors())
    earlier = (e for outer in outers for e in outer.itersiblings("*", preceding=True))
    for element in islice(earlier, MAX_ELEMENTS_ABOVE):
        if element.tag in ("script", "style"):
            continue
        if element.tag == "head" or len(text_in(element)) > MAX_BOX_CHARS:
            return
        yield from reversed(skim(element).blocks)
