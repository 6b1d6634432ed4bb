"""The publish time."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.field import Context, Field, Finding, Survey, join_lines
from scrapy_bodyx.fields.time_lines import (
    MAX_BYLINE_CHARS,
    ShownTime,
    best_time,
    is_dated_byline,
    labelled_time,
    time_in,
)
from scrapy_bodyx.fields.time_node import SURE_SCORE, find_time_node
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block

# A blog's permalink. Other dates in URLs are often when a file was made, not published.
_PERMALINK = re.compile(r"/((?:19|20)\d\d)/([01]\d)/([0-3]\d)/(?:[\w/]*/)?[\w%]+-[a-z%]")
_SCRIPTED = re.compile(
    r'"(?:datePublished|publish(?:ed)?_?(?:Date|At|Time))"\s?:\s?"([^"]{8,40})"', re.I
)
_STAMPS = etree.XPath(
    "descendant::*[@itemprop='datePublished' or (self::abbr and @class='published')]"
    "/@*[name()='content' or name()='datetime' or name()='title']"
)


class Published(Field):
    expected = True

    def propose(self, survey: Survey) -> Finding:
        document, body = survey.document, survey.body
        likelihood, heading = survey.likelihood[self.name], survey.numbers("title")
        node = find_time_node(document, survey.outline, likelihood, heading, body)
        if node is None:
            return Finding(publish_time(document, None))
        line, sure = survey.outline.blocks[node.line], node.score >= SURE_SCORE
        return replace(
            _finding(line, node.time, document, sure),
            score=min(1.0, node.score),
            apart=sure
            and survey.may_leave_out(node.line)
            and is_dated_byline(line.text, node.time),
            suspect=node.may_be_clock,
        )

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        line, time = best_time(lines, context.document)
        return _finding(line, time, context.document) if line and time else None

    def guess(self, near: list[Block], context: Context) -> Finding:
        line, time = labelled_time(context.body, context.document)
        if line and time:
            return _finding(line, time, context.document)
        return self.read(near, context) or Finding(publish_time(context.document, None))

    def parse(self, lines: list[Block], document: Document) -> str | None:
        language = document.root.get("lang", "")
        return next((moment.iso for moment in moments(join_lines(lines), language)), None)

    def locate(self, value: str, text: str, document: Document) -> tuple[int, int] | None:
        """The user may spell the day in another way than the page does."""
        language = document.root.get("lang", "")
        days = {moment.day for moment in moments(" ".join(value.split()), language)}
        return next(((m.start, m.end) for m in moments(text, language) if m.day in days), None)

    def agree(self, one: str | None, other: str | None) -> bool:
        return (one or "")[:10] == (other or "")[:10]

    def is_apart(self, line: Block, document: Document) -> bool:
        time = time_in(line, document)
        return time is not None and is_dated_byline(line.text, time)


def _finding(line: Block, time: ShownTime, document: Document, sure: bool = True) -> Finding:
    value = publish_time(document, time, sure) or ""
    # The metadata may have told which of two numbers is the month.
    shown = sorted(value[:10].split("-")) == sorted(time.moment.day.split("-"))
    manner = "labelled" if time.labelled else "update" if time.update else ""
    return Finding(value, (line,), shown, manner=manner)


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
