"""The pipeline that fills items."""

import logging
from functools import partial
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.filling import field_value, open_fields
from scrapy_bodyx.crawl.joining import Joiner
from scrapy_bodyx.crawl.learners import Extracted
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.outcomes import Outcome
from scrapy_bodyx.crawl.pages import is_heavy, off_reactor
from scrapy_bodyx.crawl.pairing import Pair
from scrapy_bodyx.hosts import host_of

logger = logging.getLogger("scrapy_bodyx")


class ExtractionPipeline(Component):
    """Applies the learned extractor, and falls back on the search."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._learners = self.state.learners
        self._reported: set[str] = set()

    async def process_item(self, item: Any, spider: object = None) -> Any:
        if pair := self.state.pairing.pairs.pop(id(item), None):
            try:
                await self._fill(item, pair)
            except Exception:  # whatever went wrong, the spider keeps its item
                self._learners.count("pages/failed")
                logger.exception("Could not fill the item of %s", pair.response.url)
            if pair.response.request:
                self.state.sampler.settled(pair.response.request)
        return item

    async def _fill(self, item: Any, pair: Pair) -> None:
        host = host_of(pair.pages[0].url)
        fields = open_fields(item, self.state.options, self._learners.of(host).field_names)
        if not fields:
            self.state.health.excuse(host)
            return
        response, page = await self._read(pair)
        article, missing = page.article, None
        if page.document and not page.blocked and self.state.options.max_joined_pages:
            joiner = Joiner(response, self._learners, self.crawler)
            article, missing = await joiner.join(article, page.document), joiner.missing
        self._learners.count(f"items/{article.method}")
        if missing:
            self._learners.count("items/incomplete")
        self.state.health.item(host_of(response.url), article, page.blocked)
        self.state.outcomes.add(
            item, pair, Outcome.of(response.url, article, missing, page.unmasked)
        )
        heavy = is_heavy(response) or len(article.parts) > 1
        values = await off_reactor(heavy, partial(self._values, article, fields, missing))
        adapter = ItemAdapter(item)
        for name, value in values.items():
            try:
                adapter[name] = value
            except Exception as error:  # a frozen item, or a validator
                self._report(name, error)

    async def _read(self, pair: Pair) -> tuple[Response, Extracted]:
        for response in pair.pages:
            page = await self._learners.read(response)
            if page.article.method != "none" or page.blocked:
                break
        return response, page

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
        self._learners.count("fields/failed")
        if field not in self._reported:
            self._reported.add(field)
            logger.error("Could not fill the field %r: %r. This is logged once.", field, error)
