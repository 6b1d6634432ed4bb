"""The publish time."""

from dataclasses import replace

from scrapy_bodyx.fields.field import Context, Field, Finding, SearchedPage, join_lines
from scrapy_bodyx.fields.sign_off import signed_time
from scrapy_bodyx.fields.stamps import declared_times, hinted_times, stamped_times
from scrapy_bodyx.fields.time_lines import (
    NEAR_LINES,
    ShownTime,
    best_time,
    dateline_time,
    is_dated_byline,
    labelled_time,
    language_of,
    posted_time,
    time_in,
)
from scrapy_bodyx.fields.time_node import LIKELY, SURE_SCORE, find_time_node
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block

MIN_SHARE = 0.12  # a date that is less of its line is in a sentence or a caption


class Published(Field):
    expected = True

    def propose(self, page: SearchedPage) -> Finding:
        document, body = page.document, page.body
        likelihood, heading = page.likelihood[self.name], page.numbers("title")
        node = find_time_node(document, page.outline, likelihood, heading, body)
        if node is None:
            lines = page.outline.blocks
            closing = lines[body[-1] : body[-1] + NEAR_LINES] if body else []
            return _unshown([lines[n] for n in body], closing, document)
        line, sure = page.outline.blocks[node.line], node.score >= SURE_SCORE
        is_far = bool(body) and node.line > body[-1] + NEAR_LINES and node.score < LIKELY
        return replace(
            _finding(line, node.time, document, sure and not is_far),
            score=min(1.0, node.score),
            apart=sure and page.may_leave_out(node.line) and is_dated_byline(line.text, node.time),
            suspect=node.may_be_clock,
        )

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        line, time = best_time(lines, context.document)
        return _finding(line, time, context.document) if line and time else None

    def guess(self, near: list[Block], context: Context) -> Finding:
        line, time = labelled_time(context.body, context.document)
        if line and time:
            return _finding(line, time, context.document)
        return self.read(near, context) or _unshown(context.body, near, context.document)

    def parse(self, lines: list[Block], document: Document) -> str | None:
        language = language_of(document)
        return next((moment.iso for moment in moments(join_lines(lines), language)), None)

    def locate(self, value: str, text: str, document: Document) -> tuple[int, int] | None:
        """The user may spell the day in another way than the page does."""
        language = language_of(document)
        days = {moment.day for moment in moments(" ".join(value.split()), language)}
        return next(((m.start, m.end) for m in moments(text, language) if m.day in days), None)

    def agree(self, one: str | None, other: str | None) -> bool:
        return (one or "")[:10] == (other or "")[:10]

    def is_apart(self, line: Block, document: Document) -> bool:
        time = time_in(line, document)
        return time is not None and is_dated_byline(line.text, time)


def _finding(line: Block, time: ShownTime, document: Document, sure: bool = True) -> Finding:
    value = _weighed(time, document, sure)
    # The metadata may have told which of two numbers is the month.
    shown = sorted(value[:10].split("-")) == sorted(time.moment.day.split("-"))
    shown_as = "labelled" if time.labelled else "update" if time.update else ""
    return Finding(value, (line,), shown, shown_as=shown_as)


def _weighed(shown: ShownTime, document: Document, sure: bool) -> str:
    """What the page shows wins over its metadata, unless it is doubtful or a later change."""
    moment = shown.moment
    is_prose = shown.share < MIN_SHARE and not (shown.labelled or moment.clock)
    if not sure or shown.update or is_prose:
        return next(declared_times(document), moment.iso)
    if moment.swappable:
        year, month, day = moment.day.split("-")
        swapped = f"{year}-{day}-{month}"
        if next(declared_times(document), "")[:10] == swapped:
            return swapped + moment.iso[10:]
    return moment.iso


def _unshown(body: list[Block], near: list[Block], document: Document) -> Finding:
    """The time of a page with no dated byline. A notice may be signed days before it is put up."""
    return Finding(
        next(declared_times(document), None)
        or next(stamped_times(document), None)
        or signed_time([line.text for line in body])
        or posted_time(near, document)
        or dateline_time(body, document)
        or next(hinted_times(document), None)
    )
