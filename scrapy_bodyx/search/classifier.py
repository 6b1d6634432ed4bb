"""The convolutional classifier, run once a page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.search.excerpts import excerpt, worth_reading
from scrapy_bodyx.search.features import Measures, encode
from scrapy_bodyx.search.fitted import MAX_LOGIT, run
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.siblings import NO_SIBLINGS, Siblings, outside_own_text, repeat_inputs

WINDOW = 4_000  # the most lines in one run of the network, which takes 10 kB for each


@dataclass(frozen=True)
class Prediction:
    """What the classifier makes of each block of an outline."""

    outline: Outline
    measures: Measures
    body: Array  # the probability that it is body
    title: Array  # that it is the one headline
    time: Array  # that it is the one line with the publish time
    siblings: Siblings = NO_SIBLINGS  # what it was told of the site's other pages
    repeats: Array | float = 0.0  # the share of those that have the line
    unrefereed: Array | None = None  # `body` as it was, if the referee has changed it

    @property
    def classified(self) -> Array:
        """The classifier's own probabilities of body."""
        return self.body if self.unrefereed is None else self.unrefereed

    @cached_property
    def body_size(self) -> float:
        """The size that the body is expected to have. It is never 0, so it can divide."""
        return float(self.body @ self.measures.size + 1)

    @cached_property
    def doubt(self) -> float:
        """How much text the classifier is unsure of, as a share of the body."""
        return float((self.body * (1 - self.body)) @ self.measures.size / self.body_size)

    def length(self, node: Node) -> float:
        return self._chars[node.end] - self._chars[node.start]

    def link_length(self, node: Node) -> float:
        return self._links[node.end] - self._links[node.start]

    def prose_length(self, node: Node) -> float:
        return self._prose[node.end] - self._prose[node.start]

    def symbols(self, node: Node) -> float:
        return self._symbols[node.end] - self._symbols[node.start]

    def body_length(self, node: Node) -> float:
        """A node's characters, each weighted by the probability that it is body."""
        return self._body_chars[node.end] - self._body_chars[node.start]

    def probability(self, node: Node) -> float:
        """That a node's text is body: its blocks' probabilities, weighted by length."""
        return self.body_length(node) / self.length(node)

    def is_body(self, node: Node) -> bool:
        return self.probability(node) >= 0.5

    @cached_property
    def _chars(self) -> list[float]:
        return _running(self.measures.chars)

    @cached_property
    def _links(self) -> list[float]:
        return _running(self.measures.links)

    @cached_property
    def _prose(self) -> list[float]:
        return _running(self.measures.chars - self.measures.links)

    @cached_property
    def _symbols(self) -> list[float]:
        return _running(self.measures.symbols)

    @cached_property
    def _body_chars(self) -> list[float]:
        return _running(self.body * self.measures.chars)


def _running(figures: Array) -> list[float]:
    """Running totals over the blocks, so that a node's figure is one subtraction."""
    return [0, *figures.cumsum().tolist()]


def classify(document: Document, outline: Outline, siblings: Siblings = NO_SIBLINGS) -> Prediction:
    inputs, measures = encode(outline, document.metadata)
    repeats = siblings.shares(outline.blocks)
    if repeats.any():
        repeats = outside_own_text(repeats, outline, measures)
    logits = _logits(inputs, repeats, worth_reading(measures))
    odds = np.exp(logits.T)
    title, time = odds[1:] / (1 + odds[1:].sum(axis=1, keepdims=True))
    return Prediction(outline, measures, odds[0] / (1 + odds[0]), title, time, siblings, repeats)


def _logits(inputs: dict[str, Array], shares: Array, read: Array) -> Array:
    """A long page is read in windows of equal size."""
    places = read.cumsum() - 1
    count = int(places[-1]) // WINDOW + 1
    windows = places * count // (places[-1] + 1)
    parts = []
    for chosen in (read & (windows == number) for number in range(count)):
        part = excerpt(inputs, chosen)
        parts.append(run("blocks", part | repeat_inputs(shares[chosen], part)))
    logits: Array = np.concatenate(parts)[places]
    logits[~read, 1:] = -MAX_LOGIT  # a line that was not read is no headline or time
    return logits
