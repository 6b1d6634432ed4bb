"""Learning a site from its searched pages, and from a user's examples if there are any."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import Finding
from scrapy_bodyx.fields.nearby import stands_in
from scrapy_bodyx.fields.place import Place, read_first
from scrapy_bodyx.fields.standard import FIELDS, field_named
from scrapy_bodyx.search.analysis import Analysis, search, search_again
from scrapy_bodyx.search.siblings import Siblings
from scrapy_bodyx.site.apply.extractor import Misfit, apply_template
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.judgement import JudgedTemplate, find_layouts
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.pooling import pool
from scrapy_bodyx.site.learn.sample import Sample, can_be_sample
from scrapy_bodyx.site.teach.examples import (
    Example,
    Lesson,
    answer_with,
    brief,
    check_agreement,
    spread,
)
from scrapy_bodyx.site.teach.taught_places import teach_places
from scrapy_bodyx.site.template import BODY

MIN_LEARNED = 0.5  # a template that gives less of an example has not learned it


def searched(samples: Sequence[Sample]) -> list[Analysis]:
    analyses = (search(sample.open()) for sample in samples)
    return list(filter(can_be_sample, analyses))


def learn_site(
    pages: Sequence[Analysis],
    examples: Sequence[Example] = (),
    *,
    strict: bool = True,
    last_chance: Standard | None = None,
) -> tuple[list[JudgedTemplate], Lesson]:
    """Raises ExampleError. Unless `strict`, a body that cannot be learned as given is no error."""
    urls = {example.url for example in examples}
    shown = [search(example.page.open()) for example in examples]
    pages = [page for page in pages if page.document.url not in urls]
    siblings = Siblings.of([page.prediction.outline for page in (*pages, *shown)])
    others = [ParsedSample.of(search_again(page, siblings)) for page in pages]
    again = (ParsedSample.of(search_again(page, siblings)) for page in shown)
    taught = dict(zip(again, examples, strict=True))
    pool([sample for sample in (*others, *taught) if sample.body])
    bodies = {sample: example for sample, example in taught.items() if example.teaches_body}
    for sample, example in bodies.items():
        answer_with(example, sample)
    if strict:
        check_agreement(list(bodies))
    if bodies:
        spread(bodies, [sample for sample in (*others, *taught) if sample not in bodies])
    lesson = Lesson(tuple(examples), _field_places(taught, others))
    for sample in (*others, *taught):
        _answer_fields(sample, lesson.places)
    layouts = find_layouts([*others, *taught], siblings, last_chance)
    for sample in bodies if strict else ():
        _check_learned(sample, layouts)
    return layouts, lesson


def _field_places(
    taught: dict[ParsedSample, Example], others: list[ParsedSample]
) -> dict[str, tuple[Place, ...]]:
    places = {}
    for name in dict.fromkeys(name for example in taught.values() for name in example.values):
        if name != BODY:
            values = {sample: e.values[name] for sample, e in taught.items() if name in e.values}
            places[name] = teach_places(field_named(name), values, others)
    return places


def _answer_fields(sample: ParsedSample, places: Mapping[str, tuple[Place, ...]]) -> None:
    """What the taught places give outranks the search, so templates learn it too."""
    for name in places.keys() & FIELDS.keys():
        if found := read_first(places[name], FIELDS[name], sample.context):
            lines = [line for line in sample.outline.blocks if stands_in(found.lines[0], line)][:1]
            apart = any(FIELDS[name].is_apart(line, sample.analysis.document) for line in lines)
            shown = replace(found, lines=tuple(lines), apart=apart)
            sample.findings[name] = shown if lines else Finding(found.value)
    first = min(sample.body, default=0)
    sample.body -= {n for n in sample.heading if n <= first + 1} - sample.named


def _check_learned(sample: ParsedSample, layouts: list[JudgedTemplate]) -> None:
    layout = next((layout for layout in layouts if sample in layout.overlaps), None)
    rivals = [
        s.url for s in (layout.overlaps if layout else ()) if s.is_example and s is not sample
    ]
    cause = (
        f"the examples on {sample.url} and {', '.join(rivals)} contradict each other"
        if rivals
        else f"the example on {sample.url} cannot be learned"
    )
    given: set[str] = set()
    with suppress(Misfit):
        fit = layout and apply_template(layout.template, sample.analysis.document)
        given = {line.text for line in fit.body.blocks} if fit else given
    staying = {line.text for line in sample.context.body}
    if sum(map(len, given & staying)) < MIN_LEARNED * sum(map(len, staying)):
        raise ExampleError(f"{cause}: no XPath gives the body")
    for text in (sample.outline.blocks[number].text for number in sorted(sample.named)):
        if (text in given) != (text in staying):
            raise ExampleError(
                f"{cause}: no XPath {'drops' if text in given else 'keeps'} {brief(text)}"
            )
