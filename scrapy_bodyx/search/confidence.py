"""How likely a searched body is to be clean."""

import math

import numpy as np

from scrapy_bodyx.search.classifier import Verdict

# A logistic curve over `clues`, from `python -m benchmarks calibration`.
WEIGHTS = (-4.62, -1.79, -0.45)
# A fitted 0.9 is right nine times in ten. Users trust such items unread, so we err on the low side.
CAUTION = 0.3


def clues(kept: list[int], verdict: Verdict) -> tuple[float, ...]:
    """A constant, then the logarithms of the classifier's doubt and of the link share."""
    lengths, links = np.diff(verdict.totals.chars), np.diff(verdict.totals.links)
    wrong = verdict.body.copy()
    wrong[kept] = 1 - wrong[kept]
    chars = lengths[kept].sum()
    # The root, because the classifier is surer of itself than it should be.
    doubt = np.sqrt(wrong) @ lengths / chars
    return 1.0, math.log(doubt + 0.01), math.log(links[kept].sum() / chars + 0.01)


def confidence(kept: list[int], verdict: Verdict) -> float:
    return 1 / (1 + math.exp(CAUTION - np.dot(WEIGHTS, clues(kept, verdict))))
