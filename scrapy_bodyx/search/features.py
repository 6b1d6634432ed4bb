"""What the classifier sees of a page. Training and inference both use this code."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.metadata import Metadata
from scrapy_bodyx.page.outline import Node, Outline

Array: TypeAlias = NDArray[Any]

HEAD_CHARS, TAIL_CHARS = 24, 8  # how a line starts and ends says most about it
CHAR_IDS, GRAM_IDS, WORD_IDS = 4096, 12288, 6144
WORDS = 16  # tag, class and id words kept for each block or group
ANCESTORS = 14
BLOCK_FIGURES, GROUP_FIGURES = 30, 15

OTHER, SPACE, DIGIT, UPPER, WIDE, STOP, MARK = range(7)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d)")
_HEADLINE_TAGS = ("og:title", "twitter:title", "articletitle")


@dataclass(frozen=True, slots=True)
class Totals:
    """Running totals over the blocks, so that a node's figure is one subtraction."""

    chars: list[int]
    links: list[int]
    symbols: list[int]
    kin: Array  # not a total: for each block, a number that those marked up alike share


def encode(outline: Outline, metadata: Metadata) -> tuple[dict[str, Array], Totals]:
    """The classifier's inputs: each block's characters, words and figures, and its groups'.

    A group is a node that holds several blocks, together with the wrappers that add no text.
    """
    texts = [block.text for block in outline.blocks]
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    starts = lengths.cumsum() - lengths
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).clip(max=0xFFFF)
    kinds = _char_tables()[0][codes]
    owners = np.repeat(np.arange(len(texts)) * 7, lengths)
    counts = np.bincount(owners + kinds, minlength=len(texts) * 7).reshape(-1, 7)
    links = np.minimum([block.link_chars for block in outline.blocks], lengths)
    size = counts[:, WIDE] * 1.5 + lengths  # a Chinese character says more than a letter
    prose = size * (1 - links / lengths)
    headline = _headline_match(texts, metadata)
    stops = kinds[starts + lengths - 1] == STOP
    tree = _Tree(outline)
    kin = tree.kin()
    figures = [
        np.log(size) / 4,
        np.minimum(size / 300, 2),
        links / lengths,
        links > 0,
        *(counts[:, 1:] / lengths[:, None]).T,
        np.log1p(counts[:, STOP]),
        np.log1p(counts[:, MARK]) / 2,
        stops,
        *headline,
        [len(text) < 150 and _YEAR.search(text) is not None for text in texts],
        _repeats(texts),
        np.arange(len(texts)) / len(texts),
        (prose.cumsum() - prose / 2) / (prose.sum() + 1),
        np.sqrt(prose / (prose.sum() + 1)),
        np.sqrt(prose / (prose.max() + 1)),
        np.sign(np.arange(len(texts)) - headline[0].argmax()) * (headline[0].max() > 0.3),
        [block.opener[1].tag == "br" for block in outline.blocks],
        ["\t" in text for text in texts],
        *_kin_figures(kin, size, prose, stops),
        np.full(len(texts), min(np.log(len(texts)) / 5, 1.5)),
    ]
    symbols = counts[:, STOP] + counts[:, MARK]
    inputs = {
        **_characters(codes, starts, lengths),
        "figures": np.array(figures, np.float32).T.copy(),
        "sizes": (size / size.mean()).astype(np.float32),
        **tree.inputs(np.stack([size, prose, symbols, stops, headline[0], lengths < 20], axis=1)),
    }
    running = [[0, *part.cumsum().tolist()] for part in (lengths, links, symbols)]
    return inputs, Totals(running[0], running[1], running[2], kin)


class _Tree:
    """The outline's nodes as groups, numbered from the root down."""

    def __init__(self, outline: Outline) -> None:
        self.words = [b""] * len(outline.blocks)
        self.owners = np.zeros(len(outline.blocks), np.int64)
        self.groups: list[tuple[int, int, int, int, int]] = []
        self.group_words: list[bytes] = []
        numbers: dict[Node | None, int] = {None: 0}
        for node in reversed(outline.nodes):
            start, end, parent = node.start, node.end, node.parent
            words = _words_of(node.element, "")
            if end - start == 1 and parent:
                self.words[start] = words + self.words[start]
                continue
            if parent and (parent.start, parent.end) == (start, end):
                numbers[node] = numbers[parent]
                self.group_words[numbers[node]] = words + self.group_words[numbers[node]]
                continue
            numbers[node] = self.owners[start:end] = len(self.groups)
            self.groups.append((start, end, numbers[parent], node.paragraphs, len(node.children)))
            self.group_words.append(words)
        self.outer_words = self.words.copy()
        for number, block in enumerate(outline.blocks):
            for inline in block.inlines[:3]:
                if inline.tag not in ("font", "span") or inline.get("class") or inline.get("id"):
                    self.words[number] += _words_of(inline, "inline ")

    def kin(self) -> Array:
        """A number for each block, shared by those that are marked up alike, in like groups."""
        numbers: dict[tuple[bytes, bytes], int] = {}
        keys = zip(
            self.outer_words, map(self.group_words.__getitem__, self.owners.tolist()), strict=True
        )
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys])

    def inputs(self, values: Array) -> dict[str, Array]:
        start, end, parent, paragraphs, children = np.array(self.groups, np.int64).T
        running = np.concatenate([np.zeros((1, values.shape[1])), values.cumsum(axis=0)])
        size, prose, symbols, stops, headline, short = (running[end] - running[start]).T
        lines = end - start
        own_prose = np.bincount(self.owners, values[:, 1], len(start))
        figures = [
            np.minimum(np.log(size) / 6, 2),
            np.minimum(np.log(lines) / 3, 2),
            np.log(size / lines) / 4,
            prose / size,
            prose / (prose[0] + 1),
            prose / (prose[parent] + 1),
            own_prose / (own_prose.max() + 1),
            own_prose / (prose + 1),
            symbols / size * 10,
            stops / lines,
            short / lines,
            np.minimum(headline, 1),
            np.minimum(paragraphs / lines, 1),
            np.minimum(np.log1p(children) / 3, 2),
            running[start, 1] / (prose[0] + 1),
        ]
        ancestors = [np.arange(len(start))]
        while len(ancestors) < ANCESTORS:
            ancestors.append(parent[ancestors[-1]])
        return {
            "words": _word_table(self.words),
            "owners": self.owners,
            "group_words": _word_table(self.group_words),
            "group_figures": np.array(figures, np.float32).T.copy(),
            "spans": np.stack([start, end], axis=1),
            "ancestors": np.stack(ancestors, axis=1),
        }


