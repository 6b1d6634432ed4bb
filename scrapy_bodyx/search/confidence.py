"""How likely a searched body is to be clean."""

import math

import numpy as np

from scrapy_bodyx.search.classifier import Verdict

# A logistic curve over the logarithm of the doubt, fitted on the validation sites.
INTERCEPT, SLOPE = -1.6, -0.9
LEAST_DOUBT = 1e-3


def doubt(kept: list[int], verdict: Verdict) -> float:
    """The text that the classifier expects to be wrongly kept or lost, over the text kept."""
    lengths = np.diff(verdict.totals.chars)
    wrong = verdict.body.copy()
    wrong[kept] = 1 - wrong[kept]
    return float(wrong @ lengths / lengths[kept].sum())


def confidence(doubt: float) -> float:
    return 1 / (1 + math.exp(-INTERCEPT - SLOPE * math.log(doubt + LEAST_DOUBT)))
