"""The one way from a page to an article: a template, or else the search, and then the pins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from scrapy_bodyx.article import Article
from scrapy_bodyx.fields.field import Finding
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.scripted import with_streamed_parts
from scrapy_bodyx.recipes.made_pages import MADE_BODY, MADE_PLACES, is_made
from scrapy_bodyx.search.analysis import Analysis, search
from scrapy_bodyx.search.siblings import NO_SIBLINGS, Siblings
from scrapy_bodyx.site.apply.audit import Audit, audit
from scrapy_bodyx.site.apply.extractor import Fit, Misfit, apply_template
from scrapy_bodyx.site.apply.pins import Pins
from scrapy_bodyx.site.apply.walls import wall_kind
from scrapy_bodyx.site.template import Template


@dataclass(frozen=True, slots=True)
class Attempt:
    """How one template did on a page."""

    template: Template
    fit: Fit | None = None  # None if it found no body
    audit: Audit | None = None  # None if the search was not asked
    misfit: Reason | None = None

    @property
    def result(self) -> Fit | None:
        return self.audit.fit if self.audit else self.fit

    @property
    def reason(self) -> Reason | None:
        return self.audit.reason if self.audit else self.misfit


@dataclass(slots=True)
class Extraction:
    """A page's article, and how it was arrived at."""

    document: Document
    siblings: Siblings = NO_SIBLINGS
    article: Article = field(init=False)
    attempts: list[Attempt] = field(default_factory=list)
    analysis: Analysis | None = None  # if the page was searched
    untaught: list[str] = field(default_factory=list)  # fields that left their taught place
    blocked: bool = False  # whether the page stands in the notice's place

    def block(self, reason: Reason) -> None:
        """A login or block page's title and date are not the article's, so they go too."""
        own = dict.fromkeys(self.article.fields)
        self.article, self.blocked = Article("none", why=reason, fields=own), True

    def searched(self) -> Analysis:
        self.analysis = self.analysis or search(self.document, self.siblings)
        return self.analysis

    @property
    def findings(self) -> dict[str, Finding]:
        """Each standard field's value and lines, before any pin."""
        return (self.served or self.searched()).findings

    @property
    def has_headline(self) -> bool:
        return bool(self.article.parts) and self.findings["title"].shown

    @property
    def served(self) -> Fit | None:
        return self.attempts[-1].result if self.attempts else None


def read_page(
    document: Document,
    templates: Sequence[Template] = (),
    pins: Sequence[Pins] = (),
    wants_audit: Callable[[Fit], bool] = lambda _: False,
    unsure: Sequence[Template] = (),
) -> Extraction:
    """Later pins outrank earlier ones. `unsure` templates only tell the search of their samples."""
    document = with_streamed_parts(document)
    if is_made(document):
        templates, pins = (), [Pins(MADE_PLACES, MADE_BODY, taught=True), *pins]
    reading = Extraction(document, unsure[0].norms.siblings if unsure else NO_SIBLINGS)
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
        reading.block(Reason(f"wall.{kind}"))
    return reading


def _attempt(
    template: Template, reading: Extraction, wants_audit: Callable[[Fit], bool], settled: set[str]
) -> Attempt:
    try:
        fit = apply_template(template, reading.document)
    except Misfit as misfit:
        return Attempt(template, misfit=misfit.reason)
    reading.siblings = template.norms.siblings  # as its samples were searched
    if wants_audit(fit) or fit.needs_search or reading.analysis:
        return Attempt(template, fit, audit(fit, reading.searched(), settled))
    return Attempt(template, fit)


def _article(reading: Extraction) -> Article:
    if fit := reading.served:
        return fit.article()
    nearest_first = sorted(reading.attempts, key=lambda attempt: attempt.fit is None)
    return Article.from_search(reading.searched(), next((a.reason for a in nearest_first), None))
