"""The page number in a URL, of an index or of an article of several pages."""

import re
from typing import NamedTuple, TypeAlias
from urllib.parse import parse_qsl

from scrapy_bodyx.words import paging_words

Stem: TypeAlias = tuple[str, frozenset[tuple[str, str]]]

MAX_DIGITS = 6
_PARTS = re.compile(r"(?:[^/?#]*//[^/?#]*)?([^?#]*)\??([^#]*)")
_EXTENSION = re.compile(r"\.\w+$")
_NAMED = re.compile(rf"{paging_words.PAGE_FOLDER.pattern}(\d{{1,{MAX_DIGITS}}})(?!\d)", re.I)
_BARE = re.compile(r"(?:[_-]p?|/)(\d{1,2})$")
_DEFAULT_FILE = re.compile(r"/(?:index|list|default)$")


class PageNumber(NamedTuple):
    stem: Stem  # the path and the query, without the number
    number: int = 0  # 0 if there is none
    named: bool = False  # the URL calls it a page, as in ?page=2. In /news/2 it may be an id


def stem_of(url: str) -> Stem:
    """A URL's path and query, as they would be with a page number taken out."""
    path, query = _PARTS.findall(url)[0]
    path = _DEFAULT_FILE.sub("", _EXTENSION.sub("", path.rstrip("/")))
    return path, frozenset(parse_qsl(query))


def page_number(url: str) -> PageNumber:
    path, query = stem_of(url)
    for key, value in sorted(query):
        if paging_words.PAGE_KEY.fullmatch(key) and value.isdecimal() and len(value) <= MAX_DIGITS:
            return PageNumber((path, query - {(key, value)}), int(value), named=len(key) > 1)
    if match := _NAMED.search(path) or _BARE.search(path):
        rest = _DEFAULT_FILE.sub("", path[: match.start()] + path[match.end() :])
        return PageNumber((rest, query), int(match[1]), named="page" in match[0])
    return PageNumber((path, query))
