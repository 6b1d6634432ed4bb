"""Pieces of text on a page, put in the order in which a person reads them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

SPACE = 0.15  # of a line's height: a wider gap between two pieces is a space
SLACK = 3.0  # points by which a table's rules may fail to meet
MAX_RULES = 2_000  # a page with more is a drawing


@dataclass(slots=True)
class Piece:
    """Text with no gap in it. Its top is the smaller of its two heights."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top


class RuledLine(NamedTuple):
    """A straight line: where it lies, and from where to where it runs."""

    at: float
    start: float
    end: float

    def spans(self, place: float) -> bool:
        return self.start - SLACK <= place <= self.end + SLACK


def page_text(
    pieces: list[Piece], across: Sequence[RuledLine] = (), down: Sequence[RuledLine] = ()
) -> str:
    """The lines from the top. A ruled table's row is one line, with tabs between its cells."""
    if len(across) + len(down) > MAX_RULES:
        across = down = ()
    rows: dict[float, dict[float, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    loose: list[Piece] = []
    for piece in pieces:
        corner = _cell_corner(piece, across, down)
        (rows[corner[0]][corner[1]] if corner else loose).append(piece)
    lines = []
    for top, cells in rows.items():
        if len(cells) > 1:
            lines.append((top, "\t".join(_cell_text(cell) for _, cell in sorted(cells.items()))))
        else:  # a frame around text
            loose += cells.popitem()[1]
    lines += [(line[0].middle, joined(line)) for line in in_lines(loose)]
    return "\n".join(text for _, text in sorted(lines, key=lambda line: line[0]))


def in_lines(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The pieces of each line, from the left."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        first = lines[-1][0] if lines else None
        if first and piece.middle - first.middle < min(piece.height, first.height) / 2:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [sorted(line, key=lambda piece: piece.left) for line in lines]


def joined(line: list[Piece]) -> str:
    texts, right = [], line[0].left
    for piece in line:
        texts.append(" " * (piece.left - right > SPACE * piece.height) + piece.text)
        right = piece.right
    return "".join(texts)


def merged(rules: Iterable[RuledLine]) -> list[RuledLine]:
    """The rules, with those that continue each other as one."""
    whole: list[RuledLine] = []
    for _, level in groupby(sorted(rules), key=lambda rule: round(rule.at)):
        first, *others = sorted(level, key=lambda rule: rule.start)
        whole.append(first)
        for rule in others:
            if whole[-1].spans(rule.start):
                whole[-1] = whole[-1]._replace(end=max(rule.end, whole[-1].end))
            else:
                whole.append(rule)
    return whole


def _cell_corner(
    piece: Piece, across: Sequence[RuledLine], down: Sequence[RuledLine]
) -> tuple[float, float] | None:
    """The top and the left of the ruled cell that a piece is in. An underline spans no cell."""
    x, y = (piece.left + piece.right) / 2, piece.middle
    sides = [rule.at for rule in down if rule.start <= y <= rule.end]
    left = max((side for side in sides if side < x), default=None)
    right = min((side for side in sides if side > x), default=None)
    if left is None or right is None:
        return None
    tops = (rule.at for rule in across if rule.at < y and rule.spans(left) and rule.spans(right))
    top = max(tops, default=None)
    return None if top is None else (round(top), round(left))


def _cell_text(pieces: list[Piece]) -> str:
    """Chinese is wrapped with no space, and so are the figures and codes in it."""
    text = ""
    for line in map(joined, in_lines(pieces)):
        pair = text[-1:] + line[0]
        is_word_gap = pair.isdigit() or (pair.isalpha() and pair.islower() and pair.isascii())
        text += " " * (bool(text) and is_word_gap) + line
    return text
