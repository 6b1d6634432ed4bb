"""What the parts around a list say about it."""

from functools import lru_cache
from itertools import islice

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.link_lists import MIN_HEADLINE_SIZE, LinkList
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.words import index_words, paging_words

ASIDE_MAX_SHARE = 0.6  # of a page's text; what holds more is a wrapper, such as .has-sidebar
MAX_CAPTION_CHARS = 40
MAX_NAME_SIZE = 24  # of a column; a longer link is an entry
CAPTION_PIECES = 8  # of a box's caption, tabs and "More"
FRAME_REACH = 5  # how far above a list its box may be
_ASIDE_TAGS = frozenset({"nav", "aside", "footer", "marquee"})


def is_aside(listing: LinkList, layout: Layout) -> bool:
    """Whether a list is in a menu or a sidebar, or is captioned as popular or related."""
    start = listing.rows[0].box.start
    above = (n for n in range(max(0, start - 2), start) if not layout.owners[n].linked)
    captions = (layout.pieces[n].strip()[:MAX_CAPTION_CHARS] for n in above)
    return in_aside(listing.box, layout) or any(
        index_words.ASIDE_HEADING.fullmatch(caption) and caption not in layout.title
        for caption in captions
    )


def in_aside(box: Box, layout: Layout) -> bool:
    """The nearest ancestor that says what it is decides. The answer is noted on the way up."""
    passed = []
    while box.aside is None and box.parent:
        box.aside = _calls_itself_aside(box, layout)
        if box.aside is None:
            passed.append(box)
            box = box.parent
    for inner in passed:
        inner.aside = bool(box.aside)
    return bool(box.aside)


def _calls_itself_aside(box: Box, layout: Layout) -> bool | None:
    if box.tag in _ASIDE_TAGS or box.tag in ("main", "body"):
        return box.tag in _ASIDE_TAGS
    if (names := box.names) and _is_aside_name(names):
        return "sidebar" in names.split() or not _is_wrapper(box, layout)
    return None


def _is_wrapper(box: Box, layout: Layout) -> bool:
    shares = (
        layout.chars(box) / (layout.offsets[-1] or 1),
        (box.end - box.start) / (len(layout.pieces) or 1),
    )
    return shares[0] > ASIDE_MAX_SHARE and shares[1] > ASIDE_MAX_SHARE / 2


@lru_cache(maxsize=1024)
def _is_aside_name(names: str) -> bool:
    """A post's tags, and a layout's options such as "no-sidebar", are class names too."""
    words = (name for name in names[:300].split() if not index_words.OPTION_NAME.match(name))
    return any(map(index_words.ASIDE_NAME.search, words))


def has_empty_list(root: Element) -> bool:
    """Whether a page has a place for a list, with nothing in it or left for a script to fill."""
    return any(
        index_words.LIST_NAME.search(f"{element.get('class')} {element.get('id')}")
        and len(element) == 0
        and not (element.text or "").strip()
        for element in root.iter("ul", "ol", "tbody", "div")
    )


def frame_of(listing: LinkList) -> Box:
    """The box that holds a list with its caption, and little else."""
    rows = listing.rows[-1].box.end - listing.rows[0].box.start
    near = islice(listing.box.lineage(), FRAME_REACH)
    return [listing.box, *(box for box in near if box.end - box.start <= rows + CAPTION_PIECES)][-1]


def caption_links(listing: LinkList, layout: Layout) -> list[Box]:
    """The links in a list's box that stand before or after its rows."""
    frame, first, last = frame_of(listing), listing.rows[0].box, listing.rows[-1].box
    before = layout.links[
        max(frame.first_link, first.first_link - CAPTION_PIECES) : first.first_link
    ]
    after = layout.links[last.end_link : min(frame.end_link, last.end_link + 1)]
    return [link for link in (*reversed(before), *after) if len(link.text) < 2 * MIN_HEADLINE_SIZE]


def more_link(listing: LinkList, layout: Layout) -> Box | None:
    entry = listing.rows[-1].link.href  # a card's own "More" may stand after its row
    links = (link for link in caption_links(listing, layout) if link.href != entry)
    return next(filter(is_more_link, links), None)


def other_lists(box: Box, layout: Layout) -> set[str]:
    """The addresses of a box's "More" links that are not those of entries in it."""
    links = layout.links[box.first_link : box.end_link]
    mores = {link.href for link in links if is_more_link(link)}
    return mores - {link.href for link in links if size(link.text) > MAX_NAME_SIZE}


def is_more_link(link: Box) -> bool:
    """Whether a link leads to another list. One that leads to more of this list is a pager."""
    href = link.href
    if (
        not href
        or href.startswith(("#", "javascript"))
        or ("page" in href and paging_words.PAGE_IN_URL.search(href))
    ):
        return False
    if any(map(str.isalpha, link.text)):
        return bool(index_words.MORE.fullmatch(link.text))
    pictures = (f"{image.get('src')} {image.get('alt')}" for image in link.element.iter("img"))
    return bool(index_words.MORE_NAME.search(" ".join((link.names, *pictures))))
