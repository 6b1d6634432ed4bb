"""Where the lists are, for a page that has none of its own: a home page or a frame."""

from collections.abc import Iterator
from itertools import islice

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.link_lists import LinkList
from scrapy_bodyx.indexes.link_targets import canonical, is_root
from scrapy_bodyx.indexes.page_lists import PageLists
from scrapy_bodyx.indexes.surroundings import (
    CAPTION_PIECES,
    FRAME_REACH,
    MAX_NAME_SIZE,
    caption_links,
    is_more_link,
)
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import is_hidden
from scrapy_bodyx.urls import site_of
from scrapy_bodyx.words import file_words, index_words

MAX_LISTS = 100
MIN_FRAME_PIXELS = 200


def indexes_seen(page: PageLists) -> tuple[Entry, ...]:
    """The indexes of which a home page shows a few entries each, in the page's order."""
    lists = [c.listing for c in page.candidates[:MAX_LISTS] if c.is_substantial]
    names = {page.targets.of(link): link.text for link in reversed(_menu(page.layout))}
    mores = filter(is_more_link, page.layout.links)
    captions = (link for listing in lists for link in _captions(listing, page.layout))
    found: dict[str, Entry] = {}
    for link in sorted((*mores, *captions, *_folders(lists, page)), key=lambda a: a.first_link):
        url = page.targets.of(link)
        if url and _same_site(url, page.document.url) and not is_root(url):
            title = names.get(url) or _caption(link, page.layout) or link.text
            found.setdefault(canonical(url), Entry(url, title))
    return tuple(found.values())


def _menu(layout: Layout) -> list[Box]:
    return list(filter(_is_name, layout.links))


def _caption(more: Box, layout: Layout) -> str | None:
    """The first words in the smallest box around a "More" that begins with a column's name."""
    for box in islice(more.lineage(), 1, 1 + FRAME_REACH):
        texts = map(tidy, layout.pieces[box.start : min(box.end, box.start + CAPTION_PIECES)])
        words = (t for t in texts if any(map(str.isalpha, t)) and not index_words.MORE.fullmatch(t))
        if (caption := next(words, "")) and size(caption) <= MAX_NAME_SIZE:
            return caption
    return None


def _captions(listing: LinkList, layout: Layout) -> Iterator[Box]:
    for link in caption_links(listing, layout):
        if link.first_link < listing.rows[0].link.first_link and _is_name(link):
            yield link


def _folders(lists: list[LinkList], page: PageLists) -> Iterator[Box]:
    """Links, as in the menu, to the folders that the lists' entries are in."""
    entries = [page.targets.of(listing.rows[0].link) or "" for listing in lists]
    for link in _menu(page.layout):
        folder = canonical(page.targets.of(link) or "")
        is_subfolder = folder.endswith("/") and not is_root(folder)
        if is_subfolder and any(url.startswith(folder) for url in entries):
            yield link


def _is_name(link: Box) -> bool:
    is_short = size(link.text) <= MAX_NAME_SIZE
    return is_short and any(map(str.isalpha, link.text)) and not is_more_link(link)


def framed_page(page: PageLists) -> str | None:
    """The page of the same site that fills a frame for content."""
    frames = filter(_holds_content, page.document.root.iter("iframe", "frame"))
    ranked = sorted(frames, key=lambda frame: not index_words.LIST_FRAME.search(_names(frame)))
    return _first_on_site([frame.get("src") for frame in ranked], page)


def _names(frame: Element) -> str:
    file = frame.get("src", "").partition("?")[0].rpartition("/")[2]
    return " ".join((file, *(frame.get(name, "") for name in ("id", "name", "class"))))


def _holds_content(frame: Element) -> bool:
    pixels = (frame.get(side, "").removesuffix("px")[:9] for side in ("width", "height"))
    is_small = any(count.isdecimal() and int(count) < MIN_FRAME_PIXELS for count in pixels)
    furniture = (file_words.SITE_FRAME, file_words.DECORATION, index_words.ASIDE_NAME)
    return not (is_small or is_hidden(frame) or any(f.search(_names(frame)) for f in furniture))


def _first_on_site(references: list[str | None], page: PageLists) -> str | None:
    urls = filter(None, map(page.document.resolve, references))
    others = (url for url in urls if not page.targets.is_own(url))
    return next((url for url in others if _same_site(url, page.document.url)), None)


def _same_site(url: str, own: str) -> bool:
    """Or on a subdomain of it."""
    return f".{site_of(url)}".endswith(f".{site_of(own)}")
