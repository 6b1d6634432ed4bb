"""Method A's candidate for a page's body: text ratio, top K, longest common paths.

It uses the page's measures alone, and nothing of what the classifier thinks.
"""

from collections import defaultdict
from heapq import nlargest
from itertools import combinations, islice
from statistics import fmean

from lxml import etree

from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search.classifier import Prediction

K = 3
SHORTLIST = 12  # the text ratio is costly, so only the likeliest nodes get one


def body_candidate(prediction: Prediction) -> tuple[Node, float]:
    """The common path of the best group of pairs, and that group's score, from 0 to 2."""
    top = top_paths(prediction)
    groups: dict[Node, list[float]] = defaultdict(list)
    for one, other in combinations(top, 2):
        groups[one.common_ancestor(other)].append(pair_score(top[one], top[other]))
    if not groups:
        return next(iter(top)), 1.0
    scores = {path: fmean(pairs) + max(pairs) for path, pairs in groups.items()}
    return max(scores.items(), key=lambda group: group[1])


def top_paths(prediction: Prediction) -> dict[Node, float]:
    """The K nodes with the highest text ratio, weighted by their length outside links.

    Unweighted, any bare leaf would score near 1.
    """
    longest = sorted(prediction.outline.nodes, key=prediction.prose_length, reverse=True)
    likely = list(islice(filter(_has_own_text, longest), max(K, SHORTLIST)))
    weighted = {
        node: text_ratio(node, prediction) * prediction.prose_length(node) for node in likely
    }
    best = max(weighted.values()) or 1.0
    return {node: weighted[node] / best for node in nlargest(K, likely, key=weighted.__getitem__)}


def text_ratio(node: Node, prediction: Prediction) -> float:
    """A node's length without tags over its length with them."""
    markup = etree.tostring(node.element, encoding="unicode", with_tail=False)
    return prediction.length(node) / len(markup)


def pair_score(one: float, other: float) -> float:
    """A pair is only as good as the worse of its paths."""
    return min(one, other)


def _has_own_text(node: Node) -> bool:
    return 2 * sum(child.end - child.start for child in node.children) < node.end - node.start
