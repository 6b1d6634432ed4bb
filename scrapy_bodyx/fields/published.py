"""The publish time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from lxml import etree
from numpy.typing import NDArray

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.times import Moment, moments
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block, Outline

# A byline is one short line; a longer text that mentions a date is prose.
MAX_BYLINE_CHARS = 200
NEAR_LINES = 6  # a byline stands this near to the headline or to an end of the body
MAX_TIMED_LINES = 30
MIN_SCORE, SURE_SCORE = 0.05, 0.3
# A blog's permalink. Other dates in URLs are often when a file was made, not published.
_PERMALINK = re.compile(r"/((?:19|20)\d\d)/([01]\d)/([0-3]\d)/(?:[\w/]*/)?[\w%]+-[a-z%]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SCRIPTED = re.compile(
    r'"(?:datePublished|publish(?:ed)?_?(?:Date|At|Time))"\s?:\s?"([^"]{8,40})"', re.I
)
_STAMPS = etree.XPath(
    "descendant::*[@itemprop='datePublished' or (self::abbr and @class='published')]"
    "/@*[name()='content' or name()='datetime' or name()='title']"
)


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
    may_be_clock: bool  # it has no label, and stands well above the article


def time_in(block: Block, document: Document) -> ShownTime | None:
    """The time in a line that is most likely the publish time. A deadline or a clock is none."""
    if len(block.text) > MAX_BYLINE_CHARS:
        return None
    language = document.root.get("lang", "")
    text = block.text
    found = list(moments(text, language))
    if len(block.pieces) > 1 and len(found) < len(_YEAR.findall(text)) + (not found):
        spaced = " ".join(" ".join(block.pieces).split())  # tags alone may part a date from a word
        if len(more := list(moments(spaced, language))) > len(found):
            text, found = spaced, more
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


def best_time(lines: list[Block], document: Document) -> tuple[Block | None, ShownTime | None]:
    """The publish time among a few lines. Past the first of them, only a labelled one counts."""
    times = [
        (block, time)
        for number, block in enumerate(lines[:MAX_TIMED_LINES])
        if (time := time_in(block, document)) and (number < NEAR_LINES or time.labelled)
    ]
    return max(times, key=lambda t: (t[1].labelled, not t[1].update), default=(None, None))


def labelled_time(body: list[Block], document: Document) -> ShownTime | None:
    """A publish time that is labelled as such, in the first or last lines of a body."""
    ends = (*body[:2], *body[-NEAR_LINES:])
    times = (time_in(block, document) for block in ends if _YEAR.search(block.text))
    return next((time for time in times if time and time.labelled), None)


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


def _is_outside(outline: Outline, line: int, heading: range, first: int) -> bool:
    """Whether a line stands above the node that holds the headline and the body."""
    if not heading or not line < heading[0] <= first < len(outline.blocks):
        return False
    return (
        line < outline.holder(heading[0], first).start
        or outline.holder(line, first).element.tag == "body"
    )


def _is_clock(outline: Outline, line: int, heading: range, first: int) -> bool:
    """Whether a line is in the page's header: named so, or with a menu before the headline."""
    if not _is_outside(outline, line, heading, first):
        return False
    own = takewhile(lambda node: node.end <= heading[0], outline.holder(line, line).lineage())
    between = outline.blocks[line + 1 : heading[0]]
    return any(block.link_share > 0.5 for block in between) or any(
        vocabulary.PAGE_HEADER.search(names_of(node.element)) for node in own
    )


def publish_time(document: Document, shown: ShownTime | None, sure: bool = True) -> str | None:
    """What the page shows wins over its metadata, unless it is doubtful or a later change."""
    trusted = shown.moment if shown and sure and not shown.update else None
    if trusted and not trusted.swappable:
        return trusted.iso
    declared = next(_declared(document), None)
    if trusted:
        year, month, day = trusted.day.split("-")
        swapped = f"{year}-{day}-{month}"
        return swapped + trusted.iso[10:] if (declared or "")[:10] == swapped else trusted.iso
    return declared or (shown.moment.iso if shown else next(_last_resorts(document), None))


def _declared(document: Document) -> Iterator[str]:
    yield from _parsed(document.metadata.linked("datePublished"))
    yield from _parsed(document.metadata.tagged(vocabulary.TIME_METAS))


def _last_resorts(document: Document) -> Iterator[str]:
    yield from _parsed(iter(_STAMPS(document.root)))
    yield from _parsed("-".join(day) for day in _PERMALINK.findall(document.url))
    scripts = (script.text or "" for script in document.root.iter("script"))
    # A script that has several publish times is listing other pages.
    scripted = {time for text in scripts if "ublish" in text for time in _SCRIPTED.findall(text)}
    if len(scripted) == 1:
        yield from _parsed(iter(scripted))
    yield from _parsed(document.metadata.linked("dateCreated"))
    yield from _parsed(document.metadata.tagged(vocabulary.UPDATE_METAS))


def _parsed(values: Iterator[Any]) -> Iterator[str]:
    return (moment.iso for value in values for moment in moments(str(value)[:MAX_BYLINE_CHARS]))
