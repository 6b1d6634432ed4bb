"""Method B: the descent from the top of the tree, one best node a level, and the rule filter."""

from itertools import pairwise

from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search.classifier import Verdict

MIN_LENGTH_RATIO = 0.7  # a child with this much of its parent's text stands for it
MAX_LINK_SHARE = 0.3


def descend(verdict: Verdict) -> list[Node]:
    """The candidates: the best node of each level, from the root down."""
    path = [verdict.outline.root]
    while level := path[-1].children:
        path.append(best_of_level(level, verdict))
    return path


def best_of_level(level: list[Node], verdict: Verdict) -> Node:
    if len(level) == 1:
        return level[0]
    scores = node_scores(level, verdict)
    highest, longest = level[scores.index(max(scores))], max(level, key=verdict.length)
    return highest if highest is longest else decide(highest, longest, verdict)


def node_scores(level: list[Node], verdict: Verdict) -> list[float]:
    """Text density, symbol density and <p> count, each as a share of the level's total."""
    prose = [verdict.prose_length(node) for node in level]
    text_density = [
        chars / (node.end - node.start) for node, chars in zip(level, prose, strict=True)
    ]
    # The constant keeps a lone "|" or "»" from being all symbols.
    symbol_density = [verdict.symbols(node) / (verdict.length(node) + 100) for node in level]
    paragraphs = [float(node.paragraphs) for node in level]
    shares = map(_shares, (text_density, symbol_density, paragraphs))
    return list(map(combine, zip(*shares, strict=True)))


def combine(shares: tuple[float, ...]) -> float:
    """A sum, since a product would give nothing to a body that has no <p>."""
    return sum(shares)


def decide(first: Node, second: Node, verdict: Verdict) -> Node:
    """The four-way decision between the highest-scoring node and the longest."""
    match verdict.is_body(first), verdict.is_body(second):
        case False, False:
            return max(first, second, key=lambda node: node.paragraphs)
        case True, True:
            return max(first, second, key=verdict.probability)
        case True, False:
            return first
        case _:
            return second


def filter_by_rule(candidates: list[Node], verdict: Verdict) -> Node:
    """From the longest candidate that is body, step down while only a little or links are lost.

    If the classifier takes none for body, the rules alone decide, from the root down.
    """
    start = next((n for n, node in enumerate(candidates) if verdict.is_body(node)), 0)
    for outer, inner in pairwise(candidates[start:]):
        lost = verdict.length(outer) - verdict.length(inner)
        lost_links = verdict.link_length(outer) - verdict.link_length(inner)
        small = verdict.length(inner) >= MIN_LENGTH_RATIO * verdict.length(outer)
        if not (small or lost_links > MAX_LINK_SHARE * lost):
            return outer
    return candidates[-1]


def _shares(figures: list[float]) -> list[float]:
    total = sum(figures) or 1.0
    return [figure / total for figure in figures]
