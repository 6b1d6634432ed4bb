"""The page that comes after an index page, or why it cannot be reached."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from scrapy_bodyx.indexes.built_pagers import built_pagers
from scrapy_bodyx.indexes.forms import submission
from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.link_lists import LinkList
from scrapy_bodyx.indexes.link_targets import LinkTargets, handler
from scrapy_bodyx.indexes.pagers import MAX_LABEL_CHARS, MAX_PAGER_PIECES, Control, Sign, in_pager
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.page_numbers import page_number, stem_of
from scrapy_bodyx.words import paging_words

POSTBACK = Reason("list.pager_postback")
FORM = Reason("list.pager_form")
SCRIPT = Reason("list.pager_script")

# In links: right beside a list or a page number, and still in the list's part of the page.
BESIDE, NEAR = 2, 30
MAX_CONTROLS = 200
FULL_PAGE_ROWS = 10  # a shorter list beside an empty pager is most likely all there is
_DOES_NOTHING = re.compile(r"(?:void ?\(? ?0? ?\)?|return(?: false)?|alert\([^()]*\)|[; ])*+")


@dataclass(frozen=True, slots=True)
class Turn:
    """The last page has neither of these."""

    next: str | None = None
    problem: Reason | None = None
    form: Call | None = None  # what a click would post, where that is the problem


def turn_page(
    listing: LinkList, controls: list[Control], layout: Layout, targets: LinkTargets
) -> Turn:
    document = targets.document
    forward = forward_controls(controls, listing)
    live = [control for control in forward if not is_disabled(control.link)]
    current, last = _position(listing, layout)
    if (forward and not live) or current == last > 1:
        return Turn()
    built = cache(lambda: next(built_pagers(targets.scripts, document.url), None))

    def candidates() -> Iterator[str | None]:
        yield from (targets.of(control.link) for control in live)
        if pager := built():
            yield document.resolve(pager.next)
        yield from _declared(document)
        yield from _after_own_number(controls, targets)
        yield from _by_address(layout, targets)
        yield from _by_menu(document)

    for url in candidates():
        if url and not targets.is_own(url) and not _goes_back(url, document.url):
            return Turn(next=url)
    obstacles = (_obstacle(c, targets) for c in live if not targets.of(c.link))
    unseen = not live and (current < last or _awaits_script(listing, layout))
    has_more = pager.has_more if (pager := built()) else unseen
    problem = next(filter(None, obstacles), SCRIPT if has_more else None)
    forms = (submission(control.link, targets) for control in live if problem)
    form = next(filter(None, forms), None)
    return Turn(next=form.url) if form and form.body is None else Turn(None, problem, form)


def forward_controls(controls: list[Control], listing: LinkList) -> list[Control]:
    """The controls that may lead to this list's next page, the likeliest first."""
    numbers = {c.link.first_link for c in controls if c.sign in (Sign.NUMBER, Sign.OTHER_PAGE)}
    forward = islice((c for c in controls if c.sign != Sign.OTHER_PAGE), MAX_CONTROLS)
    distances = {control: _distance(control.link, listing) for control in forward}
    credible = [
        control
        for control, distance in distances.items()
        if _is_credible(control, distance, numbers)
        and not (_in_row(control.link, listing) or _in_widget(control.link, listing))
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
    return among_numbers or bool(paging_words.PAGE_IN_URL.search(link.href)) or in_pager(link)


def _has_address(link: Box) -> bool:
    return bool(link.href) and not link.href.startswith(("#", "javascript"))


def _distance(link: Box, listing: LinkList) -> int:
    """How many links stand between a list and a link."""
    first, last = listing.rows[0].box, listing.rows[-1].box
    return max(link.first_link - last.end_link, first.first_link - link.end_link, 0)


def _in_row(link: Box, listing: LinkList) -> bool:
    return listing.rows[0].box.first_link <= link.first_link < listing.rows[-1].box.end_link


def _in_widget(link: Box, listing: LinkList) -> bool:
    """Whether a link is in a calendar, a slide show or a sidebar that the list is not in."""
    if paging_words.PAGE_IN_URL.search(link.href):
        return False
    own = islice(link.lineage(), link.depth - link.common_ancestor(listing.box).depth)
    return bool(paging_words.MONTH_IN_URL.search(link.href)) or any(
        box.tag == "aside" or paging_words.WIDGET_NAME.search(box.names) for box in own
    )


def is_disabled(link: Box) -> bool:
    return any(
        box.element.get("disabled") is not None
        or box.element.get("aria-disabled") == "true"
        or paging_words.DISABLED_NAME.search(box.element.get("class", ""))
        for box in islice(link.lineage(), 2)
    )


def _position(listing: LinkList, layout: Layout) -> tuple[int, int]:
    """The page's number and the last page's, where the text below the list states them."""
    end = listing.rows[-1].box.end
    text = " ".join(" ".join(layout.pieces[end : end + MAX_PAGER_PIECES]).split())
    match = paging_words.POSITION.search(text, 0, MAX_PAGER_PIECES * 5)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def _awaits_script(listing: LinkList, layout: Layout) -> bool:
    """Whether a full page of entries is followed by an empty place for a pager."""
    around = listing.box.ancestor_at(listing.box.depth - 2).element
    return len(listing.rows) >= FULL_PAGE_ROWS and any(
        paging_words.PAGER_NAME.search(element.get("id", ""))
        for element in around.iter("div", "ul")
        if len(element) == 0 and not (element.text or "").strip()
    )


def _obstacle(control: Control, targets: LinkTargets) -> Reason | None:
    """Why a control with no address cannot be followed, unless it just marks the last page."""
    element = control.link.element
    code = handler(element)
    bodies = "".join(body for body, _ in targets.scripts.bodies(code))
    if "postback" in code.lower() or "$" in element.get("name", ""):
        return POSTBACK
    if element.get("type") in ("submit", "image") or "submit(" in code + bodies:
        return FORM
    is_live = control.sign in (Sign.NUMBER, Sign.LOAD_MORE) or not _DOES_NOTHING.fullmatch(code)
    return SCRIPT if is_live else None


def _after_own_number(controls: list[Control], targets: LinkTargets) -> Iterator[str | None]:
    """Where no number is marked as the current one, that is the one which leads to this page."""
    for one, following in pairwise(c.link for c in controls if c.link.text.isdecimal()):
        url = targets.document.resolve(one.href)
        if url and targets.is_own(url) and int(following.text) == int(one.text) + 1:
            yield targets.of(following)


def _declared(document: Document) -> Iterator[str | None]:
    for link in document.root.iter("link"):
        if link.get("rel", "").lower() == "next":
            yield document.resolve(link.get("href"))


def _by_address(layout: Layout, targets: LinkTargets) -> Iterator[str | None]:
    """A link, whatever it says, to this page's address with the next page number in it."""
    own = page_number(targets.document.url)
    following = {(own.stem, (own.number or 1) + 1), (stem_of(targets.document.url), 2)}
    for link in layout.links:
        if size(link.text) <= MAX_LABEL_CHARS and paging_words.PAGE_IN_URL.search(f"/{link.href}"):
            url = targets.of(link) or ""
            if page_number(url)[:2] in following:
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
    page, ours = page_number(url), page_number(own)
    return ours.named and page.stem == ours.stem and page.number < ours.number
