"""The spider that reads indexes, and fetches only the entries that are new or have changed."""

import logging
from collections.abc import AsyncIterator, Collection, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings

from scrapy_bodyx.crawl.addon import Addon
from scrapy_bodyx.crawl.logins import Login, logins_of
from scrapy_bodyx.crawl.monitor.calls import add_made_pages
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.monitor.passing import Pass
from scrapy_bodyx.crawl.options import FIELDS, require_store
from scrapy_bodyx.crawl.polite.settings import be_polite
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.typed_times import typed_time
from scrapy_bodyx.health.judge import judge_start, remarks_on
from scrapy_bodyx.monitoring.starts import Start, read_starts, start_of
from scrapy_bodyx.monitoring.walk import Plan
from scrapy_bodyx.storage.passes import StartHealth

logger = logging.getLogger("scrapy_bodyx")


class MonitorSpider(Spider):
    """Give a subclass a `name`, and `start_urls` or `sites`. Each may also come with `-a`."""

    sites: str | Path | None = None  # a file of start URLs
    since: str | None = None  # a day, before which entries are left
    max_pages: int | str | None = None  # notices for each start URL, in one pass
    again: bool | str = False  # whether to deliver what earlier passes did

    # Not public.
    since_by_url: Mapping[str, str] = MappingProxyType({})  # in place of `since`
    recheck: Collection[str] = ()  # the URLs of delivered items, to see whether they have changed
    bad_lines: list[str]
    logins: list[Login]
    healths: list[StartHealth]
    _plans: dict[Start, Plan]
    _courier: Courier

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        _configure(crawler.settings)
        starts, spider.bad_lines = spider._read_starts()
        spider.logins, spider.healths = logins_of(starts, crawler.settings), []
        limit, again = _count(spider.max_pages), _flag(spider.again)
        spider._plans = {
            start: Plan(_day(spider.since_by_url.get(start.url, spider.since)), limit, again)
            for start in starts
        }
        crawler.signals.connect(spider._log_walks, signals.engine_stopped)
        return spider

    def make_item(self, response: Response, columns: dict[str, str]) -> Any:
        """The item of an entry's page, which the plugin then fills."""
        return {"url": response.url, **columns}

    async def start(self) -> AsyncIterator[Any]:
        for line in self.bad_lines:
            logger.error("%s", line)
        self._courier = Courier(self.crawler, self.parse_reply, self.parse_reply)
        file = str(Path(self.sites).resolve()) if self.sites else None
        this_pass = Pass(self.crawler, self._courier, self._plans, file, self._item_of)
        self.healths = list(this_pass.healths.values())
        this_pass.begin(self.recheck)
        return
        yield  # Scrapy wants a generator, and the walks send their own requests

    async def parse_reply(self, result: Any) -> AsyncIterator[Any]:
        async for item in self._courier.answer(result):
            yield item

    def _item_of(self, start: Start, response: Response) -> Any:
        """A column must not stand in the place of one of the notice's own fields."""
        ours = {"url", *FIELDS, *CrawlState.of(self.crawler).options.fields.values()}
        columns = {f"site_{k}" if k in ours else k: value for k, value in start.columns.items()}
        return self.make_item(response, columns)

    def _read_starts(self) -> tuple[list[Start], list[str]]:
        urls: Any = self.start_urls
        given = urls.replace(",http", " http").split() if isinstance(urls, str) else urls
        listed, problems = read_starts(Path(self.sites)) if self.sites else ([], [])
        if not (starts := list(dict.fromkeys([*listed, *map(start_of, given)]))):
            raise BodyxError("there is nothing to monitor: give start URLs, or a file of them")
        return starts, problems

    def _log_walks(self) -> None:
        for health in self.healths:
            level = logging.WARNING if judge_start(health) or health.given_up else logging.INFO
            remarks = "".join(f"; {remark}" for remark in remarks_on(health))
            self.logger.log(level, "%s: %d new%s", health.url, health.new, remarks)


def _configure(settings: BaseSettings) -> None:
    """Not in `update_settings`: a runner may put its own settings over what that has added."""
    settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
    be_polite(settings)
    add_made_pages(settings)
    # It fetches what the indexes list and nothing else, and keeps the ledger itself.
    settings.set("BODYX_MAX_EXTRA_PAGES", 0, "cmdline")
    settings.set("BODYX_ONLY_NEW", False, "cmdline")
    require_store("Monitoring", settings)


def _day(since: object) -> str:
    return typed_time("since", str(since)).date().isoformat() if since else ""


def _count(max_pages: object) -> int | None:
    if max_pages is not None and not (str(max_pages).isdecimal() and int(str(max_pages))):
        raise BodyxError(f"max_pages must be a whole number, 1 or more, not {max_pages!r}")
    return None if max_pages is None else int(str(max_pages))


def _flag(again: object) -> bool:
    try:
        return BaseSettings({"again": again}).getbool("again")
    except ValueError:
        raise BodyxError(f"again must be True or False, not {again!r}") from None
