"""Every site of a store with its status and causes, for `bodyx report` and `bodyx sites`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from scrapy.settings import Settings

from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.health.judge import STATUSES
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.report.case import Case
from scrapy_bodyx.report.shell import SECRET_STORE, Shell, anchored
from scrapy_bodyx.report.steps import Step, Steps
from scrapy_bodyx.storage.database import Address
from scrapy_bodyx.storage.sites import StoredSite, stored_sites
from scrapy_bodyx.storage.store import Store


@dataclass(frozen=True, slots=True)
class Advice:
    text: str
    step: Step


@dataclass(frozen=True, slots=True)
class Verdict:
    case: Case
    causes: list[Advice]
    steps: Steps

    @property
    def site(self) -> StoredSite:
        return self.case.site

    @property
    def status(self) -> str:
        return self.case.status

    @property
    def urgency(self) -> tuple[int, float]:
        """Of sites with one cause, the least sure is first. Healthy ones stay in name order."""
        first = self.site.templates[:1] if self.case.needs_attention else []
        return list(STATUSES).index(self.status), first[0].template.confidence if first else 0.0


@dataclass(frozen=True, slots=True)
class Review:
    store: str | None  # its name, with no password. None if it is turned off
    shell: Shell
    verdicts: list[Verdict]  # the most urgent first

    def notes(self, say: Phrases) -> Iterator[str]:
        """What the commands need of the shell that they are pasted into."""
        if self.shell.folder:
            yield say("page.folder", folder=self.shell.folder)
        if self.shell.store == SECRET_STORE:
            yield say("page.secret")

    def emptiness(self, say: Phrases) -> tuple[str, str]:
        """What to say of a store with no sites, and a command that gives it some."""
        if self.store is None:
            return say("page.no_store"), "bodyx sites -s BODYX_STORE=sqlite:///bodyx.db"
        command = self.shell.command("monitor", "https://example.com/news/", "-o", "items.jsonl")
        return say("page.empty", store=self.store), command


@contextmanager
def review(
    spider: str | None, settings: Settings, url: Address | None, say: Phrases
) -> Iterator[Review]:
    """The store stays open meanwhile, for the sites' samples."""
    options = Options.from_settings(settings)
    if not url:  # it is turned off, or a SQLite file that is yet to come
        name = str(anchored(options.store).set(query={})) if options.store else None
        yield Review(name, Shell.of(settings), [])
        return
    with Store(url) as store:
        shell, sites = Shell.of(settings), stored_sites(store, None, spider)
        if spider is not None and not sites:
            _check_spider(spider, store)
        cases = (Case(s, store, options.standard, options.overrides_for(s.host)) for s in sites)
        verdicts = (_verdict(case, shell, say) for case in cases)
        name = str(anchored(store.database.name))
        yield Review(name, shell, sorted(verdicts, key=lambda v: v.urgency))


def _verdict(case: Case, shell: Shell, say: Phrases) -> Verdict:
    steps, names_spider = Steps(case, shell, say), len(case.site.health) > 1
    advice = [
        Advice(f"{c.spider}: " * bool(c.spider and names_spider) + say(c.reason), steps.after(c))
        for c in case.causes
    ]
    return Verdict(case, advice, steps)


def _check_spider(spider: str, store: Store) -> None:
    sites = stored_sites(store, None, None)
    if names := sorted({name for site in sites for name in (site.spider, *site.health)}):
        raise BodyxError(
            f"the store has no site of a spider {spider!r}; its spiders are {', '.join(names)}"
        )
