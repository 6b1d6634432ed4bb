"""Why a site needs attention, with the figures, and the next step to take."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.report.case import Case
from scrapy_bodyx.report.redesigns import recent_redesign
from scrapy_bodyx.report.steps import Step, Steps
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.sites import StoredTemplate

# Most urgent first, each with its tone. Those that are "bad" or "warn" need attention.
STATUSES = {
    "silent": "bad",
    "blocked": "bad",
    "pin broken": "bad",
    "redesigned": "bad",
    "partly redesigned": "bad",
    "overdue": "warn",
    "never confident": "warn",
    "relearned": "warn",
    "pinned": "good",
    "learned": "good",
    "no notices": "idle",
}
MIN_BLOCKED = 5  # fewer may be a few members-only or deleted notices
# A site is overdue once it has a rhythm, and has missed it several times over.
RHYTHM_DAYS, MISSED_GAPS, LEAST_GAP = 3, 3, timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Cause:
    status: str
    text: str
    step: Step


class Diagnosis:
    def __init__(self, case: Case, steps: Steps, say: Phrases) -> None:
        self._case, self._site, self._steps, self._say = case, case.site, steps, say

    def causes(self) -> list[Cause]:
        """The most urgent first. A healthy site has none."""
        causes = []
        for spider, crawls in self._site.health.items():
            for cause in (*self._of_last_crawl(crawls), *self._overdue(spider, crawls)):
                who = f"{spider}: " if len(self._site.health) > 1 else ""
                causes.append(Cause(cause.status, who + cause.text, cause.step))
        latest = [crawls[-1] for crawls in self._site.health.values()]
        if not (latest and all(crawl.silent and not crawl.bodies for crawl in latest)):
            causes += self._of_templates()  # with no pages to read, templates are beside the point
        return sorted(causes, key=lambda cause: list(STATUSES).index(cause.status))

    def healthy_status(self) -> str:
        if self._case.pins.body:
            return "pinned"
        return "learned" if self._site.having("learned") else "no notices"

    def _of_last_crawl(self, crawls: list[Health]) -> Iterator[Cause]:
        last, say, steps = crawls[-1], self._say, self._steps
        for problem in (last.problem or "").splitlines():
            yield Cause("silent", say("cause.index", problem=problem), steps.read_index(problem))
        if last.silent and (last.items or not last.problem):
            yield Cause("silent", self._silence(crawls), steps.after_silence(last))
        elif last.blocked >= MIN_BLOCKED and last.blocked > last.bodies:
            text = say("cause.blocked", crawl=last, reason=last.reason or "")
            yield Cause("blocked", text, steps.after_silence(last))
        for name, count in json.loads(last.missed_pins or "{}").items():
            if 2 * count > last.bodies:  # not every notice has every field
                text = say("cause.pin", name=name, count=count, bodies=last.bodies)
                yield Cause("pin broken", text, steps.mend_pin(last.missed_url))

    def _silence(self, crawls: list[Health]) -> str:
        last, good = crawls[-1], next((crawl for crawl in reversed(crawls) if crawl.bodies), None)
        if good is last:
            past = self._say("cause.stopped", crawl=last)
        elif good:
            past = self._say("cause.gone_silent", crawl=good)
        else:  # its templates may come from crawls whose health was not kept
            past = self._say("cause.no_bodies" if self._site.templates else "cause.never_a_body")
        kind = "cause.empty_items" if last.items else "cause.no_items"
        return past + self._say(kind, crawl=last, reason=(last.reason or "").rstrip("."))

    def _overdue(self, spider: str, crawls: list[Health]) -> Iterator[Cause]:
        times = [datetime.fromisoformat(crawl.at) for crawl in crawls]
        if len({time.date() for time in times}) >= RHYTHM_DAYS and any(c.bodies for c in crawls):
            longest = max(LEAST_GAP, *(later - earlier for earlier, later in pairwise(times)))
            if (since := datetime.now(UTC) - times[-1]) > MISSED_GAPS * longest:
                text = self._say("cause.overdue", days=since.days, gap=longest.days)
                yield Cause("overdue", text, self._steps.retire(spider))

    def _of_templates(self) -> Iterator[Cause]:
        case, site = self._case, self._site
        if case.pins.body:
            return
        in_use = site.having("learned")
        if case.broken:
            yield from self._redesigns("partly redesigned" if in_use else "redesigned")
        elif not in_use:
            yield from self._unlearned()
        elif change := recent_redesign(site):
            yield self._relearned(change, max(in_use, key=lambda stored: stored.starts[-1:]))

    def _unlearned(self) -> Iterator[Cause]:
        case, say = self._case, self._say
        if self._site.templates or case.waiting:
            step = self._steps.confirm(case.unlearned_sample)
            yield Cause("never confident", say("cause.unlearned") + self._progress(), step)
        elif good := [crawl for crawl in self._site.crawls if crawl.bodies]:
            text = say("cause.no_samples", crawl=good[-1])
            yield Cause("never confident", text, self._steps.find_text(good[-1]))

    def _relearned(self, change: Revision, newest: StoredTemplate) -> Cause:
        name = change.moved or BODY
        old, new = change.template.xpath(name), newest.template.xpath(name)
        key = "cause.restored" if old == new else "cause.relearned"
        text = self._say(key, name=name, at=change.at, old=old or "–", new=new or "–")
        return Cause("relearned", text, self._steps.check(newest.preview))

    def _redesigns(self, status: str) -> Iterator[Cause]:
        for old in self._case.broken:
            change, template = old.history[-1], old.template
            name, shapes = change.moved or BODY, ", ".join(template.norms.url_shapes[:3])
            xpath = template.xpath(name) or template.body
            text = self._say("cause.layout", shapes=shapes) if shapes else ""
            text += self._say("cause.moved", xpath=xpath, name=name, at=change.at)
            sample = self._case.unlearned_sample or old.preview
            yield Cause(status, text + self._progress(), self._steps.confirm(sample))

    def _progress(self) -> str:
        """What the samples lack to make a template."""
        case, say, standard = self._case, self._say, self._case.standard
        if case.guess is None:
            key = "cause.too_few" if case.waiting < standard.min_samples else "cause.unjudged"
            return say(key, pages=case.waiting, standard=standard)
        agreement = case.guess.template.agreement
        needed = agreement.pages_needed(standard)
        if not needed:
            key = "cause.stricter"
        elif agreement.confidence < standard.confidence:
            key = "cause.disagree"
        else:
            key = "cause.scattered" if case.waiting > agreement.pages else "cause.too_few"
        figures = {"pages": agreement.pages, "needed": needed, "waiting": case.waiting}
        return say(key, **figures, agreement=agreement, standard=standard)
