"""How likely a template's body is to be clean, from how it differs from the samples' bodies."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np

from scrapy_bodyx.page.body import Body
from scrapy_bodyx.search.fitted import log_odds, probabilities
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.siblings import Siblings
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.words import page_words

MAX_PROMOTION_CHARS = 300
OPENING_CHARS = 10
SLIGHT_SHARE = 0.03  # a body with this much clutter is still clean


class BodyTraits(NamedTuple):
    """What is cheap to see of a body. Each is a share of its text that is often clutter."""

    links: float
    repeated: float  # in lines that the site's other pages have too
    alike: float  # in lines that open as another of its lines does
    promoting: float  # in lines that are worded as a site speaks of itself

    @classmethod
    def of(cls, body: Body, siblings: Siblings) -> "BodyTraits":
        texts = [line.text for line in body.blocks]
        sizes = list(map(len, texts))
        openings = Counter(text[:OPENING_CHARS] for text in texts)

        def share(chosen: Iterable[object]) -> float:
            return sum(compress(sizes, chosen)) / sum(sizes)

        return cls(
            body.link_share,
            share(siblings.shares(body.blocks).tolist()),
            share(openings[text[:OPENING_CHARS]] > 1 for text in texts),
            share(map(_is_promotion, texts)),
        )


def body_confidence(traits: BodyTraits, template: Template) -> float:
    return float(probabilities("learned", clue_table(traits, template))[0])


def clue_table(traits: BodyTraits, template: Template) -> Array:
    """One row. A template that was stored with no traits takes any body for a usual one."""
    usual = template.norms.traits or traits
    more = (max(0.0, own - mean) for own, mean in zip(traits, usual, strict=True))
    reliability = log_odds(np.array(min(max(template.reliability, 0.01), 0.99)))
    exclusions = math.log1p(len(template.trimming.elements))
    faults = (math.log1p(share / SLIGHT_SHARE) for share in more)
    return np.array([[reliability, exclusions, *faults]], np.float32)


def _is_promotion(text: str) -> bool:
    return len(text) < MAX_PROMOTION_CHARS and page_words.PROMOTION.search(text.lower()) is not None
