"""One start URL's list in one pass: read by its stored recipe, which is kept up to date."""

import logging
from contextlib import suppress
from dataclasses import replace

from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.monitor.list_source import ListSource
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.indexes.index import Index
from scrapy_bodyx.indexes.places import EMPTY
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.list_source import Stopped
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.recipes.replay import CAPTCHA, Replay
from scrapy_bodyx.recipes.wording import in_words
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.urls import url_shape

logger = logging.getLogger("scrapy_bodyx")

MIN_FAILED_NOTICES = 2  # new ones, with none that could be had, before the recipe is doubted
_BUSY = (429, 502, 503, 504)


class ListReader:
    """It sets `health.how`, and may add to `health.notes`."""

    def __init__(
        self, start: Start, health: StartHealth, courier: Courier, crawler: Crawler
    ) -> None:
        self._url, self._health, self._crawler = start.url, health, crawler
        self._source, self._sync = ListSource(start, courier, crawler), CrawlState.of(crawler).sync
        self._courier, self._stored = courier, Recipe()
        self._doubt: Reason | None = None  # that a later page has cast on the recipe
        self.request, self.notice_request = self._source.pages.request, self._source.notice_request

    async def read(self, position: str | None) -> Index:
        """The first page, or the one that an earlier page's `next` names. Raises Failure."""
        try:
            return await (self._source.read(position) if position else self._first_page())
        except Failure as failure:
            if self._courier.is_stopped:  # a browser's page then fails for want of its requests
                raise Stopped from None
            if position and self._may_be_stale(failure.reason):
                self._doubt = failure.reason
            raise

    async def finish(self) -> None:
        """Where later pages or all new notices have failed, learn the recipe for the next pass."""
        health, stored = self._health, self._stored
        if health.failure and health.failed >= health.failing >= MIN_FAILED_NOTICES:
            self._doubt = self._doubt or health.failure.reason
        if self._doubt and not (stored.is_ordinary or stored.taught or stored.in_browser):
            with suppress(Failure):
                await self._source.discover(Recipe(stored.place))
                if in_words(self._source.recipe) != in_words(stored):
                    self._keep(self._doubt)

    async def close(self) -> None:
        await self._source.close()

    async def _first_page(self) -> Index:
        stored = await self._sync.ask(lambda store: store.recipes.of(self._url))
        if stored is None:
            raise Failure(Reason("walk.no_store"))
        self._stored, source = stored, self._source
        source.use(stored)
        try:
            index = await (source.discover(stored) if stored.is_ordinary else source.read(None))
        except Failure as failure:
            if not self._may_be_stale(failure.reason):
                raise
            return await self._mend(failure.reason)
        if index.obstacle and _has_outgrown(stored, index):
            index = await self._with_paging(index)
        self._keep()
        return index

    async def _with_paging(self, index: Index) -> Index:
        source, stored = self._source, self._stored
        with suppress(Failure):
            if (again := await source.discover(Recipe(stored.place))).next:
                return again
        source.use(replace(stored, size=len(index.records) + 1))  # so that it is tried only once
        return index

    def _may_be_stale(self, reason: Reason) -> bool:
        """A site that is down or busy says nothing of its recipe."""
        if self._stored.is_ordinary or (self._stored.taught and reason == EMPTY):
            return False
        if reason.code == "fetch.status":
            return reason.values["status"] not in _BUSY
        if self._stored.in_browser:
            return False
        return reason.kind in ("recipe", "list", "unreadable") or reason.code == "fetch.other"

    async def _mend(self, cause: Reason) -> Index:
        """The old recipe stays if it works again, or if the new one gives some other list."""
        source, stored = self._source, self._stored
        try:
            index = await source.discover(Recipe(stored.place))
            shapes = {url_shape(entry.url) for entry in index.entries}
            if not shapes or (stored.taught and stored.shape not in shapes):
                raise Failure(Reason("recipe.not_found_again"))
        except Failure as failure:
            source.use(stored)
            if failure.reason in (CAPTCHA, cause):
                raise
            if cause == EMPTY:
                raise Failure(cause) from None
            raise Failure(Reason("recipe.stale", cause=cause, again=failure.reason)) from None
        with suppress(Failure):
            index = await Replay(self._url, stored, source.caller.fetch).read(None)
            source.use(stored)
        self._keep(cause)
        return index

    def _keep(self, cause: Reason | None = None) -> None:
        recipe = self._source.recipe
        if not recipe.is_ordinary:
            self._health.how = in_words(recipe)[0]
        if recipe == self._stored:
            return
        if cause:
            self._health.notes.append(Reason("recipe.relearned", cause=cause))
        if cause or not recipe.is_ordinary:
            count(self._crawler, "monitor/relearned" if cause else "monitor/recipes")
            logger.info("%s: %s", self._url, ". ".join(map(str, in_words(recipe))))
        self._stored = recipe
        self._sync.save(lambda store: store.recipes.write({self._url: recipe}))


def _has_outgrown(recipe: Recipe, index: Index) -> bool:
    """Whether a list had one page when it was learned, and so showed no way to turn it."""
    is_learned = recipe.request is not None and not recipe.taught
    return is_learned and recipe.paging is None and len(index.records) >= recipe.size
