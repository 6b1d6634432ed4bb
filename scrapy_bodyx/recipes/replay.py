"""Reading a list by its recipe, page by page, with plain requests."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from html import unescape
from urllib.parse import unquote
from zlib import crc32

import msgspec

from scrapy_bodyx.indexes.index import Call, Entry, Index, Record, page_size
from scrapy_bodyx.indexes.json_lists import next_url
from scrapy_bodyx.indexes.places import EMPTY
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.indexes.turning import SCRIPT
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.credentials import with_login
from scrapy_bodyx.recipes.moving_times import at_time
from scrapy_bodyx.recipes.recipe import PageToken, Recipe
from scrapy_bodyx.recipes.replies import Exchange, Fetch
from scrapy_bodyx.recipes.row_patterns import filled, keys_of
from scrapy_bodyx.recipes.slots import is_number, values_of, with_values
from scrapy_bodyx.urls import host_of

LAST_ROW = "last row."  # before the key of a cursor that is one of that row's values
CAPTCHA, NO_ROWS = Reason("recipe.wants_a_person"), Reason("recipe.no_rows")
END = Index(is_past_end=True)
TOKEN = r"[\w+/=.:%&#;-]+"


@dataclass(frozen=True, slots=True)
class Position:
    """Where a list goes on, and what the page before said of its end."""

    page: int = 1
    call: Call | None = None  # which that page gave: a link or a form
    cursors: dict[str, str] = field(default_factory=dict)
    before: int = 0  # a checksum of that page's rows
    count: int = 0  # of the rows so far
    more: bool | None = None  # None where it gave no sign

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def parse(cls, text: str | None) -> "Position":
        return msgspec.json.decode(text, type=cls) if text else cls()


class Replay:
    def __init__(self, page: str, recipe: Recipe, fetch: Fetch) -> None:
        self.page, self.recipe, self._fetch = page, recipe, fetch
        self._tokens: dict[str, str] | None = None

    async def read(self, position: str | None = None) -> Index:
        """Past the list's end it has no entries. Any other page without rows raises Failure."""
        at = Position.parse(position)
        try:
            reply = await self.send(self._call(at))
        except Failure as failure:
            if _is_past_end(at, failure.reason.values.get("status")):
                return END
            raise
        found = self._rows(reply, at)
        if found.records and checksum(found.records) != at.before:
            return self._index(found, reply, at)
        if reply.wants_a_person:
            raise Failure(CAPTCHA)
        if at.page == 1 or (at.more is not False and not found.records and self._is_error(reply)):
            is_empty = "[]" in reply.text and not self._is_error(reply)
            raise Failure(EMPTY if is_empty else NO_ROWS)
        return replace(END, obstacle=SCRIPT) if found.records and at.more else END

    async def send(self, call: Call) -> Exchange:
        """With the times and tokens of this moment."""
        if self._tokens is None:
            visit = await self._fetch(Call(self.page)) if self.recipe.visits else None
            self._tokens = {t.slot: _token(t, visit) for t in self.recipe.tokens if visit}
        return await self._fetch(with_values(with_login(call, self.recipe), self._tokens))

    def _is_error(self, reply: Exchange) -> bool:
        """For a reply with no rows: whether it has another status, or is a whole page."""
        return reply.status != self.recipe.status if reply.json else "<html" in reply.text.lower()

    def _call(self, at: Position) -> Call:
        recipe, paging = self.recipe, self.recipe.paging
        if at.call:
            return at.call
        if at.page == 1 or paging is None or paging.request is None:
            return at_time(recipe.request or Call(self.page), recipe.times, datetime.now(UTC))
        second = values_of(paging.request)
        steps = {
            slot: step for slot, step in paging.steps.items() if is_number(second.get(slot, ""))
        }
        numbers = {s: str(int(second[s]) + step * (at.page - 2)) for s, step in steps.items()}
        call = at_time(paging.request, recipe.times, datetime.now(UTC))
        return with_values(call, numbers | at.cursors)

    def _rows(self, reply: Exchange, at: Position) -> Index:
        later = self.recipe.paging.rows if self.recipe.paging and at.page > 1 else None
        if place := later or self.recipe.rows:
            return Index(records=tuple(reply.rows(place, self.page)))
        found = read_known_index(reply.text, reply.url, self.recipe.place)
        return found if isinstance(found, Index) else Index()

    def _index(self, found: Index, reply: Exchange, at: Position) -> Index:
        rows, total = found.records, reply.total
        count, is_short = at.count + page_size(rows), page_size(rows) < self.recipe.size
        more = count < total if total else None
        after = Position(at.page + 1, None, {}, checksum(rows), count, False if is_short else more)
        following = None if is_short and more is False else self._next(found, reply, after)
        obstacle = None if following or self.recipe.paging else SCRIPT if more else found.obstacle
        index = index_of(rows, self.recipe, obstacle)
        return replace(index, next=str(following) if following else None)

    def _next(self, found: Index, reply: Exchange, after: Position) -> Position | None:
        paging = self.recipe.paging
        if paging and paging.request:
            known = reply.envelope | {LAST_ROW + k: v for k, v in found.records[-1].values.items()}
            cursors = {slot: known.get(path, "") for slot, path in paging.cursors.items()}
            return replace(after, cursors=cursors) if all(cursors.values()) else None
        if url := next_url(reply.json, reply.url) if reply.json else found.next:
            return replace(after, call=Call(url), more=True)
        return replace(after, call=found.form, more=True) if found.form else None


def index_of(rows: Sequence[Record], recipe: Recipe, obstacle: Reason | None = None) -> Index:
    """The rows as entries, each with its address and with what its notice will need."""
    records = [replace(row, url=_address(row, recipe)) for row in rows]
    entries = {
        (row.url, row.title): Entry(row.url, row.title, row.published, row.guid, _kept(row, recipe))
        for row in records
        if row.url
    }
    return replace(Index.of(records, obstacle), entries=tuple(entries.values()))


def checksum(rows: Sequence[Record]) -> int:
    return crc32(repr([(row.title, row.published, row.guid) for row in rows]).encode())


def _address(row: Record, recipe: Recipe) -> str | None:
    """A row that links to another site does so in full, whatever the others lack."""
    if recipe.address is None:
        return row.url
    given = [row.values.get(key, "") for key in keys_of(recipe.address)]
    made = filled(recipe.address, row.values)
    is_outside = row.url in given and host_of(row.url or "") != host_of(made or "")
    return made if made and made.startswith(("http://", "https://")) and not is_outside else row.url


def _kept(row: Record, recipe: Recipe) -> str | None:
    if recipe.notice.kind == "row":
        return json.dumps(row.values)
    keys = [key for pattern in recipe.notice.fills.values() for key in keys_of(pattern)]
    return json.dumps({key: row.values.get(key, "") for key in keys}) if keys else None


def _is_past_end(at: Position, status: object) -> bool:
    """A 404 may be a passing fault, so it takes a sign of the end on the page before."""
    return at.page > 1 and (at.more is False if status == 404 else status == 400 and not at.more)


def _token(token: PageToken, visit: Exchange) -> str:
    if token.cookie:
        return unquote(visit.cookies.get(token.cookie, ""))
    match = re.search(f"{re.escape(token.after)}({TOKEN})", visit.text)
    return unescape(match[1]) if match else ""
