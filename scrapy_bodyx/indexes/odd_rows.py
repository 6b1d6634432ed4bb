"""The rows of a list that look unlike the rest: with a short title, pinned, or a lead story."""

from itertools import groupby, islice

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.link_lists import (
    MIN_HEADLINE_SIZE,
    LinkList,
    Row,
    classes,
    is_headline,
    link_kind,
    listing_of,
)
from scrapy_bodyx.indexes.link_targets import LinkTargets
from scrapy_bodyx.indexes.row_dates import looks_dated
from scrapy_bodyx.indexes.surroundings import is_aside, is_more_link
from scrapy_bodyx.urls import url_shape
from scrapy_bodyx.words import index_words, paging_words

MAX_LEADING_ROWS = 5
LEAD_REACH = 3  # elements between a list and the box that it shares with its lead story
_CONTROLS = (index_words.MORE, paging_words.NEXT_PAGE, paging_words.OTHER_PAGE)


def with_odd_rows(listing: LinkList, layout: Layout) -> LinkList:
    model = listing.rows[len(listing.rows) // 2]
    taken = {row.box for row in listing.rows}
    parents = {box.parent for box in taken}
    links = layout.links[listing.box.first_link : listing.box.end_link]
    rows = list(listing.rows)
    for box, group in groupby(links, lambda link: link.ancestor_at(model.box.depth)):
        if box not in taken and box.parent in parents and box.path == model.box.path:
            row = Row(max(group, key=lambda link: _likeness(link, model.link)), box)
            if _belongs(row, model):
                rows.append(row)
    return LinkList(listing.box, sorted(rows, key=lambda row: row.link.first_link))


def leading_lists(listing: LinkList, layout: Layout, targets: LinkTargets) -> list[LinkList]:
    """The lead story and the pinned entries that stand right above a list, in their own boxes."""
    model, first = listing.rows[len(listing.rows) // 2], listing.rows[0].box
    found: list[LinkList] = []
    while first.start and sum(len(part.rows) for part in found) < MAX_LEADING_ROWS:
        before = layout.owners[first.start - 1]
        fork = before.common_ancestor(first)
        if fork is before or fork not in islice(listing.box.lineage(), LEAD_REACH):
            break
        first = before.ancestor_at(fork.depth + 1)
        links = layout.links[first.first_link : first.end_link]
        headlines = {
            a.href: a for a in links if is_headline(a) and link_kind(a) == link_kind(model.link)
        }
        if not 0 < len(headlines) <= MAX_LEADING_ROWS:
            break
        part = listing_of(list(headlines.values()))
        if len(headlines) == 1:
            part = LinkList(first, [Row(part.rows[0].link, first)])
        is_alike = len({_folder(link, targets) for link in (model.link, part.rows[0].link)}) == 1
        if not _leads(part, first, layout, is_alike):
            break
        found.insert(0, part)
    return found


def _leads(part: LinkList, box: Box, layout: Layout, is_alike: bool) -> bool:
    """A box with a caption or a "More" of its own is another list."""
    links = layout.links[box.first_link : box.end_link]
    entries = {row.link.href for row in part.rows}
    if any(is_more_link(link) and link.href not in entries for link in links):
        return False
    if is_aside(part, layout):
        return False
    pieces = [piece.strip() for piece in layout.pieces[box.start : box.end]]
    opening = pieces[: part.rows[0].link.start - box.start]
    if any(map(index_words.PINNED.match, opening)):
        return True
    is_captioned = not all(looks_dated(piece) or piece.isdigit() for piece in opening)
    is_story = len(part.rows) == 1 and part.rows[0].link.in_heading
    return not is_captioned and (is_story or (is_alike and any(map(looks_dated, pieces))))


def _folder(link: Box, targets: LinkTargets) -> str:
    return url_shape(targets.of(link) or "").rstrip("/").rpartition("/")[0]


def _likeness(link: Box, model: Box) -> tuple[bool, int]:
    return link_kind(link) == link_kind(model), size(link.text)


def _belongs(row: Row, model: Row) -> bool:
    """A row that holds a caption or the pager does not."""
    text, box = row.link.text, row.box
    if not any(map(str.isalpha, text)) or any(words.fullmatch(text) for words in _CONTROLS):
        return False
    if _links(box) > 2 * _links(model.box) + 1:
        return False
    same_kind = link_kind(row.link) == link_kind(model.link)
    if same_kind and size(text) >= MIN_HEADLINE_SIZE and _pieces(box) >= _pieces(model.box):
        return True
    ours, theirs = classes(box), classes(model.box)
    same_class = ours == theirs or not ours.isdisjoint(theirs) or box.tag in ("li", "tr")
    same_parts = row.link.path == model.link.path and _pieces(box) == _pieces(model.box)
    return same_class and (same_parts or (same_kind and _pieces(box) > 1))


def _links(box: Box) -> int:
    return box.end_link - box.first_link


def _pieces(box: Box) -> int:
    return box.end - box.start
