"""Fetching a list's entries, delivering what is due, and writing down what became of each."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime

from scrapy_bodyx.health.judge import HEALTHY_SHARE
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.identity import differing_parameters, page_key
from scrapy_bodyx.monitoring.ledger import Ledger
from scrapy_bodyx.monitoring.likeness import name_of
from scrapy_bodyx.monitoring.list_source import ListSource, Stopped
from scrapy_bodyx.monitoring.settling import Settlement, Visit, as_done, failed
from scrapy_bodyx.storage.ledger_tables import Listing, Notice

logger = logging.getLogger(__name__)

# A list's links count as signed when this many have led to copies, with the same parameters new.
MIN_SIGNED_COPIES = 2


class Visits:
    """Those of one walk."""

    def __init__(
        self,
        start: str,
        since: str,
        ledger: Ledger,
        source: ListSource,
        clock: Callable[[], datetime],
    ) -> None:
        self.listings: dict[str, Listing] = {}  # all that this walk has had to do with
        self.asked: set[str] = set()
        self.familiar: set[str] = set()  # entries that an earlier pass had, under whatever link
        self.failed: list[Listing] = []
        self.unchecked: list[Listing] = []  # delivered ones that could not be read again
        self.delivered = 0
        self._start, self._since, self._ledger = start, since, ledger
        self._source, self._clock = source, clock
        self._differences: Counter[frozenset[str]] = Counter()
        # Whether each owed entry could be had.
        self._first_tries: dict[str, bool] = {}
        self._retries: dict[str, bool] = {}

    def note(self, key: str, listing: Listing) -> None:
        if self.listings.get(key) != listing:
            self._ledger.note_listing(self._start, key, listing)
        self.listings[key] = listing

    async def make(self, keys: Iterable[str]) -> None:
        await self._source.each(self._visit, keys)

    @property
    def signed(self) -> set[str]:
        """The parameters that have been seen to change while the notice stayed the same."""
        often = (names for names, n in self._differences.items() if n >= MIN_SIGNED_COPIES)
        return {name for names in often for name in names}

    def failing(self, before: int) -> int:
        """How many new entries have failed since the list was last healthy."""
        if _is_healthy(self._first_tries):
            return 0
        owed = sum(one.state == "owed" and one.failures > 0 for one in self.listings.values())
        new = sum(not had for had in self._first_tries.values())
        return min(owed, new + (0 if _is_healthy(self._retries) else before))

    async def _visit(self, key: str) -> None:
        self.asked.add(key)
        try:
            await self._fetch(key, self.listings[key])
        except (Failure, Stopped):
            raise
        except Exception as error:  # one page never stops a walk
            listing = self.listings[key]
            logger.exception("Could not deliver %s", listing.entry.url)
            listing = failed(listing, Reason("unreadable.fault", error=repr(error)), self._clock())
            (self._retries if listing.failures > 1 else self._first_tries)[key] = False
            self.failed.append(listing)
            self.note(key, listing)

    async def _fetch(self, key: str, listing: Listing) -> None:
        if await self._came_by_another_list(key, listing):
            return
        async with self._source.open(listing.entry) as page:
            visit = Visit(self._start, key, listing, page.outcome, self._clock())
            pages = filter(None, (listing.page, visit.page))
            known = await self._ledger.notices(list(pages), visit.fingerprint.name)
            known = {k: n for k, n in known.items() if not self._is_listed_beside(n, visit)}
            settlement = visit.settle(known, self._since)
            if listing.state == "done" and settlement.has_failed:
                self.unchecked.append(settlement.listing)  # it stays delivered
                return
            if settlement.item:
                is_kept = await page.deliver(settlement.item)
                self.delivered += is_kept
            self._settle(visit, settlement)
            await self._take_back(visit)

    def _is_listed_beside(self, notice: Notice, visit: Visit) -> bool:
        """Two rows that one list shows at once, with different paths, each give an item."""
        is_beside = notice.start == self._start and notice.key in self.listings
        is_elsewhere = notice.page not in (visit.page, visit.listing.page)
        is_signed = differing_parameters(notice.link, visit.listing.entry.url)
        return is_beside and is_elsewhere and not is_signed

    async def _came_by_another_list(self, key: str, listing: Listing) -> bool:
        """The same page under the same title and day need not be fetched twice."""
        entry = listing.entry
        if listing.page or listing.again or not entry.title:
            return False
        page = page_key(entry.url)
        notice = (await self._ledger.notices([page])).get(page)
        is_same = notice and notice.name == name_of(entry.url, entry.title, entry.published)
        if notice and is_same and notice.whole and notice.start != self._start:
            self.note(key, as_done(listing, notice))
            return True
        return False

    def _settle(self, visit: Visit, settlement: Settlement) -> None:
        listing, before = settlement.listing, visit.listing
        if settlement.notice:
            self._ledger.note_notice(settlement.notice)
            self._ledger.urls[visit.outcome.url] = settlement.notice.page
        if listing.state == "done" and not settlement.item:
            listing = replace(listing, changed_in=None)
            self.familiar.add(visit.key)
        if copied := settlement.copy_of:
            self._differences[differing_parameters(copied.link, listing.entry.url)] += 1
        if listing.failures:
            self.failed.append(listing)
        if before.state == "owed":
            tries = self._retries if before.failures else self._first_tries
            tries[visit.key] = not settlement.has_failed
        self.note(visit.key, listing)

    async def _take_back(self, visit: Visit) -> None:
        """Pages that passed for notices, until their text was seen to repeat, are owed again."""
        self._ledger.walls |= dict.fromkeys(visit.outcome.same_wall, visit.outcome.why)
        for url in [url for url in self._ledger.walls if url in self._ledger.urls]:
            reason, page = self._ledger.walls.pop(url), self._ledger.urls.pop(url)
            notice = (await self._ledger.notices([page]))[page]
            listing = (await self._ledger.listings(notice.start, [notice.key]))[notice.key]
            listing = replace(failed(listing, reason, visit.now), shown=True)
            self._ledger.note_notice(replace(notice, whole=False, is_wall=True))
            self._ledger.note_listing(notice.start, notice.key, listing)
            if notice.start == self._start:
                self.listings[notice.key] = listing
                self.failed.append(listing)
                for tries in (self._first_tries, self._retries):
                    if notice.key in tries:
                        tries[notice.key] = False


def _is_healthy(had: dict[str, bool]) -> bool:
    return sum(had.values()) > HEALTHY_SHARE * len(had)
