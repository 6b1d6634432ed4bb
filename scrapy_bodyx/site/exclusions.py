"""Which places inside a site's body are template and not text."""

from collections import defaultdict
from functools import reduce

from scrapy_bodyx.site.locator import Lines
from scrapy_bodyx.site.sample import Sample

MAX_EXCLUSIONS = 30
# Losing the body's text is worse than keeping clutter.
LOSS_WEIGHT = 1.5
# A bare tag or a position could hold real text on another page, so most samples must show it.
COMMON_TAGS = frozenset({"h2", "h3", "h4", "h5", "h6", "ul", "dl", "article", "main", "body"})
MIN_SUPPORT = 0.7


def learn_exclusions(
    path: str, samples: list[Sample], texts: list[Lines]
) -> tuple[tuple[str, ...], list[Lines]]:
    """XPaths to leave out of the body at `path`, and what is then left of each sample's text."""
    options: dict[str, dict[int, Lines]] = defaultdict(dict)
    for number, (sample, text) in enumerate(zip(samples, texts, strict=True)):
        for prefix, places in ((".//", sample.marks), ("./", sample.edges.get(path, {}))):
            for step, lines in places.items():
                if lines & text:
                    options[prefix + step][number] = lines
    whole, texts = texts, list(texts)
    chosen: list[str] = []

    def gain(option: str) -> float:
        gained = lost = 0.0
        for number, lines in options[option].items():
            body, taken = samples[number].body, lines & texts[number]
            gained += min(0.3, (taken & ~body).bit_count() / body.bit_count())
            lost += (taken & body).bit_count() / body.bit_count()
        if _is_vague(option):
            clutter = sum(not lines & samples[n].body for n, lines in options[option].items())
            return 0.0 if lost or clutter < MIN_SUPPORT * len(samples) else 0.9 * gained
        return gained - LOSS_WEIGHT * lost

    gains = {option: gain(option) for option in options}
    for option in sorted(options, key=lambda option: (-gains[option], len(option))):
        if gains[option] <= 0 or len(chosen) == MAX_EXCLUSIONS:
            break
        if gain(option) > 0:  # still, after those chosen before it
            chosen.append(option)
            for number, lines in options[option].items():
                texts[number] &= ~lines
    for option in chosen[::-1]:  # one inside a larger one that was chosen later is not needed
        others = [options[other] for other in chosen if other != option]
        if not any(
            reduce(lambda left, other: left & ~other.get(number, 0), others, lines & whole[number])
            for number, lines in options[option].items()
        ):
            chosen.remove(option)
    return tuple(chosen), texts


def _is_vague(option: str) -> bool:
    return not option.startswith(".//") or option[3:] in COMMON_TAGS
