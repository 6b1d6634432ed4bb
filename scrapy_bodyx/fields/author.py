"""The author."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from scrapy_bodyx.fields.field import EDGE_LINES, Context, Field, Finding, SearchedPage, join_lines
from scrapy_bodyx.fields.names import is_person, names_in
from scrapy_bodyx.fields.signatures import bare_author, labelled_author, marked_author
from scrapy_bodyx.fields.site_names import is_site_name
from scrapy_bodyx.fields.time_lines import MAX_BYLINE_CHARS, NEAR_LINES
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.words import byline_words

END_LINES = 3  # a credit is this near to an end of the body
LINES_OVER_HEADLINE = 2
MAX_AUTHORS = 30


class Author(Field):
    def propose(self, page: SearchedPage) -> Finding:
        """The author that the byline names, or else the metadata, or else a closing credit."""
        blocks, end = page.outline.blocks, page.body[-1] + 1 if page.body else 0
        closing = [blocks[n] for n in page.body[-END_LINES:]]
        closing += blocks[end : end + END_LINES] if end else []
        return _author([blocks[n] for n in _byline_area(page)], closing, page.document)

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        """At the author's own place a name needs no label."""
        finding = _signed(lines[:EDGE_LINES]) or _first(bare_author, lines[:1])
        return finding and _completed(finding, context.document)

    def guess(self, near: list[Block], context: Context) -> Finding:
        body = context.body
        return _author([*near, *body[:END_LINES]], body[-END_LINES:], context.document)

    def parse(self, lines: list[Block], document: Document) -> str | None:
        return next(filter(None, map(labelled_author, lines)), join_lines(lines)) or None

    def locate(self, value: str, text: str, document: Document) -> tuple[int, int] | None:
        """A page may join several names in another way than the value does."""
        first = value.partition(", ")[0]
        return super().locate(value, text, document) or super().locate(first, text, document)


def _byline_area(page: SearchedPage) -> list[int]:
    """The lines under the headline, those around the time and the body's start, and those over."""
    heading, body = page.numbers("title"), page.body
    if not (heading or body):
        return []
    top = heading[-1] + 1 if heading else body[0] - NEAR_LINES // 2
    first = body[0] if body else top
    numbers = [*range(top, min(top + NEAR_LINES, max(first, top) + END_LINES))]
    numbers += range(max(top, first - 3), first + 2)
    numbers += [n + step for n in sorted(page.bylines) for step in (0, -1, 1)]
    if heading:
        numbers += range(heading[0] - 1, heading[0] - 1 - LINES_OVER_HEADLINE, -1)
    count = len(page.outline.blocks)
    return [n for n in dict.fromkeys(numbers) if 0 <= n < count and n not in heading]


def _author(byline: list[Block], closing: list[Block], document: Document) -> Finding:
    if finding := _signed(byline):
        return _completed(finding, document)
    if declared := next(_declared(document), None):
        return Finding(declared)
    return _signed(closing) or Finding()


def _signed(lines: list[Block]) -> Finding | None:
    return _first(labelled_author, lines) or _under_label(lines) or _first(marked_author, lines)


def _first(rule: Callable[[Block], str | None], lines: list[Block]) -> Finding | None:
    names = ((rule(line), line) for line in lines)
    return next((Finding(name, (line,), shown=True) for name, line in names if name), None)


def _under_label(lines: list[Block]) -> Finding | None:
    """The names on the line after "Written by"."""
    for label, line in pairwise(lines):
        if not byline_words.LONE_BY.fullmatch(label.text):
            continue
        if name := labelled_author(replace(line, pieces=["by", *line.pieces])):
            return Finding(name, (line,), shown=True)
    return None


def _completed(finding: Finding, document: Document) -> Finding:
    """A line may show only a first name or an account's, where the metadata has the whole name."""
    shown = (finding.value or "").partition(", ")[0]
    if not shown.isascii() or is_person(shown):
        return finding
    declared = next(_declared(document), "")
    return Finding(declared) if is_person(declared.partition(", ")[0]) else finding


def _declared(document: Document) -> Iterator[str]:
    metadata = document.metadata
    for author in metadata.linked("author"):
        yield from _credible(_linked_names(author, metadata.things), document)
    for content in metadata.tagged(byline_words.AUTHOR_METAS):
        yield from _credible([content], document)


def _credible(texts: list[str], document: Document) -> Iterator[str]:
    """Sites put their own name, an account's number or an address where the author's should be."""
    names: list[str] = []
    for text in (text[:MAX_BYLINE_CHARS] for text in texts if "//" not in text and "@" not in text):
        label = byline_words.BY.match(text)
        found = names_in(text[label.end() :] if label else text, listed=True)
        if found and not (_is_the_sites(found[0], document) or is_site_name(text, document)):
            names += (name for name in found if not _is_the_sites(name, document))
    if names:
        yield ", ".join(dict.fromkeys(names))


def _is_the_sites(name: str, document: Document) -> bool:
    if byline_words.SITE_ACCOUNT.search(name) or byline_words.PUBLISHER.fullmatch(name):
        return True
    return is_site_name(name, document)


def _linked_names(author: Any, things: list[dict[str, Any]]) -> list[str]:
    names = []
    for person in author[:MAX_AUTHORS] if isinstance(author, list) else [author]:
        name = person
        if isinstance(person, dict):
            same = (t for t in things if "@id" in person and t.get("@id") == person["@id"])
            name = person.get("name") or next(same, {}).get("name")
        if isinstance(name, str):
            names.append(" ".join(name.split()))
    return names
