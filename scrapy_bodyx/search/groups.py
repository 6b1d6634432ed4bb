"""What the classifier sees of the tree: the words of its markup, and its groups of lines.

A group is a node that holds several blocks, together with the wrappers that add no text.
"""

import re
from functools import lru_cache
from zlib import crc32

import numpy as np

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.search.letters import Array

WORD_IDS = 6144
WORDS = 16  # tag, class and id words kept for each block or group
INLINES = 2  # the inline elements of a block whose words are kept
ANCESTORS = 14
GROUP_FIGURES = 15
MAX_NAME_CHARS = 200

_WORD = re.compile(r"[A-Za-z][a-z]+|[A-Z]{2,}")
_LINK_KINDS = {"http": "absolute", "java": "script", "mail": "mail"}


class Groups:
    """An outline's groups, numbered from the root down."""

    def __init__(self, outline: Outline) -> None:
        words = [b""] * len(outline.blocks)
        owners = [0] * len(outline.blocks)
        rows: list[tuple[int, int, int, int, int]] = []
        group_words: list[bytes] = []
        numbers: dict[Node | None, int] = {None: 0}
        for node in reversed(outline.nodes):
            start, end, parent = node.start, node.end, node.parent
            own = _word_ids(node.tag, node.name)
            if parent and end - start == 1:
                words[start] = own + words[start]
            elif parent and parent.start == start and parent.end == end:
                number = numbers[node] = numbers[parent]
                group_words[number] = (own + group_words[number])[: 2 * WORDS]
            else:
                numbers[node] = len(rows)
                owners[start:end] = [len(rows)] * (end - start)
                rows.append((start, end, numbers[parent], node.paragraphs, len(node.children)))
                group_words.append(own)
        kin: dict[tuple[bytes, bytes], int] = {}
        keys = zip(words, map(group_words.__getitem__, owners), strict=True)
        # A number for each block, shared by those that are marked up alike, in like groups.
        self.kin = np.array([kin.setdefault(key, len(kin)) for key in keys])
        for number, block in enumerate(outline.blocks):
            if block.inlines:
                inner = b"".join(map(_inline_ids, block.inlines[:INLINES]))
                words[number] = words[number][: 2 * WORDS - 6] + inner
        self.words, self.group_words = _word_table(words), _word_table(group_words)
        self.owners, self.rows = np.array(owners), np.array(rows).T

    def inputs(self, values: Array) -> dict[str, Array]:
        """`values` has a row for each block, of the six figures that are summed for a group."""
        start, end, parent, paragraphs, children = self.rows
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
            "words": self.words,
            "owners": self.owners,
            "group_words": self.group_words,
            "group_figures": np.array(figures, np.float32).T.copy(),
            "spans": self.rows[:2].T.copy(),
            "ancestors": np.array(ancestors).T.copy(),
        }


def _inline_ids(element: Element) -> bytes:
    tag, name = str(element.tag), element.get("class", "")
    if tag == "a":
        address = element.get("href", "#")
        tag = "a here" if address[:1] == "#" else _LINK_KINDS.get(address[:4], "a")
    elif not name and tag in ("font", "span"):
        return b""
    return _word_ids(tag, name, "inline ")


@lru_cache(maxsize=8192)
def _word_ids(tag: str, name: str, prefix: str = "") -> bytes:
    ids = [_id(f"{prefix}<{tag}>")]
    for word in _WORD.findall(name, 0, MAX_NAME_CHARS)[:WORDS]:
        ids += _stem_ids(word, prefix)
    return b"".join([*dict.fromkeys(ids)][: WORDS - 4])


@lru_cache(maxsize=8192)
def _stem_ids(word: str, prefix: str) -> tuple[bytes, ...]:
    """A word's start ties "sharing" to "share", and a long one's end "articlebody" to "body"."""
    stems = (word, word[:4], word[-4:]) if len(word) > 8 else (word, word[:4])
    return tuple(_id(prefix + stem.lower()) for stem in stems)


@lru_cache(maxsize=1024)
def _id(word: str) -> bytes:
    return (crc32(word.encode()) % (WORD_IDS - 1) + 1).to_bytes(2, "little")


def _word_table(rows: list[bytes]) -> Array:
    padded = np.array(rows, dtype=f"S{WORDS * 2}")
    return padded.view("<u2").reshape(-1, WORDS).astype(np.int32)
