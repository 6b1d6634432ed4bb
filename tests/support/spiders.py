"""Runs one real crawl, described in a JSON file, and writes what happened beside that file."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

import attrs
import pydantic
import scrapy
from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess, CrawlerProcess
from scrapy.loader import ItemLoader

from scrapy_bodyx import site_redesigned


class ClassicItem(scrapy.Item):
    url = scrapy.Field()
    title = scrapy.Field()
    body = scrapy.Field()


@dataclass
class DataItem:
    url: str
    title: str | None = None
    body: str = ""
    images: list = field(default_factory=list)
    body_markdown: str = "unset"


@dataclass(frozen=True)
class FrozenItem:
    url: str
    body: str = ""


@attrs.define
class AttrsItem:
    url: str
    title: str | None = None
    body: str | None = None


class PydanticItem(pydantic.BaseModel):
    url: str
    title: str | None = None
    body: str = ""


def zyte_article(**fields):
    from zyte_common_items import Article

    return Article(**fields)


KINDS = {
    "dict": dict,
    "item": ClassicItem,
    "dataclass": DataItem,
    "frozen": FrozenItem,
    "attrs": AttrsItem,
    "pydantic": PydanticItem,
    "zyte": zyte_article,
}


class Spider(scrapy.Spider):
    """Takes `limit` links of each index in `indexes`, and each URL in `details`."""

    name = "test"
    indexes = details = later = ()
    limit = None
    in_order = False  # one page at a time
    kinds = ("dict",)
    own = meta = headers = None
    callback = "detail"

    async def start(self):
        self.made = 0
        for url in self.indexes:
            yield scrapy.Request(url)
        self.waiting = list(self.details)
        while self.waiting:
            yield self.request(self.waiting.pop(0))
            if self.in_order:
                break

    def request(self, url):
        return scrapy.Request(
            url, getattr(self, self.callback), meta=self.meta, headers=self.headers
        )

    def parse(self, response):
        for href in response.css("ul.list a::attr(href)").getall()[: self.limit]:
            yield self.request(response.urljoin(href))

    def detail(self, response):
        kind = self.kinds[self.made % len(self.kinds)]
        self.made += 1
        yield KINDS[kind](url=response.url, **(self.own or {}))

    def listing(self, response):
        yield {"row": 1}
        yield {"row": 2}

    def from_json(self, response):
        response.meta["bodyx_html"] = response.json()["html"]
        yield {"url": response.url}

    def counting_views(self, response):
        item = {"url": response.url}
        yield response.follow(f"/views?{response.url[-9:]}", self.views, cb_kwargs={"item": item})

    def views(self, response, item):
        yield item | {"views": 7}

    def two_kinds(self, response):
        yield {"log": "visited"}
        yield {"url": response.url}

    def loading(self, response):
        loader = ItemLoader(ClassicItem())
        loader.add_value("url", response.url)
        yield loader.load_item()

    def breaking(self, response):
        yield {"url": response.url}
        raise RuntimeError("the spider's own fault")

    def go_on(self):
        if self.in_order and self.waiting:
            self.crawler.engine.crawl(self.request(self.waiting.pop(0)))

    def idle(self):
        if self.later and "bodyx/templates/learned" in self.crawler.stats.get_stats():
            for url in self.later:
                self.crawler.engine.crawl(self.request(url))
            self.later = ()


def main(folder):
    plan = json.loads((folder / "plan.json").read_text(encoding="utf-8"))
    exec(plan["settings"].pop("CODE", ""), names := {"__name__": "settings"})  # as a settings.py
    plan["settings"] |= {name: value for name, value in names.items() if name.isupper()}
    classic = "select" in plan["settings"].get("TWISTED_REACTOR", "")
    process = (CrawlerProcess if classic else AsyncCrawlerProcess)(plan["settings"])
    crawler = process.create_crawler(Spider)
    items, redesigns = [], []

    def scraped(item, spider):
        items.append(ItemAdapter(item).asdict())
        spider.go_on()

    def redesigned(host, xpath):
        redesigns.append([host, xpath])

    def idle(spider):
        spider.idle()

    crawler.signals.connect(scraped, signals.item_scraped)
    crawler.signals.connect(redesigned, site_redesigned)
    crawler.signals.connect(idle, signals.spider_idle)
    started = process.crawl(crawler, **plan["spider"])
    process.start()
    if not classic:
        started.result()
    result = {"items": items, "stats": crawler.stats.get_stats(), "redesigns": redesigns}
    (folder / "result.json").write_text(json.dumps(result, default=str), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
