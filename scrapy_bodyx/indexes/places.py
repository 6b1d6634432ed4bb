"""Where a page has its list, so that the same list is read next time, and no other."""

import re
from dataclasses import replace

from scrapy_bodyx.indexes import recognition
from scrapy_bodyx.indexes.index import Index, ListPlace
from scrapy_bodyx.indexes.layout import Box
from scrapy_bodyx.indexes.link_lists import LinkList
from scrapy_bodyx.indexes.link_targets import canonical
from scrapy_bodyx.indexes.odd_rows import with_odd_rows
from scrapy_bodyx.indexes.page_lists import PageLists
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.urls import url_shape

MAX_OTHER_LISTS = 20
ROWS_SHAPED = 10
HOME, EMPTY, GONE = Reason("list.now_home"), Reason("list.empty"), Reason("list.gone")


def read_with_place(page: PageLists, listing: LinkList) -> Index:
    """A list as the page's index, with its place."""
    inside = {row.link for row in listing.rows}
    others = [c.listing for c in page.candidates if c.listing.rows[0].link not in inside]
    others, shapes = others[:MAX_OTHER_LISTS], _shapes(listing, page)
    place = ListPlace(
        _path(listing.box),
        _row_tags(listing),
        tuple(sorted(shapes)),
        tuple(sorted({_path(other.box) for other in others})),
        tuple(sorted({shape for other in others for shape in _shapes(other, page)} - shapes)),
        page.at_root,
    )
    return replace(page.read(listing), place=place)


def list_holding(page: PageLists, url: str) -> Index | None:
    """The list that links to a URL, whichever is the likeliest."""
    for listing in (*(candidate.listing for candidate in page.candidates), *page.lists):
        whole = with_odd_rows(listing, page.layout)
        urls = {canonical(page.targets.of(row.link) or "") for row in whole.rows}
        if canonical(url) in urls:
            return read_with_place(page, whole)
    return None


def read_at(page: PageLists, place: ListPlace) -> Index:
    """The known list, however short, or the one that took its place. Else it raises Failure."""
    if page.at_root and not place.at_root and not _is_paged_like(page, place):
        raise Failure(HOME)
    box = _find(page.document.root, place.path)
    listing = None if box is None else _list_in(box, page, place)
    is_alike = listing and not _shapes(listing, page).isdisjoint(place.shapes)
    if not is_alike and recognition.is_portal(page) and not (place.at_root or box is not None):
        raise Failure(HOME)
    if listing and (is_alike or not recognition.is_portal(page)):
        return replace(page.read(listing), place=place)
    if _has_moved(page, place, left_empty=box is not None):
        return read_with_place(page, page.candidates[0].listing)
    raise Failure(GONE if box is None else EMPTY)


def _list_in(box: Element, page: PageLists, place: ListPlace) -> LinkList | None:
    ranked = [candidate.listing for candidate in page.candidates]
    for listing in (*ranked, *page.lists):
        ends = (listing.rows[0], listing.rows[-1])
        is_inside = any(box in row.link.element.iterancestors() for row in ends)
        if is_inside and _row_tags(listing) == place.row and not _is_other(listing, page, place):
            return with_odd_rows(listing, page.layout)
    return None


def _is_other(listing: LinkList, page: PageLists, place: ListPlace) -> bool:
    """Whether a list is one that stood beside the known one."""
    path, shapes = _path(listing.box), _shapes(listing, page)
    if path != place.path and path in place.other_paths:
        return True
    return bool(shapes) and shapes <= set(place.other_shapes)


def _has_moved(page: PageLists, place: ListPlace, left_empty: bool) -> bool:
    """Whether the page's own list is the known one, after a redesign."""
    best = page.best
    if best is None or not recognition.has_own_list(page):
        return False
    if _is_paged_like(page, place) or (best.paged and best.is_dated and best.is_substantial):
        return not _shapes(best.listing, page) <= set(place.other_shapes) or not place.shapes
    if _is_other(best.listing, page, place):
        return False
    if not _shapes(best.listing, page).isdisjoint(place.shapes):
        return not left_empty or _is_in_place(best.listing, place)
    return not left_empty and recognition.is_index(page)


def _is_in_place(listing: LinkList, place: ListPlace) -> bool:
    """Whether only the rows' markup is new, or a box like the list's has come before it."""
    return _unnumbered(_path(listing.box)).startswith(_unnumbered(place.path))


def _is_paged_like(page: PageLists, place: ListPlace) -> bool:
    best = page.best
    return bool(best and best.paged and _shapes(best.listing, page) & set(place.shapes))


def _shapes(listing: LinkList, page: PageLists) -> set[str]:
    urls = (page.targets.of(row.link) for row in listing.rows[:ROWS_SHAPED])
    return {url_shape(url) for url in urls if url}


def _row_tags(listing: LinkList) -> str:
    """The tags above a list's links, which are the same for all of them."""
    link = listing.rows[len(listing.rows) // 2].link
    return "/".join(str(b.tag) for b in link.lineage() if b.parent and b.path != b.parent.path)


def _path(box: Box) -> str:
    """Such as `body[0] div.main[0] ul.list[1]`: the number counts siblings of the same name."""
    steps = []
    for element in (box.element, *box.element.iterancestors()):
        if element.getparent() is not None:
            name, earlier = _name(element), element.itersiblings(preceding=True)
            steps.append(f"{name}[{sum(_name(other) == name for other in earlier)}]")
    return " ".join(reversed(steps))


def _find(root: Element, path: str) -> Element | None:
    element = root
    for step in path.split():
        name, _, number = step.removesuffix("]").rpartition("[")
        alike = [child for child in element if _name(child) == name]
        if not (number.isdecimal() and int(number) < len(alike)):
            return None
        element = alike[int(number)]
    return element


def _name(element: Element) -> str:
    """The tag and its first class or its id, without digits. A body's classes name the page."""
    names = "" if element.tag == "body" else element.get("class") or element.get("id") or ""
    return ".".join([str(element.tag), *re.sub(r"\d", "", names).split()[:1]])


def _unnumbered(path: str) -> str:
    return re.sub(r"\[\d+\]", "", path)
