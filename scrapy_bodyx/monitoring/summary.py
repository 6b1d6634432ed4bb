"""What a walk's visits come to, for the start URL's health."""

from collections import Counter
from collections.abc import Iterable

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.visits import Visits
from scrapy_bodyx.storage.ledger_tables import Listing
from scrapy_bodyx.storage.passes import OwedEntry, StartHealth
from scrapy_bodyx.urls import host_of

MAX_SHOWN_OWED = 10


def sum_up(health: StartHealth, visits: Visits, keys: Iterable[str]) -> None:
    """`keys` are those of the entries that were listed in this pass."""
    listed = [visits.listings[key] for key in keys if key in visits.listings]
    health.new = visits.delivered
    health.hosts = sorted({host_of(one.entry.url) for one in listed})
    health.newest = max((one.day for one in listed if one.day), default=None)
    failed = [one for one in visits.failed if one.state == "owed"]
    health.failed, health.given_up = len(failed), len(visits.failed) - len(failed)
    owed = [one for one in visits.listings.values() if one.state == "owed"]
    latest = sorted(owed, key=lambda one: one.owed_since, reverse=True)
    health.owed, health.latest_owed = len(owed), list(map(_owed_entry, latest[:MAX_SHOWN_OWED]))
    if causes := [(one.reason.gist, one) for one in failed or latest if one.reason]:
        commonest = Counter(gist for gist, _ in causes).most_common(1)[0][0]
        health.failure = _owed_entry(next(one for gist, one in causes if gist == commonest))
    if unchecked := visits.unchecked:
        example = {"url": unchecked[0].entry.url, "cause": unchecked[0].reason}
        health.notes.append(Reason("remark.unchecked", count=len(unchecked), **example))


def _owed_entry(listing: Listing) -> OwedEntry:
    return OwedEntry(listing.entry.url, listing.entry.title, listing.reason)