def _kin_figures(kin: Array, size: Array, prose: Array, stops: Array) -> list[Array]:
    """A short line that is marked up like the page's prose is likely to be part of it."""
    count, kin_size, kin_prose = (np.bincount(kin, values) for values in (None, size, prose))
    figures = (
        kin_prose / (kin_prose.max() + 1),
        kin_prose / kin_size,
        np.log(kin_size / count) / 4,
        np.minimum(np.log(count) / 3, 1.5),
        np.bincount(kin, stops) / count,
    )
    return [figure[kin] for figure in figures]


def _characters(codes: Array, starts: Array, lengths: Array) -> dict[str, Array]:
    """Ids for the first and last characters of each block, and for the run that each one ends."""
    columns = np.arange(HEAD_CHARS + TAIL_CHARS)
    gap = np.maximum(lengths - len(columns), 0)[:, None] * (columns >= HEAD_CHARS)
    present = columns < lengths[:, None]
    folded = _char_tables()[1][codes[(starts[:, None] + columns + gap) * present]].astype(np.int64)
    pairs = folded.copy()
    pairs[:, 1:] += folded[:, :-1] * 65599
    fours = pairs.copy()
    fours[:, 2:] += pairs[:, :-2] * 1000003
    grams = np.where(folded >= 0x3400, pairs, fours)  # two Chinese characters are a word
    return {
        "chars": (folded % (CHAR_IDS - 1) + 1) * present,
        "grams": (grams % (GRAM_IDS - 7) + 1) * present,
    }


@cache
def _char_tables() -> tuple[Array, Array]:
    """For each code point: its kind, and its form with case and the value of digits removed."""
    kinds, folded = np.zeros(0x10000, np.int64), np.arange(0x10000, dtype=np.uint16)
    kinds[0x3040:0xD7B0] = WIDE
    by_category = {"Z": SPACE, "C": SPACE, "N": DIGIT, "P": MARK, "S": MARK}
    for code in (*range(0x3040), *range(0xFE30, 0x10000)):
        char = chr(code)
        kinds[code] = by_category.get(unicodedata.category(char)[0], UPPER * char.isupper())
        folded[code] = ord("0" if char.isdigit() else char.lower()[0])
    kinds[[ord(char) for char in ".!?。！？；।؟"]] = STOP
    return kinds, folded


def _headline_match(texts: list[str], metadata: Metadata) -> list[Array]:
    """How much of a declared title each block is, and whether it contains one."""
    titles = {
        title.lower() for title in (metadata.title, *metadata.tagged(_HEADLINE_TAGS)) if title
    }
    part, whole = np.zeros(len(texts)), np.zeros(len(texts))
    for number, text in enumerate(texts):
        if 1 < len(text) < 300:
            text = text.lower()
            for title in titles:
                if text in title:
                    part[number] = max(part[number], len(text) / len(title))
                elif len(text) > 10 and (text[:20] in title or title[:20] in text):
                    whole[number] = 1
    return [part, whole]


def _repeats(texts: list[str]) -> list[int]:
    """0 for a text that the page has once; 1 for the first of several; -1 for the later ones."""
    first: dict[str, int] = {}
    repeats = [0] * len(texts)
    for number, text in enumerate(texts):
        if (earlier := first.setdefault(text, number)) != number:
            repeats[earlier], repeats[number] = 1, -1
    return repeats


def _words_of(element: Element, prefix: str) -> bytes:
    get = element.get
    role = get("itemprop") or get("role")
    return _word_ids(prefix, str(element.tag), get("class"), get("id"), role)


@lru_cache(maxsize=8192)
def _word_ids(prefix: str, tag: str, *names: str | None) -> bytes:
    words = [word.lower() for name in names if name for word in _WORD.findall(name[:200])]
    # The start of a word ties "contentbox" to "content" and "sharing" to "share".
    stems = dict.fromkeys(stem for word in words for stem in (word, word[:4]) if len(word) > 1)
    keys = [f"<{tag}>", *stems][: WORDS - 4]
    ids = [crc32((prefix + key).encode()) % (WORD_IDS - 1) + 1 for key in keys]
    return np.array(ids, np.uint16).tobytes()


def _word_table(rows: list[bytes]) -> Array:
    padded = np.array(rows, dtype=f"S{WORDS * 2}")
    return padded.view(np.uint16).reshape(-1, WORDS).astype(np.int64)
