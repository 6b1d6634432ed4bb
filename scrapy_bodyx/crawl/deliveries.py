"""Remembering the pages whose items are safely written, so that they are not fetched again."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from scrapy import signals
from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.crawl.timer import Timer
from scrapy_bodyx.errors import SettingError
from scrapy_bodyx.storage.seen import Bookmark
from scrapy_bodyx.storage.store import Store

logger = logging.getLogger("scrapy_bodyx")

COMMIT_SECONDS = 0.25


@dataclass(slots=True)
class _Batch:
    pages: dict[str, str | None] = field(default_factory=dict)
    unseen: set[str] = field(default_factory=set)
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)
    afterwards: list[Callable[[], None]] = field(default_factory=list)


class Deliveries:
    def __init__(self, crawler: Crawler, sync: StoreSync) -> None:
        # Each of these makes safe all that it has been given so far, and says whether it could.
        self.writers: list[Callable[[], Awaitable[bool]]] = []
        self._crawler, self._sync = crawler, sync
        self._batches = [_Batch()]  # the last one is still being added to
        self._timer = Timer(COMMIT_SECONDS, self._commit)
        # A feed may be in a buffer, or not yet uploaded, until it is closed.
        self._only_at_the_end = bool(
            crawler.settings.getdict("FEEDS") or crawler.settings["FEED_URI"]
        )

    def turn_on(self, what: str) -> None:
        if not self._sync.store:
            raise SettingError(f"{what} keeps its memory in BODYX_STORE, which is turned off")
        if not self._only_at_the_end:
            self._crawler.signals.connect(self._timer.start, signals.spider_opened)

    async def among(self, pages: list[str], since: str = "") -> set[str] | None:
        """Those of the pages that need not be fetched. None if the store does not answer."""
        pending = {page for page in pages for batch in self._batches if page in batch.pages}
        stored = await self._sync.ask(lambda store: store.seen.among(self._sync.name, pages, since))
        return None if stored is None else stored | pending

    def add(self, page: str, too_old: str | None = None) -> None:
        self._batches[-1].pages[page] = too_old
        self._batches[-1].unseen.discard(page)

    def take_back(self, page: str) -> None:
        self._batches[-1].unseen.add(page)

    def bookmark(self, start: str, bookmark: Bookmark | None, then: Callable[[], None]) -> None:
        """`then` is called when the bookmark is stored, or now if that will be long."""
        if bookmark:
            self._batches[-1].bookmarks[start] = bookmark
        if bookmark and not self._only_at_the_end:
            self._batches[-1].afterwards.append(then)
        else:
            then()

    async def close(self) -> None:
        self._timer.stop()
        await self._timer.idle()
        stats = self._crawler.stats.get_stats() if self._crawler.stats else {}
        if not any(name.startswith("feedexport/failed_count") for name in stats):
            await self._commit()
        if count := sum(len(batch.pages) for batch in self._batches):
            logger.error("%d pages could not be noted as delivered, and will come again.", count)

    async def _commit(self) -> None:
        if self._batches[-1] != _Batch():
            self._batches.append(_Batch())
        ready = len(self._batches) - 1
        if ready and all([await write() for write in self.writers]):
            while ready and await self._sync.ask(self._store_oldest):
                for call in self._batches.pop(0).afterwards:
                    call()
                ready -= 1

    def _store_oldest(self, store: Store) -> bool:
        batch = self._batches[0]
        store.seen.write(self._sync.name, batch.pages, batch.unseen, batch.bookmarks)
        return True
