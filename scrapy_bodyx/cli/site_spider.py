"""The spider of `bodyx crawl`, and the components that keep it to its hosts and detail pages."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Any, Self

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import HtmlResponse, Response
from scrapy.linkextractors import IGNORED_EXTENSIONS, LinkExtractor
from scrapy.utils.url import url_has_any_extension

from scrapy_bodyx.crawl.compat import close_spider
from scrapy_bodyx.crawl.logins import Login, default_login
from scrapy_bodyx.crawl.requests import Refusal, reason_of
from scrapy_bodyx.crawl.responses import is_heavy, off_reactor
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.fields.continuation import is_later_page
from scrapy_bodyx.indexes.index import Index
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.outcome import may_pass
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.urls import host_of, site_of

# Priorities: an index's entries and pagination, then its other links, then a detail page's.
ENTRY, MENU, ASIDE = 2, 1, 0
_FILES = [*IGNORED_EXTENSIONS, "wps", "et", "ofd", "gz", "txt", "csv"]
_FILE_ENDINGS = [f".{extension}" for extension in _FILES]
_INDEX_LINKS = LinkExtractor(
    tags=("a", "area", "iframe", "frame"), attrs=("href", "src"), deny_extensions=_FILES
)
_DETAIL_LINKS = LinkExtractor(deny_extensions=_FILES)


class SiteSpider(Spider):
    name = "bodyx"

    def __init__(self, urls: list[str], max_pages: int | None) -> None:
        super().__init__()
        self.urls, self.max_pages = urls, max_pages
        self.hosts = set(map(host_of, urls))
        self.details = 0
        self.methods: dict[str, Counter[str]] = defaultdict(Counter)  # of the items, by host
        self.problems: list[str] = []
        self.unfetched: list[Reason] = []  # pages that a later crawl may get

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        # Whether a page is an index is known once its item has been through the pipelines.
        crawler.signals.connect(spider.follow, signals.item_scraped)
        crawler.signals.connect(spider.follow, signals.item_dropped)
        return spider

    @property
    def logins(self) -> list[Login]:
        twins = (url.replace("://", "://www.", 1) for url in self.urls)
        return [Login(url, default_login(self.settings)) for url in (*self.urls, *twins)]

    async def start(self) -> AsyncIterator[Request]:
        for url in self.urls:
            yield Request(url, errback=self.start_failed, priority=ENTRY, meta={"start_url": url})

    async def parse(self, response: Response) -> AsyncIterator[dict[str, str]]:
        if isinstance(response, HtmlResponse):
            await off_reactor(is_heavy(response), lambda: response.selector)  # `follow` shares it
            yield {"url": response.url}
        elif start := response.meta.get("start_url"):
            self.problems.append(f"{start} is not an HTML page")

    def start_failed(self, failure: Any) -> None:
        url = failure.request.meta["start_url"]
        problem = Reason("start.unfetched", url=url, cause=reason_of(failure.value))
        self.problems.append(str(problem))
        CrawlState.of(self.crawler).health.of(url).health.problem = problem

    def link_failed(self, failure: Any) -> None:
        url, cause = failure.request.url, reason_of(failure.value)
        self.logger.info("Skipped %s: %s", url, cause)
        if may_pass(cause):
            self.unfetched.append(Reason("part.unfetched", url=url, cause=cause))

    def follow(self, item: dict[str, Any], response: HtmlResponse) -> None:
        depth, limit = response.meta.get("depth", 0) + 1, self.settings.getint("DEPTH_LIMIT")
        if self.details == self.max_pages or 0 < limit < depth or not self.crawler.engine:
            return
        requests = _from_detail(response) if is_detail(item) else _from_index(response)
        for request in requests:
            if host_of(request.url) in self.hosts:
                self.crawler.engine.crawl(
                    request.replace(errback=self.link_failed, meta={"depth": depth})
                )


def _from_detail(response: HtmlResponse) -> Iterator[Request]:
    for link in _DETAIL_LINKS.extract_links(response):
        if not (link.nofollow or is_later_page(response.url, link.url)):
            yield response.follow(link, priority=ASIDE)


def _from_index(response: HtmlResponse) -> Iterator[Request]:
    """The list's entries and its next page, which only a script may give, and then the rest."""
    links = _INDEX_LINKS.extract_links(response)
    with suppress(UnreadablePage):
        if isinstance(index := read_known_index(response), Index):
            shunned = {link.url for link in links if link.nofollow}
            for url in filter(None, [*(entry.url for entry in index.entries), index.next]):
                if url not in shunned and not url_has_any_extension(url, _FILE_ENDINGS):
                    yield response.follow(url, priority=ENTRY)
            if form := index.form:
                yield Request(form.url, None, "POST", form.headers, form.body, priority=ENTRY)
    yield from (response.follow(link, priority=MENU) for link in links if not link.nofollow)


def is_detail(item: dict[str, Any]) -> bool:
    return bool(item.get("bodyx", {}).get("method", "none") != "none")


class _Component:
    def __init__(self, crawler: Crawler) -> None:
        assert isinstance(crawler.spider, SiteSpider)
        self.crawler, self.spider = crawler, crawler.spider

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class GivenHostsOnly(_Component):
    """Stops redirects to other hosts. A start URL may still lead to its host's `www.` name."""

    def process_request(self, request: Request, spider: object = None) -> None:
        host, start = host_of(request.url), request.meta.get("start_url")
        if start and site_of(request.url) == site_of(start):
            self.spider.hosts.add(host)
        if host not in self.spider.hosts:
            raise Refusal(Reason("refused.other_host", host=host))


class DetailPagesOnly(_Component):
    def process_item(self, item: dict[str, Any], spider: object = None) -> dict[str, Any]:
        if not is_detail(item) or self.spider.details == self.spider.max_pages:
            raise DropItem("not a detail page, or past --max-pages", log_level="DEBUG")
        self.spider.details += 1
        self.spider.methods[host_of(item["url"])][item["bodyx"]["method"]] += 1
        if self.spider.details == self.spider.max_pages and self.crawler.engine:
            close_spider(self.crawler.engine, "max_pages")
        return item
