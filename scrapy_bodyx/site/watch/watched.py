"""Watching a template in use for signs that its site has changed."""

from collections import Counter
from dataclasses import dataclass, field

from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.site.apply.extraction import Attempt
from scrapy_bodyx.site.apply.extractor import Fit
from scrapy_bodyx.site.apply.signs import MAX_SIGNS, signs
from scrapy_bodyx.site.template import BODY, Template
from scrapy_bodyx.urls import url_shape

# Pages between checks against the search when nothing looks odd. The gap doubles each time.
FIRST_GAP, LONGEST_GAP = 12, 200
SUSPICION = 10  # pages that are all checked after a check has failed
# A field that repeats or is missing this many times running is checked. Two pages in a row often
# share a day, or lack an author, but seldom share a title.
ODD_RUNS, ODD_TITLE_RUNS = (6, 18), (2, 6, 18)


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
            or any(map(self._is_odd_run, repeated))
            or 2 * len(fit.body.text) < self._least_chars
            or not self._is_familiar(fit)
        )

    def note(self, attempt: Attempt, url: str, counts: bool) -> None:
        """Take in how the template did. A page that `counts` is a notice, and a new one."""
        if attempt.result and attempt.fit:
            self._served(attempt.fit, attempt)
        elif counts and attempt.fit and attempt.audit and BODY in attempt.audit.contradicted:
            self.misses[BODY] += 1
            # A page with new signs is checked anyway, so only a familiar one is alarming.
            if self._is_familiar(attempt.fit):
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
        self._shortest = min(self._least_chars or size, size)
        if len(self._trusted) < MAX_SIGNS:
            self._trusted |= signs(fit)

    @property
    def _least_chars(self) -> int:
        return self._shortest or self.template.norms.min_chars

    def _is_odd_run(self, name: str) -> bool:
        return self._runs[name] + 1 in (ODD_TITLE_RUNS if name == "title" else ODD_RUNS)

    def _is_familiar(self, fit: Fit) -> bool:
        return not signs(fit).difference(self._trusted, self.template.norms.signs)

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
