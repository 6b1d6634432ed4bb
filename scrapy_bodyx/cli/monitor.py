"""`bodyx monitor`."""

from pathlib import Path

from scrapy.settings import Settings

from scrapy_bodyx.cli.progress import CrawlProgress
from scrapy_bodyx.cli.project import run_spider
from scrapy_bodyx.crawl.items.appender import OUTPUT, Appender
from scrapy_bodyx.crawl.monitor.spider import MonitorSpider
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.output.appending import check_output
from scrapy_bodyx.output.terminal import print_table

BAD_INPUT, BROKEN_INDEX, INTERRUPTED = 1, 3, 130  # exit statuses
REQUESTS_AT_ONCE, REQUESTS_A_HOST = 64, 4


class _Spider(MonitorSpider):
    name = "bodyx"  # as `bodyx crawl` is, so that both use what either has learned


def run_monitor(
    urls: list[str],
    sites: Path | None,
    output: Path | None,
    since: str | None,
    max_pages: int | None,
    settings: Settings,
) -> int:
    """Return the exit status."""
    to_stdout = output is None and not Options.from_settings(settings).database
    if output:
        check_output(output)
    _configure(settings, "-" if to_stdout else output)
    arguments = {"start_urls": urls, "sites": sites, "since": since, "max_pages": max_pages}
    with CrawlProgress() as progress:
        run_spider(_Spider, settings, progress.attach, **arguments)
    spider, stats = progress.crawler.spider, progress.crawler.stats
    assert isinstance(spider, MonitorSpider)
    rows = [[w.start.url, str(w.new), "\n".join(w.remarks())] for w in spider.walks]
    print_table(["start URL", "new", "problems"], rows, stderr=to_stdout)
    if any(walk.is_broken for walk in spider.walks):
        return BROKEN_INDEX
    if stats and stats.get_value("finish_reason") == "shutdown":
        return INTERRUPTED
    return BAD_INPUT if spider.bad_lines else 0


def _configure(settings: Settings, output: Path | str | None) -> None:
    settings.set("FEEDS", "{}", "cmdline")  # as JSON, it replaces the project's
    if output:
        settings.set(OUTPUT, str(output), "cmdline")
        settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", Appender, 10_000)
    side_by_side = {
        "CONCURRENT_REQUESTS": REQUESTS_AT_ONCE,
        "CONCURRENT_REQUESTS_PER_DOMAIN": REQUESTS_A_HOST,
        "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.DownloaderAwarePriorityQueue",
    }
    settings.setdict(side_by_side, "command")
