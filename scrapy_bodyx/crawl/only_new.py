"""BODYX_ONLY_NEW: a user's own spider skips the detail pages that it has delivered."""

from collections.abc import AsyncIterator
from typing import Any, Self
from urllib.parse import urldefrag

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from scrapy_bodyx.crawl.items.filling import url_of
from scrapy_bodyx.crawl.items.outcomes import PAGE_KEY
from scrapy_bodyx.crawl.items.pairing import HANDED
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.indexes.reading import read_index
from scrapy_bodyx.monitoring.addresses import page_key
from scrapy_bodyx.urls import host_of

LEADS = "bodyx_leads"
MIN_INDEX_LEADS = 3


class OnlyNew(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.state.deliveries.turn_on("BODYX_ONLY_NEW")
        crawler.signals.connect(self._delivered, signals.item_scraped)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not CrawlState.of(crawler).options.only_new:
            raise NotConfigured
        return cls(crawler)

    async def process_start(self, start: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for output in start:
            if not (isinstance(output, Request) and await self._is_known(output)):
                yield output

    async def process_spider_output(
        self, response: Response, result: AsyncIterator[Any], spider: object = None
    ) -> AsyncIterator[Any]:
        response.meta.update({LEADS: 0, HANDED: 0})
        async for output in result:
            if isinstance(output, Request):
                response.meta[LEADS] += 1
                if await self._is_known(output):
                    self.state.health.excuse(host_of(response.url))
                    continue
            yield output

    async def _is_known(self, request: Request) -> bool:
        key = request.meta[PAGE_KEY] = _key(request)
        if request.meta.get("bodyx") is False or not await self.state.deliveries.among([key]):
            return False
        count(self.crawler, "pages/known")
        self.state.health.of(host_of(request.url)).known += 1
        return True

    def _delivered(self, item: Any, response: Any) -> None:
        outcome = self.state.outcomes.get(item, response)
        if outcome is None:
            return
        for url in outcome.unmasked:
            self.state.deliveries.take_back(page_key(url))
        # An item that the spider filled itself must name its page, or that may be a short listing.
        is_own = outcome.quality is None and url_of(item) == outcome.url
        if (outcome.quality == "whole" or is_own) and outcome.key and not _is_index(response):
            self.state.deliveries.add(outcome.key)


def _key(request: Request) -> str:
    if not request.body:
        return page_key(request.url)
    return page_key(f"{urldefrag(request.url).url}#/{request.body.hex()}")


def _is_index(response: Response) -> bool:
    """An index that was taken for a notice would never be read again."""
    if response.meta.get(HANDED, 0) > 1:
        return True
    return response.meta.get(LEADS, 0) >= MIN_INDEX_LEADS and read_index(response) is not None
