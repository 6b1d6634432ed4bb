"""Where a site shows a field: at a path, after a label, or both."""

import dataclasses
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import Any

from scrapy_bodyx.fields.field import Context, Field, Finding, join_lines, loosely
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.paths import Locator, owner_of, select, xpath_of
from scrapy_bodyx.page.reader import skim, tidy
from scrapy_bodyx.page.tags import is_shown, text_in

MAX_MATCHES = 50
COLONS = (":", "：")
# A value ends with its table cell, or where the next label begins.
_VALUE_END = re.compile(r"\t|[\s，,；;](?:[\u4e00-\u9fff] ?){2,8}[:：]|\s\|\s")
_NUMERIC_DAY = re.compile(
    r"(?<!\d)(?:(\d{1,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d{1,4})日?|(\d{4}|\d\d)(\d\d)(\d\d))(?!\d)"
)


@dataclass(frozen=True, slots=True)
class Place:
    path: Locator | None = None  # None for the body's own lines
    exact: bool = False  # whether all of the text is the value, as it is where the user points
    label: str | None = None  # what stands before the value; "" for the start of a line
    end: str = ""  # what stands after it
    skip: int = 0  # how many earlier values have the same label
    never: str | None = None  # instead of all those: a wrong value, which the field never has
    order: str = ""  # of a day's numbers, such as "ymd", where an example has settled it
    unit: str = ""  # of an amount whose unit stands in its label or its column's heading
    # An XPath for the value alone, where `path` selects more. It is only shown, and never read.
    alone: str | None = dataclasses.field(default=None, compare=False)

    @property
    def xpath(self) -> str | None:
        return self.alone or (None if self.path is None else xpath_of(self.path))

    def __str__(self) -> str:
        if self.never:
            return f"never “{self.never}”"
        which = f" number {self.skip + 1}" if self.skip else ""
        rules = [f"after “{self.label}”{which}"] if self.label else []
        rules += [f"up to “{self.end}”"] if self.end else []
        if self.alone or not rules:
            return self.xpath or "the body"
        return f"{', '.join(rules)} in {self.xpath or 'the body'}"

    def read(self, field: Field, context: Context) -> Finding | None:
        if self.never:
            return None
        parts = self._parts(context)
        if self.label is not None:
            parts = ([line] for line in islice(self._labelled(context), self.skip, self.skip + 1))
        elif not self.exact:
            lines = next(parts, [])
            return field.read(lines, context) if lines else None
        for lines in parts:
            if value := field.parse(self._spelled_out(lines), context.document):
                return Finding(value, tuple(lines), shown=True)
        return None

    def _spelled_out(self, lines: list[Block]) -> list[Block]:
        """The lines with what the example has settled: a day in ISO 8601, an amount's unit."""
        if not (self.order or self.unit):
            return lines
        text = join_lines(lines)
        text = with_iso_days(text, self.order) if self.order else text
        if self.unit and text[-1:].isdigit() and _states_unit(self.unit, lines[0]):
            text += self.unit
        return [replace(lines[0], text=text, pieces=[text])]

    def _parts(self, context: Context) -> Iterator[list[Block]]:
        """The lines of each thing that the path selects."""
        if self.path is None:
            yield context.body
            return
        for selected in select(context.document.root, self.path)[:MAX_MATCHES]:
            if lines := lines_of(selected, context.document, hidden_too=self.exact):
                yield lines

    def _labelled(self, context: Context) -> Iterator[Block]:
        """Each value that follows the label, as a line of its own."""
        label = _label_pattern(self.label or "")
        for lines in self._parts(context):
            for number, line in enumerate(lines):
                for match in _label_matches(label, line):
                    rest = line.text[match.end() :].lstrip()
                    holder = line if rest else next(iter(lines[number + 1 : number + 2]), None)
                    if holder and (rest or not _VALUE_END.match(f" {holder.text}")):
                        text = self._up_to_end(rest or holder.text)
                        if text:
                            yield replace(holder, text=text, pieces=[text])

    def _up_to_end(self, text: str) -> str:
        if self.end:
            text = _any_figures(self.end).split(text, maxsplit=1)[0]
        if self.exact:
            return text.strip()
        return _VALUE_END.split(f" {text}", maxsplit=1)[0].strip().rstrip("。；;，,")


def read_first(places: tuple[Place, ...], field: Field, context: Context) -> Finding | None:
    """The value at the first of these places that has one."""
    return next(filter(None, (place.read(field, context) for place in places)), None)


def numeric_days(text: str, order: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each three numbers that make a day when read in this order, with that day in ISO 8601."""
    for match in _NUMERIC_DAY.finditer(text):
        numbers = dict(zip(order, map(int, filter(None, match.groups())), strict=True))
        with suppress(ValueError):
            year = numbers["y"] + 2000 * (numbers["y"] < 100)
            yield match, date(year, numbers["m"], numbers["d"]).isoformat()


def with_iso_days(text: str, order: str) -> str:
    for match, day in reversed(list(numeric_days(text, order))):
        text = f"{text[: match.start()]}{day} {text[match.end() :].lstrip()}"
    return text


def lines_of(selected: Any, document: Document, hidden_too: bool = False) -> list[Block]:
    """The lines of an element, or the one line of a text or an attribute."""
    owner = owner_of(selected)
    if isinstance(selected, str):
        text = selected
    elif owner is None or not isinstance(owner.tag, str):
        return []
    elif is_shown(owner) and (lines := skim(owner).blocks):
        return lines
    else:
        text = (owner.get("content") or "".join(map(str, owner.itertext()))) if hidden_too else ""
    text = tidy(text)
    opener = ("start", document.root if owner is None else owner)
    return [Block(text, 0, opener, [text], [])] if text else []


def _states_unit(unit: str, line: Block) -> bool:
    """Whether this page too has the unit near the figure: in its table, or its line's box."""
    element = line.opener[1]
    around = next(element.iterancestors("table"), element.getparent())
    text = text_in(element if around is None else around)
    return re.search(rf"(?<![\d万亿]){unit}", text) is not None


def _label_matches(label: re.Pattern[str], line: Block) -> list[re.Match[str]]:
    """In Chinese, only a tag may part a label from the value before it: 财政局</i>文号：."""
    if matches := list(label.finditer(line.text)):
        return matches
    own = (found[0] for piece in line.pieces[1:] if (found := label.match(piece.lstrip())))
    tagged = (re.search(rf"[:：][^:：]+?{re.escape(text)}", line.text) for text in own)
    return [match for match in tagged if match]


@lru_cache(maxsize=512)
def _label_pattern(label: str) -> re.Pattern[str]:
    """A label with a colon is a whole name, and may have a table cell or a line to itself."""
    if not label:
        return re.compile("^")
    if not label.endswith(COLONS):
        return _any_figures(label) if re.search(r"\d", label) else loosely(label)
    name = loosely(label[:-1]).pattern
    return re.compile(rf"(?<![^\W\d]){name} *(?:[:：]|\t|$)", re.IGNORECASE)


@lru_cache(maxsize=512)
def _any_figures(text: str) -> re.Pattern[str]:
    """A pattern for a text with any numbers in place of its own, as beside a time or a count."""
    return re.compile(r"\d+".join(map(re.escape, re.split(r"\d+", text))))
