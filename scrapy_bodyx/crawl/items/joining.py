"""Fetching the rest of a body: its frames, and its numbered pages."""

from dataclasses import replace
from functools import cached_property

from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.learning.learners import Learners
from scrapy_bodyx.crawl.requests import PART, RequestContext, fetch
from scrapy_bodyx.fields.continuation import (
    frame_urls,
    is_same_article,
    is_shell,
    next_page_url,
)
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.site.apply.walls import is_login_after
from scrapy_bodyx.urls import host_of

MAX_FRAME_DEPTH = 3


class Joiner:
    """Completes one article. `missing` says why, if it is still incomplete."""

    def __init__(self, response: Response, learners: Learners, crawler: Crawler) -> None:
        self.missing: Reason | None = None
        self._response, self._learners, self._crawler = response, learners, crawler
        self._seen = {response.url}
        self._fetched = 0

    async def join(self, article: Article, document: Document) -> Article:
        framed = await self._with_frames(article, document, MAX_FRAME_DEPTH)
        return await self._with_pages(framed, _body_of(article), document)

    async def _with_frames(self, article: Article, document: Document, depth: int) -> Article:
        shell, gaps = is_shell(_body_of(article)), []
        for url in frame_urls(_body_of(article), document) if depth else ():
            if host_of(url) != host_of(self._response.url):
                gaps += [Reason("part.elsewhere", url=url)] if shell and article.parts else []
            elif self._is_new(url):
                try:
                    article = _with_frame(article, await self._frame(url, depth))
                except Failure as failure:
                    gaps.append(failure.reason)
        self.missing = self.missing or next(iter(gaps), None)
        return article

    async def _frame(self, url: str, depth: int) -> Article:
        page = await self._fetch(url, learn=True)
        article = page.article
        if page.document and not page.is_wall:
            article = await self._with_frames(article, page.document, depth - 1)
        if not (article.body or article.images or article.attachments):
            raise Failure(Reason("part.empty", url=url, cause=article.why))
        return article

    async def _with_pages(self, article: Article, body: Body, document: Document) -> Article:
        first_url, number = self._response.url, 2
        while (url := next_page_url(body, document, first_url, number)) and self._is_new(url):
            try:
                page = (await self._fetch(url, learn=False)).article
                if not page.parts:
                    raise Failure(Reason("part.empty", url=url, cause=page.why))
            except Failure as failure:
                self.missing = self.missing or failure.reason
                break
            if not is_same_article(first_url, article.title, url, page.title):
                break
            if is_login_after(article, page):
                unlike = Reason("part.unlike", url=url, cause=Reason("wall.login"))
                self.missing = self.missing or unlike
                break
            if not page.body or page.body not in article.body:
                confidence = min(article.confidence, page.confidence)
                article = replace(article, confidence=confidence, parts=article.parts + page.parts)
            (body, document), number = page.parts[0], number + 1
        return article

    def _is_new(self, url: str) -> bool:
        new = url not in self._seen and host_of(url) == host_of(self._response.url)
        self._seen.add(url)
        return new

    @cached_property
    def _context(self) -> RequestContext:
        return RequestContext.of(self._response, self._crawler)

    async def _fetch(self, url: str, learn: bool) -> Outcome:
        limit = self._learners.options.max_joined_pages
        if self._fetched == limit:
            raise Failure(Reason("part.too_many", limit=limit))
        self._fetched += 1
        self._learners.count("joined_pages")
        response = await fetch(self._crawler, self._context.request(url, PART))
        return await self._learners.read(response, learn)


def _body_of(article: Article) -> Body:
    return article.parts[0].body if article.parts else Body()


def _with_frame(shell: Article, frame: Article) -> Article:
    values = {name: value or frame.values.get(name) for name, value in shell.values.items()}
    if len(frame.body) > len(shell.body) or not shell.parts:  # then the frame is the notice
        return replace(frame, why=None, parts=frame.parts + shell.parts).with_values(values)
    return replace(shell, parts=shell.parts + frame.parts).with_values(values)
