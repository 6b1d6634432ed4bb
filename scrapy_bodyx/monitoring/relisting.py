"""What it means when a list shows an entry: it is new, its row has changed, or it is as before."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.storage.ledger_tables import Bookmark, Listing

# When more dates than this move at once, and they are most of a page, the site prints the time of
# the visit. Many sitemaps do.
MAX_MOVED_DATES = 20


@dataclass(frozen=True, slots=True)
class Relisting:
    bookmark: Bookmark
    since: str
    now: datetime

    def of_page(
        self, entries: Mapping[str, Entry], known: Mapping[str, Listing], in_sitemap: bool
    ) -> dict[str, Listing]:
        """Each entry's listing, now that it has been listed."""
        moved = sum(_has_new_date(known[key].entry, entries[key]) for key in known)
        trusts_dates = moved <= max(MAX_MOVED_DATES, len(entries) // 2)
        listings = {}
        for key, entry in entries.items():
            listing = known.get(key) or Listing(entry, self.bookmark.walks, self.now)
            listings[key] = self._relisted(listing, entry, in_sitemap, trusts_dates)
        return listings

    def _relisted(
        self, earlier: Listing, entry: Entry, in_sitemap: bool, trusts_dates: bool
    ) -> Listing:
        walk, day = self.bookmark.walks, (entry.published or "")[:10] or earlier.day
        has_changed = _has_new_title(earlier.entry, entry) or (
            trusts_dates and _has_new_date(earlier.entry, entry)
        )
        listing = replace(earlier, entry=entry, day=day, in_sitemap=in_sitemap)
        if is_before(listing, self.since) and not (earlier.page or earlier.failures):
            return earlier if earlier.state == "too old" else replace(listing, state="too old")
        if self.bookmark.again and earlier.walk < walk and not is_before(listing, self.since):
            return replace(self._owed(listing), walk=walk, again=True)
        if earlier.state == "too old":
            return replace(self._owed(listing), walk=walk)
        if has_changed:
            return replace(self._owed(listing), changed_in=walk)
        # Only an entry that will be fetched needs today's link, so a quiet pass writes nothing.
        is_current = earlier.entry.published or not entry.published
        return earlier if earlier.state != "owed" and is_current else listing

    def _owed(self, listing: Listing) -> Listing:
        return replace(
            listing, state="owed", owed_since=self.now, failures=0, asked=None, shown=False
        )


def is_before(listing: Listing, since: str) -> bool:
    return listing.day is not None and listing.day < since


def _has_new_title(earlier: Entry, entry: Entry) -> bool:
    is_other = bool(earlier.title and entry.title) and earlier.title != entry.title
    return is_other and letters_of(earlier.title) != letters_of(entry.title)


def _has_new_date(earlier: Entry, entry: Entry) -> bool:
    return bool(earlier.published and entry.published) and earlier.published != entry.published
