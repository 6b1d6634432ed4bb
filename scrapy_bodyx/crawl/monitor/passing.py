"""One pass: a walk for each start URL, some dozens at a time."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from filelock import FileLock, Timeout
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future

from scrapy_bodyx.crawl.compat import close_spider, side_by_side
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.monitor.entries import CrawlSource, spare_file
from scrapy_bodyx.crawl.monitor.lists import ListReader
from scrapy_bodyx.crawl.options import data_file
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.health.retiring import GIVEN, retired_by
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.identity import digest
from scrapy_bodyx.monitoring.list_source import Stopped
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.monitoring.walk import Plan, Walk
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.store import Store

logger = logging.getLogger("scrapy_bodyx")

WALKS_AT_ONCE = 48  # each holds a file open, and macOS allows 256 files and sockets in all


class Pass:
    def __init__(
        self,
        crawler: Crawler,
        courier: Courier,
        plans: dict[Start, Plan],
        file: str | None,
        make_item: Callable[[Start, Response], Any],
    ) -> None:
        self._crawler, self._courier, self._state = crawler, courier, CrawlState.of(crawler)
        self._plans, self._make_item = plans, make_item
        self._origin = file or GIVEN + digest(sorted(start.url for start in plans))
        self._deliveries, began = self._state.deliveries, self._state.health.began
        self.healths = {
            start: StartHealth(start.url, began, start.name, self._origin) for start in plans
        }
        self._running: Any = None
        self._is_stopped = self._has_ended = False
        self._state.health.is_monitoring = True
        self._state.before_close.append(self._stop)
        crawler.signals.connect(self._idle, signals.spider_idle)
        if not self._state.options.read_attachments:
            crawler.signals.connect(spare_file, signals.headers_received)

    def begin(self, recheck: Collection[str]) -> None:
        """`recheck` are the URLs of delivered items, to see whether they have changed."""
        self._running = deferred_from_coro(self._run(recheck))

    async def _run(self, recheck: Collection[str]) -> None:
        try:
            await self._plan_rechecks(recheck)
            await side_by_side(self._walk, list(self._plans), WALKS_AT_ONCE)
            self._state.sync.save(self._retire_others)
        finally:
            self._has_ended, engine = True, self._crawler.engine
            # Scrapy would take some seconds to look again.
            if engine and not self._is_stopped and engine.spider_is_idle():
                close_spider(engine, "finished")

    async def _plan_rechecks(self, urls: Collection[str]) -> None:
        keys = defaultdict(list)
        with suppress(Failure):  # each walk will report it
            for notice in await self._deliveries.ledger.delivered_as(urls) if urls else ():
                keys[notice.start].append(notice.key)
        self._plans = {s: replace(plan, recheck=keys[s.key]) for s, plan in self._plans.items()}

    async def _walk(self, start: Start) -> None:
        health = self.healths[start]
        if self._is_stopped or not (unlock := self._lock(start)):
            health.notes.append(Reason("remark.stopped" if self._is_stopped else "remark.busy"))
            return
        reader = ListReader(start, health, self._courier, self._crawler)
        source = CrawlSource(reader, self._courier, self._crawler, partial(self._make_item, start))
        try:
            with suppress(Stopped):
                ledger, clock = self._deliveries.ledger, partial(datetime.now, UTC)
                await Walk(start, self._plans[start], health, ledger, source, clock).run()
                await reader.finish()
        except Exception as error:
            logger.exception("Could not monitor %s", start.url)
            health.problem = Reason("walk.fault", error=repr(error))
        await reader.close()
        await self._deliveries.committed()  # or another run could deliver the same again
        unlock()
        self._state.health.start_url(health)
        for name in ("new", "failed", "given_up"):
            if entries := getattr(health, name):
                count(self._crawler, f"monitor/{name}", entries)

    def _lock(self, start: Start) -> Callable[[], None] | None:
        """The system lets go of such a lock when its process dies, however that happens."""
        sync = self._state.sync
        name = digest(sync.store and sync.store.database.name, sync.name, start.key)
        try:
            lock = FileLock(data_file("bodyx-locks") / name, timeout=0, thread_local=False)
            lock.acquire()
        except Timeout:
            return None
        except OSError:
            return lambda: None  # with nowhere to put it, the worst is that an item comes twice
        return lock.release

    def _retire_others(self, store: Store) -> None:
        name, urls = self._state.sync.name, {start.url for start in self._plans}
        stored = store.passes.by_spider(name).get(name, [])
        store.passes.write(name, retired_by(stored, urls, self._origin, self._state.health.began))

    def _idle(self) -> None:
        if self._running and not self._has_ended:
            raise DontCloseSpider

    async def _stop(self) -> None:
        self._is_stopped = True
        self._courier.stop()
        if self._running:
            await maybe_deferred_to_future(self._running)
