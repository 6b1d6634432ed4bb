"""A page as lines of text (blocks) and the elements that hold them (nodes)."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import TypeAlias

from scrapy_bodyx.page.document import Element

# The cut-offs for the share of a text that is in links. Every rule about links uses one of these.
FEW_LINKS = 0.3  # with less, it is prose
MOSTLY_LINKS = 0.5  # with more, it is a line of links
ONLY_LINKS = 0.7  # with more, it is a link and at most a label or a date

# The "start" or "end" of an element: a place where a line can begin.
Boundary: TypeAlias = tuple[str, Element]


@dataclass(slots=True, eq=False)
class Block:
    """One line as a reader sees it: a paragraph, a list item, a table row."""

    text: str
    link_chars: int
    opener: Boundary
    pieces: list[str]  # the text as the tags divide it
    inlines: list[Element]  # the inline elements in it that have attributes, or stress its start
    follows_picture: bool = False  # as a caption or a teaser does

    @property
    def link_share(self) -> float:
        return min(1.0, self.link_chars / len(self.text))


@dataclass(slots=True, eq=False)
class Node:
    """An element that holds the blocks from `start` up to, but not including, `end`."""

    element: Element
    tag: str
    name: str  # its classes, id and role
    start: int
    end: int
    children: list["Node"]
    paragraphs: int  # the <p> elements in it, itself included
    parent: "Node | None" = field(default=None, repr=False)

    def lineage(self) -> Iterator["Node"]:
        """This node, then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def common_ancestor(self, other: "Node") -> "Node":
        """The end of the longest path from the root that both nodes share."""
        shared = set(other.lineage())
        return next(node for node in self.lineage() if node in shared)

    def outermost(self) -> "Node":
        """The highest node that holds the same text."""
        node = self
        while node.parent and (node.parent.start, node.parent.end) == (self.start, self.end):
            node = node.parent
        return node


@dataclass(frozen=True, slots=True)
class Outline:
    blocks: list[Block]
    nodes: list[Node]  # children before their parents; the root is last
    # What a script might yet reveal, each with the number of the block that follows it.
    hidden: dict[Element, int] = field(default_factory=dict)
    without: Set[Element] = frozenset()  # what the reader was told to leave out

    def __del__(self) -> None:
        """Break the cycles, or a tree of megabytes would wait for the garbage collector.

        So a node knows its parent only for as long as its outline is kept.
        """
        for node in self.nodes:
            node.parent = None

    @property
    def root(self) -> Node:
        return self.nodes[-1]

    def holder(self, first: int, last: int) -> Node:
        """The innermost node that holds these two blocks and all between them."""
        return next(node for node in self.nodes if node.start <= first and last < node.end)
