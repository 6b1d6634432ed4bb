"""Asking the scheduler for the pages that a site still needs (N_new)."""

import logging
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cachetools import LRUCache
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from scrapy_bodyx.crawl.learning.learners import Learners
from scrapy_bodyx.crawl.learning.links import Links
from scrapy_bodyx.crawl.requests import HOST, PURPOSE, SAMPLE, RequestContext
from scrapy_bodyx.crawl.responses import is_heavy, off_reactor
from scrapy_bodyx.indexes.reading import find_index
from scrapy_bodyx.page.document import UnreadablePage, open_page
from scrapy_bodyx.urls import host_of

logger = logging.getLogger("scrapy_bodyx")

MAX_LINKS = 300_000  # over all hosts
MAX_PAGE_BYTES = 1_000_000  # the links of a larger page are not read
_SPENT = "bodyx_extra_pages"


@dataclass(slots=True)
class _Host:
    links: Links = field(default_factory=Links)
    context: RequestContext | None = None


class Sampler:
    def __init__(self, crawler: Crawler, learners: Learners) -> None:
        self._crawler, self._learners = crawler, learners
        self._budget = learners.options.max_extra_pages
        self._hosts: LRUCache[str, _Host] = LRUCache(MAX_LINKS, lambda host: len(host.links) + 10)
        self._coming: Counter[str] = Counter()  # requests that are scheduled and not yet dealt with
        self._own_spent: dict[str, int] = {}
        if self._budget:
            crawler.signals.connect(self._scheduled, signals.request_scheduled)
            crawler.signals.connect(self._dropped, signals.request_dropped)
            crawler.signals.connect(self._idle, signals.spider_idle)

    @property
    def _spent(self) -> dict[str, int]:
        """Extra pages by host. With JOBDIR, the spider's state keeps them for a resumed crawl."""
        state = getattr(self._crawler.spider, "state", None)
        if self._crawler.settings["JOBDIR"] and isinstance(state, dict):
            self._own_spent = state.setdefault(_SPENT, self._own_spent)
        return self._own_spent

    def wants_links(self, host: str) -> bool:
        learner = self._learners.by_host.get(host)
        return not (learner and learner.is_learned) and self._spent.get(host, 0) < self._budget

    async def note(self, response: Response, requested: list[str]) -> None:
        """Remember the links of a page, if its host may yet need them."""
        name = host_of(response.url)
        if not self.wants_links(name):
            self._hosts.pop(name, None)
            return
        document = index = None
        if isinstance(response, HtmlResponse) and len(response.body) <= MAX_PAGE_BYTES:
            with suppress(UnreadablePage):
                document = await off_reactor(is_heavy(response), lambda: open_page(response))
                if requested:  # a page that leads the spider nowhere is hardly an index
                    index = await off_reactor(is_heavy(response), partial(find_index, document))
        host = self._hosts.get(name) or _Host()
        host.context = RequestContext.of(response, self._crawler)
        for url in (*requested, response.url):
            host.links.visit(url)
        if document:
            host.links.note(document, [*self._sample_urls(name), *requested], index)
        self._hosts[name] = host  # to be weighed again

    def settled(self, request: Request) -> None:
        """A scheduled request has been dealt with, well or badly."""
        host = host_of(request.url)
        self._dropped(request)
        self._top_up(host)

    def spend(self, host: str) -> bool:
        """Take one page from a host's budget, if there is one left."""
        spent = self._spent.get(host, 0)
        if spent < self._budget:
            self._spent[host] = spent + 1
            self._learners.count("extra_pages/requested")
        return spent < self._budget

    def _top_up(self, name: str) -> None:
        learner, host = self._learners.by_host.get(name), self._hosts.get(name)
        missing = learner.pages_needed - self._coming[name] if learner else 0
        engine = self._crawler.engine
        if missing <= 0 or not (host and host.context and engine and engine.spider):
            return
        for url in host.links.best(self._sample_urls(name))[:missing]:
            if not self.spend(name):
                break
            logger.debug("Asking for %s as a sample", url)
            host.links.visit(url)
            engine.crawl(host.context.request(url, SAMPLE))

    def _sample_urls(self, host: str) -> list[str]:
        learner = self._learners.by_host.get(host)
        return [sample.url for sample in learner.samples] if learner else []

    def _scheduled(self, request: Request) -> None:
        self._coming[host_of(request.url)] += 1
        if request.meta.get("retry_times") or request.meta.get("redirect_urls"):
            # It takes the place of a request that will never be settled itself.
            earlier = (
                [request.url] if request.meta.get("retry_times") else request.meta["redirect_urls"]
            )
            self._uncount(
                request.meta.get(HOST) if PURPOSE in request.meta else host_of(earlier[-1])
            )

    def _dropped(self, request: Request) -> None:
        self._uncount(host_of(request.url))

    def _uncount(self, host: Any) -> None:
        self._coming[host] -= 1
        if self._coming[host] <= 0:
            del self._coming[host]

    def _idle(self) -> None:
        # Nothing is coming now, whatever other workers or middlewares did with the requests.
        self._coming.clear()
        for name in list(self._hosts):
            self._top_up(name)
