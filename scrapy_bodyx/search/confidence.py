"""How likely some lines of a searched page are to be its clean body."""

import math

import numpy as np

from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.fitted import chance
from scrapy_bodyx.search.method_nodes import MethodNodes, agreement, lines_in

# Under a logarithm: less of a fault than this is as good as none.
FLOOR, REFEREE_FLOOR, CLASSIFIER_FLOOR = 0.01, 0.002, 0.0001


def confidence(kept: list[int], prediction: Prediction, methods: MethodNodes) -> float:
    return chance("confidence", clues(kept, prediction, methods))


def clues(kept: list[int], prediction: Prediction, methods: MethodNodes) -> list[float]:
    """Signs that the body is not clean. Each is the logarithm of a share of it."""
    measures, keeps = prediction.measures, np.zeros(len(prediction.body))
    keeps[kept] = 1
    total = measures.size @ keeps
    shares = measures.size / total
    inside, outside = shares * keeps, shares * (1 - keeps)
    by_descent = agreement(keeps, lines_in(methods.by_descent, prediction), measures.size)
    faults = {
        "the referee's doubt": (1 - prediction.body) @ inside + REFEREE_FLOOR,
        "the classifier's doubt": (1 - prediction.classified) @ inside + CLASSIFIER_FLOOR,
        "likely text left out": prediction.classified @ outside + CLASSIFIER_FLOOR,
        "holes": outside[kept[0] : kept[-1]].sum() + FLOOR,
        "mixed markup": 1 - np.bincount(measures.kin, inside).max() + FLOOR,
        "B disagrees": 1 - by_descent + FLOOR,
    }
    return list(map(math.log, faults.values()))
