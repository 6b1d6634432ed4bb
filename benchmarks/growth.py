"""How time and memory grow with ten times the page, and ten times the hosts."""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeAlias

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse
from scrapy.statscollectors import StatsCollector

from benchmarks.corpus import by_site, read_set
from benchmarks.memory import megabytes
from benchmarks.speed import ROUNDS
from benchmarks.tables import print_table
from scrapy_bodyx import extract
from scrapy_bodyx.crawl.state import CrawlState

Cost: TypeAlias = tuple[float, float]  # CPU seconds, and megabytes

PAGE = "<html><body><h1>采购清单公告</h1><div>发布时间：2024-03-05</div><div>{}</div></body></html>"
SHAPES = {
    "paragraphs": ("{}", "<p>第{}项货物的技术参数应当符合招标文件的要求。</p>"),
    "table rows": ("<table>{}</table>", "<tr><td>{}</td><td>课桌椅</td><td>120套</td></tr>"),
    "file links": ("{}", '<p>附件：<a href="/{0}.pdf">第{0}号文件.pdf</a></p>'),
}
PAGES_A_HOST = 3  # too few to learn from, so every host keeps its samples and its links


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--hosts", type=int, default=1_000, help="the smaller number of hosts")


def run(args: Namespace) -> None:
    rows = {f"1,500 {name}": _growth(partial(_page_cost, name), 1_500, ROUNDS) for name in SHAPES}
    sites = by_site(p for p in read_set(args.corpus, "notices-zh", "train") if p["kind"] != "list")
    pages = [[p["html"] for p in group[:PAGES_A_HOST]] for group in sites.values()]
    rows[f"{args.hosts:,} hosts"] = _growth(partial(_hosts_cost, pages), args.hosts)
    print_table("ten times", rows, digits=2)


def _growth(cost: Callable[[int], Cost], size: int, rounds: int = 1) -> dict[str, float]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        seconds, memory = min(fresh.map(cost, [size] * rounds))
        more_seconds, more_memory = min(fresh.map(cost, [10 * size] * rounds))
    times = {"s": seconds, "s at 10×": more_seconds, "time ratio": more_seconds / seconds}
    return times | {"MB": memory, "MB at 10×": more_memory, "memory ratio": more_memory / memory}


def _cost(job: Callable[[], object]) -> Cost:
    extract(PAGE.format("<p>模型在第一次使用时载入。</p>"))
    start, memory = time.process_time(), megabytes()
    job()
    return time.process_time() - start, megabytes() - memory


def _page_cost(shape: str, count: int) -> Cost:
    wrapper, line = SHAPES[shape]
    page = PAGE.format(wrapper.format("".join(map(line.format, range(count)))))

    def every_field() -> object:
        article = extract(page, "http://example.test/")
        return article.body, article.body_html, article.attachments, article.images

    return _cost(every_field)


def _hosts_cost(sites: list[list[str]], hosts: int) -> Cost:
    """Hand the responses of many hosts to a crawl's components, with no network between."""
    spider = type("Hosts", (Spider,), {"name": "hosts"})
    crawler = Crawler(spider, {"BODYX_STORE": ""})
    crawler.stats = StatsCollector(crawler)
    state = CrawlState.of(crawler)

    async def crawl() -> None:
        for host in range(hosts):
            for number, html in enumerate(sites[host % len(sites)]):
                url = f"http://host-{host}.test/notice/{number}.html"
                response = HtmlResponse(url, body=html, encoding="utf-8", request=Request(url))
                await state.sampler.note(response, [])
                await state.learners.read(response)

    return _cost(lambda: asyncio.run(crawl()))
