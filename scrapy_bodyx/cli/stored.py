"""What the store holds, as the commands show it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from scrapy_bodyx.site.revision import Preview, Revision, histories
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.storage.store import Store, store_exists

LATELY = timedelta(days=30)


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

    @property
    def status(self) -> str:
        states = {template.state for template in self.templates}
        if "learned" not in states:
            return "redesigned" if "redesigned" in states else "never confident"
        changes = (r.at for t in self.templates for r in t.history if r.event == "redesigned")
        return "relearned" if any(datetime.now(UTC) - at < LATELY for at in changes) else "learned"

    @property
    def urgency(self) -> tuple[int, float]:
        order = ("redesigned", "never confident", "relearned", "learned")
        return order.index(self.status), self.templates[0].template.confidence


def load_sites(
    url: str | None, host: str | None = None, spider: str | None = None
) -> list[StoredSite]:
    """Those that need attention come first. A store that does not exist is not created."""
    if not (url and store_exists(url)):
        return []
    with Store(url) as store:
        stored = store.sites(host, spider)
    sites = []
    for (name, owner), revisions in stored.items():
        templates = map(StoredTemplate, histories(revisions))
        in_use_first = sorted(templates, key=lambda template: template.state != "learned")
        sites.append(StoredSite(name, owner, in_use_first))
    return sorted(sites, key=lambda site: site.urgency)
