"""Mending a template until it gives each example's body line for line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.page.paths import Locator, Path, select_elements
from scrapy_bodyx.site.apply.extractor import Misfit, apply_template
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.routes import paths_to
from scrapy_bodyx.site.teach.examples import Example, brief
from scrapy_bodyx.site.template import BODY, Template

MAX_ADDED_PATHS = 3
MAX_WHOLE_LINES = 200  # a rule for one whole line says little about other pages


def mended(template: Template, examples: Mapping[ParsedSample, Example]) -> Template:
    """What the general rules get wrong on the examples is put right by rules for whole lines."""
    for sample, example in examples.items():
        template = _with_room_for(_staying(sample, example), template, sample)
    faults = [_faults(template, sample, example) for sample, example in examples.items()]
    wanted = {s.outline.blocks[n].text for s, e in examples.items() for n in _staying(s, e)}
    kept = dict.fromkeys(f"{text}\n" for missing, _ in faults for text in missing)
    dropped = dict.fromkeys(f"{t}\n" for _, extra in faults for t in extra if t not in wanted)
    if any(_names_a_strange_box(template, sample) for sample in examples):
        template = replace(template, norms=replace(template.norms, boxes=None))
    if len(kept) + len(dropped) > MAX_WHOLE_LINES:
        return template
    old = template.trimming
    trimming = replace(old, kept=(*old.kept, *kept), dropped=(*old.dropped, *dropped))
    return replace(template, trimming=trimming)


def check_body(
    template: Template | None, sample: ParsedSample, example: Example, rivals: Sequence[str]
) -> None:
    """Raises ExampleError. `rivals` are the URLs of the template's other examples."""
    cause = (
        f"the examples on {sample.url} and {', '.join(rivals)} contradict each other"
        if rivals
        else f"the example on {sample.url} cannot be learned"
    )
    if not (template and _given(template, sample)):
        raise ExampleError(f"{cause}: no XPath gives the body")
    for verb, texts in zip(("keeps", "drops"), _faults(template, sample, example), strict=True):
        if texts:
            raise ExampleError(f"{cause}: no rule {verb} {brief(texts[0])}")


def _names_a_strange_box(template: Template, sample: ParsedSample) -> bool:
    """The search would decide on such a box, and so overrule the example."""
    try:
        boxes = apply_template(template, sample.analysis.document).strange.values()
    except Misfit:
        return False
    staying = {sample.outline.blocks[n].text for n in sample.named_to_stay}
    return any(line.text in staying for box in boxes for line in box)


def _staying(sample: ParsedSample, example: Example) -> frozenset[int]:
    return sample.body if BODY in example.values else sample.named_to_stay


def _faults(
    template: Template, sample: ParsedSample, example: Example
) -> tuple[list[str], list[str]]:
    """The lines that are missing, and those that should not be there."""
    blocks, given = sample.outline.blocks, dict.fromkeys(_given(template, sample))
    staying = dict.fromkeys(blocks[n].text for n in sorted(_staying(sample, example)))
    decided = {blocks[n].text for n in sample.named}
    if BODY in example.values:
        decided = set(given)
    elif (first := min(sample.body)) in sample.named:  # reaching up to it must bring nothing else
        decided |= {line.text for line in blocks[:first]} - {blocks[n].text for n in sample.body}
    extra = [text for text in given if text in decided and text not in staying]
    return [text for text in staying if text not in given], extra


def _given(template: Template, sample: ParsedSample) -> list[str]:
    try:
        return [
            line.text for line in apply_template(template, sample.analysis.document).body.blocks
        ]
    except Misfit:
        return []


def _with_room_for(lines: frozenset[int], template: Template, sample: ParsedSample) -> Template:
    """The body's paths reach all of these lines, and no exclusion takes one.

    A line whose text is given already needs no room: it may be that of a copy for printing.
    """
    given = set(_given(template, sample))
    lines = frozenset(n for n in lines if sample.outline.blocks[n].text not in given)
    paths = known = [path for path in template.body_paths if isinstance(path, Path)]
    while (outside := lines - _reach(paths, sample)) and len(paths) < len(known) + MAX_ADDED_PATHS:
        paths = [*paths, _path_to(outside, sample)]
    if paths != known:
        places = template.places | {BODY: tuple(map(Place, dict.fromkeys(paths)))}
        norms = replace(template.norms, split=True, boxes=None)
        template = replace(template, places=places, norms=norms)
    containers = [node.element for node in sample.containers(paths)]

    def takes_one(exclusion: Locator) -> bool:
        elements = (e for container in containers for e in select_elements(container, exclusion))
        nodes = (sample.nodes[element] for element in elements if element in sample.nodes)
        return any(not lines.isdisjoint(range(node.start, node.end)) for node in nodes)

    harmless = tuple(e for e in template.trimming.elements if not takes_one(e))
    return replace(template, trimming=replace(template.trimming, elements=harmless))


def _path_to(lines: frozenset[int], sample: ParsedSample) -> Path:
    """The path that reaches the first of these lines, most of the others, and least else."""
    first = min(lines)
    around = sample.outline.holder(first, first).lineage()
    costs = {path: cost for node in around for path, cost in paths_to(node.element).items()}

    def rank(path: Path) -> tuple[bool, int, float]:
        reached = _reach([path], sample)
        return first not in reached, len(lines - reached) + len(reached - sample.body), costs[path]

    return min(costs, key=rank)


def _reach(paths: list[Path], sample: ParsedSample) -> set[int]:
    return {n for node in sample.containers(paths) for n in range(node.start, node.end)}
