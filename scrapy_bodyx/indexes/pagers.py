"""The controls that lead to an index's other pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice, pairwise

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.page.page_numbers import page_number
from scrapy_bodyx.words import index_words, paging_words

MAX_LABEL_CHARS = 40
MAX_PAGER_PIECES = 60
PAGER_DEPTH = 4  # elements between a control and its pager
_LABEL_ATTRIBUTES = ("title", "aria-label", "value", "alt")
_NUMBER = re.compile(r"[\[(<【第 ]*(?:page )?(\d{1,6})[\])>】页頁| ]*", re.IGNORECASE)


class Sign(IntEnum):
    """How a control shows where it leads. The surest sign of the next page is first."""

    WORDS = 1
    RELATION = 2
    NUMBER = 3
    ARROW = 4
    NAME = 5
    FAR_ARROW = 6
    LOAD_MORE = 7
    OTHER_PAGE = 8


@dataclass(frozen=True, slots=True)
class Control:
    link: Box
    sign: Sign


def find_controls(layout: Layout) -> list[Control]:
    """The links that look like a part of a pager, in the page's order."""
    controls, numbered = [], []
    for link in layout.links:
        if size(link.text) <= MAX_LABEL_CHARS:
            if _NUMBER.fullmatch(link.text):
                numbered.append(link)
            elif sign := _sign(link):
                controls.append(Control(link, sign))
    controls.extend(_number_controls(numbered, layout))
    return sorted(controls, key=lambda control: control.link.first_link)


def _sign(link: Box) -> Sign | None:
    for label in _labels(link):
        if paging_words.NEXT_PAGE.fullmatch(label):
            return Sign.WORDS
        if paging_words.OTHER_PAGE.fullmatch(label):
            return Sign.OTHER_PAGE
    if "next" in link.element.get("rel", ""):
        return Sign.RELATION
    if paging_words.NEXT_ARROW.fullmatch(link.text):
        return Sign.ARROW
    if _is_named_next(link):
        return Sign.NAME
    if paging_words.FAR_ARROW.fullmatch(link.text):
        return Sign.FAR_ARROW
    is_more = paging_words.LOAD_MORE.fullmatch(link.text) or (
        _is_own_later_page(link) and index_words.MORE.fullmatch(link.text)
    )
    return Sign.LOAD_MORE if is_more else None


def _is_own_later_page(link: Box) -> bool:
    """Whether a "More" leads to a page past the first, and so not to the head of another list."""
    return bool(paging_words.PAGE_IN_URL.search(link.href)) and page_number(link.href).number > 1


def _labels(link: Box) -> list[str]:
    """A link's text, and what its attributes say, or its picture's if it has no text."""
    elements = [link.element] if link.text else [link.element, *islice(link.element.iter("img"), 1)]
    values = (v for element in elements for name, v in element.items() if name in _LABEL_ATTRIBUTES)
    return [link.text, *(v.strip() for v in values if v != link.text and len(v) <= MAX_LABEL_CHARS)]


def _is_named_next(link: Box) -> bool:
    names = f"{link.element.get('class')} {link.parent and link.parent.element.get('class')}"
    if not link.text:
        pictures = (image.get("src", "").rpartition("/")[2] for image in link.element.iter("img"))
        names += f" {link.element.get('id')} {next(pictures, '')}"
    return bool(paging_words.NEXT_NAME.search(names.lower()))


def _number_controls(links: list[Box], layout: Layout) -> Iterator[Control]:
    """In each row of page numbers, the one after the current page's leads to the next page."""
    for row in filter(None, dict.fromkeys(map(_number_row, links))):
        numbers = list(_numbers(row, layout))
        if any(b - a == 1 for (a, _), (b, _) in pairwise(numbers)):
            current = _current_number(numbers, row)
            for value, box in numbers:
                if link := _link_of(box, row):
                    yield Control(link, Sign.NUMBER if value - 1 == current else Sign.OTHER_PAGE)


def _current_number(numbers: list[tuple[int, Box]], row: Box) -> int | None:
    """The one that is marked, or else is no link. A total is not in step with the others."""
    values = {value for value, _ in numbers}
    in_step = [(value, box) for value, box in numbers if values & {value - 1, value + 1}]
    marked = (value for value, box in in_step if _is_current(box, row))
    plain = (value for value, box in in_step if _link_of(box, row) is None)
    return next(marked, None) or next(plain, None)


def _number_row(link: Box) -> Box | None:
    """The smallest box around a number that holds more text, unless it is a calendar's week."""
    near = list(islice(link.lineage(), PAGER_DEPTH + 2))
    row = next(
        (box for box in near[:PAGER_DEPTH] if box.end - box.start > link.end - link.start), None
    )
    if row is None or any(paging_words.CALENDAR_NAME.search(box.names) for box in near):
        return None
    return row if row.end - row.start <= MAX_PAGER_PIECES else None


def _numbers(row: Box, layout: Layout) -> Iterator[tuple[int, Box]]:
    for n in range(row.start, row.end):
        text = layout.pieces[n].strip()
        before = layout.pieces[n - 1].rstrip() if n > row.start else ""
        if (match := _NUMBER.fullmatch(text)) and not before.endswith(paging_words.BEFORE_TOTAL):
            yield int(match[1]), layout.owners[n]


def _within(box: Box, row: Box) -> Iterator[Box]:
    return islice(box.lineage(), box.depth - row.depth)


def _link_of(box: Box, row: Box) -> Box | None:
    clickable = (
        b for b in _within(box, row) if b.tag in ("a", "button") or b.element.get("onclick")
    )
    return next((b for b in clickable if b.element.keys()), None)


def _is_current(box: Box, row: Box) -> bool:
    return any(
        paging_words.CURRENT_NAME.search(b.names)
        or b.element.get("aria-current") not in (None, "false")
        for b in _within(box, row)
    )


def in_pager(link: Box) -> bool:
    return any(
        paging_words.PAGER_NAME.search(box.names) for box in islice(link.lineage(), PAGER_DEPTH)
    )


def pager_places(controls: list[Control], layout: Layout) -> list[int]:
    """The numbers of the pieces of text at which pagers stand, in order."""
    plain = (Sign.WORDS, Sign.NUMBER, Sign.OTHER_PAGE, Sign.LOAD_MORE)
    links = [
        control.link.start
        for control in controls
        if (control.sign in plain and (control.link.text or control.link.element.get("value")))
        or paging_words.PAGE_IN_URL.search(control.link.href)
        or in_pager(control.link)
    ]
    counts = [
        number
        for number, piece in enumerate(layout.pieces)
        if not layout.owners[number].linked and _is_page_count(piece)
    ]
    return sorted([*links, *counts, *layout.drawn_pagers])


def _is_page_count(piece: str) -> bool:
    return len(piece.strip()) <= 2 * MAX_LABEL_CHARS and bool(paging_words.PAGE_COUNT.search(piece))
