"""Method B: the descent from the top of the tree, one best node a level, and the rule filter."""

from itertools import pairwise

from scrapy_bodyx.page.outline import FEW_LINKS, Node
from scrapy_bodyx.search.classifier import Prediction

MIN_LENGTH_RATIO = 0.7  # a child with this much of its parent's text stands for it


def descend(prediction: Prediction) -> list[Node]:
    """The candidates: the best node of each level, from the root down."""
    path = [prediction.outline.root]
    while level := path[-1].children:
        path.append(best_of_level(level, prediction))
    return path


def best_of_level(level: list[Node], prediction: Prediction) -> Node:
    if len(level) == 1:
        return level[0]
    scores = node_scores(level, prediction)
    highest, longest = level[scores.index(max(scores))], max(level, key=prediction.length)
    return highest if highest is longest else decide(highest, longest, prediction)


def node_scores(level: list[Node], prediction: Prediction) -> list[float]:
    """Text density, symbol density and <p> count, each as a share of the level's total."""
    prose = [prediction.prose_length(node) for node in level]
    text_density = [
        chars / (node.end - node.start) for node, chars in zip(level, prose, strict=True)
    ]
    # The constant keeps a lone "|" or "»" from being all symbols.
    symbol_density = [prediction.symbols(node) / (prediction.length(node) + 100) for node in level]
    paragraphs = [float(node.paragraphs) for node in level]
    shares = map(_shares, (text_density, symbol_density, paragraphs))
    return list(map(combine, zip(*shares, strict=True)))


def combine(shares: tuple[float, ...]) -> float:
    """A sum, since a product would give nothing to a body that has no <p>."""
    return sum(shares)


def decide(first: Node, second: Node, prediction: Prediction) -> Node:
    """The four-way decision between the highest-scoring node and the longest."""
    match prediction.is_body(first), prediction.is_body(second):
        case False, False:
            return max(first, second, key=lambda node: node.paragraphs)
        case True, True:
            return max(first, second, key=prediction.probability)
        case True, False:
            return first
        case _:
            return second


def filter_by_rule(candidates: list[Node], prediction: Prediction) -> Node:
    """From the longest candidate that is body, step down while only a little or links are lost.

    If the classifier takes none for body, the rules alone decide, from the root down.
    """
    start = next((n for n, node in enumerate(candidates) if prediction.is_body(node)), 0)
    for outer, inner in pairwise(candidates[start:]):
        lost = prediction.length(outer) - prediction.length(inner)
        lost_links = prediction.link_length(outer) - prediction.link_length(inner)
        small = prediction.length(inner) >= MIN_LENGTH_RATIO * prediction.length(outer)
        if not (small or lost_links > FEW_LINKS * lost):
            return outer
    return candidates[-1]


def _shares(figures: list[float]) -> list[float]:
    total = sum(figures) or 1.0
    return [figure / total for figure in figures]
