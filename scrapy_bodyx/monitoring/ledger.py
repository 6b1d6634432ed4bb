"""The ledger as a crawl sees it: what is stored, under what this crawl has noted since."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Protocol, TypeVar

from cachetools import LRUCache

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.ledger_tables import (
    Bookmark,
    Changes,
    LedgerTables,
    Listing,
    Notice,
)
from scrapy_bodyx.storage.records import text_digest

RECENT_URLS = 5_000

T = TypeVar("T")


class Asker(Protocol):
    def __call__(self, work: Callable[[LedgerTables], T], /) -> Awaitable[T]:
        """Run work on the tables. Raises Failure if the store does not answer."""


class Ledger:
    def __init__(self, ask: Asker) -> None:
        self.ask = ask
        # A wall is known by its repeats, so only after its first pages have been delivered.
        self.urls: LRUCache[str, str] = LRUCache(RECENT_URLS)  # each notice's page, by its URL
        self.walls: dict[str, Reason | None] = {}  # URLs that have yet to be taken back
        self._has_old_memory: bool | None = None
        self._unwritten = [Changes()]  # oldest first. The last is still being added to
        self._names: dict[str, set[str]] = defaultdict(set)  # the pages of unwritten notices

    def note_listing(self, start: str, key: str, listing: Listing) -> None:
        self._unwritten[-1].listings[start, key] = listing

    def note_notice(self, notice: Notice) -> None:
        self._unwritten[-1].notices[notice.page] = notice
        self._names[notice.name].add(notice.page)

    def note_bookmark(self, start: str, bookmark: Bookmark) -> None:
        self._unwritten[-1].bookmarks[start] = bookmark

    async def listings(self, start: str, keys: Collection[str]) -> dict[str, Listing]:
        batches, stored = await self._read(lambda tables: tables.listings(start, keys))
        noted = {k: b.listings[start, k] for b in batches for k in keys if (start, k) in b.listings}
        return stored | noted

    async def notices(self, pages: Collection[str], name: str | None = None) -> dict[str, Notice]:
        """By their pages: those on these pages, and those that have this name."""
        wanted = {*pages, *self._names.get(name or "", ())}

        def read(tables: LedgerTables) -> list[Notice]:
            return tables.notices("page", pages) + tables.notices("name", [name] if name else [])

        batches, stored = await self._read(read)
        noted = {page: b.notices[page] for b in batches for page in wanted if page in b.notices}
        return {notice.page: notice for notice in stored} | noted

    async def delivered_as(self, urls: Collection[str]) -> list[Notice]:
        """The notices that earlier passes delivered as items with these URLs."""
        return await self.ask(lambda tables: tables.notices("item", list(map(text_digest, urls))))

    async def has_old_memory(self) -> bool:
        if self._has_old_memory is None:
            self._has_old_memory = await self.ask(LedgerTables.has_old_memory)
        return self._has_old_memory

    @property
    def has_unwritten(self) -> bool:
        return any(self._unwritten)

    @property
    def unwritten_notices(self) -> int:
        return sum(len(batch.notices) for batch in self._unwritten)

    async def write(self, make_safe: Callable[[], Awaitable[bool]]) -> None:
        """Store all that is noted, once the items that it speaks of are safe. One at a time."""
        if self._unwritten[-1]:
            self._unwritten.append(Changes())
        if (ready := self._unwritten[:-1]) and await make_safe():
            for batch in ready:
                await self.ask(partial(_write, batch))
                del self._unwritten[0]
            if self._unwritten == [Changes()]:
                self._names.clear()

    async def _read(self, work: Callable[[LedgerTables], T]) -> tuple[list[Changes], T]:
        """A batch may be written, or begun, while the store is being read."""
        before = list(self._unwritten)
        stored = await self.ask(work)
        return [*before, *self._unwritten], stored


def _write(changes: Changes, tables: LedgerTables) -> None:
    tables.write(changes)
