"""Scrapy's HTTP handler, with each host's pace, a timeout for stalls, and few open sockets.

A middleware could not keep the pace: a request may wait long in Scrapy's slot after passing it.
"""

from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.defer import Deferred, DeferredSemaphore
from twisted.internet.task import deferLater

from scrapy_bodyx.crawl.compat import WrappedHttpHandler
from scrapy_bodyx.crawl.polite.pace import Pace
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.urls import host_of

# macOS allows 256 open files and sockets in all. Each of the two schemes keeps its own idle ones.
BUSY_SOCKETS, IDLE_SOCKETS = 64, 32
LONGEST_TRANSFER_SECONDS = 1800  # however steadily it moves


def _reactor() -> Any:
    from twisted.internet import reactor  # importing it any earlier would install one

    return reactor


class Stalled(Failure, TimeoutError):
    """As a TimeoutError, Scrapy tries it again."""


class Traffic:
    """What the handlers of one crawl share."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._paces: dict[str, Pace] = {}
        self.sockets = DeferredSemaphore(BUSY_SOCKETS)

    @classmethod
    def of(cls, crawler: Crawler) -> "Traffic":
        traffic: Traffic = vars(crawler).setdefault("bodyx_traffic", cls(crawler))
        return traffic

    def pace(self, url: str) -> Pace:
        host = host_of(url)
        return self._paces.get(host) or self._paces.setdefault(host, Pace(host))

    async def take_turn(self, url: str) -> None:
        """Wait until the host may be asked, and take one of the `sockets`. Raises Failure."""
        pace = self.pace(url)
        while True:
            await maybe_deferred_to_future(self.sockets.acquire())
            try:
                wait = pace.wait(monotonic())
            except Failure:
                self.sockets.release()
                raise
            if not wait:
                return pace.sent(monotonic())
            self.sockets.release()
            if not self._crawler.crawling:
                raise Failure(Reason("fetch.lost"))
            await maybe_deferred_to_future(deferLater(_reactor(), min(wait, 1.0)))


class PoliteHandler(WrappedHttpHandler):
    _traffic: Traffic
    _timers: dict[Request, tuple[Any, float]]  # of the transfers, each with its seconds
    _stall_seconds: float

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        handler = super().from_crawler(crawler)
        handler._traffic, handler._timers = Traffic.of(crawler), {}
        handler._stall_seconds = crawler.settings.getfloat("DOWNLOAD_TIMEOUT")
        crawler.signals.connect(handler._moved, signals.headers_received)
        crawler.signals.connect(handler._moved, signals.bytes_received)
        return handler

    async def around(
        self, request: Request, download: Callable[[], Awaitable[Response]]
    ) -> Response:
        await self._traffic.take_turn(request.url)
        sent = monotonic()
        try:
            pool: Any = self._pool  # Twisted caps the idle sockets of each host only
            if sum(map(len, pool._connections.values())) > IDLE_SOCKETS:
                pool.closeCachedConnections()
            response = await self._unless_stalled(request, download)
        finally:
            self._traffic.sockets.release()
        retry_after = (response.headers.get("Retry-After") or b"").decode("latin-1")
        pace = self._traffic.pace(request.url)
        pace.answered(request.url, response.status, retry_after, sent, monotonic())
        return response

    async def _unless_stalled(
        self, request: Request, download: Callable[[], Awaitable[Response]]
    ) -> Response:
        """DOWNLOAD_TIMEOUT counts from the last bytes that came, and not from the start."""
        seconds = request.meta.get("download_timeout") or self._stall_seconds
        request.meta["download_timeout"] = max(seconds, LONGEST_TRANSFER_SECONDS)
        transfer: Deferred[Response] = deferred_from_coro(download())
        ended: Deferred[Response] = Deferred()

        def stall() -> None:
            ended.errback(Stalled(Reason("fetch.stalled", seconds=seconds)))
            transfer.cancel()

        timer = _reactor().callLater(seconds, stall)
        self._timers[request] = timer, seconds
        transfer.addBoth(lambda result: None if ended.called else ended.callback(result))
        try:
            return await maybe_deferred_to_future(ended)
        finally:
            request.meta["download_timeout"] = seconds
            del self._timers[request]
            if timer.active():
                timer.cancel()

    def _moved(self, request: Request) -> None:
        timer, seconds = self._timers.get(request, (None, 0))
        if timer and timer.active():
            timer.reset(seconds)
