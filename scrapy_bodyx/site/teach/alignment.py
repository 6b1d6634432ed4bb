"""Laying a copied text on its page, in time that grows with their length.

This is patience diff. difflib's time grows with the square of a repetitive text, as notices are.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

RUN_LETTERS = 8  # the texts are compared in runs of this many letters
MAX_ROUNDS = 8


def covered_letters(copied: str, page: str) -> set[int]:
    """The positions of the page's letters that the copy has, in the same order."""
    width = min(RUN_LETTERS, len(copied))
    copy_runs, page_runs = (
        [text[at : at + width] for at in range(len(text) - width + 1)] for text in (copied, page)
    )
    starts = _matches(copy_runs, page_runs, 0, MAX_ROUNDS)
    return {letter for start in starts for letter in range(start, start + width)}


def _matches(copy: Sequence[str], page: Sequence[str], offset: int, rounds: int) -> Iterator[int]:
    """The runs that anchor the two, those that continue an anchor, and then the gaps' own."""
    anchors = _rising(_pairs(copy, page)) if rounds and copy and page else []
    yield from (offset + at for _, at in anchors)
    edges = [(-1, -1), *anchors, (len(copy), len(page))] if anchors else []
    for (i, j), (next_i, next_j) in pairwise(edges):
        while i >= 0 and i + 1 < next_i and j + 1 < next_j and copy[i + 1] == page[j + 1]:
            i, j = i + 1, j + 1
            yield offset + j
        while next_i < len(copy) and i + 1 < next_i and j + 1 < next_j:
            if copy[next_i - 1] != page[next_j - 1]:
                break
            next_i, next_j = next_i - 1, next_j - 1
            yield offset + next_j
        if i + 1 < next_i:
            gaps = copy[i + 1 : next_i], page[j + 1 : next_j]
            yield from _matches(*gaps, offset + j + 1, rounds - 1)


def _pairs(copy: Sequence[str], page: Sequence[str]) -> list[tuple[int, int]]:
    """Where each run stands that both have once. Failing those, a run's nth with its nth."""
    places: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, runs in enumerate((copy, page)):
        for at, run in enumerate(runs):
            places[run][side].append(at)
    unique = [(ours[0], its[0]) for ours, its in places.values() if len(ours) == len(its) == 1]
    return sorted(unique or (pair for both in places.values() for pair in zip(*both, strict=False)))


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest series of these pairs in which the second number rises too."""
    ends: list[int] = []
    lengths = []
    for _, at in pairs:
        lengths.append(length := bisect_left(ends, at))
        ends[length : length + 1] = [at]
    series: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(series) - 1:
            series.append(pair)
    return series[::-1]
