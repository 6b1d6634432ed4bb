"""The rows of a list that have a short title, or markup of their own, as a pinned row may."""

from itertools import groupby

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.lists import MIN_HEADLINE_SIZE, Listing, Row, classes, shape
from scrapy_bodyx.words import index_words

_CONTROLS = (index_words.MORE, index_words.NEXT_PAGE, index_words.OTHER_PAGE)


def with_odd_rows(listing: Listing, layout: Layout) -> Listing:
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
    return Listing(listing.box, sorted(rows, key=lambda row: row.link.first_link))


def _likeness(link: Box, model: Box) -> tuple[bool, int]:
    return shape(link) == shape(model), size(link.text)


def _belongs(row: Row, model: Row) -> bool:
    """A row that holds a caption or the pager does not."""
    text, box = row.link.text, row.box
    if not any(map(str.isalpha, text)) or any(words.fullmatch(text) for words in _CONTROLS):
        return False
    if _links(box) > 2 * _links(model.box) + 1:
        return False
    same_shape = shape(row.link) == shape(model.link)
    if same_shape and size(text) >= MIN_HEADLINE_SIZE and _pieces(box) >= _pieces(model.box):
        return True
    ours, theirs = classes(box), classes(model.box)
    same_class = ours == theirs or not ours.isdisjoint(theirs) or box.tag in ("li", "tr")
    same_parts = row.link.path == model.link.path and _pieces(box) == _pieces(model.box)
    return same_class and (same_parts or (same_shape and _pieces(box) > 1))


def _links(box: Box) -> int:
    return box.end_link - box.first_link


def _pieces(box: Box) -> int:
    return box.end - box.start
