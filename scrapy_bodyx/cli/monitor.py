"""`bodyx monitor`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scrapy.settings import Settings

from scrapy_bodyx.cli.progress import CrawlProgress
from scrapy_bodyx.cli.project import run_spider
from scrapy_bodyx.crawl.deliveries import tables_of
from scrapy_bodyx.crawl.items.appender import OUTPUT, Appender
from scrapy_bodyx.crawl.monitor.passing import WALKS_AT_ONCE
from scrapy_bodyx.crawl.monitor.spider import MonitorSpider
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.health.judge import judge_start, remarks_on
from scrapy_bodyx.output.files import check_output
from scrapy_bodyx.output.terminal import print_table, warn
from scrapy_bodyx.storage.database import exists
from scrapy_bodyx.storage.items import is_empty
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.store import Store

BAD_INPUT, LOSES_NOTICES, INTERRUPTED = 1, 3, 130  # exit statuses
REQUESTS_A_HOST = 4


class _Spider(MonitorSpider):
    name = "bodyx"  # as `bodyx crawl` is, so that both use what either has learned


@dataclass(frozen=True, slots=True)
class PassResult:
    starts: list[StartHealth]
    bad_lines: list[str]  # of the list of sites
    is_interrupted: bool

    @property
    def exit_status(self) -> int:
        if any(cause.loses_notices for start in self.starts for cause in judge_start(start)):
            return LOSES_NOTICES
        return INTERRUPTED if self.is_interrupted else BAD_INPUT if self.bad_lines else 0


def run_monitor(output: Path | None, settings: Settings, **arguments: Any) -> int:
    """The arguments are the spider's. Return the exit status."""
    options = Options.from_settings(settings)
    to_stdout = output is None and not options.database
    if output:
        check_output(output)
    lacks_earlier = not arguments["again"] and lacks_earlier_items(options)
    result = run_pass("-" if to_stdout else output, settings, **arguments)
    rows = [[s.url, str(s.new), "\n".join(map(str, remarks_on(s)))] for s in result.starts]
    print_table(["start URL", "new", "problems"], rows, stderr=to_stdout)
    if lacks_earlier:
        warn(
            "the database was empty, but earlier passes from this folder have delivered notices, "
            "which do not come twice. To get all that is listed, run once with --again"
        )
    return result.exit_status


def run_pass(output: Path | str | None, settings: Settings, **arguments: Any) -> PassResult:
    """One pass, with MonitorSpider's attributes as arguments. "-" is standard output."""
    _configure(settings, output)
    with CrawlProgress() as progress:
        run_spider(_Spider, settings, progress.attach, **arguments)
    spider, stats = progress.crawler.spider, progress.crawler.stats
    assert isinstance(spider, MonitorSpider)
    is_interrupted = bool(stats and stats.get_value("finish_reason") == "shutdown")
    return PassResult(spider.healths, spider.bad_lines, is_interrupted)


def lacks_earlier_items(options: Options) -> bool:
    if not (options.database and options.store and exists(options.store)):
        return False
    with Store(options.store) as store:
        return tables_of(store, _Spider.name).has_delivered() and is_empty(options.database)


def _configure(settings: Settings, output: Path | str | None) -> None:
    settings.set("FEEDS", "{}", "cmdline")  # as JSON, it replaces the project's
    if output:
        settings.set(OUTPUT, str(output), "cmdline")
        settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", Appender, 10_000)
    # No walk waits for another's slow host. The download handler keeps the sockets few.
    side_by_side = {
        "CONCURRENT_REQUESTS": WALKS_AT_ONCE * REQUESTS_A_HOST,
        "CONCURRENT_REQUESTS_PER_DOMAIN": REQUESTS_A_HOST,
    }
    settings.setdict(side_by_side, "command")
