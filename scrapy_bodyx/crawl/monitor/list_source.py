"""One start URL's list as a recipe gives it, and finding a recipe for it."""

from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler

from scrapy_bodyx.browser.exploring import explore
from scrapy_bodyx.browser.tour import Tour
from scrapy_bodyx.crawl.monitor.browsers import BrowserSeat
from scrapy_bodyx.crawl.monitor.calls import MADE_PAGE, UNMADE, Caller, exchange_of
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.monitor.list_pages import ListPages
from scrapy_bodyx.indexes.index import Call, Entry, Index, ListPlace
from scrapy_bodyx.indexes.link_targets import is_root
from scrapy_bodyx.indexes.turning import SCRIPT
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.recipes.credentials import bare_url, with_login
from scrapy_bodyx.recipes.hints import Hints, recipe_from
from scrapy_bodyx.recipes.notices import notice_page
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.recipes.replay import CAPTCHA, Replay
from scrapy_bodyx.recipes.replies import Exchange
from scrapy_bodyx.urls import host_of

# With these, the page's script may yet draw a list.
_LISTLESS = ("list.empty", "list.gone", "walk.home_page", "walk.home_page_with")


class ListSource:
    """Its methods raise Failure."""

    def __init__(self, start: Start, courier: Courier, crawler: Crawler) -> None:
        self.url, self.caller = start.url, Caller(start, courier)
        self.pages = ListPages(start, courier, crawler)
        self._seat = BrowserSeat(crawler, courier, self.caller.relay)
        self._tour: Tour | None = None
        self._replay = Replay(self.url, Recipe(), self.caller.fetch)

    @property
    def recipe(self) -> Recipe:
        return self._replay.recipe

    def use(self, recipe: Recipe) -> None:
        self._replay = Replay(self.url, recipe, self.caller.fetch)

    async def read(self, position: str | None) -> Index:
        if self.recipe.in_browser:
            self._tour = self._tour or Tour(await self._seat.window(), self.url, self.recipe.place)
            return await self._tour.read(self.recipe, position)
        if self.recipe.request:
            return await self._replay.read(position)
        return await self.pages.read(position, self.recipe.place)

    async def discover(self, known: Recipe) -> Index:
        """The first page, by the cheapest way that gives it. `recipe` then holds that way."""
        index, missing = Index(), None
        try:
            index = await self.pages.read(None, known.place)
        except Failure as failure:
            if failure.reason.code not in _LISTLESS:
                raise
            missing = failure
        response, self.pages.first = self.pages.first, None
        self.use(replace(known, place=index.place or known.place))
        if not response or not index.ordered:
            return index
        page = exchange_of(Call(self.url), response)
        if page.json:
            return await self._from_json(page)
        is_home = missing and missing.reason.kind == "walk" and is_root(page.url)
        if _lacks_something(index, known) and _has_script(page) and not is_home:
            try:
                return await self._from_browser(index)
            except Failure as failure:
                if not index.records and (not missing or failure.reason == CAPTCHA):
                    raise
        if missing:
            raise missing
        return index

    async def explore(self, place: ListPlace | None, entry: str | None = None) -> Recipe:
        self._tour = Tour(await self._seat.window(), self.url, place, entry)
        recipe = None
        try:
            recipe = await explore(self.url, self._tour, self.caller.fetch)
            return replace(recipe, explored=True)
        finally:
            if not (recipe and recipe.in_browser):
                await self.close()

    async def notice_request(self, entry: Entry) -> Request:
        """A notice that is no plain page is fetched here, and its request only hands it on."""
        made: dict[str, Any] = {}
        try:
            if markup := await self._notice(entry):
                made = {MADE_PAGE: markup, "dont_redirect": True}
        except Failure as failure:
            made = {UNMADE: failure.reason.dump()}
        if self.recipe.is_ordinary:
            return self.pages.request(entry.url)
        is_home = host_of(entry.url) == host_of(self.url)
        call = Call(entry.url, headers={"referer": bare_url(self.url)} if is_home else {})
        return self.caller.request(with_login(call, self.recipe), **made)

    async def close(self) -> None:
        self._tour = None
        await self._seat.leave()

    async def _notice(self, entry: Entry) -> str | None:
        if self.recipe.notice.kind == "browser":
            return (await (await self._seat.window()).glance(entry.url)).frames[0][1]
        return await notice_page(entry, self._replay)

    async def _from_browser(self, index: Index) -> Index:
        """A list that lacks only its later pages is not looked at again, whatever comes of this."""
        plain = self.recipe
        await self._seat.window()
        try:
            self.use(await self.explore(plain.place))
            return await self.read(None)
        except Failure:
            self.use(replace(plain, explored=bool(index.entries)))
            raise

    async def _from_json(self, page: Exchange) -> Index:
        async def fetch(call: Call) -> Exchange:
            return page if call == page.call else await self.caller.fetch(call)

        self.use(await recipe_from(self.url, Hints(), fetch))
        return await Replay(self.url, self.recipe, fetch).read(None)


def _lacks_something(index: Index, known: Recipe) -> bool:
    """Entries, their addresses, or a next page that a browser has not yet looked for."""
    if len(index.unlinked) >= len(index.entries):
        return True
    return index.obstacle == SCRIPT and not known.explored


def _has_script(page: Exchange) -> bool:
    return "<script" in page.text.lower()
