"""`bodyx crawl`."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.settings import Settings

from scrapy_bodyx.cli.project import checked_url, load_settings, run_spider
from scrapy_bodyx.cli.spider import DetailPagesOnly, GivenHostsOnly, SiteSpider
from scrapy_bodyx.cli.terminal import console, print_table
from scrapy_bodyx.crawl.addon import Addon
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.hosts import host_of

FEEDS: dict[str, dict[str, Any]] = {
    ".jsonl": {"format": "jsonlines", "encoding": "utf-8"},
    ".jl": {"format": "jsonlines", "encoding": "utf-8"},
    ".json": {"format": "json", "encoding": "utf-8"},
    ".csv": {"format": "csv", "encoding": "utf-8-sig"},  # Excel needs the BOM to read Chinese
}
REQUESTS_A_HOST = 4


def run_crawl(
    urls: list[str],
    output: Path | None,
    database: str | None,
    max_pages: int | None,
    sets: list[str],
) -> None:
    urls = list(dict.fromkeys(map(checked_url, urls)))
    settings = load_settings(sets)
    if database:
        settings.set("BODYX_DATABASE", database, "cmdline")
    Options.from_settings(settings)  # so that a bad setting is reported before anything starts
    _configure(settings, _feeds(output, bool(database)), urls, max_pages)
    to_stdout = output is None and not database
    with _Tally(to_stdout) as tally:
        run_spider(SiteSpider, settings, tally.attach, urls=urls, max_pages=max_pages)
    spider = tally.crawler.spider
    assert isinstance(spider, SiteSpider)
    if len(spider.problems) < len(urls):
        tally.print_summary()
        if output and not spider.details:
            output.write_text("[]" * (output.suffix.lower() == ".json"), encoding="utf-8")
    if spider.problems:
        raise BodyxError("\n".join(spider.problems))


def _feeds(output: Path | None, has_database: bool) -> dict[str, dict[str, Any]]:
    if output is None:
        return {} if has_database else {"stdout:": FEEDS[".jsonl"]}
    if output.suffix.lower() not in FEEDS:
        raise BodyxError(f"{output} must end in .jsonl, .json or .csv")
    output.parent.mkdir(parents=True, exist_ok=True)
    existed = output.exists()
    output.open("ab").close()  # fail now, and not after the crawl
    if not existed:
        output.unlink()
    # An earlier file is replaced only once there is an item to put in it.
    feed = FEEDS[output.suffix.lower()] | {"overwrite": True, "store_empty": False}
    return {output.absolute().as_uri(): feed}


def _configure(
    settings: Settings, feeds: dict[str, Any], urls: list[str], max_pages: int | None
) -> None:
    settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", GivenHostsOnly, 40)
    settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", DetailPagesOnly, 1)
    # As JSON, these replace the project's values and are not merged into them.
    settings.set("FEEDS", json.dumps(feeds), "cmdline")
    settings.set(
        "BODYX_FIELDS", json.dumps(settings.getdict("BODYX_FIELDS") | {"bodyx": True}), "cmdline"
    )
    at_once = min(32, REQUESTS_A_HOST * len(set(map(host_of, urls))), max_pages or 32)
    settings.set("CONCURRENT_REQUESTS", at_once, "command")


class _Tally:
    """Shows progress while the crawl runs, and a table when it ends."""

    crawler: Crawler

    def __init__(self, items_on_stdout: bool) -> None:
        self._items_on_stdout = items_on_stdout
        self._methods: dict[str, Counter[str]] = defaultdict(Counter)
        self._fetched = 0
        screen = console(stderr=True)
        self._progress = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}"),
            TimeElapsedColumn(),
            console=screen,
            transient=True,
            redirect_stdout=False,
            disable=not screen.is_terminal,
        )
        self._task = self._progress.add_task("Starting")

    def __enter__(self) -> "_Tally":
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def attach(self, crawler: Crawler) -> None:
        self.crawler = crawler
        crawler.signals.connect(self._on_response, signals.response_received)
        crawler.signals.connect(self._on_item, signals.item_scraped)

    def print_summary(self) -> None:
        learners, rows = CrawlState.of(self.crawler).learners.by_host, []
        for host, learner in sorted(learners.items()):
            methods = self._methods[host]
            template = next((w.template for w in learner.watched if not w.redesigned), None)
            best = template or learner.guess
            rows.append(
                [
                    host,
                    str(methods.total()),
                    f"{methods['site'] / (methods.total() or 1):.0%}",
                    f"{best.confidence:.2f}" if best else "-",
                    template.body if template else "(not learned: the search was used)",
                ]
            )
        print_table(
            ["site", "pages", "learned", "confidence", "XPath"], rows, self._items_on_stdout
        )

    def _on_response(self) -> None:
        self._fetched += 1
        items = sum(methods.total() for methods in self._methods.values())
        self._progress.update(self._task, description=f"{self._fetched} fetched, {items} items")

    def _on_item(self, item: dict[str, Any], response: Any) -> None:
        self._methods[host_of(response.url)][item["bodyx"]["method"]] += 1
