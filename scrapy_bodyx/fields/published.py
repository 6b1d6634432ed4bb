"""The publish time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.times import Moment, moments
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block, Outline

# A byline is one short line; a longer text that mentions a date is prose.
MAX_BYLINE_CHARS = 200
NEAR_LINES = 6  # a byline stands this near to the headline or to an end of the body
MIN_SCORE, SURE_SCORE = 0.05, 0.3
_URL_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)[/_-]?([01]\d)[/_-]?([0-3]\d)(?!\d)")


@dataclass(frozen=True, slots=True)
class ShownTime:
    moment: Moment
    share: float  # of its line that is time expressions
    labelled: bool  # as the publish time
    update: bool  # labelled as the time of a later change


@dataclass(frozen=True, slots=True)
class TimeNode:
    """The page-level candidate for the publish time."""

    line: int
    time: ShownTime
    score: float


def time_in(block: Block, document: Document) -> ShownTime | None:
    """The time in a line that is most likely the publish time. A deadline or a clock is none."""
    if len(block.text) > MAX_BYLINE_CHARS:
        return None
    language = document.root.get("lang", "")
    text = block.text
    found = list(moments(text, language))
    if not found and len(block.pieces) > 1:  # tags alone may part a date from what follows
        text = " ".join(" ".join(block.pieces).split())
        found = list(moments(text, language))
    share = sum(moment.end - moment.start for moment in found) / len(text)
    times = []
    for moment in found:
        label = text[max(0, moment.start - 30) : moment.start]
        if not vocabulary.OTHER_TIME_LABEL.search(label):
            labelled = vocabulary.PUBLISH_LABEL.search(label) is not None
            update = not labelled and vocabulary.UPDATE_LABEL.search(label) is not None
            times.append(ShownTime(moment, share, labelled, update))
    if not found:  # "3 hours ago"
        stamps = " ".join(e.get("datetime", "") for e in block.inlines if e.tag == "time")
        times = [ShownTime(moment, 1.0, False, False) for moment in moments(stamps)]
    return max(times, key=lambda time: (time.labelled, not time.update), default=None)


def find_time_node(
    document: Document, outline: Outline, likelihood: NDArray[Any], heading: range, body: list[int]
) -> TimeNode | None:
    """The line in which time expressions have the largest share, weighted by where it stands."""
    top = heading[-1] if heading else body[0] - NEAR_LINES if body else 0
    first, last = (body[0], body[-1]) if body else (top + 3, top)
    near = {*range(top - NEAR_LINES, top + NEAR_LINES + 1), *range(first - 3, first + 2)}
    near |= {*range(last, last + NEAR_LINES), *likelihood.argsort()[-4:].tolist()}
    in_body = set(body)
    nodes = []
    for line in sorted(n for n in near if 0 <= n < len(outline.blocks) and n not in heading):
        block = outline.blocks[line]
        if time := time_in(block, document):
            weight = float(likelihood[line])
            if time.labelled:
                weight += 0.3 if line in in_body else 0.6
            elif line in in_body and line > first:
                continue  # a deadline, or the date under a signature
            elif _is_clock(outline, line, heading, first):
                weight *= 0.04
            elif top < line < first and line - top <= NEAR_LINES and block.link_share < 0.5:
                weight += 0.3
            score = weight * (0.7 + 0.3 * time.share) * (0.5 if time.update else 1)
            nodes.append(TimeNode(line, time, score))
    return max((n for n in nodes if n.score >= MIN_SCORE), key=lambda n: n.score, default=None)


def _is_clock(outline: Outline, line: int, heading: range, first: int) -> bool:
    """Whether a line stands above the article, outside the node that holds headline and body."""
    if not heading or not line < heading[0] <= first < len(outline.blocks):
        return False
    article = outline.holder(heading[0], first)
    between = outline.blocks[line + 1 : heading[0]]
    return line < article.start or any(block.link_share > 0.5 for block in between)


def publish_time(document: Document, shown: ShownTime | None, sure: bool = True) -> str | None:
    """What the page shows wins over its metadata, unless it is doubtful or a later change."""
    if shown and sure and not shown.update:
        return shown.moment.iso
    declared = next(_declared(document), None)
    if declared or shown:
        return declared or (shown and shown.moment.iso)
    return next(_last_resorts(document), None)


def _declared(document: Document) -> Iterator[str]:
    yield from _parsed(document.metadata.linked("datePublished"))
    yield from _parsed(document.metadata.tagged(vocabulary.TIME_METAS))


def _last_resorts(document: Document) -> Iterator[str]:
    yield from _parsed("-".join(day) for day in _URL_DAY.findall(document.url))
    yield from _parsed(document.metadata.linked("dateCreated"))
    yield from _parsed(document.metadata.tagged(vocabulary.UPDATE_METAS))


def _parsed(values: Iterator[Any]) -> Iterator[str]:
    return (moment.iso for value in values for moment in moments(str(value)[:MAX_BYLINE_CHARS]))
