"""From a prediction to the body's lines: joining a split body, and pruning what is inside it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from scrapy_bodyx.page.body import controls_among, is_file_line
from scrapy_bodyx.page.outline import FEW_LINKS, MOSTLY_LINKS, Node
from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.completion import text_box
from scrapy_bodyx.search.method_nodes import MethodNodes, lines_in

KEEP_PROBABILITY = 0.4
JOIN_PROBABILITY = 0.4
CLUTTER_COST = 0.5  # of a character, against 1 for a character of body: it can still be pruned
NEAR_LEVELS, FAR_SHARE = 2, 0.1
LONG_LINE_CHARS = 150
# The share of a doubtful line's kin that must be body: if it is long, and if it is among body.
LONG_KIN, INNER_KIN = 0.3, 0.5
MIN_COPY_SIZE, MIN_COPY_SHARE, OPENING_CHARS = 60, 0.25, 40


def without_outer_links(prediction: Prediction, node: Node) -> Prediction:
    """Links outside a node, other than to files, are no body, however like one their list looks."""
    measures, body = prediction.measures, prediction.body.copy()
    links = (measures.links > MOSTLY_LINKS * measures.chars) & ~lines_in(text_box(node), prediction)
    for number in np.flatnonzero(links & (body >= JOIN_PROBABILITY)):
        if not is_file_line(prediction.outline.blocks[number]):
            body[number] = 0
    return replace(prediction, body=body)


def best_node(prediction: Prediction, methods: MethodNodes) -> Node:
    """The method's node whose text is more body and less else. If neither's is, any node's."""

    def worth(node: Node) -> float:
        return (1 + CLUTTER_COST) * prediction.body_length(node) - CLUTTER_COST * prediction.length(
            node
        )

    best = max(methods.by_descent, methods.by_ratio, key=worth)
    return best if worth(best) > 0 else max(prediction.outline.nodes, key=worth)


def join_siblings(node: Node, prediction: Prediction) -> Node:
    """Widen a node to take in the other parts of a split body.

    A part beside the node joins if it is likely body. One further off must be a real share of it.
    """
    widest, distance = node, 0
    likely = np.append(
        0, ((prediction.body >= JOIN_PROBABILITY) * prediction.measures.chars).cumsum()
    )
    for inner, outer in pairwise(node.lineage()):
        if (inner.start, inner.end) == (outer.start, outer.end):
            continue
        gain = likely[inner.start] - likely[outer.start] + likely[outer.end] - likely[inner.end]
        if gain and (distance < NEAR_LEVELS or gain > FAR_SHARE * prediction.body_length(inner)):
            widest, distance = outer, 0
        else:
            distance += 1
    return widest


def prune(node: Node, prediction: Prediction) -> list[int]:
    """The numbers of the body blocks in a node.

    A doubtful line of prose stays if most of the lines that are marked up like it are body.
    """
    lengths, kin = prediction.measures.chars, prediction.measures.kin
    keep = prediction.body >= KEEP_PROBABILITY
    kin_probability = (np.bincount(kin, prediction.body * lengths) / np.bincount(kin, lengths))[kin]
    between = np.logical_or.accumulate(keep) & np.logical_or.accumulate(keep[::-1])[::-1]
    keep |= (prediction.measures.links < FEW_LINKS * lengths) & np.where(
        lengths > LONG_LINE_CHARS,
        kin_probability > LONG_KIN,
        between & (kin_probability > INNER_KIN),
    )
    kept: list[int] = (keep[node.start : node.end].nonzero()[0] + node.start).tolist()
    return kept


def without_controls(kept: list[int], prediction: Prediction) -> list[int]:
    blocks = prediction.outline.blocks
    controls = controls_among([blocks[number] for number in kept])
    return [number for number in kept if blocks[number] not in controls]


def without_copy(kept: list[int], prediction: Prediction) -> list[int]:
    """Drop a second copy of the text, such as one for printing.

    It is marked up in another way than the first, which the clauses that a notice repeats are not.
    """
    size, kin = prediction.measures.size, prediction.measures.kin
    first: dict[str, int] = {}
    repeated = {
        number: original
        for number in kept
        if size[number] > MIN_COPY_SIZE
        and (original := first.setdefault(_opening(number, prediction), number)) != number
        and kin[original] != kin[number]
    }
    if size[list(repeated)].sum() <= MIN_COPY_SHARE * size[kept].sum():
        return kept
    copy = prediction.outline.holder(min(repeated), max(repeated))
    rest = [number for number in kept if not copy.start <= number < copy.end]
    is_mostly_repeated = 2 * size[list(repeated)].sum() > size[kept].sum() - size[rest].sum()
    return rest if is_mostly_repeated and copy.start > max(repeated.values()) else kept


def _opening(number: int, prediction: Prediction) -> str:
    return prediction.outline.blocks[number].text[:OPENING_CHARS]
