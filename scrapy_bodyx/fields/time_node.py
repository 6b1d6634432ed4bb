"""The page-level candidate for the publish time."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from numpy.typing import NDArray

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.time_lines import NEAR_LINES, ShownTime, time_in
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Outline

MIN_SCORE, SURE_SCORE = 0.05, 0.3


@dataclass(frozen=True, slots=True)
class TimeNode:
    line: int
    time: ShownTime
    score: float
    may_be_clock: bool  # it has no label, and stands well above the article


def find_time_node(
    document: Document,
    outline: Outline,
    likelihood: NDArray[Any],
    heading: list[int],
    body: list[int],
) -> TimeNode | None:
    """The line in which time expressions have the largest share, weighted by where it stands."""
    top = heading[-1] if heading else body[0] - NEAR_LINES if body else 0
    first, last = (body[0], body[-1]) if body else (top + 3, top)
    near = {*range(top - NEAR_LINES, top + NEAR_LINES + 1), *range(first - 3, first + 2)}
    near |= {*range(last, last + NEAR_LINES), *likelihood.argsort()[-4:].tolist()}
    in_body = set(body)
    nodes = []
    for line in sorted(n for n in near if 0 <= n < len(outline.blocks)):
        block, weight = outline.blocks[line], float(likelihood[line])
        time = None if line in heading and weight < 0.9 else time_in(block, document)
        if time is None:
            continue
        if time.labelled or (time.share < 0.9 and vocabulary.SOURCE_LABEL.search(block.text)):
            weight += 0.3 if line in in_body else 0.6
        elif line in in_body and line > first:
            if line > top + 2 or line == last or time.share < 0.9:
                continue  # a deadline, or the date under a signature
            weight += 0.3  # a date on its own, under a subheading
        elif _is_clock(outline, line, heading, first):
            weight = 2 * MIN_SCORE * (weight > 0.99)
        elif top < line < first and line - top <= NEAR_LINES and block.link_share < 0.3:
            weight += 0.3
        elif body and top < line < min(first, top + 3):  # a byline whose author or date is a link
            weight += 0.1
        elif not top - 2 <= line < first and block.link_share > 0.3 and time.share < 0.6:
            continue  # an entry in a list of other pages
        score = weight * (0.7 + 0.3 * time.share) * (0.5 if time.update else 1)
        apart = _is_outside(outline, line, heading, first) and (
            score < SURE_SCORE or heading[0] - line > 2
        )
        nodes.append(TimeNode(line, time, score, may_be_clock=apart and not time.labelled))
    return max((n for n in nodes if n.score >= MIN_SCORE), key=lambda n: n.score, default=None)


def _is_outside(outline: Outline, line: int, heading: list[int], first: int) -> bool:
    """Whether a line stands above the node that holds the headline and the body."""
    if not heading or not line < heading[0] <= first < len(outline.blocks):
        return False
    return (
        line < outline.holder(heading[0], first).start
        or outline.holder(line, first).element.tag == "body"
    )


def _is_clock(outline: Outline, line: int, heading: list[int], first: int) -> bool:
    """Whether a line is in the page's header: named so, or with a menu before the headline."""
    if not _is_outside(outline, line, heading, first):
        return False
    own = takewhile(lambda node: node.end <= heading[0], outline.holder(line, line).lineage())
    between = outline.blocks[line + 1 : heading[0]]
    return any(block.link_share > 0.5 for block in between) or any(
        vocabulary.PAGE_HEADER.search(names_of(node.element)) for node in own
    )
