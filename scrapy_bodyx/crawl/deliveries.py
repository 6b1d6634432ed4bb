"""Writing the ledger, but only once the items that it speaks of are safely written."""

import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred

from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.crawl.timer import Timer
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.ledger import Ledger
from scrapy_bodyx.storage.ledger_tables import LedgerTables
from scrapy_bodyx.storage.store import Store

logger = logging.getLogger("scrapy_bodyx")

T = TypeVar("T")

COMMIT_SECONDS = 0.25


def tables_of(store: Store, spider: str) -> LedgerTables:
    """Scrapyd's projects may share a store, and their spiders a name."""
    project = os.environ.get("SCRAPY_PROJECT", "default")
    name = spider if project == "default" else f"{project}/{spider}"
    return LedgerTables(store.database, name, old_name=spider)


class Deliveries:
    def __init__(self, crawler: Crawler, sync: StoreSync) -> None:
        self.ledger = Ledger(self._ask)
        # Each of these makes safe all that it has been given so far, and says whether it could.
        self.writers: list[Callable[[], Awaitable[bool]]] = []
        self._crawler, self._sync = crawler, sync
        self._waiting: list[Deferred[None]] = []
        self._timer = Timer(COMMIT_SECONDS, self._commit)
        # A feed may be in a buffer, or not yet uploaded, until it is closed.
        self._only_at_the_end = bool(
            crawler.settings.getdict("FEEDS") or crawler.settings["FEED_URI"]
        )
        if not self._only_at_the_end:
            crawler.signals.connect(self._timer.start, signals.spider_opened)

    async def committed(self) -> None:
        """Wait until what is noted by now has been stored, unless that will be long."""
        if self.ledger.has_unwritten and not self._only_at_the_end:
            self._waiting.append(done := Deferred[None]())
            await maybe_deferred_to_future(done)

    async def close(self) -> None:
        self._timer.stop()
        await self._timer.idle()
        stats = self._crawler.stats.get_stats() if self._crawler.stats else {}
        if not any(name.startswith("feedexport/failed_count") for name in stats):
            await self._commit()
        if count := self.ledger.unwritten_notices:
            logger.error("%d pages could not be noted as delivered, and will come again.", count)

    async def _commit(self) -> None:
        waiting, self._waiting = self._waiting, []
        try:
            with suppress(
                Failure
            ):  # the store's failure is logged, and the next commit tries again
                await self.ledger.write(self._make_safe)
        finally:
            for done in waiting:
                done.callback(None)

    async def _make_safe(self) -> bool:
        return all([await write() for write in self.writers])

    async def _ask(self, work: Callable[[LedgerTables], T]) -> T:
        answer = await self._sync.ask(lambda store: [work(tables_of(store, self._sync.name))])
        if answer is None:
            raise Failure(Reason("walk.no_store"))
        return answer[0]
