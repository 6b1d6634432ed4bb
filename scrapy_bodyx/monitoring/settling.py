"""What follows from an entry's page: whether an item is delivered, and whether it is still owed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.identity import differing_parameters, page_key
from scrapy_bodyx.monitoring.likeness import KEPT_LINES, Fingerprint, are_alike
from scrapy_bodyx.monitoring.listed import shows_title, with_row
from scrapy_bodyx.monitoring.relisting import is_before
from scrapy_bodyx.outcome import Outcome, may_pass
from scrapy_bodyx.storage.ledger_tables import Listing, Notice, State
from scrapy_bodyx.urls import parts_of

# An owed entry is asked for in every pass at first, then more rarely, and at last no more.
EVERY_PASS, LATER_GAP, GIVE_UP = timedelta(days=7), timedelta(days=4), timedelta(days=7 + 61)
FAILURES_BEFORE_SHOWN = 2


def is_due(listing: Listing, now: datetime, since: str) -> bool:
    is_unwanted = is_before(listing, since) and not (listing.failures or listing.page)
    if listing.state != "owed" or is_unwanted:
        return False
    is_recent = now - listing.owed_since <= EVERY_PASS
    return is_recent or not listing.asked or now - listing.asked >= LATER_GAP


def failed(listing: Listing, reason: Reason | None, now: datetime) -> Listing:
    """The listing after one more pass in which it could not be had whole."""
    since = listing.owed_since if listing.failures else now
    state: State = "given up" if now - since > GIVE_UP else "owed"
    failures = listing.failures + 1
    return replace(
        listing, state=state, owed_since=since, failures=failures, asked=now, reason=reason
    )


def as_done(listing: Listing, notice: Notice) -> Listing:
    cleared: dict[str, Any] = {"failures": 0, "asked": None, "reason": None}
    return replace(listing, state="done", page=notice.page, shown=False, again=False, **cleared)


@dataclass(frozen=True, slots=True)
class Settlement:
    """The records are noted only once the item, if there is one, has been delivered."""

    listing: Listing
    item: Outcome | None = None
    notice: Notice | None = None
    copy_of: Notice | None = None  # if the page is a notice that came under another URL
    has_failed: bool = False  # whether the page gave nothing of the notice


@dataclass
class Visit:
    """One look at an entry's page."""

    start: str
    key: str
    listing: Listing
    outcome: Outcome
    now: datetime

    @cached_property
    def page(self) -> str:
        return page_key(self.listing.entry.url)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        entry, article = self.listing.entry, self.outcome.article
        published = article.published if self.listing.in_sitemap else entry.published
        return Fingerprint(self.outcome, entry.url, entry.title or article.title or "", published)

    def settle(self, known: Mapping[str, Notice], since: str) -> Settlement:
        """`known` has the notices on the listing's pages, and those with the fingerprint's name."""
        own, here = known.get(self.listing.page or ""), known.get(self.page)
        if not self._has_notice:
            return self._failure(own, here, known.values())
        if own and own.is_wall and self.fingerprint.is_copy_of(own):
            wall = failed(self.listing, Reason("wall.repeated"), self.now)
            return Settlement(wall, has_failed=True)
        earlier = next((n for n in (own, here) if n and self._continues(n)), None)
        if not earlier and (day := self._day) and day < since:
            return Settlement(replace(self.listing, state="too old", day=day))
        namesakes = (n for n in known.values() if n.name == self.fingerprint.name and n is not here)
        earlier = earlier or next(filter(self.fingerprint.is_copy_of, namesakes), None)
        if earlier and not self._adds_to(earlier):
            # Where a row has changed, the change may be in the part that could not be had.
            is_settled = earlier.whole and (self.listing.state == "done" or not self.listing.page)
            listing = self._done(earlier) if is_settled else self._after(earlier, is_shown=False)
            # Its content is kept from now on, if it was not known.
            fuller = self._notice(earlier, here) if self._is_whole and not earlier.content else None
            return Settlement(listing, None, fuller, None if earlier in (own, here) else earlier)
        notice = self._notice(earlier, here)
        is_amended = bool(earlier and earlier.whole and not self._repeats(earlier))
        shares_page = bool(here and not earlier and self.fingerprint.is_copy_of(here))
        return Settlement(
            self._after(notice, is_shown=True), self._item(notice, is_amended, shares_page), notice
        )

    @cached_property
    def _shows_title(self) -> bool:
        return shows_title(self.outcome, self.listing.entry)

    @property
    def _has_notice(self) -> bool:
        """A page that has the right headline and no text is an empty notice."""
        return self.outcome.quality != "none" or (not self.outcome.is_wall and self._shows_title)

    @property
    def _is_whole(self) -> bool:
        """Whether another look could give no more."""
        return not (self.outcome.missing and may_pass(self.outcome.missing))

    @property
    def _day(self) -> str | None:
        """The page's own day, where the row had none that says when it was published."""
        is_dated = self.listing.entry.published and not self.listing.in_sitemap
        return None if is_dated else (self.outcome.article.published or "")[:10]

    def _continues(self, notice: Notice) -> bool:
        """Two entries of one list are two notices, even if they have one page."""
        is_other_entry = notice.start == self.start and notice.key != self.key
        if is_other_entry and not are_alike(notice.title, self.fingerprint.title):
            return False
        return self.fingerprint.is_version_of(notice)

    def _repeats(self, notice: Notice) -> bool:
        """With no text to compare, a notice that is asked for again has not been seen to change."""
        if not notice.content:
            return self.listing.again or self.listing.state == "done"
        return self.fingerprint.is_copy_of(notice)

    def _adds_to(self, earlier: Notice) -> bool:
        if self.listing.again and earlier.at < self.listing.owed_since:
            return True
        was_incomplete = not earlier.whole or (self.listing.shown and earlier.key == self.key)
        if self._is_whole and was_incomplete:
            return True
        lacks_text = (
            not self._is_whole and self.outcome.why and self.outcome.why.code != "part.file"
        )
        return not (self._repeats(earlier) or (lacks_text and earlier.content))

    def _failure(
        self, own: Notice | None, here: Notice | None, known: Iterable[Notice]
    ) -> Settlement:
        """A page that is no wall, or has the entry's title, gives its incomplete item at once."""
        outcome, title = self.outcome, self.listing.entry.title
        listing = failed(self.listing, outcome.why, self.now)
        has_something = outcome.document and (not outcome.is_wall or self._shows_title)
        is_time = has_something or listing.failures >= FAILURES_BEFORE_SHOWN
        if listing.shown or not is_time or any(map(self._is_under_other_link, known)):
            return Settlement(listing, has_failed=True)
        earlier = next((n for n in (own, here) if n and are_alike(n.title, title)), None)
        notice = earlier or replace(self._notice(None, here), content="", lines=(), whole=False)
        if earlier and earlier.whole and listing.changed_in is None and not listing.again:
            return Settlement(listing, has_failed=True)  # the user has it from another list
        item = self._item(notice, bool(earlier and earlier.whole and not listing.again))
        listing = replace(listing, shown=True, page=notice.page)
        return Settlement(listing, replace(item, missing=outcome.why), notice, has_failed=True)

    def _is_under_other_link(self, notice: Notice) -> bool:
        """A signed link expires, while its entry may have come by a later one."""
        is_namesake = notice.name == self.fingerprint.name and notice.start == self.start
        return is_namesake and bool(differing_parameters(notice.link, self.listing.entry.url))

    def _notice(self, earlier: Notice | None, here: Notice | None) -> Notice:
        found = self.fingerprint
        return Notice(
            page=earlier.page if earlier else self.page,
            url=earlier.url if earlier else self.outcome.url,
            title=found.title,
            name=found.name,
            at=self.now,
            content=found.content,
            files=found.files,
            lines=tuple(found.lines[:KEPT_LINES]),
            whole=self._is_whole,
            reuse=earlier.reuse if earlier else here.reuse + 1 if here else 0,
            link=self.listing.entry.url,
            start=self.start,
            key=self.key,
            walk=self.listing.walk,
        )

    def _item(self, notice: Notice, changed: bool, shares_page: bool = False) -> Outcome:
        entry = self.listing.entry
        item = with_row(self.outcome, entry, shares_page or _is_part_of_page(entry, self.outcome))
        return replace(item, changed=changed, reuse=notice.reuse, first_url=notice.url)

    def _after(self, notice: Notice, is_shown: bool) -> Listing:
        if self._is_whole:
            return self._done(notice)
        listing = failed(self.listing, self.outcome.missing, self.now)
        return replace(listing, page=notice.page, shown=listing.shown or is_shown, again=False)

    def _done(self, notice: Notice) -> Listing:
        """An entry that this list has shown before, by another link, is as old as it was then."""
        listing = self.listing
        is_known = notice.start == self.start and notice.key != self.key and not listing.again
        walk = min(listing.walk, notice.walk) if is_known else listing.walk
        return replace(as_done(listing, notice), walk=walk, day=listing.day or self._day or None)


def _is_part_of_page(entry: Entry, outcome: Outcome) -> bool:
    return bool(parts_of(entry.url)[2]) and not are_alike(entry.title, outcome.article.title or "")
