"""The extension that writes items to BODYX_DATABASE."""

import logging
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.settings import BaseSettings, default_settings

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


def has_shared_queue(settings: BaseSettings) -> bool:
    """One such as scrapy-redis's forgets a request as it hands it out.

    A page that waits in a worker for its row to be written is then lost if the worker is killed.
    """
    return bool(settings["SCHEDULER"] != default_settings.SCHEDULER)


class DatabaseWriter:
    """Takes each item after the last pipeline, as a feed does."""

    def __init__(self, crawler: Crawler, options: Options, url: str) -> None:
        self._crawler, self._fields = crawler, options.fields
        self._writer = RowWriter(ItemTable(url), data_file("bodyx-unwritten"))
        self._eager = has_shared_queue(crawler.settings)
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
        # Waiting for each full batch makes a slow database slow the crawl, and not fill memory.
        if self._eager or len(self._writer.queue) % BATCH_ROWS == 0:
            await self._flush()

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
