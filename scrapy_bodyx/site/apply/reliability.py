"""How likely a body that a template gives is to be clean."""

import numpy as np

from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.template import Trimming

ROUGH_TEXT = 0.92  # a sample that overlaps no more than this was surely not clean
EXCLUSION_RISK = 0.01  # where there is much clutter, other pages have clutter that no sample had
LEAST_SURENESS = 0.6  # that many pages agree on a place says this much, however unsure the search
# Half of an imagined, middling sample keeps a few good ones from giving certainty.
PRIOR_PAGES, PRIOR = 0.5, 0.6


def reliability(overlaps: dict[ParsedSample, float], trimming: Trimming) -> float:
    """From how nearly the template gave its samples' bodies, and how surely those were found."""
    nearness = np.interp(list(overlaps.values()), (ROUGH_TEXT, 1.0), (0.0, 1.0)) ** 0.5
    found = [1.0 if sample.is_example else sample.analysis.confidence for sample in overlaps]
    sureness = np.interp(found, (0.0, 1.0), (LEAST_SURENESS, 1.0))
    share = float(nearness @ sureness + PRIOR * PRIOR_PAGES) / (len(overlaps) + PRIOR_PAGES)
    return round(share * (1 - EXCLUSION_RISK) ** len(trimming.elements), 3)
