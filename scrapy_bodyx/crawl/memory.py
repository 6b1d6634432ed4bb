"""Keeping a crawl and the store in step."""

import logging
from collections import deque
from collections.abc import Callable
from threading import Lock

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import run_in_thread

from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.timer import Timer
from scrapy_bodyx.errors import StorageError
from scrapy_bodyx.site.revision import Revision
from scrapy_bodyx.storage.store import SHARED, Store

logger = logging.getLogger("scrapy_bodyx")

SYNC_SECONDS = 1.0


class Memory:
    """Loads the spider's templates at the start, then saves ours and picks up other workers'."""

    def __init__(
        self, options: Options, crawler: Crawler, adopt: Callable[[Revision], None]
    ) -> None:
        self._store = Store(options.store) if options.store else None
        name = crawler.spider.name if crawler.spider else crawler.spidercls.name
        self._spider = SHARED if options.share_sites else name
        self._adopt = adopt
        self._unsaved: deque[Revision] = deque()
        self._lock = Lock()
        self._failing = False
        self._timer = Timer(SYNC_SECONDS, self._sync)
        if self._store:
            for revision in self._store.news(self._spider):
                adopt(revision)
            crawler.signals.connect(self._timer.start, signals.spider_opened)

    def keep(self, revision: Revision) -> None:
        if self._store:
            self._unsaved.append(revision)

    async def close(self) -> None:
        self._timer.stop()
        if self._store:
            self._failing = False  # say so again if this last attempt fails
            await self._sync()
            self._store.database.close()

    async def _sync(self) -> None:
        try:
            news = await run_in_thread(self._exchange)
        except StorageError as error:
            if not self._failing:
                logger.error("%s. The crawl goes on with what it knows.", error)
            self._failing = True
            return
        self._failing = False
        for revision in news:
            logger.debug("Another worker reports %s as %s", revision.host, revision.event)
            self._adopt(revision)

    def _exchange(self) -> list[Revision]:
        assert self._store
        with self._lock:
            if batch := self._unsaved.copy():  # the crawl may add to it meanwhile
                self._store.add(self._spider, batch)
                for _ in batch:
                    self._unsaved.popleft()
            return self._store.news(self._spider)
