"""Which places inside a site's body are template and not text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from scrapy_bodyx.page.marks import box_name, marks_of, step_from_end, step_from_start, tag_step
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.page.paths import Path, Step, xpath_of
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.learn.parsed_sample import Lines, ParsedSample, lines_of
from scrapy_bodyx.site.template import Trimming, at_edges, start_of

# A step from the body to elements in it, or how the lines start that an example has left out.
Exclusion: TypeAlias = Step | str
Reach: TypeAlias = dict[
    ParsedSample, set[int]
]  # the lines that an exclusion would take from each page

MAX_EXCLUSIONS = 30
EDGE_CHILDREN, MIN_EDGE_PAGES = 2, 2
LOSS_WEIGHT = 1.5  # losing the body's text is worse than keeping clutter
MAX_GAIN = 0.3  # of one page, so that a long thread of comments does not outweigh a loss elsewhere
FILLS_LINE = 0.8
# A common tag or a position could hold real text on another page, so most samples must show it.
RARE_TAGS = frozenset("aside button figcaption figure footer form header h1 nav time".split())
MIN_SUPPORT = 0.7
VAGUE_WORTH, WORDING_WORTH = 0.9, 0.95  # so that a name is chosen where it does as much
_PARTIAL = ("starts", "has")


def learn_trimming(
    containers: dict[ParsedSample, list[Node]],
) -> tuple[Trimming, dict[ParsedSample, Lines]]:
    """What to leave out of the body's place, and what is then left of each page's text."""
    whole = {sample: sample.text_in(nodes) for sample, nodes in containers.items()}
    options = _options(containers, whole)
    if _links_are_clutter(whole):
        options = {o: reach for o, reach in options.items() if not _is_link_by_position(o, reach)}
    chosen, texts = _choose(options, whole)
    links = _links_are_clutter(texts)
    if links:
        texts = {sample: text - sample.links for sample, text in texts.items()}
    edges, texts = _without_edges(texts)
    stay = (sample.outline.blocks[n].text for sample in texts for n in sorted(sample.named_to_stay))
    trimming = Trimming(
        elements=tuple(Path((step,), relative=True) for step in chosen if isinstance(step, Step)),
        links=links,
        edges=edges,
        dropped=tuple(start for start in chosen if isinstance(start, str)),
        kept=tuple(dict.fromkeys(map(start_of, stay))),
    )
    return trimming, texts


def _options(
    containers: dict[ParsedSample, list[Node]], texts: dict[ParsedSample, Lines]
) -> dict[Exclusion, Reach]:
    options: dict[Exclusion, Reach] = defaultdict(lambda: defaultdict(set))
    taught = any(sample.is_example for sample in texts)
    starts = _dropped_starts(texts)
    for sample, nodes in containers.items():
        for node in nodes:
            for step, lines in (*_parts(sample, node, taught), *_edges(node)):
                options[step][sample].update(texts[sample].intersection(lines))
        for start in starts:
            if taken := {
                n for n in texts[sample] if sample.outline.blocks[n].text.startswith(start)
            }:
                options[start][sample] |= taken
    useful = {
        option: {sample: lines for sample, lines in reach.items() if lines}
        for option, reach in options.items()
        if any(not lines <= sample.body for sample, lines in reach.items())
    }
    for option, reach in useful.items():
        if isinstance(option, Step) and option.condition and option.condition.kind in _PARTIAL:
            reach |= _really_taken(option, texts)
    return useful


def _really_taken(step: Step, texts: dict[ParsedSample, Lines]) -> Reach:
    """A step that tests a part of a name also takes elements that have other marks."""
    found = ((sample, sample.containers([Path((step,))])) for sample in texts)
    return {
        sample: {n for node in nodes if not lines_of(node) >= texts[sample] for n in lines_of(node)}
        for sample, nodes in found
        if nodes
    }


def _parts(
    sample: ParsedSample, container: Node, taught: bool
) -> Iterator[tuple[Step, Iterable[int]]]:
    """The steps that name something in a container, with its lines."""
    waiting = list(container.children)
    while waiting:
        node = waiting.pop()
        waiting += node.children
        steps = list(marks_of(node.element))
        if taught:  # examples can vouch for what has no name
            steps.append(tag_step(node.element)._replace(deep=True))
        yield from ((step, range(node.start, node.end)) for step in steps)
    for number in range(container.start, container.end):
        line = sample.outline.blocks[number]
        for inline in filter(marks_of, line.inlines):
            # Taking a few words out does not clear a line of clutter, but it spoils one of text.
            size = len(text_in(inline).strip())
            if size >= FILLS_LINE * len(line.text) or (size and number in sample.body):
                yield from ((mark, [number]) for mark in marks_of(inline))


def _edges(container: Node) -> Iterator[tuple[Step, Lines]]:
    """The first and last children by position, for clutter that has no name."""
    children = container.children
    ends = ((children[:EDGE_CHILDREN], step_from_start), (children[-EDGE_CHILDREN:], step_from_end))
    for nodes, step_of in ends:
        for node in nodes:
            if node.element.getparent() is container.element and not box_name(node.element):
                yield step_of(node.element), lines_of(node)


def _dropped_starts(texts: dict[ParsedSample, Lines]) -> list[str]:
    """How the lines start that a user has dropped by name, or has left out of two examples."""
    support: dict[str, set[ParsedSample]] = defaultdict(set)
    named = set()
    for sample in (sample for sample in texts if sample.is_example):
        for number in sorted(texts[sample] - sample.body):
            start = start_of(sample.outline.blocks[number].text)
            support[start].add(sample)
            if number in sample.named:
                named.add(start)
    return [start for start, samples in support.items() if start in named or len(samples) > 1]


def _choose(
    options: dict[Exclusion, Reach], whole: dict[ParsedSample, Lines]
) -> tuple[list[Exclusion], dict[ParsedSample, Lines]]:
    """The most gainful first, for as long as each still gains after those before it."""
    gains = {option: _gain(option, reach, whole) for option, reach in options.items()}
    gainful = (option for option in options if gains[option] > 0)
    chosen: list[Exclusion] = []
    texts = dict(whole)
    for option in sorted(gainful, key=lambda o: (-gains[o], len(_spelled(o)), _spelled(o))):
        if len(chosen) < MAX_EXCLUSIONS and _gain(option, options[option], texts) > 0:
            chosen.append(option)
            texts |= {sample: texts[sample] - lines for sample, lines in options[option].items()}
    for option in chosen[::-1]:  # one inside a larger one that was chosen later is not needed
        others = [options[other] for other in chosen if other != option]
        if not any(
            lines.difference(*(other.get(sample, ()) for other in others))
            for sample, lines in options[option].items()
        ):
            chosen.remove(option)
    return chosen, texts


def _gain(option: Exclusion, reach: Reach, texts: dict[ParsedSample, Lines]) -> float:
    taken = {sample: texts[sample].intersection(lines) for sample, lines in reach.items()}
    gained = sum(sample.weight * _worth(sample, lines) for sample, lines in taken.items())
    if isinstance(option, str):
        return WORDING_WORTH * gained
    if not _is_vague(option):
        return gained
    lost = any(lines & sample.body for sample, lines in taken.items())
    support = sum(sample.weight for sample, lines in reach.items() if sample.body.isdisjoint(lines))
    enough = support >= MIN_SUPPORT * sum(sample.weight for sample in texts)
    return VAGUE_WORTH * gained if enough and not lost else 0.0


def _worth(sample: ParsedSample, lines: Lines) -> float:
    """What a page gains by losing these lines, as a share of its body."""
    text = sample.expected_size(lines)
    return min(MAX_GAIN, (sample.size(lines) - text - LOSS_WEIGHT * text) / sample.body_size)


def _without_edges(
    texts: dict[ParsedSample, Lines],
) -> tuple[tuple[str, ...], dict[ParsedSample, Lines]]:
    """The site's own first and last lines, which have no place and which the search rejects."""
    options: dict[str, dict[ParsedSample, Lines]] = defaultdict(dict)
    for sample, text in texts.items():
        for number in at_edges(sorted(text)):
            reach = options[start_of(sample.outline.blocks[number].text)]
            reach[sample] = reach.get(sample, frozenset()) | {number}
    chosen, texts = [], dict(texts)
    for start, reach in options.items():
        rejected = sum(lines.isdisjoint(sample.body) for sample, lines in reach.items())
        is_wanted = any(lines & sample.body for sample, lines in reach.items() if sample.is_example)
        worth = sum(sample.weight * _worth(sample, lines) for sample, lines in reach.items())
        if rejected >= MIN_EDGE_PAGES and worth > 0 and not is_wanted:
            chosen.append(start)
            texts |= {sample: texts[sample] - lines for sample, lines in reach.items()}
    return tuple(chosen), texts


def _is_link_by_position(option: Exclusion, reach: Reach) -> bool:
    """Leaving out links does as much, and cannot take text that stands there on another page."""
    only_links = all(lines <= sample.links for sample, lines in reach.items())
    return isinstance(option, Step) and _is_vague(option) and only_links


def _is_vague(step: Step) -> bool:
    return not (step.condition or (step.deep and step.tag in RARE_TAGS))


def _spelled(option: Exclusion) -> str:
    return option if isinstance(option, str) else xpath_of(Path((option,)))


def _links_are_clutter(texts: dict[ParsedSample, Lines]) -> bool:
    links = {sample: text & sample.links for sample, text in texts.items()}
    wanted = sum(
        sample.weight * sample.size(lines & sample.body) for sample, lines in links.items()
    )
    return 2 * wanted < sum(sample.weight * sample.size(lines) for sample, lines in links.items())
