"""The page-level candidate for the publish time."""

import re
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from numpy.typing import NDArray

from scrapy_bodyx.fields.time_lines import NEAR_LINES, ShownTime, time_in
from scrapy_bodyx.fields.title import byline_in
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import FEW_LINKS, MOSTLY_LINKS, Block, Outline
from scrapy_bodyx.words import byline_words, date_words, page_words

MIN_SCORE, SURE_SCORE = 0.05, 0.3
# What a line gains by a label, by a byline's place, and by less than that.
LABELLED, PLACED, HINTED = 0.6, 0.4, 0.1
LIKELY = 0.7  # by the classifier
MAX_MARKED_CHARS, MAX_NAMED_CHARS = 120, 60
_CJK = re.compile("[\u3040-\ud7ff]")  # a notice's first lines are full of other dates


@dataclass(frozen=True, slots=True)
class TimeNode:
    line: int
    time: ShownTime
    score: float
    may_be_clock: bool  # it has no label, and stands well above the article


@dataclass(frozen=True, slots=True)
class _Layout:
    """Where the article stands among a page's lines."""

    outline: Outline
    heading: list[int]
    body: frozenset[int]
    top: int  # the headline's last line, or where that would be
    first: int  # of the body
    last: int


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
    layout = _Layout(outline, heading, frozenset(body), top, first, last)
    near = {*range(top - NEAR_LINES, top + NEAR_LINES + 1), *range(first - 3, first + 2)}
    near |= {*range(last, last + NEAR_LINES), *likelihood.argsort()[-4:].tolist()}
    nodes = []
    for line in sorted(n for n in near if 0 <= n < len(outline.blocks)):
        block, likely = outline.blocks[line], float(likelihood[line])
        if line in heading and likely < 0.9 and not byline_in(block):
            continue
        if time := time_in(block, document):
            weight = _weight(line, time, likely, layout)
            score = weight * (0.7 + 0.3 * time.share) * (0.5 if time.update else 1)
            apart = _is_outside(outline, line, heading, first) and (
                score < SURE_SCORE or heading[0] - line > 2
            )
            nodes.append(TimeNode(line, time, score, may_be_clock=apart and not time.labelled))
    return _best([node for node in nodes if node.score >= MIN_SCORE])


def _best(nodes: list[TimeNode]) -> TimeNode | None:
    """A time of update gives way to a labelled publish time close by, however likely it looks."""
    ranked = sorted(nodes, key=lambda node: -node.score)
    if not (ranked and ranked[0].time.update):
        return next(iter(ranked), None)
    close = (node for node in ranked if abs(node.line - ranked[0].line) <= NEAR_LINES)
    return next((node for node in close if node.time.labelled and not node.time.update), ranked[0])


def _weight(line: int, time: ShownTime, likely: float, layout: _Layout) -> float:
    """The classifier's probability, and what the line's label and place add to it."""
    block, top, first = layout.outline.blocks[line], layout.top, layout.first
    if time.labelled or (time.share < 0.9 and byline_words.SOURCE_LABEL.search(block.text)):
        return likely + (PLACED if line in layout.body else LABELLED)
    if line in layout.heading:
        return likely + LABELLED
    if line in layout.body and line > first:
        if line <= top + 2 and line != layout.last and time.share >= 0.9:
            return likely + PLACED  # a date on its own, under a subheading
        if line <= top + NEAR_LINES and (
            _is_marked(block) or _stands_alone(line, time, layout) or _is_byline(block, time)
        ):
            return likely + HINTED
        return 0  # a deadline, or the date under a signature
    if _is_clock(layout.outline, line, layout.heading, first):
        return 2 * MIN_SCORE * (likely > (LIKELY if line == layout.heading[0] - 1 else 0.99))
    if top < line < first and line - top <= NEAR_LINES and block.link_share < FEW_LINKS:
        return likely + PLACED
    if layout.body and top < line < min(first, top + 3):  # its author or date is a link
        return likely + (PLACED if line == top + 1 and time.share > 0.4 else HINTED)
    if layout.heading and _is_near_headline(line, time, layout):
        return likely + HINTED
    if _is_marked(block) and (top - 2 <= line <= first or 0 < line - layout.last <= 2):
        return likely + HINTED
    if top < line <= top + NEAR_LINES and (likely > LIKELY or _is_byline(block, time)):
        return max(likely, HINTED)  # a byline under a standfirst, with its author as a link
    if not top - 2 <= line < first and block.link_share > FEW_LINKS and time.share < 0.6:
        return 0  # an entry in a list of other pages
    return likely


def _is_byline(block: Block, time: ShownTime) -> bool:
    """Whether a line is a name and a date, as in Ann Lee, 26.04.2024 10:00."""
    text, moment = block.text, time.moment
    if len(text) > MAX_NAMED_CHARS or text.endswith(".") or _CJK.search(text):
        return False
    is_value = text[: moment.start].rstrip().endswith(":") and not time.update
    return not is_value and bool(moment.clock or date_words.BESIDE_DATE.search(text))


def _stands_alone(line: int, time: ShownTime, layout: _Layout) -> bool:
    """Whether a date in the body is neither a signature's nor the value of the line above."""
    above = layout.outline.blocks[line - 1].text
    is_value = above.endswith((":", "：")) or not above.isascii()
    return time.share >= 0.9 and line < layout.last - NEAR_LINES and not is_value


def _is_near_headline(line: int, time: ShownTime, layout: _Layout) -> bool:
    """Whether a date stands just over the headline, or anywhere between it and the body."""
    if time.share < 0.4 or line >= layout.first:
        return False
    if line > layout.top:
        return True
    outside = _is_outside(layout.outline, line, layout.heading, layout.first)
    return line >= layout.heading[0] - 3 and not outside


def _is_marked(block: Block) -> bool:
    """Whether the markup calls a short line the article's time or byline."""
    element = block.opener[1]
    if len(block.text) > MAX_MARKED_CHARS or element.tag in ("li", "tr"):
        return False
    if not date_words.TIME_NAME.search(" ".join(map(names_of, (element, *block.inlines)))):
        return False
    around = map(names_of, islice((element, *element.iterancestors()), 4))
    return not date_words.BESIDE_ARTICLE.search(" ".join(around))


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
    return any(block.link_share > MOSTLY_LINKS for block in between) or any(
        page_words.PAGE_HEADER.search(names_of(node.element)) for node in own
    )
