"""Letting the pages of one site correct each other's answers, with no labels.

The evidence is about places, never sentences: notices repeat their legal wording in the body.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from scrapy_bodyx.search.completion import complete
from scrapy_bodyx.search.fitted import Clues, log_odds, probabilities, tabulate
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.site.learn.study import Study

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
    def of(cls, studies: list[Study]) -> "_Places":
        numbers: dict[tuple[str, ...], int] = {}
        of_lines = [
            np.array([numbers.setdefault(place, len(numbers)) for place in study.places])
            for study in studies
        ]
        texts = [[line.text for line in study.outline.blocks] for study in studies]
        pages_with = Counter(text for page in texts for text in set(page))
        tables = np.zeros((4, len(studies), len(numbers)))
        for row, study in enumerate(studies):
            verdict, repeats = study.analysis.verdict, [pages_with[t] > 1 for t in texts[row]]
            for table, share in zip(tables, (1, verdict.body, _kept(study), repeats), strict=True):
                table[row] = np.bincount(of_lines[row], verdict.measures.size * share, len(numbers))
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


def pool(studies: list[Study]) -> None:
    """Decide each line anew, by boosted trees, from its own probability and from its place.

    What the search kept, and the markup vouches for, stays.
    """
    for study, (lines, clues) in clue_tables(studies).items():
        body = np.zeros(len(study.outline.blocks))
        body[lines] = probabilities("pooling", clues)
        likely = np.flatnonzero(body > KEEP_PROBABILITY).tolist()
        vouched = study.body.intersection(
            complete(likely, replace(study.analysis.verdict, body=body))
        )
        study.body = vouched.union(likely) - study.heading or study.body


def clue_tables(studies: list[Study]) -> dict[Study, tuple[Array, Array]]:
    """For each page, the numbers of the lines that might be body, and a row of clues for each."""
    if len(studies) < MIN_PAGES:
        return {}
    places, tables = _Places.of(studies), {}
    for page, study in enumerate(studies):
        verdict, kept, of_place = study.analysis.verdict, _kept(study), places.clues(page)
        measures = verdict.measures
        elsewhere = of_place["elsewhere"].clip(MIN_DOUBT, 1 - MIN_DOUBT)
        own: Clues = {
            # First, since the trees correct it.
            "logit": log_odds(verdict.body) + log_odds(elsewhere),
            "kept": kept,
            "doubt": verdict.doubt,
            "size": measures.size,
            "link share": measures.links / measures.chars,
        }
        lines = (kept | (np.maximum(verdict.body, of_place["elsewhere"]) > NO_CHANCE)).nonzero()[0]
        tables[study] = lines, tabulate({**own, **of_place}, len(kept))[lines]
    return tables


def _kept(study: Study) -> Array:
    kept = np.zeros(len(study.outline.blocks), bool)
    kept[study.analysis.kept] = True
    return kept
