"""The extension that writes items to BODYX_DATABASE."""

import logging
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.settings import default_settings

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.items.filling import url_of
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.options import Options, data_file
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.crawl.timer import Timer
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row
from scrapy_bodyx.storage.writer import BATCH_ROWS, RowWriter

logger = logging.getLogger("scrapy_bodyx")

FLUSH_SECONDS = 1.0


class DatabaseWriter:
    """Takes each item after the last pipeline, as a feed does."""

    def __init__(self, crawler: Crawler, options: Options, url: str) -> None:
        self._crawler, self._fields = crawler, options.fields
        self._writer = RowWriter(ItemTable(url), data_file("bodyx-unwritten"))
        # A shared queue, such as scrapy-redis's, forgets a request as it hands it out. A row that
        # waited here for its batch would be lost for good if the worker were killed.
        self._eager = crawler.settings["SCHEDULER"] != default_settings.SCHEDULER
        self._holds = 0  # items that hold the engine until their rows are written
        self._timer = Timer(FLUSH_SECONDS, self._flush)
        CrawlState.of(crawler).deliveries.writers.append(self._make_safe)
        crawler.signals.connect(self._timer.start, signals.spider_opened)
        crawler.signals.connect(self._add, signals.item_scraped)
        crawler.signals.connect(self._close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        options = Options.from_settings(crawler.settings)
        if not options.database:
            raise NotConfigured
        return cls(crawler, options, options.database)

    async def _add(self, item: Any, response: Any, spider: Spider) -> None:
        extra = ItemAdapter(item).asdict()
        extra.pop("url", None)
        fields = {
            ours: extra.pop(theirs)
            for ours, theirs in self._fields.items()
            if theirs in extra and ours != "file_urls"
        }
        # The items of a listing all have the same response, so its URL is no key for them.
        outcome = CrawlState.of(self._crawler).outcomes.get(item, response)
        url = url_of(item) or (outcome.url if outcome else None)
        if outcome:
            row = make_row(outcome.first_url or url, spider.name, fields, extra, outcome.reuse)
            row |= {"quality": outcome.quality, "changed": outcome.changed}
        else:
            row = make_row(url, spider.name, fields, extra) | {"quality": None}
        self._writer.queue.append(row)
        if self._eager:
            await self._flush_before_more_requests()
        elif len(self._writer.queue) % BATCH_ROWS == 0:
            await self._flush()  # so a slow database slows the crawl, and does not fill memory

    async def _flush_before_more_requests(self) -> None:
        engine = self._crawler.engine
        if not engine or (engine.paused and not self._holds):  # the user has paused it
            return await self._flush()
        self._holds += 1
        engine.pause()
        try:
            await self._flush()
        finally:
            self._holds -= 1
            if not self._holds:
                engine.unpause()

    async def _flush(self, last: bool = False) -> None:
        try:
            counts = await in_thread(self._writer.flush, last)
        except OSError as error:
            logger.error(
                "%d rows can be neither written nor kept: %s", len(self._writer.queue), error
            )
            return
        for name, rows in counts.items():
            count(self._crawler, f"database/{name}", rows)

    async def _make_safe(self) -> bool:
        await self._flush()  # this also waits for the rows that are being written
        return not self._writer.queue

    async def _close(self) -> None:
        self._timer.stop()
        await self._flush(last=True)
        self._writer.table.database.close()
