"""What the components of one crawl share."""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.crawl.sampler import Sampler
from scrapy_bodyx.crawl.sites import Sites


@dataclass(slots=True)
class CrawlState:
    sites: Sites
    sampler: Sampler
    # A pipeline gets no response, so each item's is kept here, by the item's identity.
    responses: dict[int, tuple[Any, Response]] = field(default_factory=dict)
    details: WeakSet[Response] = field(default_factory=WeakSet)  # those that gave just one item

    @classmethod
    def of(cls, crawler: Crawler) -> "CrawlState":
        state: CrawlState | None = getattr(crawler, "_bodyx", None)
        if state is None:
            sites = Sites(crawler)
            state = vars(crawler)["_bodyx"] = cls(sites, Sampler(crawler, sites))
        return state
