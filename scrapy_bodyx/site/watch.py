"""Watching a template in use for signs that its site has changed."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.paths import marks_of
from scrapy_bodyx.site.template import Template

AUDIT_EVERY = 200  # pages between checks against the search, when nothing looks odd
SUSPICION = 10  # pages that are all checked after a check has failed
MIN_OVERLAP = 0.7
MAX_SURROUNDINGS = 500
MAX_NEIGHBOURS = 8


@dataclass(frozen=True, slots=True)
class Signs:
    """The cheap signs of one page, by which an odd one is noticed."""

    surroundings: frozenset[int]
    text: int
    chars: int

    @classmethod
    def of(cls, body: Body) -> "Signs":
        container = body.containers[0]
        seen: set[object] = set()
        for level, outer in enumerate(islice(container.iterancestors(), 3)):
            seen.add((level, outer.tag))
            for child in islice(outer.iterchildren("*"), MAX_NEIGHBOURS):
                seen.add((level, marks_of(child)[:1] if child.tag != "body" else ()))
        text = body.text
        return cls(frozenset(map(hash, seen)), hash(text), len(text))


@dataclass(slots=True)
class Watched:
    """A template, and how it has been doing in this crawl."""

    template: Template
    redesigned: bool = False
    misses: int = 0  # pages in a row that it should have served and could not
    hits: int = 0  # pages served since it was marked as redesigned
    patience: int = 1  # grows each time that a redesign proves a false alarm
    _trusted: set[int] = field(default_factory=set)
    _last_text: int = 0
    _shortest: int = 0
    _unchecked: int = 0
    _suspicion: int = 0

    def wants_audit(self, signs: Signs) -> bool:
        """Whether to run the search too, to see if the template still finds the right node."""
        return (
            self._suspicion > 0
            or self._unchecked >= AUDIT_EVERY
            or signs.text == self._last_text
            or 2 * signs.chars < self._shortest
            or not signs.surroundings <= self._trusted
        )

    def served(self, signs: Signs, audited: bool) -> None:
        self.misses, self._last_text = 0, signs.text
        self.hits += self.redesigned
        self._unchecked = 0 if audited else self._unchecked + 1
        if audited:
            self._suspicion = max(0, self._suspicion - 1)
            self._shortest = min(self._shortest or signs.chars, signs.chars)
            if len(self._trusted) < MAX_SURROUNDINGS:
                self._trusted |= signs.surroundings

    def contradicted(self, signs: Signs) -> None:
        # A page with new surroundings is checked anyway, so only a familiar one is alarming.
        if signs.surroundings <= self._trusted:
            self._suspicion = SUSPICION


def agree(one: Body, other: Body) -> bool:
    """Whether two bodies are mostly the same lines."""
    first, second = (Counter(block.text for block in body.blocks) for body in (one, other))
    shared, total = (
        sum(len(text) * count for text, count in lines.items())
        for lines in (first & second, first + second)
    )
    return 2 * shared >= MIN_OVERLAP * total
