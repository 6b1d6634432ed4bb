"""A page's lists: links that stand in like places, each in a row of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice, pairwise
from typing import TypeAlias

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.row_dates import looks_dated
from scrapy_bodyx.page.tags import HEADING_TAGS
from scrapy_bodyx.words import file_words, index_words

MIN_HEADLINE_SIZE = 20  # seven Chinese characters, or about four words
MAX_LEAD_SIZE, MAX_TRAIL_SIZE = 35, 150  # of the loose text before and after an entry's link
MAX_LINKS_IN_ROW = 3  # that could each be the headline: the title, a buyer, a long category
MAX_FORKS = 12  # how deep lists are looked for within lists
DATE_REACH = 2  # pieces between a short title and its date
ROW_REACH = 5  # elements between a link and its row
MAX_CARD_PIECES = 12
MAX_LONE_ROW_PIECES = 200  # a larger box around one link is a part of the page

LinkKind: TypeAlias = tuple[int, str, str]

_ROW_TAGS = frozenset({"li", "tr", "article", "dl"})
_LIST_TAGS = frozenset({"ul", "ol", "table", "tbody"})
_NO_PAGE = re.compile(r"#[^\W\d]\S{2}|mailto:|tel:")
_DIGITS = str.maketrans("", "", "0123456789")


@dataclass(frozen=True, slots=True)
class Row:
    link: Box
    box: Box  # all that belongs to this entry and to no other


@dataclass(frozen=True, slots=True)
class LinkList:
    box: Box
    rows: list[Row]


def find_lists(layout: Layout) -> list[LinkList]:
    """Headlines make lists. Other links make their own, unless they lead where a headline does."""
    links = [link for link in layout.links if _could_be_entry(link)]
    headlines = dict.fromkeys(filter(is_headline, links))
    titled = {link.href for link in headlines if _target(link) and not _in_sentence(link)}
    others = (link for link in links if link not in headlines and link.href not in titled)
    told = [link for link in others if _is_told(link, layout)]
    groups = (*_by_place(headlines), *_by_place(told))
    return [listing_of(part) for group in groups for part in _lists_in(group, layout)]


def _by_place(links: Iterable[Box]) -> Iterable[list[Box]]:
    places = defaultdict(list)
    for link in links:
        if not _in_sentence(link):
            places[link.path].append(link)
    return places.values()


def _could_be_entry(link: Box) -> bool:
    """Icons, mail addresses and links to a place on the same page cannot."""
    element = link.element
    if link.tag == "input" or (_NO_PAGE.match(link.href) and element.get("onclick") is None):
        return False
    if link.text or element.get("title") or next(element.iter("img"), None) is not None:
        return True
    return _covers_card(link)


def _covers_card(link: Box) -> bool:
    """Whether an empty link is laid over a card, whose heading is no link."""
    card = link.parent
    if not (card and link.href and _target(link)) or card.end - card.start > MAX_CARD_PIECES:
        return False
    headings = card.element.iter(*HEADING_TAGS)
    is_named = size(link.element.get("aria-label", "")) >= MIN_HEADLINE_SIZE
    return is_named or any(heading.find(".//a") is None for heading in headings)


def is_file(link: Box) -> bool:
    return any(map(file_words.FILE_TYPE.search, (link.href, link.text))) or bool(
        file_words.FILE_SERVICE.search(link.href)
    )


def is_headline(link: Box) -> bool:
    if size(link.text) < MIN_HEADLINE_SIZE and not (link.text and link.in_heading):
        return False
    return not is_read_more(link.text)


def is_read_more(text: str) -> bool:
    return size(text) < 2 * MIN_HEADLINE_SIZE and bool(index_words.READ_MORE.fullmatch(text))


def _is_told(link: Box, layout: Layout) -> bool:
    """Whether the text around a short link tells of an entry, as that around a menu's does not."""
    if not link.text or is_read_more(link.text):
        return True
    near = layout.pieces[max(0, link.start - DATE_REACH) : link.end + DATE_REACH]
    return any(map(looks_dated, near))


def _in_sentence(link: Box) -> bool:
    """Whether a link has prose right before it, or right after it."""
    element = link.element
    previous = element.getprevious()
    before = link.parent and link.parent.element.text if previous is None else previous.tail
    if before and size(before.strip()) > MAX_LEAD_SIZE:
        return True
    return size((element.tail or "").strip()) > MAX_TRAIL_SIZE


def _target(link: Box) -> str | None:
    """The link's href, unless that is only there to make it look like a link."""
    is_dummy = link.href.startswith(("#", "javascript")) or link.href.endswith("#")
    return None if is_dummy else link.href


def _once(links: list[Box]) -> list[Box]:
    """Of neighbours with one address, such as a number and a title, the longest stands for all."""
    runs = groupby(links, lambda link: _target(link) or link)
    return [max(run, key=lambda link: size(link.text)) for _, run in runs]


