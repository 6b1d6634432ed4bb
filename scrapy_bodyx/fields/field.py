"""What every field can do, and what it is given to do it with."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block, Outline

EDGE_LINES = 6  # a headline or byline inside the body's container is among this many first lines
_NO_LETTER = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Finding:
    """A field's value on one page, and where the page shows it."""

    value: str | None = None
    lines: tuple[Block, ...] = ()  # those that were read for it
    shown: bool = False  # whether the value is the lines' own, and not the metadata's
    score: float = 1.0  # how sure the search is of the lines
    apart: bool = False  # whether the lines are a headline or byline, and so no part of the body
    suspect: bool = False  # it is wrong if it never changes, as a site's name or a clock is
    shown_as: str = ""  # such as "labelled". A change in it may mean a redesign


@dataclass(slots=True)
class SearchedPage:
    """A whole page, as the search has seen it so far."""

    document: Document
    outline: Outline
    likelihood: Mapping[str, NDArray[Any]]  # for some fields, that each line shows it
    body: list[int]  # the numbers of the body's lines
    found: dict[str, Finding] = field(default_factory=dict)

    def numbers(self, name: str) -> list[int]:
        """The numbers of the lines of a field that was found earlier."""
        return [self.outline.blocks.index(line) for line in self.found[name].lines]

    @property
    def bylines(self) -> set[int]:
        """The lines that show a field other than the title, and nothing of the body."""
        apart = (name for name, finding in self.found.items() if finding.apart and name != "title")
        return {number for name in apart for number in self.numbers(name)}

    def may_leave_out(self, number: int) -> bool:
        """A line that is well into the body, or is all of it, stays in it."""
        return number not in self.body[2:] and self.body != [number]


@dataclass(frozen=True, slots=True)
class Context:
    """What is known of a page without a search."""

    document: Document
    body: list[Block]


class Field:
    """One value of a page. As it stands, this is a field that only the user knows of."""

    # Whether a notice always has one, and its own. If it is missing or repeats, something is amiss.
    expected = False

    def __init__(self, name: str) -> None:
        self.name = name

    def propose(self, page: SearchedPage) -> Finding:
        """Find the value and its place on a page that nothing is known of."""
        return Finding()

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        """The value at a learned place, which may hold other things too. None if it has none."""
        value = self.parse(lines, context.document)
        return Finding(value, tuple(lines), shown=True) if value else None

    def guess(self, near: list[Block], context: Context) -> Finding:
        """The value where no place gives one: from the lines near the body, or the metadata."""
        return Finding()

    def parse(self, lines: list[Block], document: Document) -> str | None:
        """The value of lines that the user says are this field and nothing else."""
        return join_lines(lines) or None

    def locate(self, value: str, text: str, document: Document) -> tuple[int, int] | None:
        """Where a text shows a value that a person has copied."""
        if (start := text.find(value)) >= 0:  # a pattern takes long to compile
            return start, start + len(value)
        if letters_of(value) not in letters_of(text):
            return None
        match = loosely(value).search(text)
        return match.span() if match else None

    def agree(self, one: str | None, other: str | None) -> bool:
        return letters_of(one or "") == letters_of(other or "")

    def is_apart(self, line: Block, document: Document) -> bool:
        """Whether a line that shows this field at the start of the body is no part of it."""
        return False


def letters_of(text: str) -> str:
    """What is left to compare when spacing, punctuation, width and case are put aside."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=512)
def loosely(text: str) -> re.Pattern[str]:
    """A pattern for a text with any spacing, in either case, and in full or half width."""
    pieces = []
    for char in "".join(text.split()).replace("\u200b", "").replace("\ufeff", ""):
        narrow = unicodedata.normalize("NFKC", char)[0]
        wide = chr(ord(narrow) + 0xFEE0) if "!" <= narrow <= "~" else narrow
        pieces.append(f"[{re.escape(char + narrow + wide)}]")
    return re.compile(r"\s*".join(pieces) or "(?!)", re.IGNORECASE)


def join_lines(lines: list[Block]) -> str:
    """A value that is broken over lines, as one. Chinese takes no space at the break."""
    text = ""
    for line in lines:
        if text and max(text[-1], line.text[0]) < "\u3000":
            text += " "
        text += line.text
    return " ".join(text.split())
