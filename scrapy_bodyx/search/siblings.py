"""A site's other pages as evidence for the search: which lines they repeat, and how often."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from zlib import crc32

import numpy as np

from scrapy_bodyx.page.outline import Block, Outline
from scrapy_bodyx.search.features import Measures
from scrapy_bodyx.search.letters import Array

MIN_PAGES, MAX_PAGES = 3, 255  # fewer say little about each other, and a count must fit a byte
MAX_LINES = 1_000  # kept for one site
MIN_REPEATED_LINES = 5  # a page that shares fewer has another layout, and is searched alone
REPEAT_FIGURES, GROUP_REPEAT_FIGURES = 4, 3
_BOX_TAGS = ("div", "aside", "footer", "nav", "form", "tr", "td")
_KEY = np.dtype("<u4")


@dataclass(frozen=True, slots=True)
class Siblings:
    """The lines that two or more of a site's samples have. Packed, since every site keeps one."""

    pages: int = 0
    keys: bytes = field(default=b"", repr=False)  # each line's, in rising order
    counts: bytes = field(default=b"", repr=False)  # of the samples that have it

    def __post_init__(self) -> None:
        if len(self.keys) != _KEY.itemsize * len(self.counts) or (self.keys and self.pages < 2):
            raise ValueError("the repeated lines do not match their counts")

    @classmethod
    def of(cls, outlines: Sequence[Outline]) -> "Siblings":
        if len(outlines) < MIN_PAGES:
            return cls()
        outlines = outlines[:MAX_PAGES]
        pages = (dict.fromkeys(line.text for line in outline.blocks) for outline in outlines)
        counts = Counter(text for page in pages for text in page)
        repeated = [text for text, count in counts.items() if count > 1]
        # Long lines matter most, since those are the ones that pass for a body.
        kept = sorted(nlargest(MAX_LINES, repeated, key=len), key=line_key)
        keys = np.array(list(map(line_key, kept)), _KEY)
        return cls(len(outlines), keys.tobytes(), bytes(counts[text] for text in kept))

    def shares(self, lines: Sequence[Block]) -> Array:
        """For each line of a page, the share of the other pages that have it too."""
        if not self.keys:
            return np.zeros(len(lines))
        keys, known = np.array([line_key(b.text) for b in lines]), np.frombuffer(self.keys, _KEY)
        nearest = known[:-1].searchsorted(keys)
        others = (np.frombuffer(self.counts, np.uint8)[nearest] - 1) * (known[nearest] == keys)
        shares: Array = others / (self.pages - 1)
        return shares


NO_SIBLINGS = Siblings()


def line_key(text: str) -> int:
    """The same in every process, since a template is stored with its samples' lines."""
    return crc32(text.encode(errors="replace"))


def outside_own_text(shares: Array, outline: Outline, measures: Measures) -> Array:
    """The shares, less those of the plain parts of the box that has most of the page's own prose.

    Repetition tells of places, not of sentences: notices repeat their legal wording in the body.
    """
    own = measures.size * (1 - measures.links / measures.chars) * (shares == 0)
    groups, of_lines = np.unique(measures.spans @ (len(own) + 1, 1), return_inverse=True)
    start, end = divmod(int(groups[np.bincount(of_lines, own).argmax()]), len(own) + 1)
    kept = shares.copy()
    kept[start:end] = 0
    parts = outline.holder(start, end - 1).children
    usual = {(p.tag, p.name) for p in parts if p.end - p.start == 1 and own[p.start] > 0}
    for part in parts:
        if (part.tag, part.name) not in usual and (part.name or part.tag in _BOX_TAGS):
            kept[part.start : part.end] = shares[part.start : part.end]
    return kept


def repeat_inputs(shares: Array, inputs: dict[str, Array]) -> dict[str, Array]:
    """What the classifier sees of the shares, by line and by group. For a lone page, all is 0."""
    sizes, (start, end) = inputs["sizes"], inputs["spans"].T
    lines = np.zeros((len(sizes), REPEAT_FIGURES), np.float32)
    groups = np.zeros((len(start), GROUP_REPEAT_FIGURES), np.float32)
    if np.count_nonzero(shares) >= MIN_REPEATED_LINES:
        running = np.zeros((3, len(sizes) + 1))
        running[:, 1:] = np.cumsum([sizes, sizes * shares, sizes * (shares == 0)], axis=1)
        size, repeated, own = running[:, end] - running[:, start]
        groups.T[:] = repeated / size, 1 - own / size, own / (running[2, -1] + 0.1)
        lines[:, 0] = 1
        lines.T[1:] = shares, shares > 0, groups[inputs["owners"], 1]
    return {"repeats": lines, "group_repeats": groups}
