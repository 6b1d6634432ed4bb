"""The spider that reads indexes, and fetches only the entries that are new."""

import logging
from collections import deque
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, Self

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings

from scrapy_bodyx.crawl.addon import Addon
from scrapy_bodyx.crawl.monitor.entries import EntryVerdicts
from scrapy_bodyx.crawl.monitor.walker import Walker
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.monitoring.addresses import page_key
from scrapy_bodyx.monitoring.starts import Start, read_starts
from scrapy_bodyx.monitoring.walk import Walk
from scrapy_bodyx.urls import checked_url

logger = logging.getLogger("scrapy_bodyx")

WALKS_AT_ONCE = 100


class MonitorSpider(Spider):
    """Give a subclass a `name`, and `start_urls` or `sites`. Each may also come with `-a`."""

    sites: str | Path | None = None  # a file of start URLs
    since: str | None = None  # a day, before which entries are left
    max_pages: int | str | None = None  # for each start URL, in one run

    # Not public.
    walks: list[Walk]
    bad_lines: list[str]
    walker: Walker

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        _configure(crawler.settings)
        starts, spider.bad_lines = spider._starts()
        since, room = _day(spider.since), _count(spider.max_pages)
        spider.walks = [Walk(start, since, room) for start in starts]
        crawler.signals.connect(spider._log_walks, signals.spider_closed)
        return spider

    def make_item(self, response: Response, columns: dict[str, str]) -> Any:
        """The item of an entry's page, which the plugin then fills."""
        return {"url": response.url, **columns}

    async def start(self) -> AsyncIterator[Request]:
        for line in self.bad_lines:
            logger.error("%s", line)
        for request in self.walker.begin(deque(self.walks), WALKS_AT_ONCE):
            yield request

    async def parse_index(self, response: Response) -> None:
        await self.walker.read_index(response)

    def parse_entry(self, response: Response) -> Any:
        walk = self.walker.walk_of(response.meta)
        return [self.make_item(response, dict(walk.start.columns))] if walk else []

    def index_failed(self, failure: Any) -> None:
        self.walker.index_failed(failure)

    def entry_failed(self, failure: Any) -> None:
        self.walker.entry_failed(failure)

    def _starts(self) -> tuple[list[Start], list[str]]:
        urls: Any = self.start_urls
        given = urls.replace(",http", " http").split() if isinstance(urls, str) else urls
        listed, problems = read_starts(Path(self.sites)) if self.sites else ([], [])
        starts: dict[str, Start] = {}
        for start in (*listed, *(Start(checked_url(url)) for url in given)):
            starts.setdefault(page_key(start.url), start)
        if not starts:
            raise BodyxError("there is nothing to monitor: give start URLs, or a file of them")
        return list(starts.values()), problems

    def _log_walks(self) -> None:
        for walk in self.walks:
            level = logging.WARNING if walk.is_broken or walk.given_up else logging.INFO
            remarks = "".join(f"; {remark}" for remark in walk.remarks())
            self.logger.log(level, "%s: %d new%s", walk.start.url, walk.new, remarks)


def _configure(settings: BaseSettings) -> None:
    """Not in `update_settings`: a runner may put its own settings over what that has added."""
    settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
    settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", EntryVerdicts, 1)
    # It fetches what the indexes list and nothing else, and keeps the memory itself.
    settings.set("BODYX_MAX_EXTRA_PAGES", 0, "cmdline")
    settings.set("BODYX_ONLY_NEW", False, "cmdline")


def _day(since: object) -> str:
    moment = next(moments(str(since)), None)
    if since and (moment is None or moment.swappable):
        raise BodyxError(f"since must be a day such as 2026-03-05, not {since!r}")
    return moment.day if moment else ""


def _count(max_pages: object) -> int | None:
    if max_pages is not None and not (str(max_pages).isdecimal() and int(str(max_pages))):
        raise BodyxError(f"max_pages must be a whole number, 1 or more, not {max_pages!r}")
    return None if max_pages is None else int(str(max_pages))
