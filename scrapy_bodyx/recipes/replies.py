"""A site's replies, and the rows in them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.indexes.index import Call, Record
from scrapy_bodyx.indexes.json_columns import MAX_VALUE_CHARS, Columns, title_in
from scrapy_bodyx.indexes.json_lists import (
    JsonList,
    JsonPlace,
    envelope,
    html_records,
    json_lists,
    records_at,
)
from scrapy_bodyx.indexes.json_values import Json, name_of, parse_json
from scrapy_bodyx.words import json_words

MIN_TITLE_LETTERS = 4
MIN_SHOWN_SHARE = 0.6  # of a drawn list's rows, for a reply to account for it
ROWS_COMPARED = 30


@dataclass(frozen=True)
class Exchange:
    call: Call
    url: str  # after redirects
    text: str  # empty for a file
    cookies: dict[str, str] = field(default_factory=dict)  # that it sets

    @cached_property
    def json(self) -> Json | None:
        return parse_json(self.text)

    @cached_property
    def envelope(self) -> dict[str, str]:
        return envelope(self.json) if self.json else {}

    @property
    def status(self) -> dict[str, str]:
        """What it says of its own success. Errors often come with HTTP 200."""
        return {k: v for k, v in self.envelope.items() if json_words.STATUS.search(name_of(k))}

    @property
    def total(self) -> int | None:
        """How many rows it says that the whole list has. It may be wrong."""
        named = (v for k, v in self.envelope.items() if json_words.TOTAL.search(name_of(k)))
        return max((int(v) for v in named if v.isdecimal() and len(v) < 10), default=None)

    @property
    def wants_a_person(self) -> bool:
        """Whether its message asks for a CAPTCHA. A picture's address or a setting does not."""
        messages = (v for k, v in self.envelope.items() if json_words.MESSAGE.search(name_of(k)))
        return any(map(json_words.CAPTCHA.search, messages))

    def rows(self, place: JsonPlace, page: str) -> list[Record]:
        """Their links are taken as the page at `page` would take them."""
        if self.json:
            return records_at(self.json, place, page)
        is_markup = place == JsonPlace("") and self.text.strip()
        return html_records(self.text, page) if is_markup else []

    def lists(self, page: str) -> list[JsonList]:
        """All that could be a list, the likeliest first."""
        if self.json:
            return json_lists(self.json, page)
        rows = self.rows(JsonPlace(""), page) if "<" in self.text else []
        return [JsonList(JsonPlace(""), rows)] if rows else []


Fetch: TypeAlias = Callable[[Call], Awaitable[Exchange]]  # raises Failure, for an HTTP error too


def list_showing(reply: Exchange, shown: Sequence[Record], page: str) -> JsonList | None:
    """The list in a reply that accounts for the rows that a page has drawn."""
    shown = shown[:ROWS_COMPARED]
    for found in reply.lists(page):
        for place in _places(found, shown):
            rows = found.records if place == found.place else reply.rows(place, page)
            if len(paired(shown, rows)) >= MIN_SHOWN_SHARE * len(shown):
                return JsonList(place, rows)
    return None


def _places(found: JsonList, shown: Sequence[Record]) -> list[JsonPlace]:
    """As it was guessed, and then with the title in each column that has a drawn one."""
    if (columns := found.place.columns) is None:
        return [found.place]
    titles = [letters_of(row.title) for row in shown]
    keys = (
        key
        for key, value in found.records[0].values.items()
        if len(value) <= MAX_VALUE_CHARS
        and len({row.values.get(key) for row in found.records}) > len(found.records) / 2
        and any(_is_same(letters_of(title_in(value)), title) for title in titles)
    )
    others: list[Columns] = [replace(columns, title=key) for key in keys]
    return [JsonPlace(found.place.path, choice) for choice in (columns, *others)]


def paired(shown: Sequence[Record], rows: Sequence[Record]) -> list[tuple[Record, Record]]:
    """Each drawn row with the reply's row of the same title, which the page may cut or adorn."""
    left, pairs = {n: letters_of(row.title) for n, row in enumerate(rows)}, []
    for drawn in shown:
        title = letters_of(drawn.title)
        alike = [n for n, other in left.items() if _is_same(title, other)]
        if alike:
            number = min(alike, key=lambda n: left[n] != title)
            pairs.append((drawn, rows[number]))
            del left[number]
    return pairs


def _is_same(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    is_telling = len(shorter) >= max(MIN_TITLE_LETTERS, len(longer) / 5)
    return bool(one) and (one == other or (is_telling and shorter in longer))
