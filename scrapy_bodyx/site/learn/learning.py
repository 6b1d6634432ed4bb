"""Learning a site from its searched pages, and from a user's examples if there are any."""

from collections.abc import Sequence

from scrapy_bodyx.search.analysis import Analysis, search, search_again, search_together
from scrapy_bodyx.search.siblings import Siblings
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.judgement import JudgedTemplate, find_layouts
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.sample import Sample, can_be_sample
from scrapy_bodyx.site.teach.examples import Example, Lesson
from scrapy_bodyx.site.teach.lessons import apply_examples, exact_layouts


def searched(samples: Sequence[Sample]) -> list[Analysis]:
    analyses = search_together([sample.open() for sample in samples])
    return list(filter(can_be_sample, analyses))


def learn_site(
    pages: Sequence[Analysis],
    examples: Sequence[Example] = (),
    *,
    strict: bool = True,
    last_chance: Standard | None = None,
) -> tuple[list[JudgedTemplate], Lesson]:
    """If `strict`, an example that cannot be learned as given raises ExampleError."""
    urls = {example.url for example in examples}
    shown = [search(example.page.open()) for example in examples]
    pages = [page for page in pages if page.document.url not in urls]
    siblings = Siblings.of([page.prediction.outline for page in (*pages, *shown)])
    others = [ParsedSample.of(search_again(page, siblings)) for page in pages]
    again = (ParsedSample.of(search_again(page, siblings)) for page in shown)
    taught = dict(zip(again, examples, strict=True))
    lesson = apply_examples(taught, others, strict)
    layouts = find_layouts([*others, *taught], siblings, last_chance)
    return exact_layouts(layouts, taught, strict), lesson
