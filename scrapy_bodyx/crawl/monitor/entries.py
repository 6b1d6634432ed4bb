"""A walk's source in a crawl: the list's pages, each entry's outcome, and its item."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from urllib.parse import urldefrag, urlsplit
from weakref import WeakValueDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers, Response
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import DeferredLock

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.compat import side_by_side
from scrapy_bodyx.crawl.monitor.courier import Courier, Reply
from scrapy_bodyx.crawl.monitor.list_pages import MAX_FORWARDS
from scrapy_bodyx.crawl.monitor.lists import ListReader
from scrapy_bodyx.crawl.responses import is_file, is_heavy, open_response
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.indexes.forwards import MAX_FORWARD_CHARS, forward_target
from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.identity import page_key
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.urls import parts_of

T = TypeVar("T")

IS_ENTRY = "bodyx_is_entry"  # in meta
LARGE_FILE_BYTES = 1_000_000
MAX_MESSAGE_BYTES = 500
_HOME = re.compile(r"/(?:(?:index|default)\.\w+)?", re.IGNORECASE)
_PAGE_TYPES = (b"text", b"html", b"json")
_TURNS: WeakValueDictionary[str, DeferredLock] = WeakValueDictionary()  # by page, over all walks


@dataclass(frozen=True, slots=True)
class _OpenEntry:
    outcome: Outcome
    page: Response
    reply: Reply
    source: "CrawlSource"

    async def deliver(self, item: Outcome) -> bool:
        page = self.page if self.page.url == item.url else self.page.replace(url=item.url)
        made = self.source.make_item(page)
        self.source.state.outcomes.give(self.reply.response, item)
        return made is not None and await self.reply.deliver(made)


class CrawlSource:
    def __init__(
        self,
        reader: ListReader,
        courier: Courier,
        crawler: Crawler,
        make_item: Callable[[Response], Any],
    ) -> None:
        self.state, self.make_item = CrawlState.of(crawler), make_item
        self._reader, self._courier = reader, courier
        self._at_once = max(2, crawler.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN"))

    async def index(self, position: str | None) -> Index:
        return await self._reader.read(position)

    async def each(self, work: Callable[[T], Awaitable[None]], things: Iterable[T]) -> None:
        await side_by_side(work, things, self._at_once)

    @asynccontextmanager
    async def open(self, entry: Entry) -> AsyncIterator[_OpenEntry]:
        turn = _TURNS.setdefault(page_key(entry.url), DeferredLock())
        await maybe_deferred_to_future(turn.acquire())
        try:
            target = None
            for forwards in range(MAX_FORWARDS + 1):
                async with self._courier.send(await self._request(entry, target)) as reply:
                    page, outcome = await self._read(entry, reply)
                    if forwards == MAX_FORWARDS or not (target := _forward(outcome, page)):
                        outcome = await self.state.outcomes.with_files(outcome, page)
                        yield _OpenEntry(_at_its_url(outcome, entry), page, reply, self)
                        return
        finally:
            turn.release()

    async def _request(self, entry: Entry, target: str | None) -> Request:
        try:
            reader = self._reader
            request = reader.request(target) if target else await reader.notice_request(entry)
        except ValueError:  # the guard refuses this one, and the entry still gives its item
            request = self._reader.request("data:,")
        request.meta.update({IS_ENTRY: True, "dont_cache": True})
        return request

    async def _read(self, entry: Entry, reply: Reply) -> tuple[Response, Outcome]:
        page = reply.response
        if reply.error:
            return page, Outcome.failed(entry.url, reply.error)
        if _is_message(page):
            return page, Outcome.failed(entry.url, Reason("entry.message"))
        if is_file(page):
            article = Article("none", why=Reason("entry.is_file"))
            return page, Outcome(page.url, article, file=Attachment(entry.title, page.url))
        page, outcome = await self.state.outcomes.read([page])
        if _is_home(page.url) and not (_is_home(entry.url) or outcome.is_wall):
            return page, Outcome.failed(entry.url, Reason("entry.sent_home"))
        return page, outcome


def spare_file(headers: Headers, body_length: object, request: Request) -> None:
    """Where files are not read, a large one's item needs only its address."""
    kind = (headers.get("Content-Type") or b"text").lower()
    is_large = isinstance(body_length, int) and body_length > LARGE_FILE_BYTES
    if IS_ENTRY in request.meta and is_large and not any(w in kind for w in _PAGE_TYPES):
        raise StopDownload(fail=False)


def _is_message(page: Response) -> bool:
    """A server may send an error as a little JSON or plain text, with the status 200."""
    kind = (page.headers.get("Content-Type") or b"").lower()
    is_text = b"json" in kind or b"text/plain" in kind
    is_named = urlsplit(page.url).path.lower().endswith((".json", ".txt"))
    is_short = len(page.body) < MAX_MESSAGE_BYTES
    return is_text and is_short and is_file(page) and not is_named


def _is_home(url: str) -> bool:
    path, query, fragment = parts_of(url)
    return not (query or fragment) and bool(_HOME.fullmatch(path))


def _forward(outcome: Outcome, page: Response) -> str | None:
    """Where a page that has no text of its own sends the browser."""
    article = outcome.article
    if outcome.file or len(article.body) > MAX_FORWARD_CHARS or is_heavy(page):
        return None
    if article.parts and (article.published or article.images or article.attachments):
        return None
    try:
        return forward_target(outcome.document or open_response(page))
    except UnreadablePage:
        return None


def _at_its_url(outcome: Outcome, entry: Entry) -> Outcome:
    """The entry's own, with its fragment, unless a redirect led to the notice."""
    is_own = outcome.quality == "none" or urldefrag(entry.url).url == outcome.url
    return replace(outcome, url=entry.url) if is_own and outcome.url != entry.url else outcome
