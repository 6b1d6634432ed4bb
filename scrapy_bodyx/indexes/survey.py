"""All that is known of a page's lists, before it is judged to be an index or not."""

from dataclasses import dataclass, replace
from datetime import datetime

from scrapy_bodyx.indexes.addresses import Addresses, is_root
from scrapy_bodyx.indexes.entries import read_entries
from scrapy_bodyx.indexes.index import Index
from scrapy_bodyx.indexes.layout import Layout, read_layout
from scrapy_bodyx.indexes.lists import find_lists
from scrapy_bodyx.indexes.odd_rows import with_odd_rows
from scrapy_bodyx.indexes.pagers import Control, find_controls, pager_places
from scrapy_bodyx.indexes.ranking import Candidate, rank
from scrapy_bodyx.indexes.turning import turn_page
from scrapy_bodyx.page.document import Document


@dataclass(frozen=True, slots=True)
class Survey:
    document: Document
    layout: Layout
    addresses: Addresses
    controls: list[Control]
    pagers: list[int]  # the numbers of the pieces of text at which they stand
    candidates: list[Candidate]  # the likeliest first

    @property
    def best(self) -> Candidate | None:
        return self.candidates[0] if self.candidates else None

    @property
    def at_root(self) -> bool:
        return is_root(self.document.url)

    def read(self, now: datetime) -> Index:
        """The likeliest list, as the page's index."""
        listing = self.candidates[0].listing
        entries, unlinked = read_entries(listing, self.layout, self.addresses, now)
        turn = turn_page(listing, self.controls, self.layout, self.addresses)
        return Index(entries, turn.next, turn.problem, unlinked)


def survey(document: Document) -> Survey:
    layout = read_layout(document)
    controls = find_controls(layout)
    pagers = pager_places(controls, layout)
    candidates = rank(find_lists(layout), layout, pagers)
    if candidates:
        candidates[0] = replace(candidates[0], listing=with_odd_rows(candidates[0].listing, layout))
    return Survey(document, layout, Addresses(document), controls, pagers, candidates)
