"""Learn each site's XPaths for body, publish time and source.

Only the names exported here, and those in docs/reference.md, are public.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scrapy_bodyx.api import extract, learn
    from scrapy_bodyx.article import Article
    from scrapy_bodyx.crawl.addon import Addon
    from scrapy_bodyx.crawl.monitor.spider import MonitorSpider
    from scrapy_bodyx.crawl.signals import site_redesigned, site_silent
    from scrapy_bodyx.fields.attachments import Attachment
    from scrapy_bodyx.indexes.index import Entry, Index
    from scrapy_bodyx.indexes.reading import read_index
    from scrapy_bodyx.site.template import Site
    from scrapy_bodyx.tenders.read_tender import read_tender
    from scrapy_bodyx.tenders.record import Tender, Winner

__all__ = [
    "Addon",
    "Article",
    "Attachment",
    "Entry",
    "Index",
    "MonitorSpider",
    "Site",
    "Tender",
    "Winner",
    "extract",
    "learn",
    "read_index",
    "read_tender",
    "site_redesigned",
    "site_silent",
]

# Imported at first use, so that `bodyx --help` is quick and `extract()` does not load Scrapy.
_MODULES = {
    "Addon": "crawl.addon",
    "Article": "article",
    "Attachment": "fields.attachments",
    "Entry": "indexes.index",
    "Index": "indexes.index",
    "MonitorSpider": "crawl.monitor.spider",
    "Site": "site.template",
    "Tender": "tenders.record",
    "Winner": "tenders.record",
    "extract": "api",
    "learn": "api",
    "read_tender": "tenders.read_tender",
    "read_index": "indexes.reading",
    "site_redesigned": "crawl.signals",
    "site_silent": "crawl.signals",
}


def __getattr__(name: str) -> Any:
    from importlib import import_module

    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
