"""One site's diagnosis, with the samples that show what it extracts."""

from dataclasses import replace
from functools import cached_property

from scrapy_bodyx.health.diagnosis import Diagnosis
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.site.apply.pins import Pins
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.sites import StoredTemplate
from scrapy_bodyx.urls import url_shape

MAX_TRIES = 8  # stored pages that a template is tried on, to find it a sample


class SampledSite(Diagnosis):
    """The site's stored pages are read only where they are needed, and are not held."""

    @cached_property
    def unlearned_sample(self) -> Preview | None:
        """A page that no template serves, as the best guess or else the search reads it."""
        if self.guess:
            return self.sample_of(self.guess)[0]
        shapes = {shape for old in self.broken for shape in old.template.norms.url_shapes}
        pages = self.store.pages.waiting(self.site.key).samples
        return self._marked(sorted(pages, key=lambda page: url_shape(page.url) in shapes), None)

    def sample_of(self, stored: StoredTemplate | None) -> tuple[Preview | None, bool]:
        """A sample as it is read today, pins and examples included, and whether it truly is."""
        kept = stored.preview if stored else None
        pages = [
            *self.store.pages.samples(self.site.key),
            *(e.page for e in self.site.lesson.examples),
        ]
        pages.sort(key=lambda page: bool(kept and page.url == kept.url))
        if fresh := self._marked(pages, stored.template if stored else None):
            return fresh, True
        if stored and stored.template.edited and not (kept and kept.values is not None):
            return None, True  # the old sample says nothing of the edited XPaths
        return kept, bool(stored and self._is_current(stored))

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
