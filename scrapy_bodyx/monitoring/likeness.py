"""Whether a page holds a notice that was delivered before, that notice amended, or another."""

from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property
from zlib import crc32

from scrapy_bodyx.article import Article
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.monitoring.identity import digest, page_key
from scrapy_bodyx.monitoring.listed import with_tag_of
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.search.analysis import search
from scrapy_bodyx.storage.ledger_tables import Notice
from scrapy_bodyx.urls import host_of, parts_of
from scrapy_bodyx.words import wall_words

KEPT_LINES = 8
MAX_TITLE_CHARS = 300  # that are compared
# A shorter body, such as "see the attachment", may be that of many notices. Its files' whole URLs
# then count. Beside a longer one only their paths do, since a query may be signed.
TELLING_CHARS = 200


class Fingerprint:
    """What is kept of a page's content."""

    def __init__(self, outcome: Outcome, link: str, title: str, published: str | None) -> None:
        self._outcome, self.title = outcome, title
        self.name = name_of(link, title, published)
        self.content = self._digest(outcome.article)

    @cached_property
    def files(self) -> str:
        """A site may replace an attachment, and leave its page as it was."""
        files = self._outcome.files
        texts = [content.text for _, content in files.attached] if files else []
        return digest(texts) if any(texts) and not self._outcome.missing else ""

    @cached_property
    def lines(self) -> list[int]:
        lines = self._outcome.article.body.split("\n")
        return sorted({crc32(line.encode(errors="replace")) for line in lines if line})

    def is_copy_of(self, notice: Notice) -> bool:
        """A notice that the search delivered is still the same if a template now reads it."""
        if not notice.content or (self.files and notice.files and self.files != notice.files):
            return False
        return notice.content == self.content or notice.content == self._searched

    def is_version_of(self, notice: Notice) -> bool:
        """Whether it is that notice still, amended or not."""
        shared = set(notice.lines).intersection(self.lines)
        if not are_alike(notice.title, self.title):
            return self.is_copy_of(notice)
        body = self._outcome.article.body
        is_rewritten = len(notice.lines) > 1 and len(self.lines) > 1 and not shared
        is_other_day = self.name != notice.name
        return not (is_rewritten and is_other_day) or bool(wall_words.CORRECTION.search(body))

    @cached_property
    def _searched(self) -> str:
        article = self._outcome.article
        if article.method != "site" or not article.parts:
            return self.content
        found = Article.from_search(search(article.parts[0].document))
        return self._digest(replace(found, parts=found.parts + article.parts[1:]))

    def _digest(self, article: Article) -> str:
        file = self._outcome.file
        urls = [file.url] if file else [*(a.url for a in article.attachments), *article.images]
        is_telling = len(article.body) >= TELLING_CHARS
        files = [parts_of(url)[0] if is_telling else page_key(url) for url in urls if url]
        return digest(with_tag_of(self.title, article.title), article.body, files)


def name_of(url: str, title: str, published: str | None) -> str:
    """What a notice has in common with its copies under other URLs."""
    return digest(host_of(url), letters_of(title), (published or "")[:10])


def are_alike(one: str, other: str) -> bool:
    """Whether two titles may be one notice's: words added or cut, a typo, or a correction.

    Titles of different notices are often near, but one has a word or a number in another's place.
    """
    one, other = (letters_of(title)[:MAX_TITLE_CHARS] for title in (one, other))
    if one in other or other in one:
        return True
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    swaps = [
        (one[a:b], other[c:d]) for kind, a, b, c, d in matcher.get_opcodes() if kind == "replace"
    ]
    return matcher.ratio() > 0.5 and len(swaps) <= 1 and all(map(_is_amendment, swaps))


def _is_amendment(swap: tuple[str, str]) -> bool:
    both = "".join(swap)
    is_typo = len(both) == 2 and not any(char.isnumeric() for char in both)
    return is_typo or bool(wall_words.CORRECTION.search(swap[1]))
