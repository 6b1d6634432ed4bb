"""All that is known of a page's lists, before it is judged to be an index or not."""

from dataclasses import dataclass, replace
from datetime import datetime

from scrapy_bodyx.indexes.index import Index
from scrapy_bodyx.indexes.layout import Layout, read_layout
from scrapy_bodyx.indexes.link_lists import LinkList, find_lists
from scrapy_bodyx.indexes.link_targets import LinkTargets, is_root
from scrapy_bodyx.indexes.odd_rows import leading_lists, with_odd_rows
from scrapy_bodyx.indexes.pagers import Control, find_controls, pager_places
from scrapy_bodyx.indexes.ranking import Candidate, rank
from scrapy_bodyx.indexes.row_records import read_records
from scrapy_bodyx.indexes.turning import turn_page
from scrapy_bodyx.page.document import Document


@dataclass(frozen=True, slots=True)
class PageLists:
    document: Document
    layout: Layout
    targets: LinkTargets
    controls: list[Control]
    pagers: list[int]  # the numbers of the pieces of text at which they stand
    lists: list[LinkList]
    candidates: list[Candidate]  # the likeliest first

    @property
    def best(self) -> Candidate | None:
        return self.candidates[0] if self.candidates else None

    @property
    def at_root(self) -> bool:
        return is_root(self.document.url)

    def read(self, listing: LinkList | None = None) -> Index:
        """A list as the page's index: the likeliest one, unless another is given."""
        listing = listing or self.candidates[0].listing
        now, parts = datetime.now(), [*leading_lists(listing, self.layout, self.targets), listing]
        records = (r for part in parts for r in read_records(part, self.layout, self.targets, now))
        turn = turn_page(listing, self.controls, self.layout, self.targets)
        return Index.of(records, turn.problem, next=turn.next, form=turn.form)


def lists_of(document: Document) -> PageLists:
    layout = read_layout(document)
    controls = find_controls(layout)
    pagers = pager_places(controls, layout)
    lists = find_lists(layout)
    candidates = rank(lists, layout, pagers)
    if candidates:
        candidates[0] = replace(candidates[0], listing=with_odd_rows(candidates[0].listing, layout))
    return PageLists(document, layout, LinkTargets(document), controls, pagers, lists, candidates)
