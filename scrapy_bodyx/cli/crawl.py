"""`bodyx crawl`."""

import json
from pathlib import Path

from scrapy.settings import Settings

from scrapy_bodyx.cli.progress import CrawlProgress
from scrapy_bodyx.cli.project import run_spider
from scrapy_bodyx.cli.site_spider import DetailPagesOnly, GivenHostsOnly, SiteSpider
from scrapy_bodyx.crawl.addon import Addon
from scrapy_bodyx.crawl.items.appender import OUTPUT, UNWRITTEN, Replacer
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.files import kind_of, write_items
from scrapy_bodyx.output.terminal import print_table, warn
from scrapy_bodyx.urls import checked_url, host_of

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
    to_stdout = output is None and not has_database
    if output:
        _check_writable(output)
    _configure(settings, "-" if to_stdout else output, urls, max_pages)
    with CrawlProgress() as progress:
        run_spider(SiteSpider, settings, progress.attach, urls=urls, max_pages=max_pages)
    spider = progress.crawler.spider
    assert isinstance(spider, SiteSpider)
    if len(spider.problems) < len(urls):
        _print_summary(spider, to_stdout)
        if output and not spider.details:
            write_items(output, ["url"], [])
    if spider.unfetched:
        warn(f"pages that failed: {len(spider.unfetched)}. For one, {spider.unfetched[0]}")
    if failed := progress.crawler.stats and progress.crawler.stats.get_value(UNWRITTEN):
        spider.problems.append(f"{failed} of {spider.details} items could not be written")
    if spider.problems:
        raise BodyxError("\n".join(spider.problems))


def _check_writable(output: Path) -> None:
    """Fail now, and not after the crawl."""
    kind_of(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    existed = output.exists()
    output.open("ab").close()
    if not existed:
        output.unlink()


def _configure(
    settings: Settings, output: Path | str | None, urls: list[str], max_pages: int | None
) -> None:
    settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", GivenHostsOnly, 40)
    settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", DetailPagesOnly, 1)
    if output:
        settings.set(OUTPUT, str(output), "cmdline")
        settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", Replacer, 10_000)
    # As JSON, these replace the project's values and are not merged into them.
    settings.set("FEEDS", "{}", "cmdline")
    fields = settings.getdict("BODYX_FIELDS") | {"bodyx": True}
    settings.set("BODYX_FIELDS", json.dumps(fields), "cmdline")
    at_once = min(32, REQUESTS_A_HOST * len(set(map(host_of, urls))), max_pages or 32)
    settings.set("CONCURRENT_REQUESTS", at_once, "command")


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
