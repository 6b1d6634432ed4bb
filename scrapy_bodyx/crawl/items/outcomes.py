"""What came of each item's page, for the components that see the item after the pipelines."""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from scrapy.http import Response

from scrapy_bodyx.crawl.items.filling import url_of
from scrapy_bodyx.crawl.items.pairing import Pair
from scrapy_bodyx.storage.copies import Quality

PAGE_KEY = "bodyx_page"  # in meta: the key of a request as it was first made, before any redirect


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Outcome:
    url: str  # of the page that the item is about
    key: str | None  # by which that page is remembered
    quality: Quality | None = None  # None if the spider filled the item itself
    reason: str | None = None
    published: str | None = None
    blocked: bool = False
    unmasked: list[str] = field(default_factory=list)  # earlier URLs that showed the same wall
    text: str = ""  # a digest of the body, or of the wall in its place
    shows_entry: bool = False  # whether the page has the title under which an index lists it
    lacks_for_good: bool = False  # whether the part that is missing no longer exists


class Outcomes:
    """Kept for as long as the response is, since an item need not have the `bodyx` field."""

    def __init__(self) -> None:
        self._by_response: WeakKeyDictionary[Response, dict[object, Outcome]] = WeakKeyDictionary()
        self._by_item: WeakValueDictionary[int, Outcome] = WeakValueDictionary()

    def add(self, item: Any, pair: Pair, outcome: Outcome) -> None:
        self._by_item[id(item)] = outcome
        # A later pipeline may replace the item, so it is known by its URL too, or by being alone.
        keys = [id(item), *([None] if pair.alone else filter(None, [url_of(item)]))]
        self._by_response.setdefault(pair.response, {}).update(dict.fromkeys(keys, outcome))

    def get(self, item: Any, response: object) -> Outcome | None:
        known = self._by_response.get(response, {}) if isinstance(response, Response) else {}
        return known.get(id(item)) or known.get(url_of(item)) or known.get(None)

    def latest(self, item: Any) -> Outcome | None:
        """For the pipeline that follows ours, which has the same item and no response."""
        return self._by_item.get(id(item))
