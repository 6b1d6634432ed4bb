"""Whether an entry's item is delivered, and what is remembered of it."""

from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem, StopDownload
from scrapy.http import Headers, Request, Response

from scrapy_bodyx.crawl.items.outcomes import PAGE_KEY, Outcome
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.middlewares import Component
from scrapy_bodyx.crawl.monitor.listed import ENTRY
from scrapy_bodyx.crawl.monitor.walker import Walker
from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.monitoring.walk import Walk
from scrapy_bodyx.storage.seen import Retry

RECENT_ENTRIES = 5_000
LARGE_FILE_BYTES = 1_000_000


class _Withheld(DropItem):
    """An item that we drop, as against one that the user's pipeline does."""


class EntryVerdicts(Component):
    """A pipeline, right after the one that fills items."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        spider: Any = crawler.spider
        self._walker = spider.walker = Walker(crawler)
        self._deliveries = self.state.deliveries
        self._recent: dict[str, tuple[Walk, str, Retry]] = {}  # delivered, by URL
        crawler.signals.connect(self._delivered, signals.item_scraped)
        crawler.signals.connect(self._dropped, signals.item_dropped)
        crawler.signals.connect(self._broken, signals.item_error)
        if not self.state.options.read_attachments:
            crawler.signals.connect(self._spare_file, signals.headers_received)

    def process_item(self, item: Any, spider: object = None) -> Any:
        outcome = self.state.outcomes.latest(item)
        if not (outcome and outcome.key and (walk := self._walker.waiting_for(outcome.key))):
            return item
        self._unmask(outcome)
        retry = walk.bookmark.retries.get(outcome.key)
        is_repeat = (
            retry and retry.given and (not _is_final(outcome) or outcome.text == retry.text != "")
        )
        is_other_page = outcome.blocked and not outcome.shows_entry
        if is_other_page or is_repeat or walk.is_too_old(outcome.published):
            raise _Withheld(
                "the entry is too old, or its page is not the notice", log_level="DEBUG"
            )
        return item

    def _delivered(self, item: Any, response: Response) -> None:
        if not (waiting := self._waiting(response)):
            return
        walk, key, entry = waiting
        walk.new += 1
        count(self.crawler, "monitor/new")
        outcome = self.state.outcomes.get(item, response)
        attempt = Retry(entry, given=True, text=outcome.text if outcome else "")
        if not outcome or outcome.quality != "none":
            walk.note_body()
        if outcome and not _is_final(outcome):
            # The user now knows of the notice. If its text can be had later, it comes again.
            self._walker.fail(walk, key, attempt, outcome.reason or "")
        else:
            self._done(walk, key)
            self._recent[response.url] = walk, key, attempt
            if len(self._recent) > RECENT_ENTRIES:
                del self._recent[next(iter(self._recent))]
        self._walker.advance(walk)

    def _dropped(self, item: Any, response: Response, exception: Exception) -> None:
        if not (waiting := self._waiting(response)):
            return
        walk, key, entry = waiting
        outcome = self.state.outcomes.get(item, response)
        if not (outcome and isinstance(exception, _Withheld)):
            self._done(walk, key)  # the user's own pipeline has seen it, and does not want it
        elif walk.is_too_old(outcome.published) and not outcome.blocked:
            self._done(walk, key, too_old=(outcome.published or "")[:10])
        else:
            self._walker.fail(walk, key, Retry(entry), outcome.reason or "it has not changed")
        self._walker.advance(walk)

    def _broken(self, response: Response, failure: Any) -> None:
        if waiting := self._waiting(response):
            walk, key, _ = waiting
            walk.waiting.pop(key)
            walk.stop(f"an item could not be written: {failure.value}")  # and it costs no try
            self._walker.advance(walk)

    def _done(self, walk: Walk, key: str, too_old: str | None = None) -> None:
        walk.done(key, too_old is not None)
        self._deliveries.add(key, too_old)

    def _unmask(self, outcome: Outcome) -> None:
        """The pages that passed for notices before their text was seen to repeat come again."""
        for walk, key, attempt in filter(
            None, (self._recent.pop(u, None) for u in outcome.unmasked)
        ):
            self._deliveries.take_back(key)
            self._walker.fail(walk, key, attempt, outcome.reason or "")
            if self._walker.has_ended(walk):
                self._walker.keep(walk)

    def _waiting(self, response: object) -> tuple[Walk, str, Entry] | None:
        meta = response.meta if isinstance(response, Response) else {}
        walk, key = self._walker.walk_of(meta), meta.get(PAGE_KEY, "")
        return (walk, key, walk.waiting[key]) if walk and key in walk.waiting else None

    def _spare_file(self, headers: Headers, body_length: object, request: Request) -> None:
        """A large file's item needs only its address."""
        kind = (headers.get("Content-Type") or b"").lower()
        is_large = isinstance(body_length, int) and body_length > LARGE_FILE_BYTES
        if ENTRY in request.meta and is_large and kind and not (b"text" in kind or b"html" in kind):
            raise StopDownload(fail=False)


def _is_final(outcome: Outcome) -> bool:
    """Whether another look could give no more. A page with the right headline may be empty."""
    if outcome.quality == "none":
        return outcome.shows_entry and not outcome.blocked
    return outcome.quality != "incomplete" or outcome.lacks_for_good
