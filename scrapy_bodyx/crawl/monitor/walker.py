"""Turning each walk's decisions into requests, and their fates back into the walk."""

from collections import deque
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from hashlib import sha256
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider
from scrapy.http import Response

from scrapy_bodyx.crawl.guard import LED_BY
from scrapy_bodyx.crawl.items.outcomes import PAGE_KEY
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.monitor.listed import ENTRY, STRAY
from scrapy_bodyx.crawl.options import data_file
from scrapy_bodyx.crawl.pages import is_heavy, off_reactor
from scrapy_bodyx.crawl.requests import RequestContext, describe, is_gone
from scrapy_bodyx.crawl.state import CrawlState
from scrapy_bodyx.indexes.index import Entry, Forward, Index, Portal
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.monitoring.addresses import entry_keys
from scrapy_bodyx.monitoring.walk import Walk
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.storage.seen import Retry
from scrapy_bodyx.urls import host_of

WALK, FORWARDS = "bodyx_walk", "bodyx_forwards"
MAX_FORWARDS = 3
MAX_NAMED_INDEXES = 12
NO_STORE = "BODYX_STORE does not answer, so what is new cannot be told"


class Walker:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._state = crawler, CrawlState.of(crawler)
        self._spider: Any = crawler.spider
        self._deliveries = self._state.deliveries
        self._deliveries.turn_on("Monitoring")
        self._queue: deque[Walk] = deque()
        self._active: dict[str, Walk] = {}
        self._locks: dict[Walk, BaseFileLock] = {}
        self._manners: dict[Walk, RequestContext] = {}
        self._stored: dict[Walk, object] = {}  # each bookmark as it was loaded
        self._asked: set[str] = set()  # by any walk, since two indexes may list one page
        crawler.signals.connect(self._idle, signals.spider_idle)
        self._state.before_close.append(self._close)

    def begin(self, walks: deque[Walk], at_once: int) -> list[Request]:
        self._queue = walks
        return [request for _ in range(at_once) if (request := self._next_start())]

    def walk_of(self, meta: Mapping[str, Any]) -> Walk | None:
        return self._active.get(meta.get(WALK, ""))

    def waiting_for(self, key: str) -> Walk | None:
        return next((walk for walk in self._active.values() if key in walk.waiting), None)

    def has_ended(self, walk: Walk) -> bool:
        return walk.key not in self._active

    async def read_index(self, response: Response) -> None:
        if not (walk := self.walk_of(response.meta)):
            return
        self._manners[walk] = RequestContext.of(response, self._crawler)
        try:
            found = await off_reactor(is_heavy(response), partial(read_known_index, response))
        except UnreadablePage as error:
            self._unreadable(walk, response.url, str(error))
            return
        forwards = response.meta.get(FORWARDS, 0)
        if isinstance(found, Forward) and forwards < MAX_FORWARDS:
            self._send(self._index_request(walk, found.url, {FORWARDS: forwards + 1}))
        elif isinstance(found, Portal) and not walk.pages:
            self._stop(walk, _home_page(found))
        elif isinstance(found, Index) and (found.entries or (found.unlinked and walk.pages)):
            await self._take(walk, found, response.url)
        else:
            self._empty(walk, response.url, found)

    def index_failed(self, failure: Any) -> None:
        if not (walk := self.walk_of(failure.request.meta)):
            return
        if walk.pages and is_gone(describe(failure)):  # a pager that overshoots
            walk.note(f"its page {failure.request.url} is missing")
            self.advance(walk)
        else:
            self._unreadable(walk, failure.request.url, describe(failure))

    def entry_failed(self, failure: Any) -> None:
        meta = failure.request.meta
        if (walk := self.walk_of(meta)) and (entry := walk.waiting.get(meta[PAGE_KEY])):
            self.fail(walk, meta[PAGE_KEY], Retry(entry), describe(failure))
            self.advance(walk)

    def fail(self, walk: Walk, key: str, attempt: Retry, reason: str) -> None:
        count(self._crawler, "monitor/failed")
        walk.failed(key, attempt, reason, is_gone(reason))
        if key in walk.given_up:
            count(self._crawler, "monitor/given_up")
            self._deliveries.add(key)

    def advance(self, walk: Walk) -> None:
        """When nothing is waiting, turn the page, or try what failed before, or end the walk."""
        if walk.waiting or self.has_ended(walk):
            return
        if url := walk.next_page():
            self._send(self._index_request(walk, url))
        elif not self._fetch(walk, walk.retries()):
            self._end(walk)

    def keep(self, walk: Walk) -> None:
        """Store a walk's bookmark if it has changed, and then let other runs at its start URL."""
        bookmark, lock = walk.final_bookmark(), self._locks.pop(walk, None)
        changed = walk in self._stored and bookmark != self._stored[walk]
        release = lock.release if lock else lambda: None
        self._deliveries.bookmark(walk.key, deepcopy(bookmark) if changed else None, release)

    async def _take(self, walk: Walk, index: Index, url: str) -> None:
        sync, entries = self._state.sync, entry_keys(index.entries)
        if walk not in self._stored:
            bookmark = await sync.ask(lambda store: store.seen.bookmark(sync.name, walk.key))
            if bookmark is None:
                self._stop(walk, NO_STORE)
                return
            walk.bookmark, self._stored[walk] = bookmark, deepcopy(bookmark)
        seen = await self._deliveries.among([*entries, *walk.bookmark.retries], walk.since)
        if seen is None:
            self._stop(walk, NO_STORE)
            return
        for key in seen:
            walk.done(key)
        self._state.health.listed(host_of(url), len(seen), [e.published for e in entries.values()])
        if not self._fetch(
            walk, walk.take(index, entries, seen | self._asked.intersection(entries), url)
        ):
            self.advance(walk)

    def _fetch(self, walk: Walk, entries: dict[str, Entry]) -> bool:
        """Return whether any request was made."""
        for key, entry in entries.items():
            self._asked.add(key)
            meta = {
                PAGE_KEY: key,
                STRAY: walk.is_stray(key),
                ENTRY: {"title": entry.title or None, "published": entry.published},
            }
            try:
                request = self._request(walk, entry.url, meta)
            except ValueError as error:
                self.fail(walk, key, Retry(entry), str(error))
            else:
                spider = self._spider
                self._send(
                    request.replace(callback=spider.parse_entry, errback=spider.entry_failed)
                )
        return bool(walk.waiting)

    def _request(self, walk: Walk, url: str, meta: dict[str, Any]) -> Request:
        context = self._manners.get(walk)
        meta = meta | {WALK: walk.key, LED_BY: context.url if context else url}
        headers = context.headers_for(url) if context else None
        return Request(url, headers=headers, meta=meta, dont_filter=True)

    def _index_request(self, walk: Walk, url: str, meta: dict[str, Any] | None = None) -> Request:
        request = self._request(walk, url, (meta or {}) | {"bodyx": False, "dont_cache": True})
        return request.replace(callback=self._spider.parse_index, errback=self._spider.index_failed)

    def _send(self, request: Request) -> None:
        assert self._crawler.engine
        self._crawler.engine.crawl(request)

    def _next_start(self) -> Request | None:
        while self._queue:
            walk = self._queue.popleft()
            if self._lock(walk):
                self._active[walk.key] = walk
                return self._index_request(walk, walk.start.url)
            walk.note("another run is at work on it")
        return None

    def _lock(self, walk: Walk) -> bool:
        """The system lets go of such a lock when its process dies, however that happens."""
        sync = self._state.sync
        store = sync.store.database.name if sync.store else ""
        name = sha256(repr((store, sync.name, walk.key)).encode()).hexdigest()[:32]
        try:
            lock = FileLock(data_file("bodyx-locks") / name, timeout=0, thread_local=False)
            lock.acquire()
        except Timeout:
            return False
        except OSError:
            return True  # with nowhere to put it, the worst is that an item comes twice
        self._locks[walk] = lock
        return True

    def _unreadable(self, walk: Walk, url: str, cause: str) -> None:
        which = f"its page {url}" if walk.pages else "it"
        self._stop(walk, f"{which} cannot be read: {cause}")

    def _empty(self, walk: Walk, url: str, found: object) -> None:
        if isinstance(found, Index) and found.unlinked:
            self._stop(
                walk, f"no link of its entries can be followed, as with “{found.unlinked[0]}”"
            )
        elif walk.pages:  # a block page looks the same as the end of the list
            walk.note(f"its page {url} has no entries")
            walk.stop()
            self.advance(walk)
        else:
            self._stop(walk, "it has no entries. A script may write its list, or it may be blocked")

    def _stop(self, walk: Walk, problem: str) -> None:
        walk.stop(problem)
        self._end(walk)

    def _end(self, walk: Walk) -> None:
        del self._active[walk.key]
        self._manners.pop(walk, None)
        self.keep(walk)
        if walk.problem:
            count(self._crawler, "monitor/problems")
            self._state.health.index_problem(walk.start.url, walk.problem)
        if request := self._next_start():
            self._send(request)

    def _idle(self) -> None:
        """Some middleware has dropped a request without a word, or a callback has failed."""
        if stalled := list(self._active.values()):
            for walk in stalled:
                if not walk.waiting:
                    self._stop(walk, "a request for it was lost; see the log")
                for key, entry in list(walk.waiting.items()):
                    self.fail(walk, key, Retry(entry), "it gave no item")
                self.advance(walk)
            raise DontCloseSpider

    def _close(self) -> None:
        self._crawler.signals.disconnect(self._idle, signals.spider_idle)
        for walk in (*self._active.values(), *self._queue):
            walk.stop()
            self.keep(walk)


def _home_page(portal: Portal) -> str:
    named = [f"{entry.title} {entry.url}" for entry in portal.indexes[:MAX_NAMED_INDEXES]]
    indexes = f". Monitor the indexes that it links to: {', '.join(named)}" if named else ""
    return f"it is a home page, and not an index{indexes}"
