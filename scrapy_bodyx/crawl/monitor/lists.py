"""Reading one start URL's list, and asking for the pages of its entries."""

from dataclasses import replace
from functools import partial
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.api import extract
from scrapy_bodyx.crawl.guard import LED_BY
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.pages import is_heavy, off_reactor
from scrapy_bodyx.crawl.requests import RequestContext
from scrapy_bodyx.indexes.index import Entry, Forward, Index, Portal
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.urls import host_of

MAX_FORWARDS = 3
MAX_NAMED_INDEXES = 12


class ListReader:
    """It may set `health.how`, and add to `health.notes`."""

    def __init__(
        self, start: Start, health: StartHealth, courier: Courier, crawler: Crawler
    ) -> None:
        self._start, self._health, self._courier, self._crawler = start, health, courier, crawler
        self._context: RequestContext | None = None  # how the list's latest page was reached

    async def read(self, position: str | None) -> Index:
        """The first page, or the one that an earlier page's `next` names. Raises Failure."""
        response, found = await self._fetch(position or self._start.url)
        for _ in range(MAX_FORWARDS):
            if isinstance(found, Forward):
                response, found = await self._fetch(found.url)
        if isinstance(found, Index) and (found.entries or found.unlinked):
            return _on_its_site(found, response.url)
        if isinstance(found, Portal) and not position:
            raise Failure(_home_page(found))
        why = (await off_reactor(is_heavy(response), partial(extract, response))).why
        if why and why.code in ("wall.login", "wall.block", "wall.maintenance"):
            raise Failure(why)
        return Index()

    def request(self, url: str, **meta: Any) -> Request:
        """A request for something that the list leads to. Raises ValueError for a bad URL."""
        context = self._context
        meta[LED_BY] = context.url if context else self._start.url
        if self._start.login:
            meta["cookiejar"] = self._start.key
        return Request(url, headers=context.headers_for(url) if context else None, meta=meta)

    async def notice_request(self, entry: Entry) -> Request:
        return self.request(entry.url)

    async def notice_page(self, entry: Entry, response: Response) -> Response:
        """The notice as a page or a file, from the answer to its request. Raises Failure."""
        return response

    async def _fetch(self, url: str) -> tuple[Response, Index | Portal | Forward]:
        response = await self._courier.fetch(self.request(url, bodyx=False, dont_cache=True))
        self._context = RequestContext.of(response, self._crawler)
        try:
            found = await off_reactor(is_heavy(response), partial(read_known_index, response))
        except UnreadablePage as error:
            raise Failure(error.reason) from None
        return response, found


def _on_its_site(index: Index, url: str) -> Index:
    if index.next and _site(index.next) != _site(url):
        obstacle = Reason("dead_end.elsewhere", host=host_of(index.next))
        return replace(index, next=None, obstacle=obstacle)
    return index


def _site(url: str) -> str:
    return host_of(url).removeprefix("www.")


def _home_page(portal: Portal) -> Reason:
    named = [f"{entry.title} {entry.url}" for entry in portal.indexes[:MAX_NAMED_INDEXES]]
    return Reason("walk.home_page_with", indexes=named) if named else Reason("walk.home_page")
