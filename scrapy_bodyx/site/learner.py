"""One host during a crawl: using its templates, gathering samples, and noticing redesigns."""

from dataclasses import dataclass, field, replace

from scrapy_bodyx.article import Article
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.search.analysis import Analysis, search
from scrapy_bodyx.site.agreement import Standard
from scrapy_bodyx.site.extractor import Misfit, NoMatch, apply_template
from scrapy_bodyx.site.preview import preview
from scrapy_bodyx.site.revision import Event, Revision
from scrapy_bodyx.site.sample import Sample, summarise
from scrapy_bodyx.site.shapes import url_shape
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.site.voting import group_by_layout
from scrapy_bodyx.site.watch import Signs, Watched, agree

MAX_TEMPLATES = 12
SPARE_SAMPLES = 25  # kept beyond the least number; after that the oldest go
MAX_WAIT = 10  # samples between judgements
MAX_GUESSES = 5  # recorded in one crawl
# Misses in a row that mean a redesign: on their own, or when a new template has just been learned.
REDESIGN_MISSES, MISSES_AT_RELEARNING = 5, 3
RESTORING_HITS = 5


@dataclass(slots=True)
class Outcome:
    """What examining a page found."""

    article: Article
    analysis: Analysis | None = None
    sample: Sample | None = None
    served: tuple[Watched, Signs] | None = None
    contradicted: list[tuple[Watched, Signs]] = field(default_factory=list)
    unmatched: list[Watched] = field(default_factory=list)


class HostLearner:
    def __init__(self, host: str, standard: Standard) -> None:
        self.host, self.standard = host, standard
        self.watched: list[Watched] = []
        self.samples: list[Sample] = []
        self.guess: Template | None = None  # the best template that is short of the standard
        self._since_judged = self._wait = self._guesses = 0

    @property
    def is_learned(self) -> bool:
        return any(not watched.redesigned for watched in self.watched)

    @property
    def pages_needed(self) -> int:
        """N_new, less the samples that have come since it was worked out."""
        if self.is_learned or not self.guess:
            return 0
        return max(1, self.guess.agreement.pages_needed(self.standard) - self._since_judged)

    def examine(self, document: Document) -> Outcome:
        """Extract a page. This changes nothing here, so it may run in a thread."""
        outcome, reason = Outcome(Article("none")), None
        for watched in sorted(self.watched, key=lambda watched: watched.redesigned):
            try:
                article = apply_template(watched.template, document)
            except Misfit as misfit:
                reason = reason or str(misfit)
                outcome.unmatched += [watched] * isinstance(misfit, NoMatch)
                continue
            body = article.parts[0].body
            signs = Signs.of(body)
            if outcome.analysis or watched.wants_audit(signs):
                outcome.analysis = outcome.analysis or search(document)
                if not agree(body, outcome.analysis.body):
                    outcome.contradicted.append((watched, signs))
                    reason = "the learned XPath and the search disagree"
                    continue
            outcome.article, outcome.served = article, (watched, signs)
            return outcome
        analysis = outcome.analysis = outcome.analysis or search(document)
        outcome.article, outcome.sample = Article.from_search(analysis, reason), summarise(analysis)
        return outcome

    def record(self, outcome: Outcome) -> list[Revision]:
        """Learn from an examined page, and return what has changed."""
        if outcome.served:
            return self._served(*outcome.served, audited=outcome.analysis is not None)
        sample = outcome.sample
        if sample is None or any(sample.fingerprint == other.fingerprint for other in self.samples):
            return []
        shape = url_shape(sample.url)
        for watched, signs in outcome.contradicted:
            watched.contradicted(signs)
            watched.misses += 1
        for watched in outcome.unmatched:
            watched.misses += shape in watched.template.url_shapes
        self.samples = [*self.samples[-self.standard.min_samples - SPARE_SAMPLES :], sample]
        self._since_judged += 1
        revisions = self._redesigns(REDESIGN_MISSES)
        return revisions + (
            self.judge(outcome.analysis) if self._since_judged >= self._wait else []
        )

    def judge(self, latest: Analysis | None = None) -> list[Revision]:
        """Group the samples, and adopt each template that meets the standard."""
        revisions, unsure = [], []
        newest = self.samples[-1]
        for template, group in group_by_layout(self.samples):
            shown = latest if group[-1] is newest else None
            if template.agreement.pages_needed(self.standard):
                unsure.append((template, shown))
                continue
            used = set(map(id, group))
            self.samples = [sample for sample in self.samples if id(sample) not in used]
            revisions += self._redesigns(MISSES_AT_RELEARNING)
            if learned := self._widened(template):
                revisions.append(self._revision("learned", learned, shown))
                self.adopt(revisions[-1])
        needs = [template.agreement.pages_needed(self.standard) for template, _ in unsure]
        self._since_judged, self._wait = 0, min([*needs, self.standard.min_samples - 1, MAX_WAIT])
        self.guess, shown = unsure[0] if unsure else (None, None)
        if self.guess and not self.is_learned and (latest is None or self._guesses < MAX_GUESSES):
            self._guesses += 1
            revisions.append(self._revision("unsure", self.guess, shown))
        return revisions

    def finish(self) -> list[Revision]:
        """Judge the samples that have not been judged, and let them all go."""
        revisions = self.judge() if self._since_judged and self.samples else []
        self.samples, self._since_judged, self._wait = [], 0, 0
        return revisions

    def adopt(self, revision: Revision) -> None:
        """Take on a change: our own, a stored one, or another worker's."""
        if revision.event == "unsure":
            return
        watched = self._find(revision.template)
        if watched is None:
            watched = Watched(revision.template)
            self.watched.append(watched)
        elif watched.redesigned and revision.event != "redesigned":
            watched.patience *= 10  # it was a false alarm
        watched.template, watched.redesigned = revision.template, revision.event == "redesigned"
        watched.misses = watched.hits = 0
        if len(self.watched) > MAX_TEMPLATES:
            self.watched.remove(max(self.watched, key=lambda other: other.redesigned))

    def _revision(self, event: Event, template: Template, shown: Analysis | None) -> Revision:
        return Revision(self.host, event, template, preview(shown, template) if shown else None)

    def _find(self, template: Template) -> Watched | None:
        return next((w for w in self.watched if w.template.key == template.key), None)

    def _served(self, watched: Watched, signs: Signs, audited: bool) -> list[Revision]:
        watched.served(signs, audited)
        if not watched.redesigned or watched.hits < RESTORING_HITS:
            return []
        restored = Revision(self.host, "restored", watched.template)
        self.adopt(restored)
        return [restored]

    def _redesigns(self, misses: int) -> list[Revision]:
        broken = [w for w in self.watched if not w.redesigned and w.misses >= misses * w.patience]
        for watched in broken:
            watched.redesigned, watched.hits = True, 0
        return [Revision(self.host, "redesigned", watched.template) for watched in broken]

    def _widened(self, new: Template) -> Template | None:
        """Pages that only just missed a template widen it, and do not replace it."""
        watched = self._find(new)
        if watched is None or watched.redesigned:
            return new
        old = watched.template
        wider = replace(
            old,
            exclude=tuple(dict.fromkeys(old.exclude + new.exclude)),
            source=old.source or new.source,
            boxes=old.boxes
            if old.boxes is None
            else tuple(sorted({*old.boxes, *(new.boxes or ())})),
            split=old.split or new.split,
            min_chars=min(old.min_chars, new.min_chars),
            max_link_share=max(old.max_link_share, new.max_link_share),
            always_dated=old.always_dated and new.always_dated,
        )
        return None if wider == old else wider
