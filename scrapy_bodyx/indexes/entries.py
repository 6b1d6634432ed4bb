"""The rows of a list, as entries."""

import re
from collections.abc import Iterator
from datetime import datetime

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.indexes.addresses import Addresses
from scrapy_bodyx.indexes.dates import Calendar, date_in, is_date
from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.indexes.layout import Layout
from scrapy_bodyx.indexes.lists import Listing, Row
from scrapy_bodyx.indexes.titles import title_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words import index_words

ROW_REACH = 25  # pieces: a date stands this near the beginning or the end of a long row
GAP_REACH = 6  # pieces: a date outside its row stands this near it
_EAST_ASIAN = re.compile("[\u3040-\ud7ff]")
_DAY_FIRST = re.compile(r"(?<![\d/-])(?:1[3-9]|2\d|3[01])[/-]\d\d?[/-]\d{4}")
_EDGE_DATE = re.compile(
    r"[\s\[(（【]\s?(\d{4}[-/.]\d\d?[-/.]\d\d?)[\])）】]?$|^\[?(\d{4}[-/.]\d\d?[-/.]\d\d?)[\]\s]"
)


def read_entries(
    listing: Listing, layout: Layout, addresses: Addresses, now: datetime
) -> tuple[tuple[Entry, ...], tuple[str, ...]]:
    """The entries, each once, and the titles of those that have no address."""
    urls = [addresses.of(row.link) or "" for row in listing.rows]
    titles = [title_of(row, layout) for row in listing.rows]
    calendar = _calendar(listing, layout, addresses.document, now)
    dates = _dates(listing, titles, urls, layout, calendar)
    entries: dict[str, Entry] = {}
    for url, title, published in zip(urls, titles, dates, strict=True):
        if url:
            entries.setdefault(url, _entry(url, title, published))
    unlinked = (title for url, title in zip(urls, titles, strict=True) if title and not url)
    return tuple(entries.values()), tuple(unlinked)


def _entry(url: str, title: str, published: str | None) -> Entry:
    """With no date of its own, a row may have one in the text of its link."""
    if published is None and (match := _EDGE_DATE.search(title)):
        published = next((moment.iso for moment in moments(match[1] or match[2])), None)
        title = title.replace(match[0], "").strip() or title
    return Entry(url, title, published)


def _calendar(listing: Listing, layout: Layout, document: Document, now: datetime) -> Calendar:
    text = " ".join(layout.pieces[listing.box.start : listing.box.end])
    language = document.root.get("lang", "").lower()
    if language in ("", "en", "en-us") and _DAY_FIRST.search(text):
        language = "en-gb"  # one 25/03/2024 shows how to read 05/03/2024
    return Calendar(now, language, bool(_EAST_ASIAN.search(text)))


def _dates(
    listing: Listing, titles: list[str], urls: list[str], layout: Layout, calendar: Calendar
) -> list[str | None]:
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


def _date_column(listing: Listing) -> int | None:
    """In a table, the column that is headed as the publish date: others hold deadlines."""
    row = listing.rows[0].box.element
    table = next(row.iterancestors("table"), None) if row.tag == "tr" else None
    header = None if table is None else next(table.iter("tr"))
    if header is None or header is row or len(_cells(header)) != len(_cells(row)):
        return None
    columns = enumerate(zip(map(text_in, _cells(header)), map(text_in, _cells(row)), strict=True))
    headed = (
        n for n, (name, value) in columns if index_words.DATE_COLUMN.search(name) and is_date(value)
    )
    return next(headed, None)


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
    listing: Listing, urls: list[str], layout: Layout, calendar: Calendar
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
