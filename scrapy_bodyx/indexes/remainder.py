"""The text of a page that is in no link and no list. On a detail page, that is the article."""

from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median

from scrapy_bodyx.indexes.layout import Layout, size
from scrapy_bodyx.indexes.link_lists import LinkList
from scrapy_bodyx.indexes.page_lists import PageLists
from scrapy_bodyx.indexes.ranking import MAX_ROWS_COUNTED, MIN_ROWS, PAGER_REACH, Candidate
from scrapy_bodyx.indexes.surroundings import in_aside
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words import index_words

MAX_CARD_CHARS = 700  # a longer row is a whole post, or a section of an article
ROW_SPREAD = 5  # among whole posts, one of this many times the usual length is the page's own
MAX_ROW_SIZE = 300  # that counts for the list: excerpts make it no more of an index
MAX_LINE_CHARS = 100
MAX_HEADINGS = 3
MIN_HEADLINE_SIZE = 30  # a column's name is shorter
ASIDE_WEIGHT = 0.25  # a sidebar's text is not the page's own, but a name can mislead


@dataclass(frozen=True, slots=True)
class Remainder:
    size: float
    list_size: float  # of the main list, to compare with
    byline_parts: int  # such as a publish time, a source or "Print this page"
    has_headline: bool
    says_empty: bool


def remainder(page: PageLists, main: Candidate) -> Remainder:
    layout, listed = page.layout, _listed(page, main)
    total, lines = 0.0, {}
    for number, owner in enumerate(layout.owners):
        if not (owner.linked or owner.hidden or number in listed):
            text, aside = layout.pieces[number].strip(), in_aside(owner, layout)
            total += size(text) * (ASIDE_WEIGHT if aside else 1)
            if not aside and len(text) <= MAX_LINE_CHARS:
                lines[number] = text
    return Remainder(
        size=total,
        list_size=_list_size(main.listing, layout),
        byline_parts=len(set(index_words.DETAIL_MARK.findall(" ".join(lines.values())))),
        has_headline=_has_headline(page.document),
        says_empty=_says_empty(lines, main),
    )


def _listed(page: PageLists, main: Candidate) -> set[int]:
    """The numbers of the pieces that are in the rows of lists."""
    layout, listed = page.layout, set[int]()
    for candidate in (c for c in page.candidates if c is main or c.is_substantial):
        spans = [range(row.box.start, row.box.end) for row in candidate.listing.rows]
        limit: float = MAX_CARD_CHARS
        if candidate is main and len(spans) >= MIN_ROWS and (main.paged or main.is_dated):
            spans = _with_gaps(spans, main.listing.box.end)
            limit += ROW_SPREAD * median(_chars(span, layout) for span in spans)
        listed.update(n for span in spans if _chars(span, layout) <= limit for n in span)
    return listed


def _with_gaps(spans: list[range], end: int) -> list[range]:
    """A date or an excerpt may stand between the rows."""
    return [range(*ends) for ends in pairwise([*(span.start for span in spans), end])]


def _chars(span: range, layout: Layout) -> int:
    return layout.offsets[span.stop] - layout.offsets[span.start]


def _list_size(listing: LinkList, layout: Layout) -> float:
    boxes = [row.box for row in listing.rows[:MAX_ROWS_COUNTED]]
    texts = ("".join(map(str.strip, layout.pieces[box.start : box.end])) for box in boxes)
    return sum(min(size(text), MAX_ROW_SIZE) for text in texts)


def _has_headline(document: Document) -> bool:
    """Whether the page calls itself an article, or its title repeats a long heading."""
    tags, title = document.metadata.tags, document.metadata.title
    headings = [
        tidy(text_in(heading)) for heading in islice(document.root.iter("h1"), MAX_HEADINGS)
    ]
    names = [
        *tags.get("articletitle", ()),
        *(h for h in headings if h[:MIN_HEADLINE_SIZE] in title),
    ]
    return "article:published_time" in tags or any(
        size(name) >= MIN_HEADLINE_SIZE and not index_words.SITE_NAME.search(name) for name in names
    )


def _says_empty(lines: dict[int, str], main: Candidate) -> bool:
    """Whether "No results" stands where the list would be, so that what we found is another."""
    places = [number for number, line in lines.items() if index_words.NO_ENTRIES.fullmatch(line)]
    if not main.paged:
        return bool(places) and len(main.listing.rows) <= MAX_ROWS_COUNTED / 2
    end = main.listing.box.end
    return any(end <= number <= end + PAGER_REACH for number in places)
