"""What the store holds, as the commands show it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from scrapy_bodyx.site.examples import Lesson
from scrapy_bodyx.site.revision import Preview, Revision, histories
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.storage.database import Address, exists
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.store import SHARED, Store

LATELY = timedelta(days=30)
STATUSES = ("silent", "redesigned", "never confident", "relearned", "learned")  # most urgent first


@dataclass(frozen=True, slots=True)
class StoredTemplate:
    history: list[Revision]

    @property
    def template(self) -> Template:
        return self.history[-1].template

    @property
    def state(self) -> str:
        event = self.history[-1].event
        return "learned" if event == "restored" else event

    @property
    def preview(self) -> Preview | None:
        return next((r.preview for r in reversed(self.history) if r.preview), None)


@dataclass(frozen=True, slots=True)
class StoredSite:
    host: str
    spider: str
    templates: list[StoredTemplate]  # those in use first
    lesson: Lesson = field(default_factory=Lesson)
    crawls: list[Health] = field(default_factory=list)  # oldest first

    @property
    def status(self) -> str:
        if self.crawls and (self.crawls[-1].silent or self.crawls[-1].problem):
            return "silent"
        states = {template.state for template in self.templates}
        if "learned" not in states:
            return "redesigned" if "redesigned" in states else "never confident"
        changes = (r.at for t in self.templates for r in t.history if r.event == "redesigned")
        return "relearned" if any(datetime.now(UTC) - at < LATELY for at in changes) else "learned"

    @property
    def urgency(self) -> tuple[int, float]:
        best = self.templates[0].template.confidence if self.templates else 0.0
        return STATUSES.index(self.status), best


def load_sites(
    url: Address | None, host: str | None = None, spider: str | None = None
) -> list[StoredSite]:
    """Those that need attention come first. A store that does not exist is not created."""
    if not (url and exists(url)):
        return []
    with Store(url) as store:
        return stored_sites(store, host, spider)


def stored_sites(store: Store, host: str | None, spider: str | None) -> list[StoredSite]:
    revisions, lessons = store.sites(host, spider), store.shelf.lessons(host)
    crawls = store.health.history(host, spider)
    taught = (key for key in lessons if spider in (None, key.spider))
    sites = []
    for key in sorted({*revisions, *taught, *crawls}):
        templates = map(StoredTemplate, histories(revisions.get(key, [])))
        in_use_first = sorted(templates, key=lambda template: template.state != "learned")
        lesson = lessons.get(key) or lessons.get(SiteKey(key.host, SHARED), Lesson())
        sites.append(StoredSite(*key, in_use_first, lesson, crawls.get(key, [])))
    return sorted(sites, key=lambda site: site.urgency)
