"""The one settings line."""

from scrapy.settings import Settings, default_settings

from scrapy_bodyx.crawl.csv_feed import TextCsvExporter
from scrapy_bodyx.crawl.items.database_writer import DatabaseWriter, has_shared_queue
from scrapy_bodyx.crawl.items.pipeline import ExtractionPipeline
from scrapy_bodyx.crawl.middlewares import DownloaderMiddleware, SpiderMiddleware
from scrapy_bodyx.crawl.only_new import NoRepeats, OnlyNew

_COMPONENTS = (
    # Next to the engine, to see the items as the pipeline will get them.
    ("SPIDER_MIDDLEWARES", SpiderMiddleware, 10),
    ("SPIDER_MIDDLEWARES", OnlyNew, 20),
    # Before the offsite check and robots.txt, and so after redirects on the way back.
    ("DOWNLOADER_MIDDLEWARES", DownloaderMiddleware, 45),
    # First, so that other pipelines get the filled item.
    ("ITEM_PIPELINES", ExtractionPipeline, 0),
    ("ITEM_PIPELINES", NoRepeats, 1),
    ("EXTENSIONS", DatabaseWriter, 0),
)


class Addon:
    def update_settings(self, settings: Settings) -> None:
        for name, component, priority in _COMPONENTS:
            settings.setdefault_in_component_priority_dict(name, component, priority)
        if settings["BODYX_DATABASE"] and has_shared_queue(settings):
            # The worker takes no more requests until the pages that it holds are written.
            settings.set("SCRAPER_SLOT_MAX_ACTIVE_SIZE", 1, "addon")
        exporters = settings["FEED_EXPORTERS"]
        if (
            "csv" not in exporters
            and settings["FEED_EXPORTERS_BASE"]["csv"]
            == default_settings.FEED_EXPORTERS_BASE["csv"]
        ):
            exporters["csv"] = TextCsvExporter
