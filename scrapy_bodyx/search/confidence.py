"""How likely a searched body is to be clean."""

import numpy as np

from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.fitted import probabilities, tabulate
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.method_nodes import MethodNodes, agreement, lines_in

FLOOR = 0.01  # under a logarithm: less of a fault than this is as good as none


def confidence(kept: list[int], prediction: Prediction, methods: MethodNodes) -> float:
    return float(probabilities("confidence", clue_table(kept, prediction, methods))[0])


def clue_table(kept: list[int], prediction: Prediction, methods: MethodNodes) -> Array:
    """One row, of signs that the body is not clean. Each is the logarithm of a share of it."""
    measures, keeps = prediction.measures, np.zeros(len(prediction.body), bool)
    keeps[kept] = True
    size, total = measures.size, measures.size @ keeps
    # The root, because the classifier is surer of itself than it should be.
    wrong = np.sqrt(np.abs(keeps - prediction.body))
    by_ratio, by_descent = (agreement(keeps, lines_in(n, prediction), size) for n in methods.nodes)
    faults = {
        "doubt": wrong @ size / total,
        "doubt inside": wrong @ (size * keeps) / total,
        "holes": size[kept[0] : kept[-1] + 1].sum() / total - 1,
        "mixed markup": 1 - np.bincount(measures.kin, size * keeps).max() / total,
        "links": measures.links @ keeps / (measures.chars @ keeps),
        "A disagrees": 1 - by_ratio,
        "B disagrees": 1 - by_descent,
    }
    return tabulate({name: np.log(share + FLOOR) for name, share in faults.items()}, 1)
