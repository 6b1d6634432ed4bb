"""One start URL in one run: which entries to fetch, and whether to turn the page.

A page of the index is turned only when its entries have been dealt with. The bookmark moves only
when a walk has reached its end, so after any interruption the next run comes this far again.
"""

from collections import deque
from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import pairwise

from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.monitoring.addresses import page_key
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.storage.seen import Bookmark, Retry
from scrapy_bodyx.urls import host_of

# Runs in which a page that fails is asked for: as a rule, and while the site gives no bodies.
MAX_TRIES, MAX_TRIES_IN_OUTAGE = 4, 100
MAX_INDEX_PAGES = 5_000
MAX_FRONTIER = 300
TAIL = 2  # pinned entries stand at the top, so it is a page's last ones that show how far we are


@dataclass(eq=False)
class Walk:
    start: Start
    since: str = ""  # a day
    room: int | None = None  # how many more pages may be fetched
    bookmark: Bookmark = field(default_factory=Bookmark)
    new: int = 0  # items
    problem: str | None = None  # what is wrong with the index
    notes: list[str] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # why, by URL
    given_up: list[str] = field(default_factory=list)  # keys
    waiting: dict[str, Entry] = field(default_factory=dict)  # asked for, by key
    pages: int = 0  # of the index
    _listed: dict[str, None] = field(default_factory=dict)
    _visited: set[str] = field(default_factory=set)
    _ahead: deque[str] = field(default_factory=deque)  # index pages
    _tail: list[str] = field(default_factory=list)
    _old: set[str] = field(default_factory=set)
    _tried: set[str] = field(default_factory=set)
    _cut_short: bool = False
    _gave_a_body: bool = False

    @property
    def key(self) -> str:
        return page_key(self.start.url)

    def take(
        self, index: Index, entries: dict[str, Entry], seen: Container[str], url: str
    ) -> dict[str, Entry]:
        """Take in a page of the index, and return the entries to fetch."""
        self._visited.add(page_key(url))
        self.pages += 1
        fresh = {key: entry for key, entry in entries.items() if key not in self._listed}
        self._listed |= dict.fromkeys(fresh)
        self._old |= {key for key, entry in fresh.items() if self.is_too_old(entry.published)}
        if index.unlinked:
            self.note(
                f"some entries have no link that can be followed, such as “{index.unlinked[0]}”"
            )
        if index.nested:
            self._ahead += [entry.url for key, entry in fresh.items() if key not in self._old]
            return {}
        newest_first = index.ordered and not _is_oldest_first(list(fresh.values()))
        self._tail = list(fresh)[-TAIL:] if newest_first else []
        if fresh or index.unlinked:
            self._plan_turn(index, url)
        return self._ask({k: e for k, e in fresh.items() if k not in seen and k not in self._old})

    def next_page(self) -> str | None:
        """Once nothing is waiting: the next page of the index, if it may list anything new."""
        if self._has_arrived():
            self._ahead.clear()
        while self._ahead and page_key(self._ahead[0]) in self._visited:
            self._ahead.popleft()
        if self._ahead and (self.room == 0 or self.pages >= MAX_INDEX_PAGES):
            self._cut_short = True
        return self._ahead.popleft() if self._ahead and not self._cut_short else None

    def retries(self) -> dict[str, Entry]:
        """The entries that failed in earlier runs, and that this one has not come across."""
        left = self.bookmark.retries.items()
        return self._ask({key: retry.entry for key, retry in left if key not in self._tried})

    def is_too_old(self, published: str | None) -> bool:
        return published is not None and published[:10] < self.since

    def is_stray(self, key: str) -> bool:
        """Whether an entry failed before while others had bodies. It says nothing of the site."""
        return self.bookmark.gives_bodies and key in self.bookmark.retries

    def note_body(self) -> None:
        self._gave_a_body = True
        self.bookmark = replace(self.bookmark, gives_bodies=True)

    def done(self, key: str, too_old: bool = False) -> None:
        self.waiting.pop(key, None)
        self.bookmark.retries.pop(key, None)
        if too_old:
            self._old.add(key)

    def failed(self, key: str, attempt: Retry, reason: str, gone: bool = False) -> None:
        self.waiting.pop(key, None)
        self.failures[attempt.entry.url] = reason
        earlier = self.bookmark.retries.pop(key, None)
        if earlier is None:
            earlier = attempt
            self.bookmark = replace(self.bookmark, gives_bodies=self._gave_a_body)
        most = MAX_TRIES if gone or self.bookmark.gives_bodies else MAX_TRIES_IN_OUTAGE
        if earlier.tries + 1 < most:
            given, text = attempt.given or earlier.given, attempt.text or earlier.text
            self.bookmark.retries[key] = Retry(attempt.entry, earlier.tries + 1, given, text)
        else:
            self.given_up.append(key)

    def stop(self, problem: str | None = None) -> None:
        """End the walk before its end."""
        self._cut_short, self.problem = True, self.problem or problem

    def note(self, text: str) -> None:
        if text[:20] not in (note[:20] for note in self.notes):
            self.notes.append(text)

    def remarks(self) -> list[str]:
        """All that the user should know of this walk, the worst first."""
        remarks = [self.problem] if self.problem else []
        if failed := len(self.failures):
            url, reason = next(iter(self.failures.items()))
            given_up = len(self.given_up)
            fate = (
                f"{given_up} given up after {MAX_TRIES} runs or more"
                if given_up
                else "to be tried again"
            )
            remarks.append(f"{failed} failed, {fate}, such as {url} ({reason})")
        if not (self.is_whole or self.problem or self.notes):
            remarks.append("stopped early; the next run goes on")
        return remarks + self.notes

    @property
    def is_broken(self) -> bool:
        """Whether the index has a problem, or its latest entries have all failed."""
        return bool(self.problem) or (len(self.failures) > 1 and not self.bookmark.gives_bodies)

    @property
    def is_whole(self) -> bool:
        return not (self._cut_short or self.waiting or self._ahead)

    def final_bookmark(self) -> Bookmark:
        if not self.is_whole:
            return self.bookmark
        frontier = list(dict.fromkeys([*self._listed, *self.bookmark.frontier]))[:MAX_FRONTIER]
        stopped_for_age = bool(self._old)
        earlier = self.bookmark.since if self._trusts_frontier else ""
        since = self.since if stopped_for_age else earlier
        return replace(self.bookmark, frontier=frontier, since=since)

    @property
    def _trusts_frontier(self) -> bool:
        """Not if this run is to go further back than the one that left it."""
        return self.since >= self.bookmark.since

    def _has_arrived(self) -> bool:
        """Whether the page just read ends in entries that are too old, or were there last time."""
        frontier = self.bookmark.frontier if self._trusts_frontier else ()
        known = all(key in frontier for key in self._tail)
        return bool(self._tail) and (known or self._tail[-1] in self._old)

    def _plan_turn(self, index: Index, url: str) -> None:
        problem = index.pager_problem
        if index.next and _site(index.next) == _site(url):
            self._ahead.append(index.next)
        elif index.next:
            problem = f"its next page is on another host, {host_of(index.next)}"
        if problem and not self._has_arrived():
            if self.bookmark.frontier and not any(
                key in self._listed for key in self.bookmark.frontier
            ):
                self.problem = f"entries may have been missed, since {problem}"
            else:
                self.note(f"only its first page can be read, since {problem}")

    def _ask(self, entries: dict[str, Entry]) -> dict[str, Entry]:
        asked = dict(list(entries.items())[: self.room])
        if self.room is not None:
            self.room -= len(asked)
        if len(asked) < len(entries):
            self._cut_short = True
        self.waiting |= asked
        self._tried.update(entries)
        return asked


def _site(url: str) -> str:
    return host_of(url).removeprefix("www.")


def _is_oldest_first(entries: list[Entry]) -> bool:
    """Then new entries come on the last page. One or two pinned entries do not make it so."""
    steps = list(pairwise(entry.published for entry in entries if entry.published))
    rising, falling = sum(a < b for a, b in steps), sum(a > b for a, b in steps)
    return rising > TAIL and not falling
