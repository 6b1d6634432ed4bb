"""The pipeline that fills items."""

import logging
from functools import partial
from typing import Any

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler

from scrapy_bodyx.api import failure
from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.items.comparer import compare, given_fields
from scrapy_bodyx.crawl.items.filling import open_fields
from scrapy_bodyx.crawl.items.outcomes import FILE_FIELDS
from scrapy_bodyx.crawl.items.pairing import Pair
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.responses import is_heavy, off_reactor
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.urls import host_of

logger = logging.getLogger("scrapy_bodyx")


class ExtractionPipeline(Component):
    """Applies the learned extractor, and falls back on the search."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._learners, self._outcomes = self.state.learners, self.state.outcomes
        self._reported: set[str] = set()

    async def process_item(self, item: Any, spider: object = None) -> Any:
        if pair := self.state.pairing.pairs.pop(id(item), None):
            try:
                outcome = await self._fill(item, pair)
            except Exception as error:  # whatever went wrong, the spider keeps its item
                self._learners.count("pages/failed")
                outcome = Outcome(pair.response.url, failure(error, pair.response.url))
            self._outcomes.add(item, pair, outcome)
            self._count(outcome)
            if pair.response.request:
                self.state.sampler.settled(pair.response.request)
        return item

    async def _fill(self, item: Any, pair: Pair) -> Outcome:
        response, outcome = pair.pages[0], self._outcomes.given(pair.response)
        own = self._learners.of(host_of(outcome.url if outcome else response.url)).field_names
        # A monitor makes its outcomes itself, and has no selectors.
        compares = self.state.options.compare and not outcome
        given = given_fields(item, self.state.options, own) if compares else {}
        if not (fields := open_fields(item, self.state.options, own)):
            if given:
                await compare(self.state, given, *await self._outcomes.read(pair.pages))
            return outcome or Outcome(response.url, Article("none"), by_spider=True)
        if not outcome:
            response, outcome = await self._outcomes.read(pair.pages)
            if not FILE_FIELDS.isdisjoint(fields):
                outcome = await self._outcomes.with_files(outcome, response)
        heavy = is_heavy(response) or len(outcome.article.parts) > 1 or bool(outcome.files)
        self._set(item, await off_reactor(heavy, partial(self._values, outcome, fields)))
        if compares:
            await compare(self.state, given, response, outcome)
        return outcome

    def _count(self, outcome: Outcome) -> None:
        self.state.health.item(outcome)
        if not (outcome.by_spider or outcome.file):
            self._learners.count(f"items/{outcome.article.method}")
        if outcome.missing:
            self._learners.count("items/incomplete")

    def _values(self, outcome: Outcome, fields: dict[str, str]) -> dict[str, Any]:
        values = {}
        for ours, theirs in fields.items():
            try:
                values[theirs] = outcome.value(ours)
            except Exception as error:
                self._report(theirs, error)
        return values

    def _set(self, item: Any, values: dict[str, Any]) -> None:
        adapter = ItemAdapter(item)
        for name, value in values.items():
            try:
                adapter[name] = value
            except Exception as error:  # a frozen item, or a validator
                self._report(name, error)

    def _report(self, field: str, error: Exception) -> None:
        self._learners.count("fields/failed")
        if field not in self._reported:
            self._reported.add(field)
            logger.error("Could not fill the field %r: %r. This is logged once.", field, error)
