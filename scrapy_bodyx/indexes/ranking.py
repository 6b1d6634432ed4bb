"""Which of a page's lists is its main one."""

from bisect import bisect_left
from dataclasses import dataclass
from statistics import fmean

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.link_lists import MIN_HEADLINE_SIZE, LinkList, Row, is_file, is_read_more
from scrapy_bodyx.indexes.row_dates import looks_dated
from scrapy_bodyx.indexes.surroundings import is_aside, more_link
from scrapy_bodyx.page.tags import HEADING_TAGS
from scrapy_bodyx.words import index_words, paging_words

MIN_ROWS = 3
MIN_QUALITY = 0.6  # below it, a list is a menu
ROWS_JUDGED = 8
PIECES_JUDGED = 20  # of one row
PIECES_AFTER_LINK = 4  # that belong to a row which is only a link
FULL_TITLE_SIZE = 45
MIN_EXCERPT_SIZE, MIN_PROSE_SIZE = 90, 300
PAGER_REACH = 12  # pieces of text between a list and its pager
ODD_ROWS_REACH = 60  # and between its last headline and its pager, since short titles may follow

# A row's worth is its title's, which a date and the look of a card multiply.
DATE_WEIGHT, CARD_WEIGHT = 1.5, 1.0
UNTITLED_DATE_WORTH = 0.3  # a dated row is an entry even if its title is a name or a number
BORROWED_TITLE = 0.6  # the worth of a title that is beside the link, not in it
# Length counts for less than in proportion, since a last page's list is shorter than a sidebar.
LENGTH_POWER, MAX_ROWS_COUNTED = 0.6, 30
PAGED_FACTOR, PAGED_ASIDE_FACTOR = 5.0, 1.0
FILES_FACTOR = 0.7  # where each row links to a page and to a file, the pages are the entries
ASIDE_FACTOR, TEASER_FACTOR, HIDDEN_FACTOR = 0.1, 0.4, 0.4


@dataclass(frozen=True, slots=True)
class Candidate:
    """A list, and the signs that it is the main one. The floats are shares of its rows."""

    listing: LinkList
    titled: float
    dated: float
    carded: float  # with a heading and an excerpt
    paged: bool
    aside: bool
    more: Box | None  # the link from this teaser to the whole list

    @property
    def quality(self) -> float:
        signs = 1 + DATE_WEIGHT * self.dated + CARD_WEIGHT * self.carded
        return self.titled * signs + UNTITLED_DATE_WORTH * self.dated

    @property
    def is_dated(self) -> bool:
        return self.dated > 0.5

    @property
    def is_substantial(self) -> bool:
        return len(self.listing.rows) >= MIN_ROWS and self.quality >= MIN_QUALITY

    @property
    def score(self) -> float:
        length: float = min(len(self.listing.rows), MAX_ROWS_COUNTED) ** LENGTH_POWER
        score = self.quality * length
        if self.paged:
            score *= PAGED_ASIDE_FACTOR if self.aside else PAGED_FACTOR
        elif self.aside:
            score *= ASIDE_FACTOR
        elif self.more:
            score *= TEASER_FACTOR
        if is_file(self.listing.rows[0].link):
            score *= FILES_FACTOR
        if self.listing.box.hidden:
            score *= HIDDEN_FACTOR
        return score


def rank(listings: list[LinkList], layout: Layout, pagers: list[int]) -> list[Candidate]:
    """The lists, the likeliest first. `pagers` are the numbers of the pieces where pagers stand."""
    candidates = []
    for listing in listings:
        paged = _is_paged(listing, layout, pagers)
        if len(listing.rows) > 1 or _could_stand_alone(listing.rows[0], paged, layout):
            candidates.append(_candidate(listing, layout, paged))
    return sorted(candidates, key=lambda candidate: candidate.score, reverse=True)


