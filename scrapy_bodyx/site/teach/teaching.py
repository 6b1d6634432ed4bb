"""What a new example changes in a site that is already known."""

from contextlib import suppress
from dataclasses import dataclass, replace

from scrapy_bodyx.site.apply.extractor import Misfit, apply_template
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.learning import learn_site, searched
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.examples import Example, Lesson
from scrapy_bodyx.site.template import Site, Template
from scrapy_bodyx.site.watch.revision import Revision


@dataclass(frozen=True, slots=True)
class Known:
    """What the store has of one host."""

    host: str
    templates: list[Template]  # in use
    lesson: Lesson
    samples: list[Sample]

    @property
    def site(self) -> Site:
        taught_first = sorted(self.templates, key=lambda template: not template.taught)
        return Site(tuple(taught_first), taught=self.lesson.places)


def with_example(lesson: Lesson, new: Example) -> list[Example]:
    """What is said of a page again is added to what was said, and replaces it where they differ."""
    others = [example for example in lesson.examples if example.url != new.url]
    for old in (example for example in lesson.examples if example.url == new.url):
        keep = (*(line for line in old.keep if line not in new.drop), *new.keep)
        drop = (*(line for line in old.drop if line not in new.keep), *new.drop)
        lines = {name: line for name, line in old.lines.items() if name not in new.values}
        values = old.values | new.values
        new = Example(new.page, values, _once(keep), _once(drop), lines | new.lines)
    return [*others, new]


def teach(
    known: Known, examples: list[Example], standard: Standard, strict: bool = True
) -> tuple[Known, list[Revision]]:
    """If `strict`, an example that cannot be learned raises ExampleError."""
    layouts, lesson = learn_site(searched(known.samples), examples, strict=strict)
    taught = [layout for layout in layouts if layout.template.taught]
    pages = [example.page for example in examples if example.teaches_body]
    outdone = [t for t in known.templates if t.taught or any(_fits(t, page) for page in pages)]
    revisions = [Revision(known.host, "replaced", template) for template in outdone]
    # With its last example of the body forgotten, a layout goes back to what its samples teach.
    untaught = [x for x in layouts if outdone and not taught and not x.pages_needed(standard)]
    for layout in (*taught, *untaught):
        shown = preview(layout.shown.analysis.document, layout.template)
        revisions.append(Revision(known.host, "learned", layout.template, shown))
    kept = [template for template in known.templates if template not in outdone]
    templates = [*(layout.template for layout in (*taught, *untaught)), *kept]
    return replace(known, templates=templates, lesson=lesson), revisions


def _fits(template: Template, page: Sample) -> bool:
    with suppress(Misfit):
        return bool(apply_template(template, page.open()))
    return False


def _once(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(lines))
