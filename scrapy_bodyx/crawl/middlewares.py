"""The middlewares: one pairs items with their responses, the other minds our own requests."""

from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from scrapy_bodyx.crawl.hosts import host_of
from scrapy_bodyx.crawl.links import MAX_LINKS_READ
from scrapy_bodyx.crawl.requests import HOST, PURPOSE, SAMPLE
from scrapy_bodyx.crawl.state import CrawlState


class SpiderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._state = CrawlState.of(crawler)
        for signal in (signals.item_scraped, signals.item_dropped, signals.item_error):
            crawler.signals.connect(self._release, signal)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_spider_output(
        self, response: Response, result: AsyncIterator[Any]
    ) -> AsyncIterator[Any]:
        """Pass everything on. The first item goes when it is known whether a second follows."""
        ours = response.meta.get("bodyx") is not False
        held: list[Any] = []
        requested: list[str] = []
        listing, error = not ours, None
        try:
            async for output in result:
                if isinstance(output, Request):
                    requested += [output.url] * (len(requested) < MAX_LINKS_READ)
                elif output is not None and not listing:
                    if not held:
                        held.append(output)
                        continue
                    listing = True
                    yield held.pop()
                yield output
        except Exception as raised:  # the item that came before it still counts
            error = raised
        if ours:
            self._state.sampler.note(response, requested)
        if held:
            self._state.responses[id(held[0])] = held[0], response
            self._state.details.add(response)
            yield held[0]
        elif response.request:
            self._state.sampler.settled(response.request)
        if error:
            raise error

    def _release(self, response: Response) -> None:
        """Let go of a response whose item a pipeline before ours dropped or replaced."""
        responses = self._state.responses
        for key in [key for key, (_, kept) in responses.items() if kept is response]:
            del responses[key]


class DownloaderMiddleware:
    """Keeps our requests on their host, and hands samples to the learner and not to the spider."""

    def __init__(self, crawler: Crawler) -> None:
        self._state = CrawlState.of(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if purpose := request.meta.get(PURPOSE):
            host = request.meta[HOST]
            if host_of(request.url) != host:
                raise IgnoreRequest(f"a redirect leaves {host}")
            redirected = purpose == SAMPLE and "redirect_urls" in request.meta
            if redirected and not self._state.sampler.spend(host):
                raise IgnoreRequest(f"no more extra pages may be fetched from {host}")

    async def process_response(self, request: Request, response: Response) -> Response:
        if request.meta.get(PURPOSE) != SAMPLE:
            return response
        sites, sampler = self._state.sites, self._state.sampler
        response.request = response.request or request
        sites.count("extra_pages/received")
        await sites.read(response)
        sampler.note(response, [])
        sampler.settled(request)
        raise IgnoreRequest("the response was a sample")

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request.meta.get(PURPOSE) == SAMPLE:
            self._state.sites.count("extra_pages/failed")
            self._state.sampler.settled(request)
            raise IgnoreRequest(f"a sample could not be fetched: {exception!r}")
        if PURPOSE not in request.meta:
            self._state.sampler.settled(request)
