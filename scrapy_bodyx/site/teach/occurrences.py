"""Where a page shows a value that a person has copied from it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from scrapy_bodyx.fields.field import Field, letters_of
from scrapy_bodyx.fields.place import numeric_days, with_iso_days
from scrapy_bodyx.fields.published import Published
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block

DAY_ORDERS = ("ymd", "dmy", "mdy")
_CUT_WORD = re.compile(r"\d\d|[a-z][a-z]|[A-Z][A-Z]|[A-Z][a-z]")


@dataclass(frozen=True, slots=True)
class Occurrence:
    line: int
    start: int
    end: int
    order: str = ""  # as in `Place`
    unit: str = ""


def as_in_an_item(field: Field, copied: str, document: Document) -> str | None:
    """A copied value less its label, and a time in ISO 8601. None if it is no such value."""
    text = " ".join(copied.split())
    spellings = [text, with_iso_days(text, "ymd")] if isinstance(field, Published) else [text]
    lines = (Block(one, 0, ("start", document.root), [one], []) for one in spellings)
    return next(filter(None, (field.parse([line], document) for line in lines)), None)


def is_exactly(field: Field, given: str | None, taught: str | None) -> bool:
    """Only spacing, width and case may differ, and a time may be finer than the taught one."""
    if not (given and taught):
        return not (given or taught)
    if isinstance(field, Published):
        return given.startswith(taught[:19].removesuffix(":00").removesuffix("T00:00"))
    return squeezed(given) == squeezed(taught)


def squeezed(text: str) -> str:
    return re.sub(r"[\s\u200b\ufeff]+", "", unicodedata.normalize("NFKC", text).casefold())


def occurrences(
    field: Field, value: str, lines: Sequence[Block], document: Document
) -> list[Occurrence]:
    """In the page's order. A day that is written like 25-03-07 is looked for last."""
    found = [
        Occurrence(number, *span)
        for number, line in enumerate(lines)
        for span in _spans(field, value, line.text, document)
    ]
    if found or not isinstance(field, Published):
        return found
    return [
        Occurrence(number, *match.span(), order=order)
        for number, line in enumerate(lines)
        for order in DAY_ORDERS
        for match, day in numeric_days(line.text, order)
        if value.startswith(day)
    ]


def within(passage: str, found: list[Occurrence], lines: Sequence[Block]) -> list[Occurrence]:
    """The occurrences inside a copied passage, which may be part of a line or run over several.

    Where it is a whole line, the longer lines that also hold it are not meant.
    """
    wanted, letters = letters_of(passage), [letters_of(line.text) for line in lines]
    if whole := [one for one in found if letters[one.line] == wanted]:
        return whole
    page, starts = "".join(letters), [0, *accumulate(map(len, letters))]

    def is_inside(one: Occurrence) -> bool:
        text = lines[one.line].text
        start, end = (starts[one.line] + len(letters_of(text[:at])) for at in (one.start, one.end))
        return bool(wanted) and wanted in page[max(0, end - len(wanted)) : start + len(wanted)]

    return list(filter(is_inside, found))


def _spans(field: Field, value: str, text: str, document: Document) -> Iterator[tuple[int, int]]:
    """Not those in the middle of a number or a word."""
    at = 0
    while (span := field.locate(value, text[at:], document)) and span[1]:
        start, at = at + span[0], at + span[1]
        edges = (text[max(0, edge - 1) : edge + 1] for edge in (start, at))
        if isinstance(field, Published) or not any(map(_CUT_WORD.fullmatch, edges)):
            yield start, at
