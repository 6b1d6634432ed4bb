"""Which text of a sample page each XPath selects.

A set of lines is an integer. Each line has a run of bits as long as its share of the page, so
`&` and `|` combine selections, `bit_count()` measures them, and a sample needs no tree.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice, takewhile
from typing import TypeAlias

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.page.paths import (
    box_name,
    compiled,
    is_partial,
    marks_of,
    numbered_step,
    path_to,
    position,
    steps_between,
    tag_step,
)
from scrapy_bodyx.page.tags import text_in

Lines: TypeAlias = int

PAGE_BITS = 1500
MAX_ANCHORS = 3
MAX_ANCHOR_MATCHES = 20
MAX_STEPS = 12
EDGE_CHILDREN = 2
LAST_RESORT_COST = 20.0


@dataclass(frozen=True, slots=True)
class Selection:
    """What one XPath selects on one page."""

    lines: Lines
    parts: int  # how many elements
    cost: float  # how fragile the XPath looks; the cheapest of equals is chosen


def overlap(one: Lines, other: Lines) -> float:
    """F1 of two selections' text."""
    return 2 * (one & other).bit_count() / ((one.bit_count() + other.bit_count()) or 1)


class Locator:
    """Writes XPaths for the nodes of one page, and says what they select."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        lengths = [len(block.text) for block in outline.blocks]
        unit = sum(lengths) / PAGE_BITS
        self._offsets = [0, *accumulate(1 + int(length / unit) for length in lengths)]
        self._spans = {node.element: (node.start, node.end) for node in outline.nodes}
        for number in _loose_lines(outline):
            for inline in outline.blocks[number].inlines:
                if inline.get("class") or inline.get("id") or inline.tag == "time":
                    self._spans.setdefault(inline, (number, number + 1))
        self.marked: dict[str, list[Element]] = defaultdict(list)
        for element in self._spans:
            for mark in marks_of(element):
                self.marked[mark].append(element)
        for mark in filter(is_partial, self.marked):  # these match other names as well
            found = compiled(f"//{mark}")(outline.root.element)
            self.marked[mark] = [element for element in found if element in self._spans]

    def lines(self, start: int, end: int) -> Lines:
        return (1 << self._offsets[end]) - (1 << self._offsets[start])

    def numbered(self, numbers: Iterable[int]) -> Lines:
        return sum(self.lines(number, number + 1) for number in set(numbers))

    def text_of(self, elements: Iterable[Element]) -> Lines:
        selected = 0
        for element in elements:
            if span := self._spans.get(element):
                selected |= self.lines(*span)
        return selected

    def marks_within(self, node: Node) -> dict[str, Lines]:
        """The marks that could be excluded from a node, and the lines that each would take."""
        marks = {}
        for mark, elements in self.marked.items():
            inside = [
                element
                for element in elements
                if node.start <= self._spans[element][0] < self._spans[element][1] <= node.end
                and self._fills_its_lines(element)
            ]
            if inside:
                marks[mark] = self.text_of(inside)
        return marks

    def boxes(self, node: Node) -> dict[str, Lines]:
        boxes: dict[str, Lines] = defaultdict(int)
        for inner in self.outline.nodes:
            if node.start <= inner.start < node.end and (name := box_name(inner.element)):
                boxes[name] |= self.lines(inner.start, inner.end)
        return dict(boxes)

    def edges(self, node: Node) -> dict[str, Lines]:
        """The first and last children of a node by position, for clutter that has no name."""
        edges = {}
        for child in node.children[:EDGE_CHILDREN]:
            if child.element.getparent() is node.element and not box_name(child.element):
                step = f"{tag_step(child.element.tag)}[{position(child.element)}]"
                edges[step] = self.lines(child.start, child.end)
        for child in node.children[-EDGE_CHILDREN:]:
            if child.element.getparent() is node.element and not box_name(child.element):
                later = sum(
                    other.tag == child.element.tag for other in child.element.itersiblings()
                )
                step = f"{tag_step(child.element.tag)}[last(){f' - {later}' * bool(later)}]"
                edges[step] = self.lines(child.start, child.end)
        return edges

    def selections(self, element: Element) -> dict[str, Selection]:
        """The XPaths that reach an element, with all that each of them selects."""
        return {
            path: Selection(self.text_of(found), len(self._spans.keys() & found), cost)
            for path, found, cost in self._paths(element)
        }

    def first_choices(self, element: Element) -> dict[str, float]:
        """The XPaths that reach an element before any other text, with their costs."""
        span = self._spans.get(element)
        same_tag = self.outline.root.element.iter(str(element.tag))
        wrappers = {outer for outer in element.iterancestors() if self._spans.get(outer) == span}
        earlier = {
            other
            for other in takewhile(lambda other: other is not element, same_tag)
            if other not in wrappers and (len(other) or (other.text or "").strip())
        }
        # `_paths` does not list table cells and most inline elements, but an XPath finds them.
        taken = {f"//{mark}" for other in earlier - self._spans.keys() for mark in marks_of(other)}
        choices = {
            path: cost + 0.5 * (len(found) > 1)
            for path, found, cost in self._paths(element)
            if path not in taken and earlier.isdisjoint(found)
        }
        return choices or {path_to(element): LAST_RESORT_COST}

    def _paths(self, element: Element) -> Iterator[tuple[str, list[Element], float]]:
        own, named = marks_of(element), False
        for rank, mark in enumerate(own):
            found = self.marked.get(mark, [])
            named |= len(found) == 1 and "[" in mark
            yield f"//{mark}", found, 1 + rank / 10 + 0.5 * ("[" not in mark)
        anchors = (a for a in element.iterancestors() if a in self._spans and marks_of(a))
        for level, anchor in enumerate(islice(anchors, MAX_ANCHORS)):
            steps = steps_between(anchor, element)
            routes = {f"//{mark}": 1 + rank / 10 for rank, mark in enumerate(own[:3])}
            if not named and len(steps) <= MAX_STEPS:  # a person goes by position only if they must
                routes |= _routes(steps)
            for rank, mark in enumerate(marks_of(anchor)[:3]):
                for route, cost in routes.items():
                    found = self._follow(self.marked[mark], route)
                    if element in found:
                        yield f"//{mark}{route}", found, 1 + cost + (level + rank) / 5

    def _follow(self, anchors: list[Element], route: str) -> list[Element]:
        if route.startswith("//"):
            above = set(anchors)
            marked = self.marked.get(route[2:], [])
            return [e for e in marked if not above.isdisjoint(e.iterancestors())]
        return [e for anchor in anchors[:MAX_ANCHOR_MATCHES] for e in compiled(f".{route}")(anchor)]

    def _fills_its_lines(self, element: Element) -> bool:
        start, end = self._spans[element]
        block = self.outline.blocks[start]
        if end - start > 1 or element not in block.inlines:
            return True
        return len(text_in(element).strip()) >= 0.8 * len(block.text)


def _routes(steps: list[Element]) -> dict[str, float]:
    """Ways down from an anchor by tags, with positions or with what outlasts their shifting."""
    *above, last = steps
    cost = 1 + len(steps) / 4
    tags = "".join(f"/{tag_step(step.tag)}" for step in steps)
    numbered = "".join(f"/{numbered_step(step)}" for step in steps)
    routes = {numbered: cost + numbered.count("["), tags: cost}
    if next(last.iterchildren("p"), None) is not None:
        routes[f"{tags}[p]"] = cost + 0.3
    if not any(other.tag == last.tag for other in last.itersiblings()):
        way = "".join(f"/{numbered_step(step)}" for step in above)
        routes[f"{way}/{tag_step(last.tag)}[last()]"] = cost + way.count("[") + 1.1
    return routes


def _loose_lines(outline: Outline) -> Iterator[int]:
    """The lines that share their element with other lines."""
    for node in outline.nodes:
        if node.end - node.start > 1:
            start = node.start
            for child in node.children:
                yield from range(start, child.start)
                start = child.end
            yield from range(start, node.end)
