"""One crawl of the crawling benchmark. With no store, it uses the XPaths that it is given."""

import json
import sys
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response

from benchmarks.memory import megabytes

SETTINGS = {"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
COUNTS = ("items/site", "items/search", "items/none", "pages/audited", "pages/sampled")
FILES = (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".zip", ".rar")


class BenchmarkSpider(Spider):
    name = "benchmark"
    pages: list[tuple[str, dict[str, str | None]]]
    by_hand: bool

    async def start(self) -> AsyncIterator[Request]:
        for url, paths in self.pages:
            yield Request(url, meta={"paths": paths}, dont_filter=True)

    def parse(self, response: Response) -> Iterator[dict[str, Any]]:
        yield {"url": response.url} | (_fields(response) if self.by_hand else {})


def _fields(response: Response) -> dict[str, Any]:
    """The plugin's default fields, in the quick and rough way of a hand-written spider."""
    paths = dict(response.meta["paths"])
    body = response.xpath(paths.pop("body"))
    links = (link for link in body.xpath(".//a[@href]") if link.attrib["href"].endswith(FILES))
    return {
        **{
            n: path and response.xpath(f"normalize-space({path})").get()
            for n, path in paths.items()
        },
        "body": "\n".join(filter(None, map(str.strip, body.xpath(".//text()").getall()))),
        "body_html": body.get(),
        "attachments": [
            {"name": link.xpath("string()").get(), "url": response.urljoin(link.attrib["href"])}
            for link in links
        ],
        "images": [response.urljoin(source) for source in body.xpath(".//img/@src").getall()],
    }


def main(plan: str, store: str) -> None:
    plugin = {"ADDONS": {"scrapy_bodyx.Addon": 500}, "BODYX_STORE": store} if store else {}
    process = AsyncCrawlerProcess(SETTINGS | plugin)
    crawler = process.create_crawler(BenchmarkSpider)
    process.crawl(crawler, pages=json.loads(Path(plan).read_bytes()), by_hand=not store)
    start = time.process_time()
    process.start()
    seconds = time.process_time() - start
    assert crawler.stats
    stats = crawler.stats.get_stats()
    figures = {
        "items": stats["item_scraped_count"],
        "items a second": stats["item_scraped_count"] / stats["elapsed_time_seconds"],
        "items a CPU second": stats["item_scraped_count"] / seconds,
        "MB": megabytes(),
    }
    if store:
        figures |= {name: stats.get(f"bodyx/{name}", 0) for name in COUNTS}
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
