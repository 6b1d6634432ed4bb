"""One site, with all that is needed to say how it is doing and to show what it extracts."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.report.redesigns import broken_layouts
from scrapy_bodyx.site.apply.pins import Pins, parse_pins
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.sites import StoredSite, StoredTemplate
from scrapy_bodyx.storage.store import Store
from scrapy_bodyx.urls import url_shape

MAX_TRIES = 8  # stored pages that a template is tried on, to find it a sample


@dataclass(frozen=True)
class Case:
    """The site's stored pages are read only where they are needed, and are not held."""

    site: StoredSite
    store: Store
    options: Options

    @cached_property
    def standard(self) -> Standard:
        """That of the last crawl, whose settings may not be this command's."""
        last = self.site.crawls[-1:]
        return Standard(last[0].confidence, last[0].min_samples) if last else self.options.standard

    @cached_property
    def pins(self) -> Pins:
        """The last crawl's, which may be a spider's own, or else those that the next will get."""
        used = next((crawl.pins for crawl in self.site.crawls[-1:]), None)
        entry = json.loads(used) if used else self.options.overrides_for(self.site.host)
        return parse_pins(entry or {})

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
        return len(self.store.pages.waiting(self._key).samples)

    @cached_property
    def unlearned_sample(self) -> Preview | None:
        """A page that no template serves, as the best guess or else the search reads it."""
        if self.guess:
            return self.sample_of(self.guess)[0]
        shapes = {shape for old in self.broken for shape in old.template.norms.url_shapes}
        pages = self.store.pages.waiting(self._key).samples
        return self._marked(sorted(pages, key=lambda page: url_shape(page.url) in shapes), None)

    def sample_of(self, stored: StoredTemplate | None) -> tuple[Preview | None, bool]:
        """A sample as it is read today, pins and examples included, and whether it truly is."""
        kept = stored.preview if stored else None
        if stored and self._is_current(stored):
            return kept, True
        pages = [*self.store.pages.samples(self._key), *(e.page for e in self.site.lesson.examples)]
        pages.sort(key=lambda page: bool(kept and page.url == kept.url))
        if fresh := self._marked(pages, stored.template if stored else None):
            return fresh, True
        if stored and stored.template.edited and not (kept and kept.values is not None):
            return None, True  # the old sample says nothing of the edited XPaths
        return kept, False

    def _is_current(self, stored: StoredTemplate) -> bool:
        """Whether its stored sample was marked by all that is in use, and by nothing else."""
        sampled, template = stored.sampled, stored.template
        if not (sampled and sampled.preview) or sampled.preview.values is None:
            return False
        same = replace(template, places=sampled.template.places, trimming=sampled.template.trimming)
        return same == template and self.pins == Pins() and not self.site.lesson.places

    def _marked(self, pages: list[Sample], template: Template | None) -> Preview | None:
        """The last of the pages that has a body."""
        pins = [Pins(self.site.lesson.places, taught=True), self.pins]
        for page in reversed(pages[-MAX_TRIES:]):
            try:
                if shown := preview(page.open(), template, pins):
                    return shown
            except UnreadablePage:
                continue  # it was stored under other limits
        return None

    @property
    def _key(self) -> SiteKey:
        return SiteKey(self.site.host, self.site.spider)
