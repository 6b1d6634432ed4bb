"""A notice's text without its white space, which labels, names and dates are often split by."""

import re
from bisect import bisect_right

from scrapy_bodyx.words import tender_words

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord("￥"): ord("¥"),
    ord("釆"): ord("采"),  # a common slip
    ord("∶"): ord(":"),
    ord("﹕"): ord(":"),
}
# str.translate is several times quicker with a table that has every character.
_FOLDED = "".join(chr(_HALF_WIDTH.get(code, code)) for code in range(0x10000))
_UNIT = r"\s?[年月日时点分万元]"
# What is left of a form's blank once a figure is filled in: _3_月, 【26】日.
_FORM_MARK = (
    rf"(?<!_)(?:_++|【)(?=\s?[\d.,]{{1,16}}+\s?(?:_++|】){_UNIT})|(?<=[\d ])(?:_++|】)(?={_UNIT})"
)
_GAP = re.compile(
    r"(?=[\s\u200b\ufeff(（/、成_【】])"
    rf"(?:[\s\u200b\ufeff]++|{tender_words.ASIDE.pattern}|{_FORM_MARK})++"
)
_BLANK = re.compile(r"[\s\u200b\ufeff]")


def fold(text: str) -> str:
    """The text in half-width forms, character for character."""
    return text.translate(_FOLDED)


def squeeze(text: str) -> str:
    """A short text as the vocabulary spells it."""
    return fold(_GAP.sub("", text))


class NoticeText:
    """`text` is for matching, and `written()` gives any part of it as the notice has it."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.gaps = {0: "\n"}  # the white space that stood before a place in `text`
        self._starts, self._origins = [0], [0]
        pieces, length, origin = [], 0, 0
        for gap in _GAP.finditer(source):
            start, end = gap.span()
            parts_figures = source[start - 1 : start].isdigit() and source[end : end + 1].isdigit()
            pieces.append(source[origin:start] + " " * parts_figures)
            length, origin = length + len(pieces[-1]), end
            if length and _BLANK.search(gap[0]):
                self.gaps[length] = gap[0]
            self._starts.append(length)
            self._origins.append(origin)
        self.text = fold("".join(pieces) + source[origin:])
        self.gaps[len(self.text)] = "\n"

    def written(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        return self.source[self._origin(start) : self._origin(end - 1) + 1]

    def gaps_in(self, start: int, end: int) -> str:
        return "".join(self.gaps.get(place, "") for place in range(start + 1, end))

    def _origin(self, place: int) -> int:
        piece = bisect_right(self._starts, place) - 1
        return self._origins[piece] + place - self._starts[piece]
