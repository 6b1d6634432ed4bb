"""The pipeline that fills items."""

import logging
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.asyncio import run_in_thread

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.filling import field_value, open_fields
from scrapy_bodyx.crawl.joining import Joiner
from scrapy_bodyx.crawl.sites import LARGE_PAGE_BYTES
from scrapy_bodyx.crawl.state import CrawlState

logger = logging.getLogger("scrapy_bodyx")


class ExtractionPipeline:
    """Applies the learned extractor, and falls back on the search."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._state = crawler, CrawlState.of(crawler)
        self._sites = self._state.sites
        self._reported: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        _, response = self._state.responses.pop(id(item), (None, None))
        if response is not None:
            try:
                await self._fill(item, response)
            except Exception:  # whatever went wrong, the spider keeps its item
                self._sites.count("pages/failed")
                logger.exception("Could not fill the item of %s", response.url)
            if response.request:
                self._state.sampler.settled(response.request)
        return item

    async def _fill(self, item: Any, response: Response) -> None:
        fields = open_fields(item, self._sites.options) if ItemAdapter.is_item(item) else {}
        if not fields:
            return
        article, document = await self._sites.read(response)
        missing = None
        if document and self._sites.options.max_joined_pages and self._crawler.engine:
            joiner = Joiner(article, response, self._sites, self._crawler.engine)
            await joiner.join(document)
            article, missing = joiner.article, joiner.missing
        self._sites.count(f"items/{article.method}")
        if missing:
            self._sites.count("items/incomplete")
        if len(response.body) > LARGE_PAGE_BYTES:
            values = await run_in_thread(self._values, article, fields, missing)
        else:
            values = self._values(article, fields, missing)
        adapter = ItemAdapter(item)
        for name, value in values.items():
            try:
                adapter[name] = value
            except Exception as error:  # a frozen item, or a validator
                self._report(name, error)

    def _values(
        self, article: Article, fields: dict[str, str], missing: str | None
    ) -> dict[str, Any]:
        values = {}
        for ours, theirs in fields.items():
            try:
                values[theirs] = field_value(article, ours, missing)
            except Exception as error:
                self._report(theirs, error)
        return values

    def _report(self, field: str, error: Exception) -> None:
        self._sites.count("fields/failed")
        if field not in self._reported:
            self._reported.add(field)
            logger.error("Could not fill the field %r: %r. This is logged once.", field, error)
