"""Making each page's outcome, and keeping it for those that see its item after the pipelines."""

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.crawl.items.attachment_reader import AttachmentReader
from scrapy_bodyx.crawl.items.filling import url_of
from scrapy_bodyx.crawl.items.joining import Joiner
from scrapy_bodyx.crawl.items.pairing import Pair
from scrapy_bodyx.crawl.learning.learners import Learners
from scrapy_bodyx.crawl.responses import is_heavy, off_reactor
from scrapy_bodyx.documents.notice_files import pictures_of
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.outcome import Outcome, may_pass

FILE_FIELDS = frozenset({"attachments", "tender"})  # only these gain from reading the files
GIVEN = object()


class Outcomes:
    """Each is kept for as long as its request is, since an item need not have `bodyx`."""

    def __init__(self, crawler: Crawler, learners: Learners) -> None:
        self._crawler, self._learners = crawler, learners
        self._by_request: WeakKeyDictionary[object, dict[object, Outcome]] = WeakKeyDictionary()
        self._by_item: WeakValueDictionary[int, Outcome] = WeakValueDictionary()
        self._files = AttachmentReader(crawler) if learners.options.read_attachments else None
        if self._files:
            crawler.signals.connect(self._files.close, signals.spider_closed)

    async def read(self, pages: list[Response]) -> tuple[Response, Outcome]:
        """The first of the pages that has a body, with its frames and numbered pages joined in."""
        for response in pages:
            outcome = await self._learners.read(response)
            if outcome.article.method != "none" or outcome.is_wall:
                break
        if outcome.document and not outcome.is_wall and self._learners.options.max_joined_pages:
            joiner = Joiner(response, self._learners, self._crawler)
            article = await joiner.join(outcome.article, outcome.document)
            outcome = replace(outcome, article=article, missing=joiner.missing)
        return response, outcome

    async def with_files(self, outcome: Outcome, response: Response) -> Outcome:
        """With its attachments read, if that is turned on."""
        if not self._files:
            return outcome
        links, pictures = await off_reactor(
            is_heavy(response), lambda: (outcome.attachments, pictures_of(outcome.article))
        )
        files = await self._files.read_notice(links, pictures, response)
        unread = (
            Reason("part.file", name=link.name, cause=content.error)
            for link, content in files.files
            if content.error and may_pass(content.error)
        )
        return replace(outcome, files=files, missing=next(unread, outcome.missing))

    def give(self, response: Response, outcome: Outcome) -> None:
        """A spider has made a page's outcome itself, so the pipeline need not."""
        self._of(response)[GIVEN] = outcome

    def given(self, response: Response) -> Outcome | None:
        return self._of(response).get(GIVEN)

    def add(self, item: Any, pair: Pair, outcome: Outcome) -> None:
        # A later pipeline may replace the item, so it is known by its URL too, or by being alone.
        keys = [id(item), *([None] if pair.alone else filter(None, [url_of(item)]))]
        self._of(pair.response).update(dict.fromkeys(keys, outcome))
        self._by_item[id(item)] = outcome

    def get(self, item: Any, response: object) -> Outcome | None:
        """None for an item that is not about a page."""
        known = self._of(response)
        return known.get(id(item)) or known.get(url_of(item)) or known.get(None)

    def of_item(self, item: Any) -> Outcome | None:
        """For the pipeline right after the one that fills items, since it gets no response."""
        return self._by_item.pop(id(item), None)

    def _of(self, response: object) -> dict[object, Outcome]:
        """Where a download failed, Scrapy's signals have the failure in the response's place."""
        request = getattr(response, "request", None)
        return {} if request is None else self._by_request.setdefault(request, {})
