"""Watching a template in use for signs that its site has changed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.marks import marks_of
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.extractor import Fit
from scrapy_bodyx.site.reading import Attempt
from scrapy_bodyx.site.shapes import url_shape
from scrapy_bodyx.site.template import BODY, Template

# Pages between checks against the search when nothing looks odd. The gap doubles each time.
FIRST_GAP, LONGEST_GAP = 12, 200
SUSPICION = 10  # pages that are all checked after a check has failed
ODD_RUNS = (2, 6, 12)  # a field that repeats or is missing this many times running is checked
MAX_SIGNS = 500
LEVELS, NEIGHBOURS, PROSE_CHARS = 3, 3, 60


@dataclass(slots=True)
class Watched:
    """A template, and how it has been doing."""

    template: Template
    redesigned: bool = False
    # For each field, the pages in a row on which it was not where the template has it.
    misses: Counter[str] = field(default_factory=Counter)
    hits: int = 0  # pages served since it was marked as redesigned
    patience: int = 1  # grows each time that a redesign proves a false alarm
    _trusted: set[int] = field(default_factory=set)
    _last: dict[str, int] = field(default_factory=dict)
    _runs: Counter[str] = field(default_factory=Counter)
    _shortest: int = 0
    _unchecked: int = 0
    _gap: int = FIRST_GAP
    _suspicion: int = 0

    def wants_audit(self, fit: Fit) -> bool:
        """Whether to run the search too, to see if each field is still where it was."""
        repeated = self._repeated(fit)
        return (
            self.redesigned
            or self._suspicion > 0
            or any(self.misses[name] for name in FIELDS)
            or self._unchecked >= self._gap
            or BODY in repeated
            or any(self._runs[name] + 1 in ODD_RUNS for name in repeated)
            or 2 * len(fit.body.text) < self._shortest
            or not signs(fit) <= self._trusted
        )

    def note(self, attempt: Attempt, url: str, counts: bool) -> None:
        """Take in how the template did. A page that `counts` is a notice, and a new one."""
        if attempt.result and attempt.fit:
            self._served(attempt.fit, attempt)
        elif counts and attempt.fit and attempt.audit and BODY in attempt.audit.contradicted:
            self.misses[BODY] += 1
            # A page with new signs is checked anyway, so only a familiar one is alarming.
            if signs(attempt.fit) <= self._trusted:
                self._suspicion = SUSPICION
        elif counts and not attempt.fit and url_shape(url) in self.template.norms.url_shapes:
            self.misses[BODY] += 1

    def _served(self, fit: Fit, attempt: Attempt) -> None:
        repeated = self._repeated(fit)
        self._runs = Counter({name: self._runs[name] + 1 for name in repeated})
        self._last = _hashes(fit)
        self._unchecked += 1
        moved = _moved(fit, attempt.audit.contradicted) if attempt.audit else []
        self.misses = Counter({name: self.misses[name] + 1 for name in moved})
        if attempt.audit and not moved:
            self._passed(fit)

    def _passed(self, fit: Fit) -> None:
        if self._unchecked > self._gap:
            self._gap = min(2 * self._gap, LONGEST_GAP)
        self._unchecked, self._suspicion = 0, max(0, self._suspicion - 1)
        self.hits += self.redesigned
        size = len(fit.body.text)
        self._shortest = min(self._shortest or size, size)
        if len(self._trusted) < MAX_SIGNS:
            self._trusted |= signs(fit)

    def _repeated(self, fit: Fit) -> list[str]:
        return [name for name, value in _hashes(fit).items() if self._last.get(name) == value]


def _moved(fit: Fit, contradicted: tuple[str, ...]) -> list[str]:
    """The steady fields that have moved. Where several places are gone, it is another layout."""
    steady = fit.template.norms.steady
    if sum(name in steady for name in fit.missed) > 1:
        return []
    return [name for name in contradicted if name in steady]


def _hashes(fit: Fit) -> dict[str, int]:
    """What should differ from one page to the next: the body, the title, the time, and a miss."""
    values = {name: hash(fit.findings[name].value) for name in FIELDS if FIELDS[name].expected}
    return values | dict.fromkeys(fit.missed, 0) | {BODY: hash(fit.body.text)}


def signs(fit: Fit) -> set[int]:
    """The cheap signs of a page: what stands around the body, and how each field is shown."""
    manners = ((name, found.shown, found.manner) for name, found in fit.findings.items())
    return set(map(hash, (*manners, *fit.missed, *_surroundings(fit.body.containers[0]))))


def _surroundings(container: Element) -> Iterator[object]:
    for level, outer in enumerate(islice((container, *container.iterancestors()), LEVELS)):
        for before in (True, False):
            for other in islice(outer.itersiblings("*", preceding=before), NEIGHBOURS):
                if other.tag not in ("script", "style", "head"):
                    yield level, before, marks_of(other)[:1] or other.tag, _has_prose(other)


def _has_prose(element: Element) -> bool:
    if next(element.iter("p"), None) is not None:
        return True
    return len(element) < PROSE_CHARS and len(text_in(element).strip()) > PROSE_CHARS
