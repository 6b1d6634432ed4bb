"""The one way from a page to an article: a template, or else the search, and then the pins."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from scrapy_bodyx.article import Article
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.scripted import with_streamed_parts
from scrapy_bodyx.search.analysis import Analysis, search
from scrapy_bodyx.site.audit import Audit, audit
from scrapy_bodyx.site.extractor import Fit, Misfit, apply_template
from scrapy_bodyx.site.pins import Pins
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.site.walls import wall_kind


@dataclass(frozen=True, slots=True)
class Attempt:
    """How one template did on a page."""

    template: Template
    fit: Fit | None = None  # None if it found no body
    audit: Audit | None = None  # None if the search was not asked
    misfit: str | None = None

    @property
    def result(self) -> Fit | None:
        return self.audit.fit if self.audit else self.fit

    @property
    def reason(self) -> str | None:
        return self.audit.reason if self.audit else self.misfit


@dataclass(slots=True)
class Reading:
    """A page's article, and how it was arrived at."""

    document: Document
    article: Article = field(init=False)
    attempts: list[Attempt] = field(default_factory=list)
    analysis: Analysis | None = None  # if the page was searched
    untaught: list[str] = field(default_factory=list)  # fields that left their taught place
    blocked: bool = False  # whether the page stands in the notice's place

    def block(self, reason: str) -> None:
        """Nothing on a wall is the notice's, its headline and time included."""
        own = dict.fromkeys(self.article.fields)
        self.article, self.blocked = Article("none", reason=reason, fields=own), True

    def searched(self) -> Analysis:
        self.analysis = self.analysis or search(self.document)
        return self.analysis

    @property
    def has_headline(self) -> bool:
        found = self.served or self.analysis
        return bool(found and found.findings["title"].shown and self.article.parts)

    @property
    def served(self) -> Fit | None:
        return self.attempts[-1].result if self.attempts else None


def read_page(
    document: Document,
    templates: Iterable[Template] = (),
    pins: Sequence[Pins] = (),
    wants_audit: Callable[[Fit], bool] = lambda _: False,
) -> Reading:
    """Later pins outrank earlier ones."""
    document = with_streamed_parts(document)
    reading = Reading(document)
    settled = {name for pinned in pins for name in pinned.places}
    for template in templates:
        reading.attempts.append(_attempt(template, reading, wants_audit, settled))
        if reading.served:
            break
    reading.article = _article(reading)
    for pinned in pins:
        reading.article, missed = pinned.apply(reading.article, document)
        if pinned.taught:
            reading.untaught = missed
    if kind := wall_kind(reading.article, document):
        reading.block(f"the page has no body: it is {kind}")
    return reading


def _attempt(
    template: Template, reading: Reading, wants_audit: Callable[[Fit], bool], settled: set[str]
) -> Attempt:
    try:
        fit = apply_template(template, reading.document)
    except Misfit as misfit:
        return Attempt(template, misfit=str(misfit))
    if wants_audit(fit) or fit.needs_search or reading.analysis:
        return Attempt(template, fit, audit(fit, reading.searched(), settled))
    return Attempt(template, fit)


def _article(reading: Reading) -> Article:
    if fit := reading.served:
        return fit.article()
    nearest_first = sorted(reading.attempts, key=lambda attempt: attempt.fit is None)
    return Article.from_search(reading.searched(), next((a.reason for a in nearest_first), None))
