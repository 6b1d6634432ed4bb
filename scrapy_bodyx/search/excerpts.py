"""Running the classifier on a part of a page, to save time and to bound memory."""

import numpy as np

from scrapy_bodyx.page.outline import ONLY_LINKS
from scrapy_bodyx.search.features import Measures
from scrapy_bodyx.search.letters import Array

_BY_BLOCK = ("chars", "grams", "figures", "sizes", "words")
_BY_GROUP = ("group_words", "group_figures")


def worth_reading(measures: Measures) -> Array:
    """All blocks but those deep in a run of like links, which fare as the one before them does."""
    is_link, kin = measures.links > ONLY_LINKS * measures.chars, measures.kin
    repeats = is_link[1:] & is_link[:-1] & (kin[1:] == kin[:-1])
    worth = np.ones(len(kin), bool)
    worth[2:-1] = ~(repeats[:-2] & repeats[1:-1] & repeats[2:])
    return worth


def excerpt(inputs: dict[str, Array], chosen: Array) -> dict[str, Array]:
    """The classifier's inputs for the chosen blocks, and for the groups that hold any of them."""
    spans = np.append(0, chosen.cumsum())[inputs["spans"]]
    groups = spans[:, 1] > spans[:, 0]
    renumbered = groups.cumsum() - 1
    counts = np.diff(inputs["term_ends"])
    return {
        **{name: inputs[name][chosen] for name in _BY_BLOCK},
        **{name: inputs[name][groups] for name in _BY_GROUP},
        "terms": inputs["terms"][np.append(True, chosen.repeat(counts))],
        "term_ends": np.append(0, counts[chosen].cumsum()),
        "owners": renumbered[inputs["owners"][chosen]],
        "spans": spans[groups],
        "ancestors": renumbered[inputs["ancestors"][groups]],
    }
