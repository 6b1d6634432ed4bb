"""Where the lists are, for a page that has none of its own: a home page, a frame or a redirect."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urlsplit

from scrapy_bodyx.indexes.addresses import canonical, is_root
from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.lists import Listing
from scrapy_bodyx.indexes.scripts import evaluate, navigations, variables, without_comments
from scrapy_bodyx.indexes.surroundings import (
    CAPTION_PIECES,
    FRAME_REACH,
    MAX_NAME_SIZE,
    caption_links,
    is_more_link,
)
from scrapy_bodyx.indexes.survey import Survey
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import is_hidden
from scrapy_bodyx.words import file_words, index_words

MAX_LISTS = 100
MAX_REDIRECT_CHARS = 200  # of "Redirecting…"
MIN_FRAME_PIXELS = 200
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)


def indexes_seen(survey: Survey) -> tuple[Entry, ...]:
    """The indexes of which a home page shows a few entries each, in the page's order."""
    lists = [c.listing for c in survey.candidates[:MAX_LISTS] if c.is_substantial]
    names = {survey.addresses.of(link): link.text for link in reversed(_menu(survey.layout))}
    mores = filter(is_more_link, survey.layout.links)
    captions = (link for listing in lists for link in _captions(listing, survey.layout))
    found: dict[str, Entry] = {}
    for link in sorted((*mores, *captions, *_folders(lists, survey)), key=lambda a: a.first_link):
        url = survey.addresses.of(link)
        if url and _same_site(url, survey.document.url) and not is_root(url):
            title = names.get(url) or _caption(link, survey.layout) or link.text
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


def _captions(listing: Listing, layout: Layout) -> Iterator[Box]:
    for link in caption_links(listing, layout):
        if link.first_link < listing.rows[0].link.first_link and _is_name(link):
            yield link


def _folders(lists: list[Listing], survey: Survey) -> Iterator[Box]:
    """Links, as in the menu, to the folders that the lists' entries are in."""
    entries = [survey.addresses.of(listing.rows[0].link) or "" for listing in lists]
    for link in _menu(survey.layout):
        folder = canonical(survey.addresses.of(link) or "")
        is_subfolder = folder.endswith("/") and not is_root(folder)
        if is_subfolder and any(url.startswith(folder) for url in entries):
            yield link


def _is_name(link: Box) -> bool:
    is_short = size(link.text) <= MAX_NAME_SIZE
    return is_short and any(map(str.isalpha, link.text)) and not is_more_link(link)


def redirect(survey: Survey) -> str | None:
    """Where a page with next to no text sends the browser, within its site."""
    if survey.layout.offsets[-1] > MAX_REDIRECT_CHARS:
        return None
    return _first_on_site([*_refreshes(survey.document), *_script_targets(survey)], survey)


def _refreshes(document: Document) -> Iterator[str]:
    for meta in document.root.iter("meta"):
        is_refresh = meta.get("http-equiv", "").lower() == "refresh"
        if is_refresh and (match := _REFRESH.match(meta.get("content", ""))):
            yield match[1]


def _script_targets(survey: Survey) -> Iterator[str | None]:
    """The last comes first, since a branch for phones comes before the ordinary page."""
    onload = [body.get("onload", "") for body in survey.document.root.iter("body")]
    for code in map(without_comments, [*survey.addresses.scripts.sources, *onload]):
        known = variables(code, {})
        yield from (evaluate(expression, known) for expression in reversed(navigations(code)))


def framed_page(survey: Survey) -> str | None:
    """The page of the same site that fills a frame for content."""
    frames = filter(_holds_content, survey.document.root.iter("iframe", "frame"))
    ranked = sorted(frames, key=lambda frame: not index_words.LIST_FRAME.search(_names(frame)))
    return _first_on_site([frame.get("src") for frame in ranked], survey)


def _names(frame: Element) -> str:
    file = frame.get("src", "").partition("?")[0].rpartition("/")[2]
    return " ".join((file, *(frame.get(name, "") for name in ("id", "name", "class"))))


def _holds_content(frame: Element) -> bool:
    pixels = (frame.get(side, "").removesuffix("px")[:9] for side in ("width", "height"))
    is_small = any(count.isdecimal() and int(count) < MIN_FRAME_PIXELS for count in pixels)
    furniture = (file_words.SITE_FRAME, file_words.DECORATION, index_words.ASIDE_NAME)
    return not (is_small or is_hidden(frame) or any(f.search(_names(frame)) for f in furniture))


def _first_on_site(references: list[str | None], survey: Survey) -> str | None:
    urls = filter(None, map(survey.document.resolve, references))
    others = (url for url in urls if not survey.addresses.is_own(url))
    return next((url for url in others if _same_site(url, survey.document.url)), None)


def _same_site(url: str, own: str) -> bool:
    """On the page's host, with or without `www.`, or on a subdomain of it."""
    try:
        host, ours = ((urlsplit(u).hostname or "").removeprefix("www.") for u in (url, own))
    except ValueError:
        return False
    return host == ours or host.endswith(f".{ours}")
