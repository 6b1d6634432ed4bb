"""The page that comes after an index page, or why it cannot be reached."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from scrapy_bodyx.indexes.addresses import Addresses, handler
from scrapy_bodyx.indexes.built_pagers import built_pagers
from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.lists import Listing
from scrapy_bodyx.indexes.pagers import MAX_LABEL_CHARS, MAX_PAGER_PIECES, Control, Sign, in_pager
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.words import index_words

POSTBACK = "the next page is reached by an ASP.NET postback"
FORM = "the next page is reached by submitting a form"
SCRIPT = "the next page is loaded by a script"

# In links: right beside a list or a page number, and still in the list's part of the page.
BESIDE, NEAR = 2, 30
MAX_CONTROLS = 200
FULL_PAGE_ROWS = 10  # a shorter list beside an empty pager is most likely all there is
_DOES_NOTHING = re.compile(r"(?:void ?\(? ?0? ?\)?|return(?: false)?|alert\([^()]*\)|[; ])*+")


@dataclass(frozen=True, slots=True)
class Turn:
    """The last page has neither of these."""

    next: str | None = None
    problem: str | None = None


def turn_page(
    listing: Listing, controls: list[Control], layout: Layout, addresses: Addresses
) -> Turn:
    document = addresses.document
    forward = _forward(controls, listing)
    live = [control for control in forward if not _is_disabled(control.link)]
    current, last = _position(listing, layout)
    if (forward and not live) or current == last > 1:
        return Turn()
    built = cache(lambda: next(built_pagers(addresses.scripts, document.url), None))

    def candidates() -> Iterator[str | None]:
        yield from (addresses.of(control.link) for control in live)
        if pager := built():
            yield document.resolve(pager.next)
        yield from _declared(document)
        yield from _after_own_number(controls, addresses)
        yield from _by_address(layout, addresses)
        yield from _by_menu(document)

    for url in candidates():
        if url and not addresses.is_own(url) and not _goes_back(url, document.url):
            return Turn(next=url)
    obstacles = (_obstacle(c, addresses) for c in live if not addresses.of(c.link))
    unseen = not live and (current < last or _awaits_script(listing, layout))
    has_more = pager.has_more if (pager := built()) else unseen
    return Turn(problem=next(filter(None, obstacles), SCRIPT if has_more else None))


def _forward(controls: list[Control], listing: Listing) -> list[Control]:
    """The controls that may lead to this list's next page, the likeliest first."""
    numbers = {c.link.first_link for c in controls if c.sign in (Sign.NUMBER, Sign.OTHER_PAGE)}
    forward = islice((c for c in controls if c.sign != Sign.OTHER_PAGE), MAX_CONTROLS)
    distances = {control: _distance(control.link, listing) for control in forward}
    credible = [
        control
        for control, distance in distances.items()
        if _is_credible(control, distance, numbers) and not _in_row(control.link, listing)
    ]
    return sorted(credible, key=lambda c: (distances[c] > NEAR, c.sign, distances[c]))


def _is_credible(control: Control, distance: int, numbers: set[int]) -> bool:
    """Slide shows and calendars have arrows too."""
    link = control.link
    if control.sign == Sign.WORDS and (distance <= NEAR or link.href.strip("#")):
        return True
    if distance <= BESIDE and (control.sign == Sign.LOAD_MORE or _has_address(link)):
        return True
    neighbours = range(link.first_link - BESIDE, link.first_link + BESIDE + 1)
    among_numbers = not numbers.isdisjoint(neighbours)
    return among_numbers or bool(index_words.PAGE_IN_URL.search(link.href)) or in_pager(link)


def _has_address(link: Box) -> bool:
    return bool(link.href) and not link.href.startswith(("#", "javascript"))


def _distance(link: Box, listing: Listing) -> int:
    """How many links stand between a list and a link."""
    first, last = listing.rows[0].box, listing.rows[-1].box
    return max(link.first_link - last.end_link, first.first_link - link.end_link, 0)


def _in_row(link: Box, listing: Listing) -> bool:
    return listing.rows[0].box.first_link <= link.first_link < listing.rows[-1].box.end_link


