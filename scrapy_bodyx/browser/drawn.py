"""The list that a browser has drawn, as our index reader sees it."""

from dataclasses import dataclass

from scrapy_bodyx.browser.window import View
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.indexes.index import Index, ListPlace, Record
from scrapy_bodyx.indexes.page_lists import PageLists, lists_of
from scrapy_bodyx.indexes.places import list_holding
from scrapy_bodyx.indexes.reading import own_list
from scrapy_bodyx.indexes.turning import forward_controls, is_disabled
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.page.document import Document, Element, open_page
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.recipes.openings import shown_text
from scrapy_bodyx.recipes.replay import CAPTCHA
from scrapy_bodyx.words import json_words

NO_LIST = Reason("browser.no_list")
MAX_ROW_CHARS = 300  # of an element that is looked at for a title


@dataclass(frozen=True, slots=True)
class DrawnList:
    view: View
    frame: int
    page: PageLists
    index: Index

    @property
    def next_control(self) -> int | None:
        """The element to click for the next page."""
        listing = self.page.best.listing if self.page.best else self.page.lists[0]
        controls = forward_controls(self.page.controls, listing)
        live = (c.link.element for c in controls if not (is_disabled(c.link) or c.link.hidden))
        return next(map(_number, live), None)

    def element_of(self, row: Record) -> int | None:
        """The innermost element of a row's title, from which a click reaches all above it."""
        title = letters_of(row.title)
        texts = [letters_of(piece) for piece in self.page.layout.pieces]
        fitting = (n for n, text in enumerate(texts) if text and text in title)
        best = max(fitting, key=lambda n: len(texts[n]), default=None)
        whole = (link for link in self.page.layout.links if title in letters_of(link.text))
        if best is not None and texts[best] == title:
            return _number(self.page.layout.owners[best].element)
        boxes = sorted(whole, key=lambda link: -link.depth)[:1]
        boxes += [self.page.layout.owners[best]] if best is not None else []
        return _number(boxes[0].element) if boxes else None


def drawn_list(view: View, place: ListPlace | None = None, entry: str | None = None) -> DrawnList:
    """The list at a known place, or that links to an entry, or else the page's own."""
    reason = NO_LIST
    for marked in (False, True):
        for number, (url, markup) in enumerate(view.frames):
            try:
                document = open_page(markup, url)
                page = lists_of(_with_titles_marked(document, view) if marked else document)
                found = (list_holding(page, entry) if entry else None) or own_list(page, place)
            except Failure as failure:
                reason = failure.reason if place and not number else reason
                continue
            if isinstance(found, Index) and found.records:
                if not (place or entry or page.pagers) and _was_refused(view):
                    raise Failure(CAPTCHA)  # and this is some other list, beside the CAPTCHA
                return DrawnList(view, number, page, found)
    raise Failure(CAPTCHA if wants_a_person(view) else reason)


def wants_a_person(view: View) -> bool:
    said = (shown_text(markup) for _, markup in view.frames)
    return any(map(json_words.CAPTCHA.search, said)) or _was_refused(view)


def _was_refused(view: View) -> bool:
    return any(reply.wants_a_person for reply in view.step.replies)


def _with_titles_marked(document: Document, view: View) -> Document:
    """Rows may take no click of their own. The titles in the replies then show where they are."""
    lists = (found for reply in view.step.replies for found in reply.lists(document.url))
    titles = {letters_of(row.title) for found in lists if found.is_index for row in found.records}
    for element in document.root.iter("*") if titles else ():
        text = text_in(element) if len(element) < 4 else ""
        if len(text) <= MAX_ROW_CHARS and letters_of(text) in titles:
            if (parent := element.getparent()) is not None and parent.get("data-href") == "":
                del parent.attrib["data-href"]
            element.set("data-href", "")
    return document


def _number(element: Element) -> int:
    return int(element.get("bodyx-n", "0"))
