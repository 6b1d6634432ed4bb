"""What came of each item's page, for the components that see the item after the pipelines."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from scrapy.http import Response

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.filling import url_of
from scrapy_bodyx.crawl.pairing import Pair
from scrapy_bodyx.storage.copies import Quality


@dataclass(frozen=True, slots=True)
class Outcome:
    url: str  # of the page that the item is about
    quality: Quality
    unmasked: list[str]  # earlier URLs that have turned out to show the same wall

    @classmethod
    def of(cls, url: str, article: Article, missing: str | None, unmasked: list[str]) -> "Outcome":
        quality: Quality = "none" if article.method == "none" else "whole"
        return cls(url, "incomplete" if missing and quality == "whole" else quality, unmasked)


class Outcomes:
    """Kept for as long as the response is, since an item need not have the `bodyx` field."""

    def __init__(self) -> None:
        self._by_response: WeakKeyDictionary[Response, dict[object, Outcome]] = WeakKeyDictionary()

    def add(self, item: Any, pair: Pair, outcome: Outcome) -> None:
        # A later pipeline may replace the item, so it is known by its URL too, or by being alone.
        keys = [id(item), *([None] if pair.alone else filter(None, [url_of(item)]))]
        self._by_response.setdefault(pair.response, {}).update(dict.fromkeys(keys, outcome))

    def get(self, item: Any, response: object) -> Outcome | None:
        known = self._by_response.get(response, {}) if isinstance(response, Response) else {}
        return known.get(id(item)) or known.get(url_of(item)) or known.get(None)
