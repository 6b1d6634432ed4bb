"""A tender's amounts, deadline and stage, which a user may spell in another way than the page."""

import re
from collections.abc import Iterator, Sequence

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.site.teach.occurrences import Occurrence
from scrapy_bodyx.tenders.record import Tender

TENDER_FIELDS = frozenset(Tender.__dataclass_fields__)
UNITS = ("", "万元", "亿元", "元")
MAX_STAGE_CHARS = 80
_AMOUNT = re.compile(
    r"\d[\d,.]*+ ?(?:[千万亿]+[\d.]*+)*+元?"
    r"|[零壹贰叁肆伍陆柒捌玖拾佰仟万亿元圆角分整]{3,}"
)


def means_the_same(name: str, given: str | None, taught: str, published: str | None = None) -> bool:
    """As values of a tender's field. A deadline may be finer than the taught one."""
    ours, theirs = (typed(name, text, published) for text in (given, taught))
    if name == "deadline" and ours and theirs:
        return str(ours).startswith(str(theirs))
    return theirs is not None and ours == theirs


def typed(name: str, text: str | None, published: str | None = None) -> object:
    if not (text and name in TENDER_FIELDS):
        return None
    from scrapy_bodyx.tenders.taught import read_field  # slow to import

    return read_field(name, text, published=published)


def other_spellings(
    name: str, value: str, lines: Sequence[Block], published: str | None
) -> list[Occurrence]:
    return [
        Occurrence(number, start, end, unit=unit)
        for number, line in enumerate(lines if name in TENDER_FIELDS else ())
        for start, end in _spans(name, line)
        for unit in (UNITS if name != "deadline" and line.text[end - 1].isdigit() else UNITS[:1])
        if means_the_same(name, line.text[start:end] + unit, value, published)
    ]


def _spans(name: str, line: Block) -> Iterator[tuple[int, int]]:
    if name in ("budget", "amount"):
        yield from (match.span() for match in _AMOUNT.finditer(line.text))
    elif name == "deadline":
        yield from ((moment.start, moment.end) for moment in moments(line.text))
    elif name == "stage" and len(line.text) <= MAX_STAGE_CHARS:
        for piece in filter(None, map(tidy, line.pieces)):
            if (start := line.text.find(piece)) >= 0:
                yield start, start + len(piece)
