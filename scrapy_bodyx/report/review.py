"""Every site and start URL of a store as it is judged, for `bodyx report` and `bodyx sites`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from scrapy.settings import Settings

from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.health.judge import STATUSES, Cause, judge_start, remarks_on
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.report.next_steps import Adviser, NextStep
from scrapy_bodyx.report.sampled_site import SampledSite
from scrapy_bodyx.report.shell import Shell, anchored
from scrapy_bodyx.storage.database import Address
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.sites import StoredSite, stored_sites
from scrapy_bodyx.storage.store import Store


@dataclass(frozen=True)
class SiteRow:
    """One start URL, or a host that has none."""

    sampled: SampledSite
    adviser: Adviser
    start: StartHealth | None = None

    @property
    def site(self) -> StoredSite:
        return self.sampled.site

    @property
    def name(self) -> str:
        return (self.start and self.start.name) or self.site.host

    @cached_property
    def causes(self) -> list[Cause]:
        return self.sampled.causes_for(self.start) if self.start else self.sampled.causes

    @property
    def status(self) -> str:
        return self.causes[0].status if self.causes else self.sampled.usual_status

    @property
    def needs_attention(self) -> bool:
        return any(cause.needs_attention for cause in self.causes)

    @property
    def remarks(self) -> list[Reason]:
        """What is worth knowing of its start URL, beside the causes."""
        if not self.start:
            return []
        causes = [cause.reason for cause in judge_start(self.start)]
        return [remark for remark in remarks_on(self.start) if remark not in causes]

    @property
    def steps(self) -> list[NextStep]:
        steps: list[NextStep | None] = [self.adviser.after(c, self.start) for c in self.causes]
        if self.start:
            steps += [self.adviser.after_remark(remark, self.start) for remark in self.remarks]
        return [step for at, step in enumerate(steps) if step and step not in steps[:at]]

    @property
    def urgency(self) -> tuple[int, float]:
        """Of sites with one cause, the least sure is first. Healthy ones stay in name order."""
        first = self.site.templates[:1] if self.needs_attention else []
        return list(STATUSES).index(self.status), first[0].template.confidence if first else 0.0

    def said(self, cause: Cause) -> Reason:
        """With its spider's name, where several share the site."""
        if cause.spider and len(self.site.health) > 1:
            return Reason("cause.of_spider", spider=cause.spider, cause=cause.reason)
        return cause.reason


@dataclass(frozen=True, slots=True)
class Review:
    store: str | None  # its name, with no password. None if it is turned off
    shell: Shell
    rows: list[SiteRow]  # the most urgent first

    @property
    def hosts(self) -> list[SiteRow]:
        """One row for each site, the most urgent site first. Its healthiest stands for it."""
        return list({row.site.key: row for row in self.rows}.values())

    @property
    def notes(self) -> Iterator[Reason]:
        """What the commands need of the shell that they are pasted into."""
        if self.shell.folder:
            yield Reason("page.folder", folder=self.shell.folder)
        if self.shell.is_secret:
            yield Reason("page.secret")

    @property
    def first_step(self) -> NextStep:
        """What to say of a store with no sites, and a command that gives it some."""
        if self.store is None:
            named = self.shell.command("sites", "-s", "BODYX_STORE=sqlite:///bodyx.db")
            return NextStep(Reason("page.no_store"), named)
        command = self.shell.command("monitor", "https://example.com/news/", "-o", "items.jsonl")
        return NextStep(Reason("page.empty", store=self.store), command)


@contextmanager
def review(spider: str | None, settings: Settings, url: Address | None) -> Iterator[Review]:
    """The store stays open meanwhile, for the sites' samples."""
    options, shell = Options.from_settings(settings), Shell.of(settings)
    if not url:  # it is turned off, or a SQLite file that is yet to come
        name = str(anchored(options.store).set(query={})) if options.store else None
        yield Review(name, shell, [])
        return
    with Store(url) as store:
        sites = stored_sites(store, None, spider)
        if spider is not None and not sites:
            _check_spider(spider, store)
        rows = []
        for site in sites:
            sampled = SampledSite(site, store, options.standard, options.overrides_for(site.host))
            starts: list[StartHealth | None] = [s for some in site.starts.values() for s in some]
            rows += [SiteRow(sampled, Adviser(sampled, shell), one) for one in starts or [None]]
        name = str(anchored(store.database.name))
        yield Review(name, shell, sorted(rows, key=lambda row: row.urgency))


def _check_spider(spider: str, store: Store) -> None:
    sites = stored_sites(store, None, None)
    if names := sorted({name for site in sites for name in (site.spider, *site.health)}):
        raise BodyxError(
            f"the store has no site of a spider {spider!r}; its spiders are {', '.join(names)}"
        )
