"""Letting a coroutine send a request through the scheduler, and yield an item for its response.

The spider's callback waits until the coroutine has done with the response. So every middleware,
signal and pipeline sees the request and the item as it would a spider's own.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred

from scrapy_bodyx.crawl.requests import reason_of
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.list_source import Stopped

TICKET = "bodyx_ticket"  # in meta


@dataclass(eq=False)
class Reply:
    """A request's fate. One that failed has an `error`, and perhaps an empty response."""

    response: Response
    error: Reason | None = None
    is_lost: bool = False  # whether no callback was called, so that no item can be yielded
    answered: Deferred[None] = field(default_factory=Deferred)
    item: Deferred[Any] = field(default_factory=Deferred)
    delivered: Deferred[bool] | None = None

    async def deliver(self, item: Any) -> bool:
        """False if a pipeline drops the item. Raises Failure if one fails on it."""
        if self.is_lost:
            raise Failure(Reason("walk.unwritten", error=Reason("fetch.lost")))
        self.delivered = Deferred()
        self.item.callback(item)
        return await maybe_deferred_to_future(self.delivered)


class Courier:
    def __init__(
        self, crawler: Crawler, callback: Callable[..., Any], errback: Callable[..., Any]
    ) -> None:
        self._crawler, self._callback, self._errback = crawler, callback, errback
        self._replies: dict[str, Reply] = {}
        self._idle_with: set[Deferred[Any]] = set()
        self.is_stopped = False
        crawler.signals.connect(self._scraped, signals.item_scraped)
        crawler.signals.connect(self._dropped, signals.item_dropped)
        crawler.signals.connect(self._broken, signals.item_error)
        crawler.signals.connect(self._idle, signals.spider_idle)

    @asynccontextmanager
    async def send(self, request: Request) -> AsyncIterator[Reply]:
        """Send no other request within this: Scrapy schedules none while it holds many replies."""
        if self.is_stopped or not self._crawler.engine:
            raise Stopped
        ticket = request.meta[TICKET] = uuid4().hex
        request = request.replace(callback=self._callback, errback=self._errback, dont_filter=True)
        reply = self._replies[ticket] = Reply(Response(request.url, request=request))
        try:
            self._crawler.engine.crawl(request)
            await maybe_deferred_to_future(reply.answered)
            yield reply
        finally:
            del self._replies[ticket]
            if not reply.item.called:
                reply.item.callback(None)

    async def fetch(self, request: Request) -> Response:
        """For a response that gives no item. Raises Failure."""
        async with self.send(request) as reply:
            if reply.error:
                raise Failure(reply.error)
            return reply.response

    async def answer(self, result: Any) -> AsyncIterator[Any]:
        """The spider's callback and errback pass on what they get, and yield what this yields."""
        reply = self._reply_to(result)
        if not reply or reply.answered.called:  # it is an earlier run's, or another worker's
            return
        response = (
            result if isinstance(result, Response) else getattr(result.value, "response", None)
        )
        reply.response = response or Response(result.request.url, request=result.request)
        if response is not result:
            reply.error = reason_of(result.value)
        elif reply.response.status >= 400:  # a project may let these through
            reply.error = Reason("fetch.status", status=reply.response.status)
        reply.answered.callback(None)
        if (item := await maybe_deferred_to_future(reply.item)) is not None:
            if response is None:  # no spider middleware sees what follows a failed download
                CrawlState.of(self._crawler).pairing.pair(item, reply.response, alone=True)
            yield item

    def stop(self) -> None:
        self.is_stopped = True
        for waiting in self._waiting():
            waiting.errback(Stopped())

    def _reply_to(self, result: Any) -> Reply | None:
        request = getattr(result, "request", None)
        return self._replies.get(request.meta.get(TICKET)) if request else None

    def _delivery(self, result: Any) -> Deferred[bool] | None:
        reply = self._reply_to(result)
        return reply.delivered if reply and reply.delivered and not reply.delivered.called else None

    def _scraped(self, response: Any) -> None:
        if delivered := self._delivery(response):
            delivered.callback(True)

    def _dropped(self, response: Any) -> None:
        if delivered := self._delivery(response):
            delivered.callback(False)

    def _broken(self, response: Any, failure: Any) -> None:
        if delivered := self._delivery(response):
            delivered.errback(Failure(Reason("walk.unwritten", error=str(failure.value))))

    def _waiting(self) -> dict[Deferred[Any], Reply]:
        steps = ((step, r) for r in self._replies.values() for step in (r.answered, r.delivered))
        return {step: reply for step, reply in steps if step and not step.called}

    def _idle(self) -> None:
        """What is still awaited when Scrapy is idle twice running, some middleware has dropped."""
        waiting, before = self._waiting(), self._idle_with
        self._idle_with = set(waiting)
        for step, reply in waiting.items():
            if step in before and step is reply.delivered:
                step.callback(False)
            elif step in before:
                reply.error, reply.is_lost = Reason("fetch.lost"), True
                step.callback(None)
