"""Fetching the rest of a body: its frames, and its numbered pages."""

from dataclasses import replace

from scrapy.core.engine import ExecutionEngine
from scrapy.http import Response

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.hosts import host_of
from scrapy_bodyx.crawl.requests import PART, manner_of, own_request
from scrapy_bodyx.crawl.sites import Sites
from scrapy_bodyx.fields.continuation import frame_urls, is_same_article, next_page_url
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document


class _Missing(Exception):
    """A part could not be had. The message says which and why."""


class Joiner:
    """Completes one article. `missing` says why, if it is still incomplete."""

    def __init__(
        self, article: Article, response: Response, sites: Sites, engine: ExecutionEngine
    ) -> None:
        self.article = article
        self.missing: str | None = None
        self._response, self._sites, self._engine = response, sites, engine
        self._seen = {response.url}
        self._fetched = 0

    async def join(self, document: Document) -> None:
        body = self.article.parts[0].body if self.article.parts else Body()
        try:
            for url in frame_urls(body, document):
                if self._is_new(url):
                    self._add_frame(await self._fetch(url, learn=True))
            await self._add_pages(body, document)
        except _Missing as error:
            self.missing = str(error)

    def _add_frame(self, frame: Article) -> None:
        shell = self.article
        if not frame.parts:
            return
        parts = shell.parts + frame.parts
        if len(frame.body) > len(shell.body):  # then the frame is the notice
            parts = frame.parts + shell.parts
            shell = replace(frame, reason=None, title=shell.title or frame.title)
        self.article = replace(
            shell,
            published=self.article.published or frame.published,
            source=self.article.source or frame.source,
            author=self.article.author or frame.author,
            parts=parts,
        )

    async def _add_pages(self, body: Body, document: Document) -> None:
        first_url, number = self._response.url, 2
        while (url := next_page_url(body, document, first_url, number)) and self._is_new(url):
            page, article = await self._fetch(url, learn=False), self.article
            if not page.parts:
                raise _Missing(f"{url} has no body")
            if not is_same_article(first_url, article.title, url, page.title):
                return
            if not page.body or page.body not in article.body:
                confidence = min(article.confidence, page.confidence)
                self.article = replace(
                    article, confidence=confidence, parts=article.parts + page.parts
                )
            (body, document), number = page.parts[0], number + 1

    def _is_new(self, url: str) -> bool:
        new = url not in self._seen and host_of(url) == host_of(self._response.url)
        self._seen.add(url)
        return new

    async def _fetch(self, url: str, learn: bool) -> Article:
        limit = self._sites.options.max_joined_pages
        if self._fetched == limit:
            raise _Missing(f"it has more than {limit} further pages (BODYX_MAX_JOINED_PAGES)")
        self._fetched += 1
        self._sites.count("joined_pages")
        try:
            # Not through the scheduler: a pipeline that waits for it can deadlock the crawl.
            response = await self._engine.download_async(
                own_request(url, PART, manner_of(self._response))
            )
        except Exception as error:
            raise _Missing(f"{url} could not be fetched: {error or type(error).__name__}") from None
        if response.status >= 300:
            raise _Missing(f"{url} gave HTTP {response.status}")
        return (await self._sites.read(response, learn))[0]
