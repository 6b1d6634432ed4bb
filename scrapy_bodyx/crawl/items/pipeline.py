"""The pipeline that fills items."""

import logging
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.items.attachments import AttachmentReader
from scrapy_bodyx.crawl.items.filling import open_fields
from scrapy_bodyx.crawl.items.joining import Joiner
from scrapy_bodyx.crawl.items.outcomes import PAGE_KEY, Outcome
from scrapy_bodyx.crawl.items.pairing import Pair
from scrapy_bodyx.crawl.learning.learners import Extracted
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.monitor.listed import ENTRY, STRAY, shows_entry, with_entry
from scrapy_bodyx.crawl.pages import is_file, is_heavy, off_reactor
from scrapy_bodyx.crawl.requests import is_gone
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.result import Result
from scrapy_bodyx.storage.copies import Quality
from scrapy_bodyx.urls import host_of

logger = logging.getLogger("scrapy_bodyx")


class ExtractionPipeline(Component):
    """Applies the learned extractor, and falls back on the search."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._learners, self._options = self.state.learners, self.state.options
        self._reported: set[str] = set()
        self._files = AttachmentReader(crawler) if self._options.read_attachments else None
        if self._files:
            crawler.signals.connect(self._files.close, signals.spider_closed)

    async def process_item(self, item: Any, spider: object = None) -> Any:
        if pair := self.state.pairing.pairs.pop(id(item), None):
            try:
                self.state.outcomes.add(item, pair, await self._fill(item, pair))
            except Exception as error:  # whatever went wrong, the spider keeps its item
                self._learners.count("pages/failed")
                logger.exception("Could not fill the item of %s", pair.response.url)
                failed = Outcome(pair.response.url, None, "none", f"extraction failed: {error!r}")
                self.state.outcomes.add(item, pair, failed)
            if pair.response.request:
                self.state.sampler.settled(pair.response.request)
        return item

    async def _fill(self, item: Any, pair: Pair) -> Outcome:
        response = pair.pages[0]
        host = host_of(response.url)
        fields = open_fields(item, self._options, self._learners.of(host).field_names)
        if not fields:
            self.state.health.excuse(host)
            return Outcome(response.url, response.meta.get(PAGE_KEY))
        if ENTRY in response.meta and is_file(response):
            self.state.health.excuse(host)
            page = Extracted(Article("none", why=Reason("entry.is_file")))
            result = Result(
                page.article, file=Attachment(response.meta[ENTRY]["title"] or "", response.url)
            )
        else:
            response, page = await self._read(pair)
            result = await self._joined(response, page)
        if listed := response.meta.get(ENTRY):
            result = replace(result, article=with_entry(result.article, page, listed))
        if self._files and fields.keys() & {"attachments", "tender"}:
            files = await off_reactor(is_heavy(response), partial(getattr, result, "attachments"))
            result = replace(result, readings=await self._files.read(files, response))
        heavy = is_heavy(response) or len(result.article.parts) > 1 or bool(result.readings)
        self._set(item, await off_reactor(heavy, partial(self._values, result, fields)))
        return _outcome(response, page, result)

    async def _read(self, pair: Pair) -> tuple[Response, Extracted]:
        for response in pair.pages:
            page = await self._learners.read(response)
            if page.article.method != "none" or page.blocked:
                break
        return response, page

    async def _joined(self, response: Response, page: Extracted) -> Result:
        result = Result(page.article)
        if page.document and not page.blocked and self._options.max_joined_pages:
            joiner = Joiner(response, self._learners, self.crawler)
            result = Result(await joiner.join(page.article, page.document), joiner.missing)
        self._learners.count(f"items/{result.article.method}")
        if result.missing:
            self._learners.count("items/incomplete")
        if result.article.method != "none" or not response.meta.get(STRAY):
            self.state.health.item(response.url, result.article, page.blocked)
        return result

    def _values(self, result: Result, fields: dict[str, str]) -> dict[str, Any]:
        values = {}
        for ours, theirs in fields.items():
            try:
                values[theirs] = result.value(ours)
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


def _outcome(response: Response, page: Extracted, result: Result) -> Outcome:
    article = result.article
    quality: Quality = "incomplete" if result.missing else "whole"
    if article.method == "none" and not result.file:
        quality = "none"
    listed = response.meta.get(ENTRY)
    return Outcome(
        response.url,
        response.meta.get(PAGE_KEY),
        quality,
        result.missing or article.reason,
        article.published,
        blocked=page.blocked or not (page.document or result.file),
        unmasked=page.unmasked,
        text=sha256(page.text.encode(errors="replace")).hexdigest()[:16]
        if listed and page.text
        else "",
        shows_entry=bool(listed and quality == "none" and shows_entry(page, listed)),
        lacks_for_good=is_gone(result.missing or ""),
    )
