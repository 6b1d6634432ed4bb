"""How well a template served its samples, which is where each item's confidence starts."""

import numpy as np

from scrapy_bodyx.search.fitted import log_odds
from scrapy_bodyx.site.apply.audit import searched_confidence
from scrapy_bodyx.site.apply.body_traits import CERTAIN
from scrapy_bodyx.site.apply.extractor import Fit
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample

EXAMPLE_CHANCE = 0.8  # a template is made to give its examples, which says less of other pages


def reliability(fits: dict[ParsedSample, Fit]) -> float:
    """The chance that its samples' bodies are clean, averaged as odds are: by their logarithms."""
    chances = [
        EXAMPLE_CHANCE if sample.is_example else searched_confidence(fit.body, sample.analysis)
        for sample, fit in fits.items()
    ]
    logits = log_odds(np.clip(chances, 1 - CERTAIN, CERTAIN))
    mean = np.average(logits, weights=[sample.weight for sample in fits])
    return round(float(1 / (1 + np.exp(-mean))), 3)
