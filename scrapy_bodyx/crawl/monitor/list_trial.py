"""Trying one list as a pass would read it, with what a person has copied. It stores nothing."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.utils.defer import deferred_from_coro

from scrapy_bodyx.api import extract
from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.compat import close_spider
from scrapy_bodyx.crawl.guard import Guard
from scrapy_bodyx.crawl.logins import Login, logins_of
from scrapy_bodyx.crawl.monitor.calls import add_made_pages
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.monitor.list_source import ListSource
from scrapy_bodyx.crawl.polite.settings import be_polite
from scrapy_bodyx.crawl.responses import is_file
from scrapy_bodyx.indexes.index import Call, Entry, Index
from scrapy_bodyx.indexes.page_lists import PageLists
from scrapy_bodyx.indexes.places import list_holding
from scrapy_bodyx.indexes.reading import open_index
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.identity import page_key
from scrapy_bodyx.monitoring.list_source import Stopped
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.recipes.hints import PAGES_SEARCHED, Hints, recipe_from
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.urls import url_shape


@dataclass(slots=True)
class ListTrial:
    """It has succeeded once it has an `article`. A `problem` is then that of the second page."""

    start: Start
    hints: Hints
    recipe: Recipe
    pages: list[Index] = field(default_factory=list)
    article: Article | None = None
    problem: Reason | None = None


class TrialSpider(Spider):
    name = "bodyx"
    trial: ListTrial
    logins: list[Login]
    _courier: Courier

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        crawler.settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", Guard, 45)
        be_polite(crawler.settings)
        add_made_pages(crawler.settings)
        spider.logins = logins_of([spider.trial.start], crawler.settings)
        crawler.signals.connect(spider._stay_open, signals.spider_idle)
        return spider

    async def start(self) -> AsyncIterator[Any]:
        self._courier = Courier(self.crawler, self.parse_reply, self.parse_reply)
        deferred_from_coro(self._run(ListSource(self.trial.start, self._courier, self.crawler)))
        return
        yield  # Scrapy wants a generator

    async def parse_reply(self, result: Any) -> AsyncIterator[Any]:
        async for item in self._courier.answer(result):
            yield item

    def _stay_open(self) -> None:
        raise DontCloseSpider

    async def _run(self, source: ListSource) -> None:
        try:
            with suppress(Stopped):
                await _try(self.trial, source, self._courier)
        except Failure as failure:
            self.trial.problem = failure.reason
        except Exception as error:
            self.trial.problem = Reason("walk.fault", error=repr(error))
        finally:
            await source.close()
            if self.crawler.engine:
                close_spider(self.crawler.engine, "finished")


async def _try(trial: ListTrial, source: ListSource, courier: Courier) -> None:
    is_taught = trial.hints != Hints()
    first = await (_taught(trial.hints, source) if is_taught else _as_known(trial.recipe, source))
    if not first.entries:
        raise Failure(Reason("recipe.no_addresses" if first.unlinked else "walk.empty"))
    trial.recipe, trial.pages = source.recipe, [first]
    if is_taught:
        shape = url_shape(trial.hints.entry or first.entries[-1].url)
        trial.recipe = replace(source.recipe, taught=True, shape=shape)
    try:
        trial.pages += [await source.read(first.next)] if first.next else []
    except Failure as failure:
        trial.problem = failure.reason
    trial.article = await _article(first.entries[0], source, courier)


async def _as_known(stored: Recipe, source: ListSource) -> Index:
    if stored.is_ordinary:
        return await source.discover(stored)
    source.use(stored)
    try:
        return await source.read(None)
    except Failure:
        if stored.taught:
            raise
    return await source.discover(Recipe(stored.place))


async def _taught(hints: Hints, source: ListSource) -> Index:
    """With an entry alone: from the page's markup if that has it, and else in a browser."""
    url, fetch, entry = source.url, source.caller.fetch, hints.entry or ""
    page = None if hints.request else await fetch(Call(url))
    if page is None or page.json:
        source.use(await recipe_from(url, hints, fetch))
        return await source.read(None)
    lists = open_index(page.text, page.url)
    held = list_holding(lists, entry) if isinstance(lists, PageLists) else None
    if held and not hints.notice:
        source.use(Recipe(held.place))
        return await source.read(None)
    with suppress(Failure):
        plain = await source.read(None)
        if await _lists(entry, plain, source) and not hints.notice:
            source.use(Recipe(plain.place))
            return plain
        source.use(await recipe_from(url, hints, fetch))
        return await source.read(None)
    if "<script" in page.text.lower():
        source.use(await source.explore(None, entry))
        if await _lists(entry, first := await source.read(None), source):
            return await source.read(None) if source.recipe.in_browser else first
    raise Failure(Reason("recipe.entry_in_no_row", url=entry))


async def _lists(url: str, index: Index, source: ListSource) -> bool:
    for _ in range(PAGES_SEARCHED):
        if page_key(url) in {page_key(entry.url) for entry in index.entries}:
            return True
        if not index.next:
            break
        index = await source.read(index.next)
    return False


async def _article(entry: Entry, source: ListSource, courier: Courier) -> Article:
    """One notice that fails does not make the list wrong."""
    try:
        response = await courier.fetch(await source.notice_request(entry))
    except Failure as failure:
        return Article("none", why=failure.reason)
    return Article("none", why=Reason("entry.is_file")) if is_file(response) else extract(response)