def _candidate(listing: LinkList, layout: Layout, paged: bool) -> Candidate:
    rows = listing.rows[:ROWS_JUDGED]
    ends = [*(row.box.start for row in listing.rows[1 : ROWS_JUDGED + 1]), listing.box.end]
    texts = [_pieces(row, end, layout) for row, end in zip(rows, ends, strict=False)]
    pairs = list(zip(rows, texts, strict=True))
    titles = {tuple(pieces) if _is_untitled(row) else row.link.text for row, pieces in pairs}
    return Candidate(
        listing,
        titled=len(titles) / len(rows) * fmean([_titled(row, pieces) for row, pieces in pairs]),
        dated=fmean([_is_dated(row, pieces) for row, pieces in pairs]),
        carded=fmean([_carded(row, pieces) for row, pieces in pairs]),
        paged=paged,
        aside=is_aside(listing, layout),
        more=more_link(listing, layout),
    )


def _pieces(row: Row, next_start: int, layout: Layout) -> list[str]:
    link, box, end = row.link, row.box, row.box.end
    if box.end - box.start == link.end - link.start:
        end = max(end, min(next_start, end + PIECES_AFTER_LINK))
    return [
        piece.strip() for piece in layout.pieces[box.start : min(end, box.start + PIECES_JUDGED)]
    ]


def _is_untitled(row: Row) -> bool:
    return not row.link.text or is_read_more(row.link.text)


def _titled(row: Row, pieces: list[str]) -> float:
    if not _is_untitled(row):
        is_card = row.link.in_heading and len(pieces) > 1  # whose title may well be short
        return min(1, (size(row.link.text) + MIN_HEADLINE_SIZE * is_card) / FULL_TITLE_SIZE)
    return BORROWED_TITLE * min(1, max(map(size, pieces), default=0) / FULL_TITLE_SIZE)


def _could_stand_alone(row: Row, paged: bool, layout: Layout) -> bool:
    if not row.link.text or index_words.SITE_LINK.search(row.link.text):
        return False
    return paged or _is_dated(row, _pieces(row, row.box.end, layout))


def _is_dated(row: Row, pieces: list[str]) -> bool:
    shown = any(looks_dated(piece) for piece in pieces if piece != row.link.text)
    return shown or next(row.box.element.iter("time"), None) is not None


def _carded(row: Row, pieces: list[str]) -> float:
    has_heading = (
        row.link.in_heading and (len(pieces) > 1 or size(row.link.text) >= MIN_HEADLINE_SIZE)
    ) or (
        len(row.link.element) > 0
        and next(row.link.element.iter("h2", "h3", "h4"), None) is not None
    )
    sizes = sorted(map(size, pieces))[-2:] if len(pieces) > 1 else [0, 0]
    has_excerpt = sizes[0] >= MIN_HEADLINE_SIZE and sizes[1] >= MIN_EXCERPT_SIZE
    return (has_heading + has_excerpt) / 2


def _is_paged(listing: LinkList, layout: Layout, pagers: list[int]) -> bool:
    """Whether a pager follows the list in the same part of the page, with no entry between."""
    at = bisect_left(pagers, listing.rows[-1].box.end)
    if at == len(pagers) or pagers[at] - listing.box.end > PAGER_REACH:
        return False
    if pagers[at] - listing.rows[-1].box.end > ODD_ROWS_REACH:
        return False
    return not any(_divides(number, layout) for number in range(listing.box.end, pagers[at]))


def _divides(number: int, layout: Layout) -> bool:
    """Whether a piece of text begins another part of the page."""
    text, owner = layout.pieces[number].strip(), layout.owners[number]
    if size(text) >= (MIN_HEADLINE_SIZE if owner.linked else MIN_PROSE_SIZE):
        return True
    is_heading = owner.tag in HEADING_TAGS and not paging_words.PAGER_HEADING.search(text)
    return is_heading or bool(index_words.BREADCRUMB.search(text))
