"""The nodes that the two methods choose by the page's own measures."""

from dataclasses import dataclass

import numpy as np

from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search.candidates import body_candidate
from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.descent import descend, filter_by_rule
from scrapy_bodyx.search.letters import Array


@dataclass(frozen=True, slots=True)
class MethodNodes:
    by_ratio: Node  # method A's common path
    ratio_score: float
    by_descent: Node  # method B's best path

    @classmethod
    def of(cls, prediction: Prediction) -> "MethodNodes":
        return cls(*body_candidate(prediction), filter_by_rule(descend(prediction), prediction))

    @property
    def nodes(self) -> tuple[Node, Node]:
        return self.by_ratio, self.by_descent

    def agreements(self, prediction: Prediction) -> list[float]:
        """How nearly each method's node is the classifier's body."""
        size = prediction.measures.size
        return [agreement(lines_in(node, prediction), prediction.body, size) for node in self.nodes]


def lines_in(node: Node, prediction: Prediction) -> Array:
    """For each block, whether it is in the node."""
    inside = np.zeros(len(prediction.body), bool)
    inside[node.start : node.end] = True
    return inside


def agreement(one: Array, other: Array, weights: Array) -> float:
    """F1 of two choices of blocks, each given as a truth or a probability for every block."""
    return float(2 * (one * other) @ weights / (one @ weights + other @ weights + 1))
