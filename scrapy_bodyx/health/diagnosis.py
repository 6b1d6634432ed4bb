"""One stored site's status and causes: of its start URLs, its last crawls and its templates."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any

from scrapy_bodyx.health.judge import STATUSES, Cause, judge_crawl, judge_start
from scrapy_bodyx.health.redesigns import broken_layouts, recent_redesign
from scrapy_bodyx.health.selectors import SelectorVerdict, judge_selectors
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.site.apply.pins import Pins, parse_pins
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.template import BODY
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.sites import StoredSite, StoredTemplate
from scrapy_bodyx.storage.store import Store

# A site is overdue once it has a rhythm, and has missed it several times over.
RHYTHM_DAYS, MISSED_GAPS, LEAST_GAP = 3, 3, timedelta(days=1)


@dataclass(frozen=True)
class Diagnosis:
    site: StoredSite
    store: Store
    # These two stand in where no crawl is on record.
    default_standard: Standard
    overrides: Mapping[str, Any] | None

    @cached_property
    def causes(self) -> list[Cause]:
        """The most urgent first. Some only inform: see `needs_attention`."""
        if self.site.is_retired:
            return []
        starts = (
            replace(cause, reason=Reason("cause.start", url=start.url, cause=cause.reason))
            for some in self.site.starts.values()
            for start in some
            for cause in judge_start(start)
        )
        return self._with_the_hosts(list(starts))

    def causes_for(self, start: StartHealth) -> list[Cause]:
        """Those of one start URL and of its host, without those of the host's other start URLs."""
        return self._with_the_hosts(
            [
                replace(cause, reason=Reason("cause.own", cause=cause.reason))
                for cause in judge_start(start)
            ]
        )

    @property
    def needs_attention(self) -> bool:
        return any(cause.needs_attention for cause in self.causes)

    @property
    def status(self) -> str:
        return self.causes[0].status if self.causes else self.usual_status

    @property
    def usual_status(self) -> str:
        """With no cause."""
        if self.site.is_retired:
            return "not monitored"
        if self.pins.body or self.site.having("learned"):
            return "pinned" if self.pins.body else "learned"
        starts = (start for some in self.site.starts.values() for start in some)
        if any(start.how for start in starts) and not any(c.files for c in self.site.crawls):
            return "read"  # notices that come as data need no template
        # Bodies that are only pictures, frames or files give no sample to learn from.
        gave_notices = any(crawl.bodies or crawl.files for crawl in self.site.crawls)
        return "only files" if gave_notices else "read" if self.site.starts else "no notices"

    @cached_property
    def selectors(self) -> dict[str, list[SelectorVerdict]]:
        """For each spider that has compared its values with ours."""
        judged = {spider: judge_selectors(crawls) for spider, crawls in self.site.health.items()}
        return {spider: verdicts for spider, verdicts in judged.items() if verdicts is not None}

    @cached_property
    def standard(self) -> Standard:
        """That of the last crawl, whose settings may not be this command's."""
        last = self.site.crawls[-1:]
        return Standard(last[0].confidence, last[0].min_samples) if last else self.default_standard

    @cached_property
    def pins(self) -> Pins:
        """The last crawl's, which may be a spider's own, or else those that the next will get."""
        used = next((crawl.pins for crawl in self.site.crawls[-1:]), None)
        return parse_pins(json.loads(used) if used else self.overrides or {})

    @cached_property
    def broken(self) -> list[StoredTemplate]:
        """A pinned body takes no notice of a redesign."""
        return [] if self.pins.body else broken_layouts(self.site)

    @cached_property
    def guess(self) -> StoredTemplate | None:
        """The best template that is short of the standard, where the site has none in use."""
        served = self.pins.body or self.site.having("learned")
        return None if served else next(iter(self.site.having("unsure")), None)

    @cached_property
    def waiting(self) -> int:
        """How many samples have taught no template yet."""
        return len(self.store.pages.waiting(self.site.key).samples)

    def _with_the_hosts(self, causes: list[Cause]) -> list[Cause]:
        for spider, crawls in self.site.health.items():
            causes += (replace(cause, spider=spider) for cause in self._of_crawls(crawls))
        latest = [crawls[-1] for crawls in self.site.health.values()]
        if any(crawl.bodies for crawl in latest) or not any(c.loses_notices for c in causes):
            causes += self._of_templates()  # with no pages to read, templates are beside the point
        return sorted(causes, key=lambda cause: list(STATUSES).index(cause.status))

    def _of_crawls(self, crawls: list[Health]) -> Iterator[Cause]:
        last_body_at = next((crawl.at for crawl in reversed(crawls) if crawl.bodies), None)
        yield from judge_crawl(crawls[-1], last_body_at, bool(self.site.templates))
        yield from _overdue(crawls)

    def _of_templates(self) -> Iterator[Cause]:
        site, in_use = self.site, self.site.having("learned")
        if self.pins.body:
            return
        if self.broken:
            status = "partly redesigned" if in_use else "redesigned"
            yield from (Cause(status, self._redesign(old)) for old in self.broken)
        elif in_use and (change := recent_redesign(site)):
            yield _relearned(change, max(in_use, key=lambda stored: stored.starts[-1:]))
        elif not in_use and (site.templates or self.waiting):
            progress = self._progress()
            status = "learning" if progress.code == "cause.too_few" else "never confident"
            yield Cause(status, Reason("cause.unlearned", progress=progress))

    def _redesign(self, old: StoredTemplate) -> Reason:
        change, template = old.history[-1], old.template
        name, shapes = change.moved or BODY, template.norms.url_shapes[:3]
        xpath = template.xpath(name) or template.body
        moved = Reason(
            "cause.moved", xpath=xpath, name=name, at=change.at, progress=self._progress()
        )
        return Reason("cause.layout", shapes=shapes, moved=moved) if shapes else moved

    def _progress(self) -> Reason:
        """What the samples lack to make a template."""
        standard = self.standard
        if self.guess is None:
            code = "cause.too_few" if self.waiting < standard.min_samples else "cause.unjudged"
            return Reason(code, pages=self.waiting, standard=standard)
        agreement = self.guess.template.agreement
        needed = agreement.pages_needed(standard)
        if not needed:
            code = "cause.stricter"
        elif agreement.confidence < standard.confidence:
            code = "cause.disagree"
        else:
            code = "cause.scattered" if self.waiting > agreement.pages else "cause.too_few"
        figures = {"pages": agreement.pages, "needed": needed, "waiting": self.waiting}
        return Reason(code, **figures, agreement=agreement, standard=standard)


def _overdue(crawls: list[Health]) -> Iterator[Cause]:
    times = [datetime.fromisoformat(crawl.at) for crawl in crawls]
    if len({time.date() for time in times}) >= RHYTHM_DAYS and any(c.bodies for c in crawls):
        longest = max(LEAST_GAP, *(later - earlier for earlier, later in pairwise(times)))
        if (since := datetime.now(UTC) - times[-1]) > MISSED_GAPS * longest:
            yield Cause("overdue", Reason("cause.overdue", days=since.days, gap=longest.days))


def _relearned(change: Revision, newest: StoredTemplate) -> Cause:
    name = change.moved or BODY
    old, new = change.template.xpath(name), newest.template.xpath(name)
    code = "cause.restored" if old == new else "cause.relearned"
    reason = Reason(code, name=name, at=change.at, old=old or "–", new=new or "–")
    return Cause("relearned", reason, newest.preview.url if newest.preview else None)
