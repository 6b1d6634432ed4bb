"""One start URL in one pass: read its list, write every entry down, and fetch what is owed."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime

from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.depth import Depth, Ending
from scrapy_bodyx.monitoring.identity import digest, entry_keys
from scrapy_bodyx.monitoring.ledger import Ledger
from scrapy_bodyx.monitoring.list_source import ListSource
from scrapy_bodyx.monitoring.relisting import Relisting
from scrapy_bodyx.monitoring.settling import is_due
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.monitoring.summary import sum_up
from scrapy_bodyx.monitoring.upgrade import old_bookmark, old_listings
from scrapy_bodyx.monitoring.visits import Visits
from scrapy_bodyx.outcome import is_gone
from scrapy_bodyx.storage.ledger_tables import Bookmark
from scrapy_bodyx.storage.passes import StartHealth

MAX_INDEX_PAGES = 5_000


@dataclass(frozen=True, slots=True)
class Plan:
    since: str = ""  # a day, before which entries are left
    max_notices: int | None = None  # to fetch in this pass
    again: bool = False  # whether to deliver what earlier passes did
    recheck: Collection[str] = ()  # the keys of delivered entries, to see if they have changed


class Walk:
    """`health` is filled in as it goes, so it is true wherever the walk is cut off."""

    def __init__(
        self,
        start: Start,
        plan: Plan,
        health: StartHealth,
        ledger: Ledger,
        source: ListSource,
        clock: Callable[[], datetime],
    ) -> None:
        self._start, self._plan, self._health = start, plan, health
        self._ledger, self._source, self._clock = ledger, source, clock
        self._visits = Visits(start.key, plan.since, ledger, source, clock)
        self._bookmark = Bookmark()
        self._stored: Bookmark | None = None
        self._listed: dict[str, None] = {}  # in this pass
        self._unlinked: set[str] = set()  # the titles of rows with no link
        self._positions: set[str | None] = set()
        self._endings: list[Ending] = []
        self._first_size = 0
        self._is_cut = True  # until the list has been read as far as it should be

    async def run(self) -> None:
        try:
            await self._open()
            await self._read_from(None)
            self._is_cut = False
            await self._fetch(list(self._visits.listings))
            await self._recheck()
        except Failure as failure:  # of the store, or of a writer
            self._health.problem = failure.reason
        finally:
            self._close()

    async def _open(self) -> None:
        key = self._start.key
        stored, owed = await self._ledger.ask(
            lambda tables: (tables.bookmark(key), tables.owed(key))
        )
        self._visits.listings |= owed
        self._stored = stored
        bookmark = stored or await old_bookmark(self._start, self._ledger, self._visits.note)
        if self._plan.again:
            bookmark = replace(bookmark, walks=bookmark.walks + 1, again=True, frontier=())
        self._keep(bookmark)

    async def _read_from(self, position: str | None) -> None:
        """Read a page, and those after it that may have news."""
        depth = Depth(self._bookmark, self._plan.since, self._clock())
        ending = None
        while not ending:
            if self._room == 0 or len(self._positions) >= MAX_INDEX_PAGES:
                ending = Ending(is_finished=False, note=Reason("remark.stopped"))
                break
            self._positions.add(position)
            try:
                index = await self._source.index(position)
            except Failure as failure:
                ending = _unreadable(failure.reason, position, depth)
                break
            ending = await self._take(index, position, depth)
            position = index.next
        self._endings.append(ending)

    async def _take(self, index: Index, position: str | None, depth: Depth) -> Ending | None:
        """None if the next page is to be read."""
        if index.is_past_end and (index.obstacle or not depth.may_hide_entries):
            return depth.at_last_page(index.obstacle) if index.obstacle else Ending()
        if index.nested:
            for child in index.entries:
                is_old = child.published and child.published[:10] < self._plan.since
                if not is_old and child.url not in self._positions:
                    await self._read_from(child.url)
            return Ending()
        has_new_rows = not self._unlinked.issuperset(index.unlinked)
        self._note_unlinked(index, is_first=position is None)
        entries = entry_keys(index.entries, self._bookmark.signed)
        if not has_new_rows and entries.keys() <= self._listed.keys():
            if depth.pages:
                code = "dead_end.repeated" if entries or index.unlinked else "dead_end.empty"
                return depth.at_dead_end(Reason(code, number=depth.pages + 1))
            return Ending() if position else Ending(False, Reason("walk.empty"))
        await self._list(entries, index, depth)
        if not index.next or index.next in self._positions:
            return depth.at_last_page(index.obstacle)
        return None if depth.wants_more else Ending()

    async def _list(self, entries: dict[str, Entry], index: Index, depth: Depth) -> None:
        """Write a page's entries down, and fetch those that are due."""
        visits, bookmark, now = self._visits, self._bookmark, self._clock()
        fresh = {key: entry for key, entry in entries.items() if key not in self._listed}
        self._listed |= dict.fromkeys(fresh)
        self._first_size = self._first_size or len(entries)
        known = await self._ledger.listings(self._start.key, fresh)
        visits.listings |= known
        unknown = {key: entry for key, entry in fresh.items() if key not in known}
        known |= await old_listings(self._start, unknown, bookmark, self._ledger, now)
        visits.familiar |= known.keys()
        relisting = Relisting(bookmark, self._plan.since, now)
        for key, listing in relisting.of_page(fresh, known, not index.ordered).items():
            visits.note(key, listing)
        await self._fetch(list(fresh))
        listings = [visits.listings[key] for key in entries]
        depth.add(listings, [key in visits.familiar for key in entries], index.ordered)
        if not visits.signed <= set(bookmark.signed):
            self._drop_signatures(entries)

    def _drop_signatures(self, entries: dict[str, Entry]) -> None:
        """From now on the list's entries are known by their links without these parameters."""
        signed = tuple(sorted({*self._bookmark.signed, *self._visits.signed}))
        self._keep(replace(self._bookmark, signed=signed))
        keys = {entry: key for key, entry in entries.items()}
        for key, entry in entry_keys(list(keys), signed).items():
            if key != keys[entry] and (listing := self._visits.listings[keys[entry]]).page:
                self._visits.note(key, listing)
                self._visits.asked.add(key)
                self._listed[key] = None

    async def _fetch(self, keys: list[str]) -> None:
        now, listings = self._clock(), self._visits.listings
        waiting = (key for key in keys if key not in self._visits.asked)
        due = [key for key in waiting if is_due(listings[key], now, self._plan.since)]
        # Those that failed before come last, and in another order each time, so that a few that
        # make the host refuse us cannot starve the rest.
        due.sort(key=lambda key: digest(key, now) if listings[key].failures else "")
        await self._visits.make(due[: self._room])

    async def _recheck(self) -> None:
        keys = [key for key in self._plan.recheck if key not in self._visits.asked]
        listings = await self._ledger.listings(self._start.key, keys)
        self._visits.listings = listings | self._visits.listings
        await self._visits.make(key for key in listings if listings[key].state == "done")

    @property
    def _room(self) -> int | None:
        limit = self._plan.max_notices
        return None if limit is None else max(0, limit - len(self._visits.asked))

    def _note_unlinked(self, index: Index, is_first: bool) -> None:
        health = self._health
        self._unlinked.update(index.unlinked)
        if index.unlinked and not any(note.code == "walk.unlinked" for note in health.notes):
            reason = Reason("walk.unlinked", count=len(index.unlinked), title=index.unlinked[0])
            if is_first and len(index.unlinked) >= len(index.entries):
                health.problem = health.problem or reason
            elif not health.problem:
                health.notes.append(reason)

    def _keep(self, bookmark: Bookmark) -> None:
        self._bookmark = bookmark
        if bookmark != self._stored:
            self._ledger.note_bookmark(self._start.key, bookmark)
            self._stored = bookmark

    def _close(self) -> None:
        if self._positions:
            self._keep(self._final_bookmark())
        health = self._health
        problems = (ending.problem for ending in self._endings)
        health.problem = health.problem or next(filter(None, problems), None)
        notes = [ending.note for ending in self._endings]
        if self._is_cut and not health.problem:
            notes.append(Reason("remark.stopped"))
        health.notes += {note.code: note for note in notes if note}.values()
        health.failing = self._bookmark.failing
        sum_up(health, self._visits, self._listed)

    def _final_bookmark(self) -> Bookmark:
        bookmark, since = self._bookmark, self._plan.since
        bookmark = replace(
            bookmark,
            size=self._first_size or bookmark.size,
            failing=self._visits.failing(bookmark.failing),
        )
        if self._is_cut or not all(ending.is_finished for ending in self._endings):
            if not any(ending.is_dead_end for ending in self._endings):
                return bookmark
            has_gap = any(ending.has_gap for ending in self._endings)
            began = bookmark.broken_since or self._clock()
            return replace(bookmark, broken_since=began, has_gap=has_gap)
        listings = [self._visits.listings[key] for key in self._listed]
        had_news = any(bookmark.walks in (one.walk, one.changed_in) for one in listings)
        has_left_out = any(one.state == "too old" for one in listings)
        return Bookmark(
            walks=bookmark.walks + had_news,
            since=since if has_left_out or since < bookmark.since else bookmark.since,
            size=bookmark.size,
            signed=bookmark.signed,
            failing=bookmark.failing,
        )


def _unreadable(cause: Reason, position: str | None, depth: Depth) -> Ending:
    number = depth.pages + 1
    if not position:
        is_worded = cause.kind == "walk"
        return Ending(False, cause if is_worded else Reason("walk.unreadable", cause=cause))
    if not depth.pages:
        reason = Reason("walk.child_unreadable", url=position, cause=cause)
        return Ending(note=reason) if is_gone(cause) else Ending(False, reason)
    if is_gone(cause):
        return depth.at_dead_end(Reason("dead_end.missing", number=number))
    if cause.code in ("list.empty", "list.gone", "list.now_home"):
        return depth.at_dead_end(Reason("dead_end.empty", number=number))
    reason = Reason("walk.page_unreadable", number=number, cause=cause)
    return depth.at_last_page(reason) if cause.kind == "refused" else Ending(False, reason)
