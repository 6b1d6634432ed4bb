"""Letting the pages of one site correct each other's answers, with no labels.

The evidence is about places, never sentences: notices repeat their legal wording in the body.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from scrapy_bodyx.search.completion import complete
from scrapy_bodyx.search.fitted import Clues, log_odds, probabilities, tabulate
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample

MIN_PAGES = 3  # fewer say little about each other
NO_CHANCE = 0.003  # a line is not reconsidered if neither it nor its place is likelier than this
KEEP_PROBABILITY = 0.45
MIN_DOUBT = 0.02  # of what the other pages say of a place


@dataclass(frozen=True, slots=True)
class _Places:
    """How each place behaves. Every table has a row for each page and a column for each place."""

    of_lines: list[Array]  # for each page, the place of each line
    size: Array
    body: Array  # the size, weighted by the probability that it is body
    kept: Array  # the size of what the search kept
    repeated: Array  # the size of the lines that another page has too

    @classmethod
    def of(cls, samples: list[ParsedSample]) -> "_Places":
        numbers: dict[tuple[str, ...], int] = {}
        of_lines = [
            np.array([numbers.setdefault(place, len(numbers)) for place in sample.places])
            for sample in samples
        ]
        texts = [[line.text for line in sample.outline.blocks] for sample in samples]
        pages_with = Counter(text for page in texts for text in set(page))
        tables = np.zeros((4, len(samples), len(numbers)))
        for row, sample in enumerate(samples):
            prediction, repeats = (
                sample.analysis.prediction,
                [pages_with[t] > 1 for t in texts[row]],
            )
            for table, share in zip(
                tables, (1, prediction.body, _kept(sample), repeats), strict=True
            ):
                table[row] = np.bincount(
                    of_lines[row], prediction.measures.size * share, len(numbers)
                )
        return cls(of_lines, *tables)

    def clues(self, page: int) -> dict[str, Array]:
        """For each line of a page: how its place fares here, and on the other pages."""
        here = self.of_lines[page]
        size, body, kept, repeated = (
            table[:, here] for table in (self.size, self.body, self.kept, self.repeated)
        )
        others = np.arange(len(size)) != page
        present = (size[others] > 0).sum(0)
        body_share, kept_share = body / np.maximum(size, 1), kept / np.maximum(size, 1)
        return {
            "elsewhere": (body_share[others].sum(0) + 0.1 * body_share[page]) / (present + 0.1),
            "kept elsewhere": (kept_share[others].sum(0) + 0.25) / (present + 0.5),
            "here": body_share[page],
            "pages with it": present / others.sum(),
            "repeats": repeated.sum(0) / size.sum(0),
            "share here": body[page] / (self.body[page].sum() + 1),
            "share elsewhere": (body / (self.body.sum(1, keepdims=True) + 1))[others].mean(0),
        }


def pool(samples: list[ParsedSample]) -> None:
    """Decide each line anew, by boosted trees, from its own probability and from its place.

    What the search kept, and the markup vouches for, stays.
    """
    for sample, (lines, clues) in clue_tables(samples).items():
        body = np.zeros(len(sample.outline.blocks))
        body[lines] = probabilities("pooling", clues)
        likely = np.flatnonzero(body > KEEP_PROBABILITY).tolist()
        vouched = sample.body.intersection(
            complete(likely, replace(sample.analysis.prediction, body=body))
        )
        sample.body = vouched.union(likely) - sample.heading or sample.body


def clue_tables(samples: list[ParsedSample]) -> dict[ParsedSample, tuple[Array, Array]]:
    """For each page, the numbers of the lines that might be body, and a row of clues for each."""
    if len(samples) < MIN_PAGES:
        return {}
    places, tables = _Places.of(samples), {}
    for page, sample in enumerate(samples):
        prediction, kept, of_place = sample.analysis.prediction, _kept(sample), places.clues(page)
        measures = prediction.measures
        elsewhere = of_place["elsewhere"].clip(MIN_DOUBT, 1 - MIN_DOUBT)
        own: Clues = {
            # First, since the trees correct it.
            "logit": log_odds(prediction.body) + log_odds(elsewhere),
            "kept": kept,
            "doubt": prediction.doubt,
            "size": measures.size,
            "link share": measures.links / measures.chars,
        }
        lines = (kept | (np.maximum(prediction.body, of_place["elsewhere"]) > NO_CHANCE)).nonzero()[
            0
        ]
        tables[sample] = lines, tabulate({**own, **of_place}, len(kept))[lines]
    return tables


def _kept(sample: ParsedSample) -> Array:
    kept = np.zeros(len(sample.outline.blocks), bool)
    kept[sample.analysis.kept] = True
    return kept
