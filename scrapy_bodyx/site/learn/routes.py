"""The paths that could lead to an element, each with a cost for how fragile it looks."""

from collections.abc import Iterator
from itertools import islice, takewhile

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.marks import marks_of, numbered_step, step_from_end, tag_step
from scrapy_bodyx.page.paths import Condition, Path, Step

MAX_ANCHORS, MAX_MARKS, MAX_STEPS = 3, 3, 16
# Any path costs 1. These are added to that.
LESSER_MARK, BARE_TAG, ANCHORED, FURTHER_ANCHOR = 0.1, 0.5, 1.0, 0.2
STEP, POSITION, CONDITION = 0.25, 1.0, 0.3

_HAS_PARAGRAPH = Condition("child", "p")


def paths_to(element: Element, label: str | None = None) -> dict[Path, float]:
    """By its own marks, and down from those of its ancestors. `label` is a text that it holds."""
    labelled = Condition("has", ".", label) if label else None
    paths = {Path((mark,)): 1 + cost for mark, cost in _marks(element)}
    anchors = (outer for outer in element.iterancestors() if marks_of(outer))
    for level, anchor in enumerate(islice(anchors, MAX_ANCHORS)):
        if anchor.tag == "body" and any(path.steps[0].condition for path in paths):
            break  # bare tags from the top would match any layout, even after a redesign
        ways = dict(_ways_down(_down_to(element, anchor), labelled))
        for mark, mark_cost in islice(_marks(anchor), MAX_MARKS):
            for steps, cost in ways.items():
                total = 1 + ANCHORED + FURTHER_ANCHOR * level + mark_cost + cost
                paths.setdefault(Path((mark, *steps)), total)
    return paths


def _down_to(element: Element, anchor: Element) -> list[Element]:
    between = takewhile(lambda outer: outer is not anchor, element.iterancestors())
    return [*reversed(list(between)), element]


def _marks(element: Element) -> Iterator[tuple[Step, float]]:
    for rank, mark in enumerate(marks_of(element)):
        yield mark, LESSER_MARK * rank + (0 if mark.condition else BARE_TAG)


def _ways_down(
    elements: list[Element], labelled: Condition | None
) -> Iterator[tuple[tuple[Step, ...], float]]:
    """By the last one's mark, or by tags: with positions, or with what outlasts their shifting."""
    *above, last = elements
    for mark, cost in islice(_marks(last), MAX_MARKS):
        yield (mark,), cost
    if len(elements) > MAX_STEPS:
        return
    tags, numbered = tuple(map(tag_step, above)), tuple(map(numbered_step, above))
    ends = [tag_step(last), numbered_step(last)]
    if labelled:
        ends.append(tag_step(last)._replace(condition=labelled))
    if next(last.iterchildren("p"), None) is not None:
        ends.append(tag_step(last)._replace(condition=_HAS_PARAGRAPH))
    if (from_end := step_from_end(last)).position == -1 and ends[1].position:
        ends.append(from_end)
    for steps in ((*way, end) for way in (tags, numbered) for end in ends):
        positions = sum(step.position != 0 for step in steps)
        yield (
            steps,
            STEP * len(steps) + POSITION * positions + CONDITION * bool(steps[-1].condition),
        )
