"""The middlewares: one pairs items with their pages, the other minds our own requests."""

from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import HtmlResponse, Response
from scrapy.http.request import NO_CALLBACK

from scrapy_bodyx.crawl.guard import Guard
from scrapy_bodyx.crawl.items.pairing import HeldItems
from scrapy_bodyx.crawl.learning.links import MAX_LINKS_READ
from scrapy_bodyx.crawl.requests import (
    FILE,
    HOST,
    PURPOSE,
    SAMPLE,
    Refusal,
    close_own_context,
    reason_of,
)
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.urls import host_of, site_of

# A request that the crawl itself does not want says nothing of its host.
_FILTERED = ("fetch.other", "refused.other_host")


class Component:
    """A Scrapy component that works on the crawl's shared state."""

    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.state = crawler, CrawlState.of(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class SpiderMiddleware(Component):
    async def process_spider_output(
        self, response: Response, result: AsyncIterator[Any], spider: object = None
    ) -> AsyncIterator[Any]:
        """Pass everything on. An item goes when it is known whether it is the page's own."""
        pairing, ours = self.state.pairing, response.meta.get("bodyx") is not False
        requested: list[str] = []
        held, error = HeldItems(), None
        try:
            async for output in result:
                if isinstance(output, Request):
                    pairing.note_request(output, response)
                    if len(requested) < MAX_LINKS_READ:
                        requested.append(output.url)
                    yield output
                elif output is None or not ours or pairing.pair_with_html(output, response):
                    yield output
                else:
                    for item in held.add(output):
                        yield item
        except Exception as raised:  # the item that came before it still counts
            error = raised
        await self._note(response, requested, held, ours)
        for item in held.singles.values():
            yield item
        if error:
            raise error

    async def _note(
        self, response: Response, requested: list[str], held: HeldItems, ours: bool
    ) -> None:
        state, own = self.state, None
        if ours:
            await state.sampler.note(response, requested)
        if held.singles or held.others:
            singles, others = list(held.singles.values()), list(held.others.values())
            own = state.pairing.choose(singles, others, response)
        if own is not None:
            state.pairing.pair(own, response, len(held.singles) == 1 and not held.others)
        tally = state.health.of(response.url)
        tally.leads += len(requested)
        if id(own) not in state.pairing.pairs:
            tally.health.other += bool(held.singles or held.others or not ours)
            if response.request:
                state.sampler.settled(response.request)


class DownloaderMiddleware(Component):
    """Keeps our requests on their host, and hands samples to the learner and not to the spider."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._guard = Guard()
        crawler.signals.connect(self._scheduled, signals.request_scheduled)

    async def process_request(self, request: Request, spider: object = None) -> None:
        await self._guard.process_request(request)
        if purpose := request.meta.get(PURPOSE):
            request.callback = NO_CALLBACK  # or scrapy-poet would build what `parse` needs
            self._check_host(request, request.url)
            redirected = purpose == SAMPLE and "redirect_urls" in request.meta
            if redirected and not self.state.sampler.spend(request.meta[HOST]):
                raise IgnoreRequest(f"no more extra pages may be fetched from {request.meta[HOST]}")

    async def process_response(
        self, request: Request, response: Response, spider: object = None
    ) -> Response:
        await self._guard.process_response(request, response)
        if PURPOSE not in request.meta:
            self._count(request, response)
            return response
        await close_own_context(request)
        try:
            self._check_host(request, response.url)  # a browser follows redirects unseen
            if request.meta[PURPOSE] != SAMPLE:
                return response
            response.request = response.request or request
            self.state.learners.count("extra_pages/received")
            await self.state.learners.read(response)
            await self.state.sampler.note(response, [])
            raise IgnoreRequest("the response was a sample")
        finally:
            if request.meta[PURPOSE] == SAMPLE:
                self.state.sampler.settled(request)

    async def process_exception(
        self, request: Request, exception: Exception, spider: object = None
    ) -> None:
        await close_own_context(request)
        if request.meta.get(PURPOSE) == SAMPLE:
            self.state.learners.count("extra_pages/failed")
            self.state.sampler.settled(request)
            raise IgnoreRequest(f"a sample could not be fetched: {exception!r}")
        if PURPOSE not in request.meta:
            self.state.sampler.settled(request)
            reason = reason_of(exception)
            is_filtered = isinstance(exception, IgnoreRequest) and reason.code in _FILTERED
            if _is_for_spider(request) and not is_filtered:
                self.state.health.of(request.url).failure(request.url, reason)

    def _count(self, request: Request, response: Response) -> None:
        if not _is_for_spider(request):
            return
        tally, host = self.state.health.of(response.url), host_of(response.url)
        if response.status >= 400:
            tally.failure(response.url, Reason("fetch.status", status=response.status))
            return
        tally.page(response.url)
        tally.health.other += not isinstance(response, HtmlResponse)
        first = request.meta.get("redirect_urls", [response.url])[0]
        if host_of(first) != host:
            (asked := self.state.health.of(first)).page(first)
            asked.blame(first, Reason("cause.redirects", host=host))
            asked.health.other += site_of(first) == site_of(response.url)

    def _check_host(self, request: Request, url: str) -> None:
        if request.meta[PURPOSE] != FILE and host_of(url) != request.meta[HOST]:
            raise Refusal(Reason("refused.leaves_host", host=request.meta[HOST]))

    def _scheduled(self, request: Request) -> None:
        if PURPOSE in request.meta:  # it was redirected, and a queue on disk cannot hold that
            request.callback = None


def _is_for_spider(request: Request) -> bool:
    """Scrapy's own requests, for robots.txt and for media, have no callback at all."""
    return request.callback is not NO_CALLBACK
