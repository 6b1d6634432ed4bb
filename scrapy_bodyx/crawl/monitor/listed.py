"""What an index says of a page, beside what the page says itself."""

from difflib import SequenceMatcher

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.learning.learners import Extracted
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.page.tags import text_in

ENTRY = "bodyx_entry"  # in meta: the title and the time that an index gave for the page
STRAY = "bodyx_stray"  # in meta: see Walk.is_stray
MIN_TELLING_LETTERS = 6  # of a title


def with_entry(article: Article, page: Extracted, listed: dict[str, str | None]) -> Article:
    """A page with no headline of its own gives the site's name, which the index knows better."""
    lacking = {name: value for name, value in listed.items() if not article.values[name]}
    title = listed["title"]
    if title and not page.has_headline and not _share_words(title, article.title):
        lacking["title"] = title
    return article.with_values(lacking)


def shows_entry(page: Extracted, listed: dict[str, str | None]) -> bool:
    """Whether the page has the entry's title, other than as a link in some list."""
    title = letters_of(listed["title"] or "")
    if len(title) < MIN_TELLING_LETTERS or not page.document:
        return False
    root = page.document.root
    linked = sum(letters_of(text_in(link)).count(title) for link in root.iter("a"))
    return letters_of(text_in(root)).count(title) > linked


def _share_words(one: str, other: str | None) -> bool:
    match = SequenceMatcher(None, one, other or "", autojunk=False).find_longest_match()
    return 2 * match.size >= len(one)
