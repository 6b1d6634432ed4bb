"""One host during a crawl: using its templates, gathering samples, and noticing redesigns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scrapy_bodyx.fields.standard import FIELDS, field_named
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.recipes.made_pages import is_made
from scrapy_bodyx.site.apply.extraction import Extraction, read_page
from scrapy_bodyx.site.apply.extractor import Fit
from scrapy_bodyx.site.apply.pins import Pins
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.apply.walls import Repeats
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.learning import learn_site, searched
from scrapy_bodyx.site.learn.sample import Sample, can_be_sample, fingerprint
from scrapy_bodyx.site.learn.widening import widened
from scrapy_bodyx.site.teach.examples import Lesson
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.site.watch.revision import Preview, Revision
from scrapy_bodyx.site.watch.watched import Watched

MAX_TEMPLATES = 12
SPARE_SAMPLES = 15  # kept beyond the least number; after that the oldest go
MAX_GUESSES = 5  # recorded in one crawl
# Misses in a row that mean a redesign: on their own, or when a new template has just been learned.
REDESIGN_MISSES, MISSES_AT_RELEARNING = 5, 3
RESTORING_HITS = 5
FALSE_ALARM_PATIENCE = 10


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a judgement found for one layout. It holds no tree."""

    template: Template
    samples: list[Sample]
    needed: int
    preview: Preview | None


def judge(samples: Sequence[Sample], lesson: Lesson, standard: Standard) -> list[Proposal]:
    """This is the costly step. It changes nothing, so it may run in a thread."""
    layouts, _ = learn_site(searched(samples), lesson.examples, strict=False)
    return [
        Proposal(
            layout.template,
            [sample for sample in samples if any(s.url == sample.url for s in layout.overlaps)],
            layout.pages_needed(standard),
            preview(layout.shown.analysis.document, layout.template),
        )
        for layout in layouts
    ]


