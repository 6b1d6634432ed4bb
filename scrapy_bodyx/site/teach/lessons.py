"""The examples' part in learning a site: before the samples vote, and after."""

from collections.abc import Mapping
from dataclasses import replace

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import Finding
from scrapy_bodyx.fields.nearby import stands_in
from scrapy_bodyx.fields.place import Place, read_first
from scrapy_bodyx.fields.standard import FIELDS, field_named
from scrapy_bodyx.site.learn.judgement import JudgedTemplate
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.teach.exact_bodies import check_body, mended
from scrapy_bodyx.site.teach.examples import Example, Lesson, answer_with, check_agreement, spread
from scrapy_bodyx.site.teach.taught_places import teach_places
from scrapy_bodyx.site.template import BODY


def apply_examples(
    taught: Mapping[ParsedSample, Example], others: list[ParsedSample], strict: bool
) -> Lesson:
    """Put the user's answers in place of the search's, on every page that they bear on.

    If `strict`, an example that cannot be learned raises ExampleError.
    """
    bodies = {sample: example for sample, example in taught.items() if example.teaches_body}
    for sample, example in bodies.items():
        answer_with(example, sample)
    if strict:
        check_agreement(list(bodies))
    if bodies:
        spread(bodies, [sample for sample in (*others, *taught) if sample not in bodies])
    places = {}
    for name in dict.fromkeys(n for e in taught.values() for n in e.values if n != BODY):
        values = {sample: e.values[name] for sample, e in taught.items() if name in e.values}
        lines = {sample: e.lines[name] for sample, e in taught.items() if name in e.lines}
        try:
            places[name] = teach_places(field_named(name), values, others, lines)
        except ExampleError:
            if strict:
                raise
    for sample in (*others, *taught):
        _answer_fields(sample, places)
    return Lesson(tuple(taught.values()), places)


def exact_layouts(
    layouts: list[JudgedTemplate], taught: Mapping[ParsedSample, Example], strict: bool
) -> list[JudgedTemplate]:
    """The same layouts, each giving just the bodies that its examples have."""
    bodies = {sample: example for sample, example in taught.items() if example.teaches_body}
    exact = []
    for layout in layouts:
        own = {sample: example for sample, example in bodies.items() if sample in layout.overlaps}
        exact.append(replace(layout, template=mended(layout.template, own)) if own else layout)
    for sample, example in bodies.items() if strict else ():
        home = next((layout for layout in exact if sample in layout.overlaps), None)
        rivals = [s.url for s in bodies if home and s in home.overlaps and s is not sample]
        check_body(home.template if home else None, sample, example, rivals)
    return exact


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
