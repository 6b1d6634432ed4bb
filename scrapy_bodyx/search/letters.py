"""What the classifier sees of the lines' text: characters, terms, and counts of each kind."""

import unicodedata
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

HEAD_CHARS, TAIL_CHARS = 24, 8  # how a line starts and ends says most about it
MAX_CHARS = 300  # of a longer line, the middle is not read
MAX_PAGE_CHARS = 1_000_000  # to bound memory, less is read of each line where there are many
CHAR_IDS, GRAM_IDS, TERM_IDS = 4096, 12288, 8192
STEM_LETTERS = 5
OTHER, SPACE, DIGIT, UPPER, WIDE, STOP, MARK = range(7)

_COLUMNS = np.arange(HEAD_CHARS + TAIL_CHARS, dtype=np.int32)
HASHES = 0x10000  # enough that two terms of one page seldom share a hash
_FIRST_WIDE = 0x3040


class Letters:
    """The characters of some texts, end to end."""

    def __init__(self, texts: list[str]) -> None:
        most = max(len(_COLUMNS), min(MAX_CHARS, MAX_PAGE_CHARS // len(texts)))
        read = [t if len(t) <= most else t[: most - TAIL_CHARS] + t[-TAIL_CHARS:] for t in texts]
        self.lengths = np.fromiter(map(len, read), np.int32, len(read))
        self.starts = self.lengths.cumsum() - self.lengths
        encoded = "".join([*read, " " * STEM_LETTERS]).encode("utf-32-le", "replace")
        codes = np.minimum(np.frombuffer(encoded, np.uint32), 0xFFFF).astype(np.intp)
        self.kinds, self.folded = (table.take(codes) for table in _char_tables())
        self.owners = np.repeat(np.arange(len(read)), self.lengths)  # the text of each character

    def shares(self) -> Array:
        """For each text, the share of each kind of character."""
        cells = self.owners * 7 + self.kinds[:-STEM_LETTERS]
        counts = np.bincount(cells, minlength=len(self.lengths) * 7).reshape(-1, 7)
        shares: Array = counts / self.lengths[:, None]
        return shares

    def end_in_stop(self) -> Array:
        stops: Array = self.kinds[self.starts + self.lengths - 1] == STOP
        return stops

    def have_year(self) -> Array:
        """Whether each text has four digits on their own."""
        digits = self.kinds == DIGIT
        pairs = digits[:-1] & digits[1:]
        years = pairs[:-3] & pairs[2:-1] & ~digits[4:]
        return np.bincount(self.owners[years[:-1].nonzero()[0]], minlength=len(self.lengths)) > 0

    def ends(self) -> tuple[Array, Array]:
        """Ids for each text's first and last characters, and for the run that each one ends."""
        lengths = self.lengths[:, None]
        gap = np.maximum(lengths - len(_COLUMNS), 0) * (_COLUMNS >= HEAD_CHARS)
        present = lengths > _COLUMNS
        folded = self.folded.take(self.starts[:, None] + (_COLUMNS + gap), mode="clip")
        pairs = folded.copy()
        pairs[:, 1:] += folded[:, :-1] * 65599
        fours = pairs.copy()
        fours[:, 2:] += pairs[:, :-2] * 1000003
        grams = np.where(folded >= _FIRST_WIDE, pairs, fours)  # two Chinese characters are a word
        chars = (folded % (CHAR_IDS - 1) + 1) * present
        return chars.astype(np.int32), ((_hashed(grams, GRAM_IDS - 1) + 1) * present).astype(
            np.int32
        )

    def terms(self) -> tuple[Array, Array]:
        """A hash of each word's stem and each pair of Chinese characters, and the text it is in."""
        kinds = self.kinds
        in_word = (kinds == OTHER) | (kinds == UPPER)
        begins = in_word.copy()
        begins[1:] &= ~in_word[:-1]
        begins[self.starts] = in_word[self.starts]
        words = begins.nonzero()[0]
        stems, going = np.zeros(len(words), np.uint32), np.ones(len(words), bool)
        for offset in range(STEM_LETTERS):
            going &= in_word[words + offset]
            stems = stems * 65599 + self.folded[words + offset] * going
        wide = kinds == WIDE
        pairs = (wide[:-1] & wide[1:]).nonzero()[0]
        hashes = np.zeros(len(kinds), np.uint32)
        hashes[words], hashes[pairs] = stems, self.folded[pairs] * 65599 + self.folded[pairs + 1]
        places = hashes.nonzero()[0]
        return _hashed(hashes[places], HASHES).astype(np.intp), self.owners[places]


def _hashed(values: Array, ids: int) -> Array:
    """Multiplicative hashing to a number below `ids`, with no slow division."""
    hashed: Array = ((values * np.uint32(2654435761)) >> 16) * np.uint32(ids) >> 16
    return hashed


@cache
def _char_tables() -> tuple[Array, Array]:
    """For each code point: its kind, and its form with case and the value of digits removed."""
    kinds, folded = np.zeros(0x10000, np.uint8), np.arange(0x10000, dtype=np.uint32)
    kinds[_FIRST_WIDE:0xD7B0] = WIDE
    by_category = {"Z": SPACE, "C": SPACE, "N": DIGIT, "P": MARK, "S": MARK}
    for code in (*range(_FIRST_WIDE), *range(0xFE30, 0x10000)):
        char = chr(code)
        kinds[code] = by_category.get(unicodedata.category(char)[0], UPPER * char.isupper())
        folded[code] = ord("0" if char.isdigit() else char.lower()[0])
    kinds[[ord(char) for char in ".!?。！？；।؟"]] = STOP
    return kinds, folded
