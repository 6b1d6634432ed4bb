"""What a list's row says of a page, beside what the page says itself."""

from dataclasses import replace
from difflib import SequenceMatcher

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words import project_words

MIN_TELLING_LETTERS = 6  # of a title


def with_row(outcome: Outcome, entry: Entry, shares_page: bool = False) -> Outcome:
    """The row fills in what the page lacks.

    A page with no headline gives the site's name as its title, and a page that several entries
    share gives a title that is not this entry's. The row knows better in both cases.
    """
    article = outcome.article
    title = article.title
    is_doubtful = not outcome.has_headline and not _share_words(entry.title, title)
    if entry.title and (shares_page or is_doubtful or not title):
        title = entry.title
    title = with_tag_of(entry.title, title)
    values = {"title": title, "published": article.published or entry.published}
    if values.items() <= article.values.items():
        return outcome
    return replace(outcome, article=article.with_values(values))


def with_tag_of(row_title: str, title: str | None) -> str | None:
    """A site may mark a tender as stopped in its list alone."""
    tag = project_words.STOPPED_TAG.search(row_title)
    return tag[0] + title if tag and title and not project_words.STOPPED.search(title) else title


def shows_title(outcome: Outcome, entry: Entry) -> bool:
    """Whether the page has the entry's title, other than as a link in some list."""
    title = letters_of(entry.title)
    if len(title) < MIN_TELLING_LETTERS or not outcome.document:
        return False
    root = outcome.document.root
    linked = sum(letters_of(text_in(link)).count(title) for link in root.iter("a"))
    return letters_of(text_in(root)).count(title) > linked


def _share_words(one: str, other: str | None) -> bool:
    match = SequenceMatcher(None, one, other or "", autojunk=False).find_longest_match()
    return 2 * match.size >= len(one)
