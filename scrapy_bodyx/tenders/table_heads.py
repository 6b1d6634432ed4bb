"""A table's cells, and what a head says of the cells under it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.organisations import is_name
from scrapy_bodyx.words import tender_words
from scrapy_bodyx.words.label_kinds import Kind

MAX_HEAD_CHARS = 30
# Longer than this without its notes, a text is a head only if it ends like one.
MAX_BARE_HEAD_CHARS = 15
MIN_SHARE_OF_HEADS = 2 / 3

PARTIES = (Kind.WINNER, Kind.CANDIDATE, Kind.BIDDER)
PRICES = (Kind.AWARDED, Kind.OFFERED)
LIMITS = (Kind.PART_BUDGET, Kind.PART_CEILING)

_NO_HEAD = re.compile(r"[\d:。;]|.{3}公司$|、.*、|^.?(?:中标|成交|中选|入围)$")
_ORDINALS = {mark: n for n, mark in enumerate("一二三四五六七八九", 1)} | {"首": 1, "备": 2}


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A cell that spans rows or columns is the same object in each."""

    text: str

    @property
    def opening(self) -> str:
        """Its squeezed text, as far as a head or a rank could reach."""
        return squeeze(self.text[:MAX_HEAD_CHARS])


Row: TypeAlias = Sequence[Cell]


def texts_of(row: Row) -> list[str]:
    return [cell.text for cell in dict.fromkeys(row) if cell.text]


def is_head_row(row: Row) -> bool:
    texts = texts_of(row)
    others = [text for text in texts if not is_head(text)]
    if len(texts) - len(others) < max(2, MIN_SHARE_OF_HEADS * len(texts)):
        return False
    return not any(text[0].isdigit() or is_name(text) or is_worded_rank(text) for text in others)


def is_head(text: str) -> bool:
    return column_kind(text) is not None


def column_kind(text: str) -> Kind | None:
    """What a column with this head holds, or None if the text is no head."""
    return _column_kind(text) if len(text) <= 2 * MAX_HEAD_CHARS else None


def rank_in(text: str) -> int | None:
    """The rank that a squeezed cell or label states."""
    if not tender_words.RANK.fullmatch(text):
        return None
    mark = re.search(rf"\d+|[{''.join(_ORDINALS)}]", text)
    return (_ORDINALS.get(mark[0]) or int(mark[0])) if mark else None


def is_worded_rank(text: str) -> bool:
    """Whether a cell is a rank whatever its head: 第一名, but not 1."""
    return 2 < len(text) <= MAX_HEAD_CHARS and rank_in(squeeze(text)) is not None


@lru_cache(maxsize=4096)
def _column_kind(text: str) -> Kind | None:
    head = squeeze(text)
    if len(head) > MAX_HEAD_CHARS or _NO_HEAD.search(head):
        return None
    if rank_in(head) or tender_words.LOT.fullmatch(head):
        return None
    if len(re.sub(r"\(.*\)", "", head)) <= MAX_BARE_HEAD_CHARS:
        for kind, words in tender_words.HEADS.items():
            if words.search(head):
                return kind
    return (
        Kind.OTHER if head in tender_words.LABELS or tender_words.ANY_HEAD.fullmatch(head) else None
    )
