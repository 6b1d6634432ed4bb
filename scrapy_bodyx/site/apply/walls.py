"""Walls: the login, paywall, block, maintenance and error pages that are served for a notice."""

from collections.abc import Iterable
from dataclasses import dataclass

from scrapy_bodyx.article import Article
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.learn.sample import MAX_STAMPED_CHARS, fingerprint
from scrapy_bodyx.words import wall_words

# In bytes of UTF-8. A wall says little, and a notice that only mentions a login says more.
MAX_WALL_BYTES = 1_200
MAX_DATED_WALL_BYTES = 600  # of one that has the notice's own headline and time above it
MAX_PAGE_CHARS = 4_000  # of a page with no body, for its words to be looked at
OPENING_LINES = 2
# A text that this many URLs show is a wall. More are needed if it is dated and always has the same
# title, since that is more likely one notice under several addresses.
SAME_TEXT_URLS, SAME_NOTICE_URLS = 3, 8
RECENT_PAGES = 30


def wall_kind(article: Article, document: Document) -> str | None:
    """The kind of wall that a page is, judged by this page alone. None for any other page."""
    if len(article.body) > MAX_WALL_BYTES or (size := len(article.body.encode())) > MAX_WALL_BYTES:
        return None
    if article.method == "none":
        return _empty_wall(article, document)
    if not article.body or article.attachments:
        return None
    if article.published is None and (kind := wall_words.kind_named(article.title)):
        return kind
    lines = article.body.split("\n")
    if article.published is None:
        has_form = _asks_for_password(c for part in article.parts for c in part.body.containers)
        return wall_words.kind_in(" ".join(lines)) or (wall_words.LOGIN if has_form else None)
    if size > MAX_DATED_WALL_BYTES:
        return None
    # Under a headline and a time, the wall's words must be the text, and not a remark at its end.
    return wall_in(" ".join(lines[:OPENING_LINES]))


def wall_in(text: str) -> str | None:
    """The kind of wall that a text puts to the reader, as in "Log in to read on"."""
    return wall_words.kind_in(text[:MAX_WALL_BYTES], addressed=True)


def is_login_after(first: Article, later: Article) -> bool:
    """A later page with another headline, no time and a password box is a login in any language."""
    roots = (part.document.root for part in later.parts)
    return not later.published and later.title != first.title and _asks_for_password(roots)


def _empty_wall(article: Article, document: Document) -> str | None:
    if kind := wall_words.kind_named(article.title):
        return kind
    body = document.root.find("body")
    if body is None or len(text_in(body)) >= MAX_PAGE_CHARS:
        return None
    prose = (line.text for line in skim(document.root).blocks if not line.link_chars)
    return wall_words.kind_in(" ".join(prose))


def _asks_for_password(areas: Iterable[Element]) -> bool:
    inputs = (element for area in areas for element in area.iter("input"))
    return any(element.get("type", "").lower() == "password" for element in inputs)


@dataclass(frozen=True, slots=True)
class _Copy:
    text: int
    title: int
    url: str


class Repeats:
    """Finds a wall in any language: it is the same text under many of a host's URLs."""

    __slots__ = ("_recent", "_walls")

    def __init__(self) -> None:
        self._recent: list[_Copy] = []
        self._walls: tuple[int, ...] = ()

    def copies(self, article: Article, url: str) -> list[str] | None:
        """None for a notice. For a wall, the URLs on which it has passed for one until now."""
        if not article.body or len(article.body) > MAX_STAMPED_CHARS:
            return None
        this = _Copy(fingerprint(article.body), fingerprint(article.title or ""), url)
        same = [copy for copy in self._recent if copy.text == this.text and copy.url != url]
        self._recent = [*self._recent[1 - RECENT_PAGES :], this]
        if not (same or this.text in self._walls) or article.attachments or article.images:
            return None  # "See the attachment" is a real body, however many notices have it
        if this.text in self._walls:
            return []
        one_notice = article.published and all(copy.title == this.title for copy in same)
        urls = len({copy.url for copy in same}) + 1
        if urls < (SAME_NOTICE_URLS if one_notice else SAME_TEXT_URLS):
            return None
        self._walls = (*self._walls[-RECENT_PAGES:], this.text)
        return list(dict.fromkeys(copy.url for copy in same))
