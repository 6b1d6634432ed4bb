"""Which page an item is about. A pipeline gets no response, so that is worked out here."""

import logging
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from itemadapter import ItemAdapter
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from scrapy_bodyx.crawl.items.filling import open_fields, url_of
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.urls import is_same_page

logger = logging.getLogger("scrapy_bodyx")

HTML, TRAIL = "bodyx_html", "bodyx_trail"
HANDED = "bodyx_handed"  # in meta: how many pieces of HTML the spider has handed over
MAX_TRAIL = 4
MAX_KINDS = 5  # of item from one response, that are held back
MAX_EARLIER_BYTES = 16_000_000


@dataclass(frozen=True, slots=True)
class Pair:
    item: Any  # held, so that no other object takes its identity
    response: Response  # the one that gave the item
    pages: list[Response]  # the item is about the first of these that has a body
    alone: bool = False  # whether the response gave no other item


@dataclass(slots=True)
class _Earlier:
    """A page whose callback passed something on to a later request."""

    response: Response
    items: set[int] = field(default_factory=set)


class Pairing:
    def __init__(self, crawler: Crawler, options: Options) -> None:
        self.pairs: dict[int, Pair] = {}  # by the item's identity
        self._crawler, self._options = crawler, options
        self._earlier: LRUCache[str, _Earlier] = LRUCache(
            MAX_EARLIER_BYTES, lambda earlier: min(len(earlier.response.body), MAX_EARLIER_BYTES)
        )
        self._said: set[str] = set()
        for signal in (signals.item_scraped, signals.item_dropped, signals.item_error):
            crawler.signals.connect(self._release, signal)

    def note_request(self, request: Request, response: Response) -> None:
        """If a request carries an item or this page's URL, the page may be wanted later."""
        values = (*request.cb_kwargs.values(), *request.meta.values())
        items = {id(item) for item in map(_item_in, values) if item is not None}
        named = any(isinstance(value, str) and value == response.url for value in values)
        if (items or named) and isinstance(response, HtmlResponse):
            request.meta[TRAIL] = [*response.meta.get(TRAIL, ())[1 - MAX_TRAIL :], response.url]
            if response.url not in self._earlier:
                self._earlier[response.url] = _Earlier(response.replace())  # without its tree
            self._earlier[response.url].items |= items
        elif (items or request.cb_kwargs) and TRAIL in response.meta:
            request.meta[TRAIL] = response.meta[TRAIL]

    def pair_with_html(self, item: Any, response: Response) -> bool:
        """Whether the spider has handed over this item's HTML."""
        html = response.meta.pop(HTML, None)
        if html is None:
            return False
        if not isinstance(html, str):
            self._leave_alone(Reason("item.html_not_text", type=type(html).__name__), response)
            return False
        url = response.urljoin(url_of(item) or response.url)
        body = html.encode(errors="replace")
        page = HtmlResponse(url, body=body, encoding="utf-8", request=response.request)
        response.meta[HANDED] = response.meta.get(HANDED, 0) + 1
        self.pairs[id(item)] = Pair(item, response, [page])
        return True

    def pair(self, item: Any, response: Response, alone: bool) -> None:
        built_on = self._built_on(item, response)
        if built_on is None:
            self.pairs[id(item)] = Pair(item, response, [response], alone)
        elif earlier := self._earlier.get(built_on):
            self.pairs[id(item)] = Pair(item, response, [earlier.response, response], alone)
        else:
            self._leave_alone(Reason("item.page_gone", url=built_on), response)

    def choose(self, singles: list[Any], others: list[Any], response: Response) -> Any:
        """The page's own item, among several kinds. `others` came more than once."""
        if len(singles) == 1 and not others:
            return singles[0]
        wanting = [item for item in singles if open_fields(item, self._options)]
        wanting = wanting or (singles if self._options.compare else [])
        body = self._options.fields.get("body")
        tests = (
            lambda item: not isinstance(item, dict) and body in ItemAdapter(item).field_names(),
            lambda item: _is_at(url_of(item), response),
        )
        for test in tests:
            if len(found := list(filter(test, wanting))) == 1 and not any(map(test, others)):
                return found[0]
        if wanting:
            self._leave_alone(Reason("item.ambiguous"), response)
        elif "listing" not in self._said:
            self._said.add("listing")
            logger.info("%s gave several items of a kind, so they are left alone.", response.url)
        return None

    def _leave_alone(self, why: Reason, response: Response) -> None:
        count(self._crawler, "items/left_alone")
        if why.code not in self._said:
            self._said.add(why.code)
            logger.warning(
                "An item from %s is left alone: %s. This is logged once.", response.url, why
            )

    def _built_on(self, item: Any, response: Response) -> str | None:
        """The URL of an earlier page that the item is about, if it is not about this one."""
        trail: list[str] = response.meta.get(TRAIL, [])
        if not trail:
            return None
        if url := url_of(item):
            earlier = (page for page in trail if is_same_page(page, url))
            return None if _is_at(url, response) else next(earlier, None)
        # An index passes many items on, each to its own page. A detail page passes on one.
        only = (p for p in trail if (e := self._earlier.get(p)) and e.items == {id(item)})
        return next(only, None)

    def _release(self, item: Any, response: Response) -> None:
        """Let go of a response whose item a pipeline before ours dropped or replaced."""
        for key, pair in list(self.pairs.items()):
            if pair.item is item or (pair.alone and pair.response is response):
                del self.pairs[key]


class HeldItems:
    """The items of one response that may yet be the page's own: the first of each kind."""

    def __init__(self) -> None:
        self.singles: dict[object, Any] = {}
        self.others: dict[object, Any] = {}  # one of each kind that has come twice

    def add(self, item: Any) -> list[Any]:
        """Return the items that need not be held any longer."""
        kind = frozenset(item) if type(item) is dict else type(item)
        if kind not in self.singles and kind not in self.others and len(self.singles) < MAX_KINDS:
            self.singles[kind] = item
            return []
        if len(self.others) < MAX_KINDS:
            self.others[kind] = item
        return [self.singles.pop(kind), item] if kind in self.singles else [item]


def _item_in(value: Any) -> Any:
    item = getattr(value, "item", None) if hasattr(value, "load_item") else value
    return item if ItemAdapter.is_item(item) else None


def _is_at(url: str | None, response: Response) -> bool:
    own = (response.url, *response.meta.get("redirect_urls", ()))
    return url is not None and any(is_same_page(page, url) for page in own)
