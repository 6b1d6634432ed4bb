"""How far a pass reads a list, and what it means when the list ends before that."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.relisting import is_before
from scrapy_bodyx.storage.ledger_tables import Bookmark, Listing

QUIET_PAGES = 2  # that a pass reads when nothing is new. A back-dated entry lands on the second
PATIENCE = timedelta(days=7)  # with a page that is missing
MIN_WINDOW = 3  # a shorter list may be replaced whole, with nothing missed


@dataclass(frozen=True, slots=True)
class Ending:
    is_finished: bool = True
    problem: Reason | None = None
    note: Reason | None = None
    is_dead_end: bool = False  # whether a page that should be there is not
    has_gap: bool = False  # whether new entries probably lie behind that page


@dataclass(slots=True)
class Depth:
    """One run of pages, each of which names the next."""

    bookmark: Bookmark
    since: str
    now: datetime
    pages: int = 0
    _first_size: int = 0
    _last_size: int = 0
    _has_news: bool = False  # on the last page
    _is_newest_first: bool = True
    _has_caught_up: bool = False

    def add(self, listings: Sequence[Listing], familiar: Sequence[bool], ordered: bool) -> None:
        """`familiar` says of each entry whether an earlier pass had it."""
        self.pages += 1
        if not listings:  # its rows have no links, so it does not show how far we are
            return
        self._first_size, self._last_size = self._first_size or len(listings), len(listings)
        self._has_news = any(map(self._is_news, listings))
        self._is_newest_first &= ordered and not _is_oldest_first(listings)
        # Pinned entries stand at the top, so it is the lower half that shows how far we are.
        lower = list(zip(listings, familiar, strict=True))[len(listings) // 2 :]
        self._has_caught_up |= any(known or is_before(one, self.since) for one, known in lower)

    @property
    def wants_more(self) -> bool:
        return self._has_news or self.pages < QUIET_PAGES or not self._is_newest_first

    def at_last_page(self, obstacle: Reason | None) -> Ending:
        """The list names no further page, or one that we cannot ask for."""
        is_full = self._last_size >= max(self.bookmark.size, MIN_WINDOW)
        if self._has_gap and (obstacle or (is_full and self.pages == 1)):
            cause = obstacle or Reason("dead_end.rolled_over")
            return Ending(problem=Reason("walk.missed", cause=cause))
        if obstacle and not self._has_caught_up:
            return Ending(note=Reason("remark.partial", cause=obstacle))
        return Ending()

    def at_dead_end(self, cause: Reason) -> Ending:
        """The next page is missing, empty or a repeat. A pager may overshoot, or a site fail."""
        if self._last_size < self._first_size or not self._has_news:
            return Ending()
        is_lasting = self.now - (self.bookmark.broken_since or self.now) > PATIENCE
        if is_lasting:  # a walk that stays open costs nothing more while it is this short
            return Ending(is_finished=self.pages >= QUIET_PAGES, is_dead_end=True)
        if self.may_hide_entries:
            problem = Reason("walk.missed", cause=cause)
            return Ending(False, problem, is_dead_end=True, has_gap=True)
        note = None if self._has_caught_up else Reason("remark.unfinished", cause=cause)
        return Ending(False, note=note, is_dead_end=True)

    @property
    def may_hide_entries(self) -> bool:
        """Whether an end of the list here is to be doubted."""
        return self._has_gap or self.bookmark.has_gap

    @property
    def _has_gap(self) -> bool:
        """Whether earlier passes read this list, and this one has not come to what they saw."""
        was_read = bool(self.bookmark.size or self.bookmark.frontier)
        return was_read and self._is_newest_first and not self._has_caught_up

    def _is_news(self, listing: Listing) -> bool:
        """News stays news until its walk is finished, so that a pass that is cut is made good."""
        if listing.changed_in == self.bookmark.walks:
            return True
        is_deeper = self.since < self.bookmark.since
        is_open = listing.walk == self.bookmark.walks
        return (is_open or is_deeper) and not is_before(listing, self.since)


def _is_oldest_first(listings: Sequence[Listing]) -> bool:
    """Then new entries come on the last page. One or two pinned entries do not make it so."""
    steps = list(pairwise(filter(None, (listing.entry.published for listing in listings))))
    rising, falling = sum(a < b for a, b in steps), sum(a > b for a, b in steps)
    return rising > 2 and not falling
