"""How likely a template's body is to be clean, from how it differs from the samples' bodies."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from scrapy_bodyx.page.body import Body
from scrapy_bodyx.search.fitted import chance
from scrapy_bodyx.search.siblings import Siblings
from scrapy_bodyx.site.template import Template
from scrapy_bodyx.words import page_words

MAX_PROMOTION_CHARS = 300
OPENING_CHARS = 10
CERTAIN = 0.99  # no template is more reliable than this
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
            share(_promotions(texts)),
        )


def body_confidence(traits: BodyTraits, template: Template) -> float:
    return chance("learned", clues(traits, template))


def clues(traits: BodyTraits, template: Template) -> list[float]:
    """A template that was stored with no traits takes any body for a usual one."""
    usual = template.norms.traits or traits
    more = (max(0.0, own - mean) for own, mean in zip(traits, usual, strict=True))
    reliability = min(max(template.reliability, 1 - CERTAIN), CERTAIN)
    return [
        math.log(reliability / (1 - reliability)),
        math.log1p(len(template.trimming.elements)),
        *(math.log1p(share / SLIGHT_SHARE) for share in more),
    ]


def _promotions(texts: list[str]) -> list[bool]:
    """Most bodies have none of the words, and one look at the whole tells that quickly."""
    short = [text.lower() if len(text) < MAX_PROMOTION_CHARS else "" for text in texts]
    whole = "\n".join(short)
    found = [word for word in page_words.PROMOTIONS if word in whole]
    return [any(word in text for word in found) for text in short] if found else []
