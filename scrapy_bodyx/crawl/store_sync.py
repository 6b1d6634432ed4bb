"""Keeping a crawl and the store in step."""

import logging
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import TypeVar

from scrapy import signals
from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.timer import Timer
from scrapy_bodyx.errors import StorageError, StuckError
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.store import SHARED, Store

logger = logging.getLogger("scrapy_bodyx")

T = TypeVar("T")

SYNC_SECONDS = 1.0
STUCK_REST_SECONDS = 60.0


class StoreSync:
    """Saves what the crawl gives it each second, and picks up other workers' templates.

    A store that fails is logged once. The crawl goes on with what it knows, and keeps trying.
    """

    def __init__(self, options: Options, crawler: Crawler) -> None:
        self.store = Store(options.store) if options.store else None
        name = crawler.spider.name if crawler.spider else crawler.spidercls.name
        self.name, self.spider = name, SHARED if options.share_sites else name
        self._unsaved: deque[Callable[[Store], object]] = deque()
        self._lock = Lock()
        self._failing = False
        self._resting_until = 0.0
        self._adopt: Callable[[Revision], None] = lambda _: None
        self._timer = Timer(SYNC_SECONDS, self._sync)
        if self.store:
            crawler.signals.connect(self._timer.start, signals.spider_opened)

    def site(self, host: str) -> SiteKey:
        return SiteKey(host, self.spider)

    def follow(self, adopt: Callable[[Revision], None]) -> None:
        """Hand over the stored templates now, and other workers' as they come."""
        self._adopt = adopt
        for revision in self.store.news(self.spider) if self.store else ():
            adopt(revision)

    def save(self, write: Callable[[Store], object]) -> None:
        if self.store:
            self._unsaved.append(write)

    async def ask(self, read: Callable[[Store], T]) -> T | None:
        """None if there is no store, or it fails."""
        if not self.store or time.monotonic() < self._resting_until:
            return None
        try:
            answer = await in_thread(partial(read, self.store))
        except StorageError as error:
            if not self._failing:
                logger.error("%s. The crawl goes on with what it knows.", error)
            self._failing = True
            if isinstance(error, StuckError):
                self._resting_until = time.monotonic() + STUCK_REST_SECONDS
            return None
        self._failing = False
        return answer

    async def close(self) -> None:
        self._timer.stop()
        if not self.store:
            return
        if not self.store.database.deadline.is_stuck:
            self._failing, self._resting_until = False, 0.0  # one last attempt
            await self.ask(self._write)
        if self._unsaved:
            logger.error("What this crawl learned last could not be put in BODYX_STORE.")
        self.store.database.close()

    async def _sync(self) -> None:
        for revision in await self.ask(self._exchange) or ():
            logger.debug("Another worker reports %s as %s", revision.host, revision.event)
            self._adopt(revision)

    def _exchange(self, store: Store) -> list[Revision]:
        self._write(store)
        with self._lock:
            return store.news(self.spider)

    def _write(self, store: Store) -> None:
        with self._lock:
            while self._unsaved:
                write = self._unsaved.popleft()
                try:
                    write(store)
                except StorageError:
                    self._unsaved.appendleft(write)
                    raise
