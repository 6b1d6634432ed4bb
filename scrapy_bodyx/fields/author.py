"""The author."""

from collections.abc import Iterator
from typing import Any

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.field import EDGE_LINES, Context, Field, Finding, Survey, join_lines
from scrapy_bodyx.fields.labels import NOBODY, value_after
from scrapy_bodyx.fields.time_lines import NEAR_LINES
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block


class Author(Field):
    def propose(self, survey: Survey) -> Finding:
        """The author that the byline names, or else the one in the metadata."""
        heading, body = survey.numbers("title"), survey.body
        start = heading[-1] + 1 if heading else max(0, body[0] - 2) if body else 0
        top = range(start, min(start + NEAR_LINES, body[0] + 1 if body else 0))
        lines = [survey.outline.blocks[n] for n in sorted({*top, *survey.bylines})]
        return _signed(lines) or Finding(_declared_author(survey.document))

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        return _signed(lines[:EDGE_LINES])

    def guess(self, near: list[Block], context: Context) -> Finding:
        return _signed([*near, *context.body[:1]]) or Finding(_declared_author(context.document))

    def parse(self, lines: list[Block], document: Document) -> str | None:
        names = (value_after(vocabulary.AUTHOR_LABEL, line) for line in lines)
        return next((name for name in names if name is not None), join_lines(lines)) or None


def _signed(lines: list[Block]) -> Finding | None:
    for line in lines:
        if name := value_after(vocabulary.AUTHOR_LABEL, line):
            return Finding(name, (line,), shown=True)
        if match := vocabulary.REPORTER.search(line.text[:40]):
            return Finding(match[1], (line,), shown=True)
    return None


def _declared_author(document: Document) -> str | None:
    metadata = document.metadata
    for value in metadata.linked("author"):
        if names := ", ".join(dict.fromkeys(_names(value, metadata.things))):
            return names
    tagged = metadata.tagged(vocabulary.AUTHOR_METAS)
    return next((name for name in tagged if "//" not in name and name.lower() not in NOBODY), None)


def _names(author: Any, things: list[dict[str, Any]]) -> Iterator[str]:
    for person in author if isinstance(author, list) else [author]:
        name = person
        if isinstance(person, dict):
            same = (t for t in things if "@id" in person and t.get("@id") == person["@id"])
            name = person.get("name") or next(same, {}).get("name")
        if isinstance(name, str) and name.strip() and "//" not in name:
            yield " ".join(name.split())
