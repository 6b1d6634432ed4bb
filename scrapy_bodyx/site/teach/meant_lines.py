"""Which line a user means, where a value stands more than once on its page."""

from collections.abc import Sequence
from dataclasses import replace

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.standard import field_named
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import outline_of
from scrapy_bodyx.site.teach.examples import Example, brief
from scrapy_bodyx.site.teach.occurrences import Occurrence, as_in_an_item, occurrences, within
from scrapy_bodyx.site.teach.tender_values import other_spellings
from scrapy_bodyx.site.template import BODY

CONTEXT_CHARS, MAX_CHOICES = 12, 6


def with_lines(example: Example, passages: Sequence[str]) -> Example:
    """Each passage goes to the values that it holds. Raises ExampleError if it holds none."""
    lines, found = _find_all(example)
    meant: dict[str, str] = {}
    for passage in passages:
        if not (names := [name for name in found if within(passage, found[name], lines)]):
            raise ExampleError(f"no line {brief(passage)} on {example.url} holds a given value")
        meant |= dict.fromkeys(names, passage)
    return replace(example, lines=meant)


def ambiguous(example: Example) -> dict[str, list[str]]:
    """For each value that stands in several places, and has no line: the words around each."""
    lines, found = _find_all(example)
    choices = {
        name: list(dict.fromkeys(_passage(one, lines) for one in shown))[:MAX_CHOICES]
        for name, shown in found.items()
        if name not in example.lines
    }
    return {name: passages for name, passages in choices.items() if len(passages) > 1}


def _find_all(example: Example) -> tuple[list[Block], dict[str, list[Occurrence]]]:
    document = example.page.open()
    lines = outline_of(document).blocks
    given = {name: copied for name, copied in example.values.items() if copied and name != BODY}
    return lines, {name: _find(name, copied, lines, document) for name, copied in given.items()}


def _find(name: str, copied: str, lines: list[Block], document: Document) -> list[Occurrence]:
    field = field_named(name)
    value = as_in_an_item(field, copied, document) or copied
    found = occurrences(field, value, lines, document)
    return found if found and name != "stage" else other_spellings(name, value, lines, None) + found


def _passage(shown: Occurrence, lines: list[Block]) -> str:
    """The value with what stands before it, or with what follows if it starts its line."""
    text = lines[shown.line].text
    before, after = text[: shown.start], text[shown.end :][:CONTEXT_CHARS]
    if not (before or after) and shown.line:
        before = f"{lines[shown.line - 1].text} "
    passage = before[-CONTEXT_CHARS:] + text[shown.start : shown.end] + ("" if before else after)
    return " ".join(passage.replace('"', " ").split())
