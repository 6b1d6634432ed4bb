"""`bodyx crawl`."""

import json
from pathlib import Path
from typing import Any, BinaryIO

from scrapy.settings import Settings

from scrapy_bodyx.cli.progress import CrawlProgress
from scrapy_bodyx.cli.project import run_spider
from scrapy_bodyx.cli.spider import DetailPagesOnly, GivenHostsOnly, SiteSpider
from scrapy_bodyx.crawl.addon import Addon
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.terminal import inert, print_table
from scrapy_bodyx.urls import checked_url, host_of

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
    has_database: bool,
    max_pages: int | None,
    settings: Settings,
) -> None:
    urls = list(dict.fromkeys(map(checked_url, urls)))
    Options.from_settings(settings)  # so that a bad setting is reported before anything starts
    _configure(settings, _feeds(output, has_database), urls, max_pages)
    to_stdout = output is None and not has_database
    with CrawlProgress() as progress:
        run_spider(SiteSpider, settings, progress.attach, urls=urls, max_pages=max_pages)
    spider = progress.crawler.spider
    assert isinstance(spider, SiteSpider)
    if len(spider.problems) < len(urls):
        _print_summary(spider, to_stdout)
        if output and not spider.details:
            output.write_text("[]" * (output.suffix.lower() == ".json"), encoding="utf-8")
    if spider.problems:
        raise BodyxError("\n".join(spider.problems))


def _feeds(output: Path | None, has_database: bool) -> dict[str, dict[str, Any]]:
    if output is None:
        return (
            {}
            if has_database
            else {"stdout:": FEEDS[".jsonl"] | {"postprocessing": [f"{__name__}.InertJson"]}}
        )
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
    fields = settings.getdict("BODYX_FIELDS") | {"bodyx": True}
    settings.set("BODYX_FIELDS", json.dumps(fields), "cmdline")
    at_once = min(32, REQUESTS_A_HOST * len(set(map(host_of, urls))), max_pages or 32)
    settings.set("CONCURRENT_REQUESTS", at_once, "command")


class InertJson:
    """A feed's post-processor, for JSON that may go to a terminal."""

    def __init__(self, file: BinaryIO, feed_options: object) -> None:
        self.file = file

    def write(self, data: bytes) -> int:
        return self.file.write(inert(data.decode()).encode())

    def close(self) -> None:
        self.file.flush()


def _print_summary(spider: SiteSpider, items_on_stdout: bool) -> None:
    learners, rows = CrawlState.of(spider.crawler).learners.by_host, []
    for host, learner in sorted(learners.items()):
        methods = spider.methods[host]
        template = next((w.template for w in learner.watched if not w.redesigned), None)
        best = template or learner.guess
        if host in spider.hosts:
            rows.append(
                [
                    host,
                    str(methods.total()),
                    f"{methods['site'] / (methods.total() or 1):.0%}",
                    f"{best.confidence:.2f}" if best else "-",
                    template.body if template else "(not learned: the search was used)",
                ]
            )
    print_table(["site", "pages", "learned", "confidence", "XPath"], rows, items_on_stdout)
