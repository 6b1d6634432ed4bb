"""The lists in a JSON reply: arrays of like objects, or rows of HTML in a string."""

from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import Any

from lxml import etree

from scrapy_bodyx.indexes.index import Index, Record
from scrapy_bodyx.indexes.json_columns import Columns, choose_columns, link_in, time_in, title_in
from scrapy_bodyx.indexes.json_rows import PINNED, flat_rows, holders
from scrapy_bodyx.indexes.json_values import Json, leaves, name_of
from scrapy_bodyx.indexes.layout import size
from scrapy_bodyx.indexes.link_lists import MIN_HEADLINE_SIZE
from scrapy_bodyx.indexes.page_lists import lists_of
from scrapy_bodyx.indexes.ranking import FULL_TITLE_SIZE, MAX_ROWS_COUNTED, MIN_ROWS
from scrapy_bodyx.indexes.recognition import LONG_LIST_ROWS, MIN_UNDATED_ROWS
from scrapy_bodyx.indexes.row_dates import is_chinese, trusted
from scrapy_bodyx.indexes.unfolding import unfold
from scrapy_bodyx.page.document import Document, open_page
from scrapy_bodyx.words import json_words

MAX_LISTS = 50  # of one reply: the longest are judged
MAX_FACET_KEYS = 3
INNER_FACTOR = 0.3  # for a list inside a row, such as its lots
NOTICE_CHARS = 1_000  # a lone row with a text this long is a notice, and not a list of one


@dataclass(frozen=True, slots=True)
class JsonPlace:
    """Where a reply has its rows. With no columns, they are HTML."""

    path: str
    columns: Columns | None = None


@dataclass(frozen=True, slots=True)
class JsonList:
    place: JsonPlace
    records: list[Record]

    @property
    def score(self) -> float:
        records = self.records
        titled = fmean(min(1, size(record.title) / FULL_TITLE_SIZE) for record in records)
        signs = 1 + fmean(2 * bool(record.published) + bool(record.url) for record in records)
        is_inner = any(map(str.isdecimal, self.place.path.split(".")))
        return titled * signs * min(len(records), MAX_ROWS_COUNTED) * INNER_FACTOR**is_inner

    @property
    def is_index(self) -> bool:
        """Menus, facets and regions have short names, and little beside them."""
        records, columns = self.records, self.place.columns
        is_long = fmean(size(record.title) for record in records) >= MIN_HEADLINE_SIZE
        is_dated = fmean(bool(record.published) for record in records) > 0.5
        if columns is None:
            return is_long and len(records) >= (MIN_ROWS if is_dated else MIN_UNDATED_ROWS)
        is_named = bool(json_words.TITLE.search(columns.title))
        is_rich = len(records[0].values) > MAX_FACET_KEYS or bool(columns.link)
        if json_words.BODY.search(name_of(columns.title)) and not (is_named or columns.link):
            return False  # comments, or the steps of a process
        is_keyed = any(map(json_words.ID.search, records[0].values))
        if len(records) == 1:
            return is_long and is_dated and is_named and not _is_notice(records[0], columns)
        if is_dated:
            return (is_named and is_rich) or (is_long and (is_named or is_rich or is_keyed))
        return is_long and is_named and is_rich and len(records) >= MIN_ROWS


def _is_notice(row: Record, columns: Columns) -> bool:
    """Whether a lone row is the reply to a request for one notice, and not a list of one."""
    has_link = columns.link is not None and "." not in columns.link
    is_whole = max(map(len, row.values.values())) > NOTICE_CHARS or "." in columns.title
    return is_whole and not has_link


def read_json(reply: Json, url: str) -> Index | None:
    found = main_list(reply, url)
    return Index.of(found.records, next=next_url(reply, url)) if found else None


def main_list(reply: Json, url: str) -> JsonList | None:
    """In the reply for one notice, a short list is that of its files or its related notices."""
    lists = (found for found in json_lists(reply, url) if found.is_index)
    if _tells_of_a_notice(envelope(reply)):
        lists = (found for found in lists if len(found.records) >= LONG_LIST_ROWS)
    return next(lists, None)


def _tells_of_a_notice(values: dict[str, str]) -> bool:
    titles = (value for key, value in values.items() if json_words.TITLE.search(name_of(key)))
    times = (value for key, value in values.items() if json_words.TIME.search(name_of(key)))
    bodies = (value for key, value in values.items() if json_words.BODY.search(name_of(key)))
    has_body = any(len(body) > NOTICE_CHARS and "<li" not in body for body in bodies)
    least = MIN_HEADLINE_SIZE if has_body else FULL_TITLE_SIZE
    return any(size(title) >= least for title in titles) and (has_body or any(map(time_in, times)))


def json_lists(reply: Json, url: str) -> list[JsonList]:
    """All that could be a list, the likeliest first. Links are taken from the page at `url`."""
    found = []
    longest = sorted(holders(reply.value), key=lambda holder: -len(holder[1]))
    for path, value in longest[:MAX_LISTS]:
        columns = None if isinstance(value, str) else choose_columns(flat_rows(value))
        if records := _records(value, columns, url):
            found.append(JsonList(JsonPlace(path, columns), records))
    return sorted(found, key=lambda candidate: candidate.score, reverse=True)


def records_at(reply: Json, place: JsonPlace, url: str) -> list[Record]:
    """The rows of a known list, however few are left."""
    known = (value for path, value in holders(reply.value) if path == place.path)
    return next((_records(value, place.columns, url) for value in known), [])


def envelope(reply: Json) -> dict[str, str]:
    """The values that are in no array, such as a total or a cursor."""
    return dict(leaves(reply.value, width=0))


def next_url(reply: Json, url: str) -> str | None:
    named = (value for path, value in envelope(reply).items() if "next" in path.lower())
    return _base(url).resolve(next(filter(None, map(link_in, named)), None))


def _records(value: str | list[Any], columns: Columns | None, url: str) -> list[Record]:
    if isinstance(value, str):
        return html_records(value, url)
    if columns is None:
        return []
    base, now, records = _base(url), datetime.now(), []
    for row in flat_rows(value):
        title = title_in(row.get(columns.title, "")) or _other_title(row)
        link = _resolved(link_in(row.get(columns.link or "", "")), base)
        published = trusted(time_in(row.get(columns.published or "", ""), is_chinese(title)), now)
        if title or link:
            guid, pinned = row.get(columns.id or ""), bool(row.pop(PINNED, None))
            records.append(Record(title, published, link, guid, row, pinned))
    return records


def _resolved(link: str | None, base: Document) -> str | None:
    """A link that begins with a folder of the reply's own address was written for a page above."""
    folder, slash, _ = (link or "").partition("/")
    above, found, _ = base.url.partition("?")[0].rpartition(f"/{folder}/")
    return base.resolve(f"{above}/{link}" if slash and folder.isalnum() and found else link)


def _other_title(row: dict[str, str]) -> str:
    named = (value for key, value in row.items() if json_words.TITLE.search(name_of(key)))
    return title_in(next(named, ""))


def html_records(fragment: str, url: str) -> list[Record]:
    """The rows in a piece of HTML that is there for nothing else."""
    if fragment.lstrip()[:3].lower() == "<tr":
        fragment = f"<table>{fragment}</table>"
    found = lists_of(unfold(open_page(fragment, url), fragment))
    return list(found.read().records) if found.best else []


def _base(url: str) -> Document:
    return Document(etree.Element("html"), url)