class HostLearner:
    def __init__(self, host: str, standard: Standard, pins: Pins | None = None) -> None:
        self.host, self.standard, self.pins = host, standard, pins
        self.watched: list[Watched] = []
        self.lesson = Lesson()
        self.samples: list[Sample] = []  # those that have taught no template yet
        self.used: list[Sample] = []  # some that have, until they are stored
        self.guess: Template | None = None  # the best template that is short of the standard
        self.doubts_lesson = False  # whether the examples' pages should be looked at again
        self._repeats = Repeats()
        self._since_judged = self._wait = self._guesses = 0
        self._taught_values: dict[str, str | None] = {}
        self._taught_runs: Counter[str] = Counter()

    @property
    def is_learned(self) -> bool:
        return any(not watched.redesigned for watched in self.watched)

    @property
    def field_names(self) -> list[str]:
        """The user's own fields on this host."""
        names = (*self.lesson.places, *(self.pins.places if self.pins else ()))
        return [name for name in names if name not in FIELDS]

    @property
    def pages_needed(self) -> int:
        """N_new, less the samples that have come since it was worked out."""
        if self.is_learned or not self.samples:
            return 0
        if not self.guess:
            return max(1, self.standard.min_samples - len(self.samples))
        return max(1, self.guess.agreement.pages_needed(self.standard) - self._since_judged)

    @property
    def is_due(self) -> bool:
        """Whether there are enough new samples to judge."""
        enough = len(self.samples) >= self.standard.min_samples
        return enough and self._since_judged >= max(1, self._wait)

    @property
    def is_undecided(self) -> bool:
        """Whether a crawl that ended now would have samples to give a best guess from."""
        return bool(self.samples and self._since_judged and not self.is_learned)

    @property
    def is_untaught(self) -> bool:
        """Whether there are examples of the body that no template has come from."""
        taught = any(watched.template.taught for watched in self.watched)
        return not taught and any(example.teaches_body for example in self.lesson.examples)

    def examine(self, document: Document) -> Extraction:
        """Extract a page. This changes nothing here, so it may run in a thread."""
        in_use_first = sorted(self.watched, key=lambda watched: watched.redesigned)
        by_key = {watched.template.key: watched for watched in in_use_first}
        pins = [Pins(self.lesson.places, taught=True)] if self.lesson.places else []

        def wants_audit(fit: Fit) -> bool:
            return by_key[fit.template.key].wants_audit(fit)

        templates = [watched.template for watched in in_use_first]
        pins += [self.pins] if self.pins else []
        return read_page(document, templates, pins, wants_audit, [self.guess] if self.guess else [])

    def screen(self, reading: Extraction) -> list[str]:
        """Block a page whose text keeps coming. Return the URLs where it passed for a notice."""
        earlier = self._repeats.copies(reading.article, reading.document.url)
        if earlier is None:
            return []
        reading.block(Reason("wall.repeated"))
        self.samples = [sample for sample in self.samples if sample.url not in earlier]
        for watched in self.watched if earlier else ():
            watched.misses.clear()
        return earlier

    def record(self, reading: Extraction) -> list[Revision]:
        """Take in an examined page, and return what has changed."""
        if reading.blocked or is_made(reading.document):
            return []
        is_new = self._keep(reading)
        for attempt in reading.attempts:
            if watched := self._find(attempt.template):
                watched.note(attempt, reading.document.url, counts=is_new)
        if reading.article.method != "none":
            self._watch_lesson(reading)
        return self._redesigns(REDESIGN_MISSES) + self._restorations()

    def conclude(self, results: list[Proposal]) -> list[Revision]:
        """Adopt each template that meets the standard."""
        revisions = []
        untaught = self.is_untaught
        for result in (r for r in results if not r.needed and (r.samples or untaught)):
            self.samples = [sample for sample in self.samples if sample not in result.samples]
            self.used += result.samples
            revisions += self._redesigns(MISSES_AT_RELEARNING) + self._learned(result)
        unsure = [result for result in results if result.needed and result.samples]
        self._since_judged = 0
        self._wait = min([self.standard.min_samples, *(result.needed for result in unsure)])
        if len(self.samples) > 2 * self.standard.min_samples:  # it may never agree
            self._wait = max(self._wait, len(self.samples))
        self.guess = unsure[0].template if unsure else None
        if unsure and not self.is_learned and self._guesses < MAX_GUESSES:
            self._guesses += 1
            revisions.append(Revision(self.host, "unsure", unsure[0].template, unsure[0].preview))
        return revisions

    def adopt(self, revision: Revision) -> None:
        """Take on a change: our own, a stored one, or another worker's."""
        watched = self._find(revision.template)
        if revision.event == "unsure":
            return
        if revision.event == "replaced":
            self.watched = [other for other in self.watched if other is not watched]
            return
        if watched is None:
            watched = Watched(revision.template)
            self.watched.insert(0 if revision.template.taught else len(self.watched), watched)
        is_back = watched.redesigned and revision.event != "redesigned"
        if is_back and watched.template.places == revision.template.places:
            watched.patience *= FALSE_ALARM_PATIENCE
        watched.template, watched.redesigned = revision.template, revision.event == "redesigned"
        watched.misses, watched.hits = Counter(), 0
        if len(self.watched) > MAX_TEMPLATES:
            self.watched.remove(max(self.watched, key=lambda other: other.redesigned))

    def _keep(self, reading: Extraction) -> bool:
        """Make a sample of a page that no template served well, unless it repeats another."""
        analysis = reading.analysis
        if analysis is None or not can_be_sample(analysis):
            return False
        audit = reading.attempts[-1].audit if reading.attempts else None
        if reading.served and not (audit and audit.surprising):
            return False
        text, url = analysis.body.text, reading.document.url
        if fingerprint(text) in {sample.fingerprint for sample in self.samples}:
            return False
        others = [sample for sample in self.samples if sample.url != url]
        room = self.standard.min_samples + SPARE_SAMPLES - 1
        self.samples = [*others[-room:], Sample.of(reading.document, text)]
        self._since_judged += 1
        return True

    def _watch_lesson(self, reading: Extraction) -> None:
        """A taught field that stays missing, or a title or time that stays the same, has moved."""
        values = reading.article.values
        odd = {
            name
            for name in self.lesson.places
            if name in reading.untaught
            or (field_named(name).expected and values[name] == self._taught_values.get(name))
        }
        self._taught_runs = Counter({name: self._taught_runs[name] + 1 for name in odd})
        self._taught_values = values if self.lesson.places else {}
        self.doubts_lesson |= REDESIGN_MISSES in self._taught_runs.values()

    def _find(self, template: Template) -> Watched | None:
        return next((w for w in self.watched if w.template.key == template.key), None)

    def _learned(self, result: Proposal) -> list[Revision]:
        """Pages that only just missed a template widen it, and do not replace it."""
        in_use = (w.template for w in self.watched if not w.redesigned)
        old = next((t for t in in_use if t.body == result.template.body), None)
        new = widened(old, result.template) if old else result.template
        if new == old:
            return []
        is_version = old is not None and old.key == new.key
        shown = None if is_version else result.preview
        revisions = [Revision(self.host, "learned", new, shown, widens=old is not None)]
        if old and not is_version:
            revisions.insert(0, Revision(self.host, "replaced", old))
        for revision in revisions:
            self.adopt(revision)
        return revisions

    def _restorations(self) -> list[Revision]:
        back = [w.template for w in self.watched if w.redesigned and w.hits >= RESTORING_HITS]
        revisions = [Revision(self.host, "restored", template) for template in back]
        for revision in revisions:
            self.adopt(revision)
        return revisions

    def _redesigns(self, misses: int) -> list[Revision]:
        revisions = [
            Revision(self.host, "redesigned", watched.template, moved=name)
            for watched in self.watched
            for name, count in watched.misses.most_common(1)
            if not watched.redesigned and count >= misses * watched.patience
        ]
        for revision in revisions:
            self.adopt(revision)
            self._wait, self.doubts_lesson = 0, bool(self.lesson.examples)
        return revisions
