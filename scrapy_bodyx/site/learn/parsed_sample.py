"""A sample while it is being learned from: its tree, its search, and the right result."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from scrapy_bodyx.fields.field import EDGE_LINES, Context, Finding
from scrapy_bodyx.page.body import controls_among, is_link_line, is_worded_as_control
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.marks import short_name
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.page.paths import Path, select_elements
from scrapy_bodyx.search.analysis import Analysis

Lines: TypeAlias = frozenset[int]  # the numbers of some of a page's lines

PLACE_LEVELS = 5  # a line's place is the names of this many of the elements around it
# A line that the user has named counts as at least this share of the body, however short it is.
NAMED_LINE_SHARE = 0.3
LEAST_KEPT_CHANCE = (
    0.5  # the search keeps some less likely lines because the markup vouches for them
)


@dataclass(eq=False)
class ParsedSample:
    analysis: Analysis
    body: Lines  # the page-level answer
    findings: dict[str, Finding]
    weight: float = 1.0
    is_example: bool = False  # whether the answer for the body is the user's
    named: Lines = frozenset()  # the lines that the user said must stay or go
    _body_sizes: dict[Lines, int] = field(default_factory=dict)  # the answer may be corrected
    _selected: dict[Path, list[Element]] = field(default_factory=dict)

    @classmethod
    def of(cls, analysis: Analysis) -> "ParsedSample":
        return cls(analysis, frozenset(analysis.kept), dict(analysis.findings))

    @property
    def outline(self) -> Outline:
        return self.analysis.prediction.outline

    @property
    def url(self) -> str:
        return self.analysis.document.url

    @property
    def context(self) -> Context:
        return Context(self.analysis.document, [self.outline.blocks[n] for n in sorted(self.body)])

    @cached_property
    def nodes(self) -> dict[Element, Node]:
        return {node.element: node for node in self.outline.nodes}

    @cached_property
    def places(self) -> list[tuple[str, ...]]:
        """For each line, the names of the elements around it. Like lines of a site share them."""
        places: list[tuple[str, ...]] = [()] * len(self.outline.blocks)
        of_node: dict[Node | None, tuple[str, ...]] = {None: ()}
        for node in reversed(self.outline.nodes):
            of_node[node] = (*of_node[node.parent][1 - PLACE_LEVELS :], short_name(node.element))
            places[node.start : node.end] = [of_node[node]] * (node.end - node.start)
        return places

    @property
    def heading(self) -> Lines:
        """The headline and byline."""
        apart = (line for found in self.findings.values() if found.apart for line in found.lines)
        return frozenset(map(self.outline.blocks.index, apart))

    @cached_property
    def links(self) -> Lines:
        lines = enumerate(self.outline.blocks)
        return frozenset(n for n, line in lines if is_link_line(line)) - self.named_to_stay

    @property
    def named_to_stay(self) -> Lines:
        return self.named & self.body

    @property
    def body_size(self) -> int:
        if self.body not in self._body_sizes:
            self._body_sizes[self.body] = self.size(self.body) or 1
        return self._body_sizes[self.body]

    @cached_property
    def _sizes(self) -> list[int]:
        return [len(line.text) for line in self.outline.blocks]

    def name(self, lines: Lines) -> None:
        """Note the lines that the user said must stay or go."""
        least = int(NAMED_LINE_SHARE * self.body_size)
        for number in lines:
            self._sizes[number] = max(self._sizes[number], least)
        self.named = lines
        self._body_sizes.clear()

    def size(self, lines: Iterable[int]) -> int:
        return sum(map(self._sizes.__getitem__, lines))

    def expected_size(self, lines: Iterable[int]) -> float:
        """How much of these lines is likely to be body. What a user has decided is certain."""
        return sum(self._sizes[number] * self._chance(number) for number in lines)

    def _chance(self, number: int) -> float:
        is_body, chance = number in self.body, float(self.analysis.prediction.body[number])
        if self.is_example or is_body != (number in self._searched):
            return is_body
        return max(chance, LEAST_KEPT_CHANCE) if is_body else min(chance, LEAST_KEPT_CHANCE)

    @cached_property
    def _searched(self) -> Lines:
        return frozenset(self.analysis.kept)

    def overlap(self, lines: Lines) -> float:
        """F1 of some lines against the answer."""
        return 2 * self.size(lines & self.body) / (self.size(lines) + self.body_size)

    def select(self, path: Path) -> list[Element]:
        if path not in self._selected:
            self._selected[path] = select_elements(self.analysis.document.root, path)
        return self._selected[path]

    def containers(self, paths: Iterable[Path]) -> list[Node]:
        """The nodes that the paths select, less those inside another."""
        found = {self.nodes[e] for path in paths for e in self.select(path) if e in self.nodes}
        outer = (n for n in found if n.parent is None or found.isdisjoint(n.parent.lineage()))
        return sorted(outer, key=lambda node: node.start)

    def text_in(self, containers: list[Node]) -> Lines:
        """The lines of these nodes, less those that every template leaves out."""
        lines = [n for node in containers for n in range(node.start, node.end)]
        return (
            frozenset(lines) - self._controls(lines) - self.heading.intersection(lines[:EDGE_LINES])
        )

    def _controls(self, lines: list[int]) -> Lines:
        if self._worded_as_controls.isdisjoint(lines):
            return frozenset()
        controls = controls_among([self.outline.blocks[n] for n in lines])
        return (
            frozenset(n for n in lines if self.outline.blocks[n] in controls) - self.named_to_stay
        )

    @cached_property
    def _worded_as_controls(self) -> Lines:
        return frozenset(
            n for n, line in enumerate(self.outline.blocks) if is_worded_as_control(line)
        )


def lines_of(node: Node) -> Lines:
    return frozenset(range(node.start, node.end))
