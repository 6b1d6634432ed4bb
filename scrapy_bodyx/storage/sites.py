"""What the store holds, as the commands show it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from scrapy_bodyx.site.teach.examples import Lesson
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.site.watch.revision import Preview, Revision, histories
from scrapy_bodyx.storage.database import Address, exists
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.store import SHARED, Store
from scrapy_bodyx.urls import host_of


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
    def sampled(self) -> Revision | None:
        """The latest version that has a sample."""
        return next((revision for revision in reversed(self.history) if revision.preview), None)

    @property
    def preview(self) -> Preview | None:
        return self.sampled.preview if self.sampled else None

    @property
    def starts(self) -> list[datetime]:
        """Each time that it came into use."""
        in_use = [revision.event in ("learned", "restored") for revision in self.history]
        steps = zip(self.history, in_use, [False, *in_use], strict=False)
        return [revision.at for revision, now, before in steps if now and not before]


@dataclass(frozen=True, slots=True)
class StoredSite:
    host: str
    spider: str
    templates: list[StoredTemplate]  # those in use first
    lesson: Lesson = field(default_factory=Lesson)
    # By spider, oldest first. Only a shared site has more than one spider.
    health: dict[str, list[Health]] = field(default_factory=dict)
    starts: dict[str, list[StartHealth]] = field(default_factory=dict)  # on it, by spider
    is_retired: bool = False  # whether it was monitored, and no start URL leads to it any more

    @property
    def key(self) -> SiteKey:
        return SiteKey(self.host, self.spider)

    @property
    def crawls(self) -> list[Health]:
        """Oldest first."""
        every = (crawl for crawls in self.health.values() for crawl in crawls)
        return sorted(every, key=lambda crawl: crawl.at)

    def having(self, state: str) -> list[StoredTemplate]:
        return [stored for stored in self.templates if stored.state == state]


def load_sites(
    url: Address | None, host: str | None = None, spider: str | None = None
) -> list[StoredSite]:
    """A store that does not exist is not created."""
    if not (url and exists(url)):
        return []
    with Store(url) as store:
        return stored_sites(store, host, spider)


def stored_sites(store: Store, host: str | None, spider: str | None) -> list[StoredSite]:
    """By host and spider. A spider that shares its sites has the shared ones."""
    revisions, lessons = store.sites(host, spider), store.pages.lessons(host)
    health = _health_by_site(store, host, spider)
    if spider not in (None, SHARED) and any(key.spider == SHARED for key in health):
        revisions |= {key: own for key, own in store.sites(host, SHARED).items() if key in health}
    taught = (key for key in lessons if spider in (None, key.spider))
    passes, starts, led_to = store.passes.by_spider(), defaultdict(list), set()
    for name, start in ((n, s) for n, some in passes.items() for s in some if not s.retired):
        starts[name, host_of(start.url)].append(start)
        led_to |= {(name, led) for led in (host_of(start.url), *start.hosts)}
    sites = []
    for key in sorted({*revisions, *taught, *health}):
        templates = map(StoredTemplate, histories(revisions.get(key, [])))
        in_use_first = sorted(templates, key=lambda template: template.state != "learned")
        lesson = lessons.get(key) or lessons.get(SiteKey(key.host, SHARED), Lesson())
        crawls = health.get(key, {})
        own = {name: found for name in crawls if (found := starts.get((name, key.host)))}
        is_retired = bool(crawls) and all(
            last.monitored and name in passes and (name, key.host) not in led_to
            for name, (*_, last) in crawls.items()
        )
        sites.append(StoredSite(*key, in_use_first, lesson, crawls, own, is_retired))
    return sites


def _health_by_site(
    store: Store, host: str | None, spider: str | None
) -> dict[SiteKey, dict[str, list[Health]]]:
    """Health is kept under the spider's own name, wherever its templates are."""
    sites: dict[SiteKey, dict[str, list[Health]]] = defaultdict(dict)
    for key, crawls in store.health.history(host, None if spider == SHARED else spider).items():
        owner = SHARED if crawls[-1].shared else key.spider
        if spider in (None, owner, key.spider):
            sites[SiteKey(key.host, owner)][key.spider] = crawls
    return dict(sites)
