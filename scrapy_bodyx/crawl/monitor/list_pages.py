"""A list that is in its page, or is a feed: no recipe is needed, only its place."""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from scrapy_bodyx.api import extract
from scrapy_bodyx.crawl.guard import LED_BY
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.requests import RequestContext
from scrapy_bodyx.crawl.responses import is_heavy, off_reactor
from scrapy_bodyx.indexes.index import Call, Forward, Index, ListPlace, Portal
from scrapy_bodyx.indexes.link_targets import is_root
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.recipes.replay import Position
from scrapy_bodyx.urls import host_of, site_of
from scrapy_bodyx.words import wall_words

MAX_FORWARDS = 3
MAX_NAMED_INDEXES = 12
_WALLS = ("wall.login", "wall.block", "wall.maintenance")


class ListPages:
    def __init__(self, start: Start, courier: Courier, crawler: Crawler) -> None:
        self._start, self._courier, self._crawler = start, courier, crawler
        self._context: RequestContext | None = None  # how the latest page was reached
        self.first: Response | None = None  # kept until the reader has seen what it is

    async def read(self, position: str | None, place: ListPlace | None) -> Index:
        """A position is a URL, or else holds the form that a pager posts. Raises Failure."""
        at = Position.parse(position) if position and position.startswith("{") else Position()
        call = at.call or Call(position or self._start.url)
        for _ in range(MAX_FORWARDS + 1):
            response = await self._fetch(call)
            self.first = None if position else response
            found = await self._read(response, position, place)
            if not isinstance(found, Forward):
                break
            call = Call(found.url)
        if isinstance(found, Index) and (found.entries or found.unlinked):
            return _with_next(found, response.url, at)
        if isinstance(found, Portal) and not position:
            raise Failure(_home_page(found))
        await self._refuse_a_wall(response, position, place)
        return Index()

    def request(self, url: str, **meta: Any) -> Request:
        """A request for something that the list leads to. Raises ValueError for a bad URL."""
        context = self._context
        meta[LED_BY] = context.url if context else self._start.url
        if self._start.login:
            meta["cookiejar"] = self._start.key
        return Request(url, headers=context.headers_for(url) if context else None, meta=meta)

    async def _fetch(self, call: Call) -> Response:
        request = self.request(call.url, bodyx=False, dont_cache=True)
        if call.body is not None:
            request = request.replace(method="POST", body=call.body)
            request.headers.update(call.headers)
        response = await self._courier.fetch(request)
        self._context = RequestContext.of(response, self._crawler)
        return response

    async def _read(
        self, response: Response, position: str | None, place: ListPlace | None
    ) -> Index | Portal | Forward:
        read = partial(read_known_index, response, place=place)
        try:
            return await off_reactor(is_heavy(response), read)
        except Failure as failure:
            if failure.reason.kind == "list":
                await self._refuse_a_wall(response, position, place)
            raise Failure(failure.reason) from None

    async def _refuse_a_wall(
        self, response: Response, position: str | None, place: ListPlace | None
    ) -> None:
        why = (await off_reactor(is_heavy(response), partial(extract, response))).why
        if why and why.code in _WALLS:
            raise Failure(why)
        is_expected = bool(place or self._start.login)
        if not position and leads_to_login(self._start.url, response, is_expected):
            raise Failure(Reason("wall.login"))


def leads_to_login(url: str, response: Response, is_expected: bool) -> bool:
    """Whether a list's URL has led to another page, which has a login's address or its form.

    Many sites have a password box on every page. So it counts only where a list `is_expected`, and
    not on the list's own page or the home page.
    """
    asked, reached = (unquote(urlsplit(each).path).strip("/") for each in (url, response.url))
    if wall_words.LOGIN_PATH.search(reached):
        return not wall_words.LOGIN_PATH.search(asked)
    if not is_expected or reached.startswith(asked) or is_root(response.url):
        return False
    return isinstance(response, HtmlResponse) and bool(response.css("input[type=password]"))


def _with_next(index: Index, url: str, at: Position) -> Index:
    following = index.form.url if index.form else index.next
    if following and site_of(following) != site_of(url):
        obstacle = Reason("dead_end.elsewhere", host=host_of(following))
        return replace(index, next=None, obstacle=obstacle)
    if index.form:
        return replace(index, next=str(Position(at.page + 1, index.form)), obstacle=None)
    return index


def _home_page(portal: Portal) -> Reason:
    named = [f"{entry.title} {entry.url}" for entry in portal.indexes[:MAX_NAMED_INDEXES]]
    return Reason("walk.home_page_with", indexes=named) if named else Reason("walk.home_page")
