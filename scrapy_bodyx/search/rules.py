"""The rule filter, and the pruning and joining that follow it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from scrapy_bodyx.page.body import is_control
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search.classifier import Verdict
from scrapy_bodyx.search.descent import descend

MIN_LENGTH_RATIO = 0.7  # a child with this much of its parent's text stands for it
MAX_LINK_SHARE = 0.3
KEEP_PROBABILITY = 0.4
JOIN_PROBABILITY = 0.5
LONG_LINE_CHARS = 150
NO_CHANCE = 0.01
PROSE_LINK_SHARE = 0.2
_TEXT_TAGS = ("p", "ul", "ol", "dl", "table", "pre", "blockquote")
_STOPS = "。！？.!?"


def best_node(verdict: Verdict) -> Node:
    return filter_by_rule(descend(verdict), verdict) or rescue(verdict)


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
    """The numbers of the body blocks in a node.

    A doubtful line of prose stays if most of the lines that are marked up like it are body.
    """
    lengths, kin = np.diff(verdict.totals.chars), verdict.totals.kin
    keep = verdict.body >= KEEP_PROBABILITY
    kin_probability = (np.bincount(kin, verdict.body * lengths) / np.bincount(kin, lengths))[kin]
    between = np.logical_or.accumulate(keep) & np.logical_or.accumulate(keep[::-1])[::-1]
    keep |= (np.diff(verdict.totals.links) < 0.4 * lengths) & np.where(
        lengths > LONG_LINE_CHARS, kin_probability > 0.3, between & (kin_probability > 0.5)
    )
    numbers = keep[node.start : node.end].nonzero()[0] + node.start
    return [n for n in numbers.tolist() if not is_control(verdict.outline.blocks[n])]


def complete(kept: list[int], verdict: Verdict) -> list[int]:
    """Add the parts that the markup vouches for, though the classifier doubts them."""
    if not kept:
        return kept
    blocks, node = verdict.outline.blocks, verdict.outline.holder(kept[0], kept[-1])
    node = node.parent if node.parent and node.element.tag in _TEXT_TAGS else node
    added = {
        number
        for part in (*_plain_parts(node, kept[0], verdict), *_twins(node, verdict))
        if verdict.link_length(part) < PROSE_LINK_SHARE * verdict.length(part)
        for number in range(part.start, part.end)
        if not is_control(blocks[number])
    }
    return sorted(added.union(kept))


def _plain_parts(node: Node, first: int, verdict: Verdict) -> Iterator[Node]:
    """The unnamed paragraphs, lists, tables and code in a body, from its first line on."""
    for child in node.children:
        element = child.element
        plain = element.tag in _TEXT_TAGS and not (element.get("class") or element.get("id"))
        if plain and child.end > first and verdict.body[child.start : child.end].max() > NO_CHANCE:
            yield child


def _twins(node: Node, verdict: Verdict) -> Iterator[Node]:
    """The containers beside the body's that have its class, and end with a sentence."""
    for box in dict.fromkeys((node, node.outermost())):
        if box.parent and (name := box.element.get("class")):
            for other in box.parent.children:
                last = verdict.outline.blocks[other.end - 1].text
                if other is not box and other.element.get("class") == name and last[-1] in _STOPS:
                    yield other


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
