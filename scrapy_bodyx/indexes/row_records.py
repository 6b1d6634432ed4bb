"""The rows of a list, as entries."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from scrapy_bodyx.fields.partial_days import Calendar
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.indexes.index import Record
from scrapy_bodyx.indexes.layout import Layout
from scrapy_bodyx.indexes.link_lists import LinkList, Row
from scrapy_bodyx.indexes.link_targets import LinkTargets, handler
from scrapy_bodyx.indexes.row_dates import date_in, is_date, trusted
from scrapy_bodyx.indexes.row_titles import title_of
from scrapy_bodyx.indexes.scripts import calls
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words import index_words

ROW_REACH = 25  # pieces: a date stands this near the beginning or the end of a long row
MAX_COLUMNS = 12
GAP_REACH = 6  # pieces: a date outside its row stands this near it
_EAST_ASIAN = re.compile("[\u3040-\ud7ff]")
_DAY_FIRST = re.compile(r"(?<![\d/-])(?:1[3-9]|2\d|3[01])[/-]\d\d?[/-]\d{4}")
_EDGE_DATE = re.compile(
    r"[\s\[(（【]\s?(\d{4}[-/.]\d\d?[-/.]\d\d?)[\])）】]?$|^\[?(\d{4}[-/.]\d\d?[-/.]\d\d?)[\]\s]"
)


def read_records(
    listing: LinkList, layout: Layout, targets: LinkTargets, now: datetime
) -> Iterator[Record]:
    urls = [targets.of(row.link) or "" for row in listing.rows]
    titles = [title_of(row, layout) for row in listing.rows]
    calendar = _calendar(listing, layout, targets.document, now)
    dates = _dates(listing, titles, urls, layout, calendar)
    for row, url, title, published in zip(listing.rows, urls, titles, dates, strict=True):
        if published is None and (match := _EDGE_DATE.search(title)):
            published = next((moment.iso for moment in moments(match[1] or match[2])), None)
            title = title.replace(match[0], "").strip() or title
        values = {"link": url} if url else _click_values(row)
        yield Record(title, trusted(published, now), url or None, values=values)


def _click_values(row: Row) -> dict[str, str]:
    """What a script could make an address from: its arguments, and the row's attributes."""
    boxes = islice(row.link.lineage(), row.link.depth - row.box.depth + 1)
    values: dict[str, str] = {}
    for element in reversed([box.element for box in boxes]):
        given = (value for _, arguments in calls(handler(element), {}) for value in arguments)
        values |= {f"argument{n}": value for n, value in enumerate(given, 1) if value}
        values |= {k: v for k, v in element.items() if k in ("id", "href") or k.startswith("data-")}
    return values


def _calendar(listing: LinkList, layout: Layout, document: Document, now: datetime) -> Calendar:
    text = " ".join(layout.pieces[listing.box.start : listing.box.end])
    language = document.root.get("lang", "").lower()
    if language in ("", "en", "en-us") and _DAY_FIRST.search(text):
        language = "en-gb"  # one 25/03/2024 shows how to read 05/03/2024
    return Calendar(now, language, bool(_EAST_ASIAN.search(text)))


def _dates(
    listing: LinkList, titles: list[str], urls: list[str], layout: Layout, calendar: Calendar
) -> list[str | None]:
    if _shows_only_deadlines(listing, layout):
        return [None] * len(urls)
    column = _date_column(listing)
    dates = [
        _marked_date(row.box.element)
        or date_in(_in_column(row, column) or _beside_title(row, title, layout), url, calendar)
        for row, title, url in zip(listing.rows, titles, urls, strict=True)
    ]
    if 2 * sum(map(bool, dates)) > len(dates):
        return dates
    outside = _between_rows(listing, urls, layout, calendar)
    return [own or other for own, other in zip(dates, outside, strict=True)]


def _marked_date(row: Element) -> str | None:
    """The date that the row gives for machines."""
    times = sorted(row.iter("time"), key=_is_update)
    values = (time.get("datetime", "") for time in times)
    return next((moment.iso for value in values for moment in moments(value)), None)


def _is_update(time: Element) -> bool:
    names = f"{time.get('class')} {time.get('itemprop')}".lower()
    return ("updated" in names or "modified" in names) and "published" not in names


def _shows_only_deadlines(listing: LinkList, layout: Layout) -> bool:
    """Whether each column of times is headed as something else, such as the opening of bids."""
    first = listing.rows[0].box
    above = range(max(0, first.start - min(first.end - first.start + 2, MAX_COLUMNS)), first.start)
    heads = [layout.pieces[n].strip() for n in above]
    others = [head for head in heads if index_words.OTHER_TIME_COLUMN.fullmatch(head)]
    times = (head for head in heads if index_words.TIME_COLUMN.search(head))
    return bool(others) and all(head in others for head in times)


def _date_column(listing: LinkList) -> int | None:
    """In a table, the column that is headed as the publish date: others hold deadlines."""
    row = listing.rows[0].box.element
    table = next(row.iterancestors("table"), None) if row.tag == "tr" else None
    header = None if table is None else next(table.iter("tr"))
    if header is None or header is row or len(_cells(header)) != len(_cells(row)):
        return None
    columns = enumerate(zip(map(text_in, _cells(header)), map(text_in, _cells(row)), strict=True))
    dated = {n: name.strip() for n, (name, value) in columns if is_date(value)}
    own = [n for n, name in dated.items() if not index_words.OTHER_TIME_COLUMN.fullmatch(name)]
    headed = (n for n in own if index_words.DATE_COLUMN.search(dated[n]))
    return next(headed, own[0] if 0 < len(own) < len(dated) else None)


def _cells(row: Element) -> list[Element]:
    return list(row.iterchildren("td", "th"))


def _in_column(row: Row, column: int | None) -> list[str]:
    cells = [] if column is None else _cells(row.box.element)[column : column + 1]
    return list(map(text_in, cells))


def _beside_title(row: Row, title: str, layout: Layout) -> list[str]:
    pieces = layout.pieces[row.box.start : row.box.end]
    if len(pieces) > 2 * ROW_REACH:
        pieces = pieces[:ROW_REACH] + pieces[-ROW_REACH:]
    return [piece for piece in pieces if not _is_part_of(piece, title)]


def _is_part_of(piece: str, title: str) -> bool:
    text = " ".join(piece.split()).rstrip(".…")
    return len(text) > len("2024-03-05") and text in title


def _between_rows(
    listing: LinkList, urls: list[str], layout: Layout, calendar: Calendar
) -> Iterator[str | None]:
    """Dates that stand outside the rows: before each row or day, or else after each row."""
    boxes = [row.box for row in listing.rows]
    ends = [listing.box.start, *(box.end for box in boxes)]
    starts = [*(box.start for box in boxes), listing.box.end]
    gaps = [layout.pieces[end:start] for end, start in zip(ends, starts, strict=True)]
    if date_in(gaps[0][-2:], urls[0], calendar):
        latest = None
        for gap, url in zip(gaps, urls, strict=False):
            latest = date_in(gap[-GAP_REACH:], url, calendar) or latest
            yield latest
    else:
        for gap, url in zip(gaps[1:], urls, strict=True):
            yield date_in(gap[:GAP_REACH], url, calendar)