def _lists_in(links: list[Box], layout: Layout) -> list[list[Box]]:
    worth: Counter[LinkKind] = Counter()
    for link in {link.text: link for link in links}.values():
        worth[link_kind(link)] += size(link.text)
    return _divide(_once(links), worth, layout)


def _divide(
    links: list[Box], worth: Counter[LinkKind], layout: Layout, forks: int = 0
) -> list[list[Box]]:
    """Split links that have the same tags above them into the lists that a reader sees."""
    if len(links) == 1 or forks > MAX_FORKS:
        return [links]
    depth = links[0].common_ancestor(links[-1]).depth + 1
    lists: list[list[Box]] = []
    ending: list[Box] = []
    for _, branch in groupby(links, lambda link: link.ancestor_at(depth)):
        beginning, *others = _divide(_one_if_a_row(list(branch), worth), worth, layout, forks + 1)
        if ending and _goes_on(ending, beginning, depth, layout):
            lists[-1].extend(beginning)
        else:
            lists.append(list(beginning))
        lists.extend(map(list, others))
        ending = others[-1] if others else beginning
    return lists


def _one_if_a_row(links: list[Box], worth: Counter[LinkKind]) -> list[Box]:
    """A few links to different kinds of page are one entry, of the kind with the most text.

    A page goes before a file.
    """
    if not 1 < len(links) <= MAX_LINKS_IN_ROW:
        return links
    fork = links[0].common_ancestor(links[-1])
    if fork.tag in _LIST_TAGS or len({(link_kind(link), is_file(link)) for link in links}) == 1:
        return links
    return [max(links, key=lambda link: (not is_file(link), worth[link_kind(link)]))]


def link_kind(link: Box) -> LinkKind:
    """What the addresses of pages of one kind have in common, whatever their slugs."""
    path, _, query = link.href.partition("?")
    folders = path.split("/")
    script = folders[-1] if query else folders[-1].partition(".")[2]
    return len(folders), script, query.partition("=")[0]


def _goes_on(ending: list[Box], beginning: list[Box], depth: int, layout: Layout) -> bool:
    """Whether the links of one branch continue the list that ends in the branch before."""
    last, first = ending[-1], beginning[0]
    if len(ending) == len(beginning) == 1:
        return first.ancestor_at(depth).tag in _ROW_TAGS or _look_alike(last, first, depth + 1)
    before, after = last.ancestor_at(depth), first.ancestor_at(depth)
    is_named_alike = (
        bool(classes(before)) == bool(classes(after)) or after.tag in _LIST_TAGS | _ROW_TAGS
    )
    if last.hidden != first.hidden or not (is_named_alike and _look_alike(last, first, depth)):
        return False
    # Rows come in fives, in grid lines or by day. A caption would begin another list.
    fork = first.common_ancestor(beginning[1] if len(beginning) > 1 else last)
    between = slice(before.end, first.ancestor_at(fork.depth + 1).start)
    caption = layout.pieces[between]
    return not caption or any(map(str.isdigit, caption[0] + caption[-1]))


def _look_alike(one: Box, other: Box, depth: int) -> bool:
    """Whether two links' ancestors, from this depth down, nowhere have quite different classes."""
    a, b = one.parent, other.parent
    while a and b and a.depth >= depth:
        if a.tag not in ("li", "tr", "td"):  # these are odd and even
            ours, theirs = classes(a), classes(b)
            if ours and theirs and ours.isdisjoint(theirs):
                return False
        a, b = a.parent, b.parent
    return True


def classes(box: Box) -> frozenset[str]:
    return _unnumbered(box.element.get("class", "")[:500])


@lru_cache(maxsize=256)
def _unnumbered(names: str) -> frozenset[str]:
    return frozenset(names.translate(_DIGITS).split())


def listing_of(links: list[Box]) -> LinkList:
    if len(links) > 1:
        return LinkList(links[0].common_ancestor(links[-1]), list(_rows(links)))
    row = _lone_row(links[0])
    return LinkList(row.parent or row, [Row(links[0], row)])


def _rows(links: list[Box]) -> Iterator[Row]:
    """A link's row is its highest ancestor that holds neither of its neighbours."""
    forks = [a.common_ancestor(b).depth for a, b in pairwise(links)]
    for link, before, after in zip(links, [0, *forks], [*forks, 0], strict=True):
        yield Row(link, link.ancestor_at(max(before, after) + 1))


def _lone_row(link: Box) -> Box:
    near = [b for b in islice(link.lineage(), ROW_REACH) if b.end - b.start <= MAX_LONE_ROW_PIECES]
    rows = (box for box in near if box.tag in _ROW_TAGS)
    wider = (box for box in near if box.end - box.start > link.end - link.start)
    return next(rows, None) or next(wider, link)
