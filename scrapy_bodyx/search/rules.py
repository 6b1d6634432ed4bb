"""The rule filter, and the pruning and joining that follow it."""

from itertools import pairwise

from scrapy_bodyx.page.body import is_control
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search.classifier import Verdict

MIN_LENGTH_RATIO = 0.9  # a child with this much of its parent's text stands for it
MAX_LINK_SHARE = 0.5
KEEP_PROBABILITY = 0.45
JOIN_PROBABILITY = 0.6


def filter_by_rule(candidates: list[Node], verdict: Verdict) -> Node | None:
    """From the longest candidate that is body, step down while only a little or links are lost."""
    start = next((n for n, node in enumerate(candidates) if verdict.is_body(node)), None)
    if start is None:
        return None
    for outer, inner in pairwise(candidates[start:]):
        lost = verdict.length(outer) - verdict.length(inner)
        lost_links = verdict.link_length(outer) - verdict.link_length(inner)
        small = verdict.length(inner) >= MIN_LENGTH_RATIO * verdict.length(outer)
        if not (small or lost_links > MAX_LINK_SHARE * lost):
            return outer
    return candidates[-1]


def rescue(verdict: Verdict) -> Node:
    """Where the descent was led astray: the node whose text is most body and least else."""
    return max(verdict.outline.nodes, key=lambda n: 3 * verdict.body_length(n) - verdict.length(n))


def prune(node: Node, verdict: Verdict) -> list[int]:
    """The numbers of the body blocks in a node."""
    likely = (verdict.body[node.start : node.end] >= KEEP_PROBABILITY).nonzero()[0] + node.start
    return [number for number in likely.tolist() if not is_control(verdict.outline.blocks[number])]


def join_siblings(node: Node, verdict: Verdict) -> Node:
    """Widen a node to take in the other parts of a split body.

    A part beside the node joins if it is likely body. One further off must be a real share of it.
    """
    widest, distance = node, 0
    sure = (verdict.body >= JOIN_PROBABILITY).nonzero()[0].tolist()
    chars = verdict.totals.chars
    for inner, outer in pairwise(node.lineage()):
        if (inner.start, inner.end) == (outer.start, outer.end):
            continue
        outside = [n for n in sure if outer.start <= n < inner.start or inner.end <= n < outer.end]
        gain = sum(chars[n + 1] - chars[n] for n in outside)
        if gain and (distance < 2 or gain > 0.1 * verdict.body_length(inner)):
            widest, distance = outer, 0
        else:
            distance += 1
    return widest
