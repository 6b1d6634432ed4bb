"""Pages that stand in a notice's place: a login, a paywall, a block, maintenance, or a deletion."""

from dataclasses import dataclass

from scrapy_bodyx.article import Article
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.learn.sample import MAX_STAMPED_CHARS, fingerprint
from scrapy_bodyx.words import wall_words

# In bytes of UTF-8. A wall says little, and a notice that only mentions a login says more.
MAX_WALL_BYTES = 1_200
MAX_DATED_WALL_BYTES = 600  # of one that has the notice's own headline and time above it
MAX_NAME_CHARS = 60
MAX_PAGE_CHARS = 4_000  # of a page with no body, for its words to be looked at
OPENING_LINES = 2
# How many URLs must show one text for it to be nobody's notice. One that is dated, and has the same
# title every time, is more likely one notice under several addresses.
SAME_TEXT_URLS, SAME_NOTICE_URLS = 3, 8
RECENT_PAGES = 30


def wall_kind(article: Article, document: Document) -> str | None:
    """What a page is if, on its own, it can be seen not to be the notice."""
    if len(article.body) > MAX_WALL_BYTES or (size := len(article.body.encode())) > MAX_WALL_BYTES:
        return None
    if article.method == "none":
        return _empty_wall(article, document)
    if not article.body or article.attachments:
        return None
    if article.published is None and (kind := _named(article.title)):
        return kind
    lines = article.body.split("\n")
    if article.published is None:
        return wall_words.kind_in(" ".join(lines)) or _login_form(article)
    if size > MAX_DATED_WALL_BYTES:
        return None
    # Under a headline and a time, the wall's words must be the text, and not a remark at its end.
    return wall_words.kind_in(" ".join(lines[:OPENING_LINES]), addressed=True)


def _named(title: str | None) -> str | None:
    return wall_words.kind_named(title) if title and len(title) < MAX_NAME_CHARS else None


def _empty_wall(article: Article, document: Document) -> str | None:
    if kind := _named(article.title):
        return kind
    body = document.root.find("body")
    if body is None or len(text_in(body)) >= MAX_PAGE_CHARS:
        return None
    prose = (line.text for line in skim(document.root).blocks if not line.link_chars)
    return wall_words.kind_in(" ".join(prose))


def _login_form(article: Article) -> str | None:
    inputs = (e for part in article.parts for c in part.body.containers for e in c.iter("input"))
    return (
        wall_words.LOGIN if any(e.get("type", "").lower() == "password" for e in inputs) else None
    )


@dataclass(frozen=True, slots=True)
class _Copy:
    text: int
    title: int
    url: str


class Repeats:
    """Knows a wall in any language, by its being the same text under many of a host's URLs."""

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