def _is_disabled(link: Box) -> bool:
    return any(
        box.element.get("disabled") is not None
        or box.element.get("aria-disabled") == "true"
        or index_words.DISABLED_NAME.search(box.element.get("class", ""))
        for box in islice(link.lineage(), 2)
    )


def _position(listing: Listing, layout: Layout) -> tuple[int, int]:
    """The page's number and the last page's, where the text below the list states them."""
    end = listing.rows[-1].box.end
    text = " ".join(" ".join(layout.pieces[end : end + MAX_PAGER_PIECES]).split())
    match = index_words.POSITION.search(text, 0, MAX_PAGER_PIECES * 5)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def _awaits_script(listing: Listing, layout: Layout) -> bool:
    """Whether a full page of entries is followed by an empty place for a pager."""
    around = listing.box.ancestor_at(listing.box.depth - 2).element
    return len(listing.rows) >= FULL_PAGE_ROWS and any(
        index_words.PAGER_NAME.search(element.get("id", ""))
        for element in around.iter("div", "ul")
        if len(element) == 0 and not (element.text or "").strip()
    )


def _obstacle(control: Control, addresses: Addresses) -> str | None:
    """Why a control with no address cannot be followed, unless it just marks the last page."""
    element = control.link.element
    code = handler(element)
    bodies = "".join(body for body, _ in addresses.scripts.bodies(code))
    if "postback" in code.lower() or "$" in element.get("name", ""):
        return POSTBACK
    if element.get("type") in ("submit", "image") or "submit(" in code + bodies:
        return FORM
    is_live = control.sign in (Sign.NUMBER, Sign.LOAD_MORE) or not _DOES_NOTHING.fullmatch(code)
    return SCRIPT if is_live else None


def _after_own_number(controls: list[Control], addresses: Addresses) -> Iterator[str | None]:
    """Where no number is marked as the current one, that is the one which leads to this page."""
    for one, following in pairwise(c.link for c in controls if c.link.text.isdecimal()):
        url = addresses.document.resolve(one.href)
        if url and addresses.is_own(url) and int(following.text) == int(one.text) + 1:
            yield addresses.of(following)


def _declared(document: Document) -> Iterator[str | None]:
    for link in document.root.iter("link"):
        if link.get("rel", "").lower() == "next":
            yield document.resolve(link.get("href"))


def _by_address(layout: Layout, addresses: Addresses) -> Iterator[str | None]:
    """A link, whatever it says, to this page's address with the next page number in it."""
    own_stem, own_number = _page_number(addresses.document.url)
    for link in layout.links:
        if size(link.text) <= MAX_LABEL_CHARS and index_words.PAGE_IN_URL.search(f"/{link.href}"):
            url = addresses.of(link) or ""
            if _page_number(url) == (own_stem, (own_number or 1) + 1):
                yield url


def _by_menu(document: Document) -> Iterator[str | None]:
    """The option after the chosen one, in a drop-down menu of page numbers."""
    for menu in document.root.iter("select"):
        options = list(menu.iter("option"))
        labels = [(option.text or "").strip().strip("第页頁 ") for option in options]
        chosen = next((n for n, o in enumerate(options) if o.get("selected") is not None), None)
        if labels[:2] == ["1", "2"] and chosen is not None:
            values = (option.get("value", "") for option in options[chosen + 1 : chosen + 2])
            yield from (document.resolve(v) for v in values if not {".", "/", "?"}.isdisjoint(v))


def _goes_back(url: str, own: str) -> bool:
    """On the last page, "next" may lead back. In some themes it leads to the newer posts."""
    (stem, number), (own_stem, own_number) = _page_number(url), _page_number(own)
    is_numbered_upwards = "page" in own.lower()
    return is_numbered_upwards and stem == own_stem and (number or 0) < (own_number or 0)


def _page_number(url: str) -> tuple[str, int | None]:
    """An address without its scheme and page number, and that number."""
    url = url.partition("#")[0].partition("//")[2]
    match = index_words.PAGE_IN_URL.search(url)
    stem = url[: match.start()].rstrip("/") + url[match.end() :] if match else url
    return stem.replace("?", "&").rstrip("/"), int(match[1]) if match else None
