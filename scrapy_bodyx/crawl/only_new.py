"""BODYX_ONLY_NEW: a user's own spider skips the detail pages that it has delivered."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, NotConfigured
from scrapy.http import Response

from scrapy_bodyx.crawl.items.filling import url_of
from scrapy_bodyx.crawl.items.pairing import HANDED
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.options import require_store
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.indexes.reading import read_index
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.monitoring.identity import differing_parameters, request_key
from scrapy_bodyx.monitoring.likeness import Fingerprint
from scrapy_bodyx.monitoring.upgrade import was_delivered
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.storage.ledger_tables import Notice

PAGE_KEY, LEADS = "bodyx_page_key", "bodyx_leads"  # in meta
MIN_INDEX_LEADS = 3


class _IfOnlyNew(Component):
    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not CrawlState.of(crawler).options.only_new:
            raise NotConfigured
        return cls(crawler)


class OnlyNew(_IfOnlyNew):
    """A spider middleware that drops the requests for delivered pages."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        require_store("BODYX_ONLY_NEW", crawler.settings)
        self._ledger = self.state.deliveries.ledger
        crawler.signals.connect(self._delivered, signals.item_scraped)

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
                    self.state.health.of(response.url).leads += 1
                    continue
            yield output

    async def _is_known(self, request: Request) -> bool:
        key = request.meta[PAGE_KEY] = request_key(request.url, request.body)
        with suppress(Failure):  # with no store to ask, the page is fetched
            if request.meta.get("bodyx") is not False and await self._is_delivered(key, request):
                count(self.crawler, "pages/known")
                self.state.health.of(request.url).health.known += 1
                return True
        return False

    async def _is_delivered(self, key: str, request: Request) -> bool:
        notice = (await self._ledger.notices([key])).get(key)
        return (
            notice.whole if notice else await was_delivered(request.url, request.body, self._ledger)
        )

    def _delivered(self, item: Any, response: Any) -> None:
        outcome = self.state.outcomes.get(item, response)
        if outcome is None:
            return
        for url in outcome.same_wall:
            if page := self._ledger.urls.pop(url, None):
                self._ledger.note_notice(replace(_notice(page, outcome), whole=False, is_wall=True))
        # An item that the spider filled itself must name its page, or that may be a short listing.
        is_whole = url_of(item) == outcome.url if outcome.by_spider else outcome.quality == "whole"
        if is_whole and (key := response.meta.get(PAGE_KEY)) and not _is_index(response):
            self._ledger.note_notice(_notice(key, outcome))
            self._ledger.urls[outcome.url] = key


class NoRepeats(_IfOnlyNew):
    """A pipeline that drops a notice which an earlier crawl had under a link signed otherwise."""

    async def process_item(self, item: Any, spider: object = None) -> Any:
        outcome = self.state.outcomes.of_item(item)
        if outcome and outcome.quality == "whole":
            found, began = _fingerprint(outcome), datetime.fromisoformat(self.state.health.began)
            with suppress(Failure):
                for notice in (await self.state.deliveries.ledger.notices([], found.name)).values():
                    is_relinked = notice.at < began and differing_parameters(
                        notice.url, outcome.url
                    )
                    if is_relinked and notice.whole and found.is_copy_of(notice):
                        count(self.crawler, "pages/known")
                        raise DropItem("an earlier crawl delivered it", log_level="DEBUG")
        return item


def _fingerprint(outcome: Outcome) -> Fingerprint:
    return Fingerprint(outcome, outcome.url, outcome.article.title or "", outcome.article.published)


def _notice(page: str, outcome: Outcome) -> Notice:
    found = _fingerprint(outcome)
    return Notice(page, outcome.url, found.title, found.name, datetime.now(UTC), found.content)


def _is_index(response: Response) -> bool:
    """An index that was taken for a notice would never be read again."""
    if response.meta.get(HANDED, 0) > 1:
        return True
    return response.meta.get(LEADS, 0) >= MIN_INDEX_LEADS and read_index(response) is not None
