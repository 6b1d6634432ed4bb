"""One page of a PDF as a viewer shows it, whatever order its parts were drawn in."""

import re
from bisect import bisect
from collections.abc import Iterator
from ctypes import c_int

import pypdfium2
from pypdfium2 import raw

from scrapy_bodyx.documents.lines import Piece, RuledLine, merged, page_text

MAX_RULE_WIDTH = 2.5  # points
MIN_RULE_LENGTH = 4
# These are shares of a character's height.
MAX_GAP = 0.3  # within a piece
STRIKE_BAND = 0.18  # a rule this near to the middle strikes a character out

_WORD = re.compile(r"(?:[^\s_\x00]|(?<!_)_(?!_))+")  # a blank to fill in parts words, like a space


def read_page(page: pypdfium2.PdfPage) -> str:
    layer = page.get_textpage()
    codes = (raw.FPDFText_GetUnicode(layer, n) for n in range(layer.count_chars()))
    drawn = "".join(map(chr, codes))
    words = list(_WORD.finditer(drawn))
    upright = [word for word in words if _is_upright(layer, word.start())]
    if 2 * len(upright) <= len(words):  # a page on its side
        return _whole_characters(drawn)
    across, down = _rules(page)
    pieces = [piece for word in upright for piece in _pieces(layer, word, across)]
    slanted = (word[0] for word in words if not _is_upright(layer, word.start()))  # a watermark
    return _whole_characters(f"{page_text(pieces, across, down)}\n{' '.join(slanted)}")


def _is_upright(layer: pypdfium2.PdfTextPage, index: int) -> bool:
    """PDFium's own angle is that of the upright stroke, which italics slant."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    return bool(abs(matrix.b) < matrix.a / 20)


def _pieces(
    layer: pypdfium2.PdfTextPage, word: re.Match[str], across: list[RuledLine]
) -> list[Piece]:
    pieces: list[Piece] = []
    box, last = raw.FS_RECTF(), None
    for index, character in enumerate(word[0], word.start()):
        raw.FPDFText_GetLooseCharBox(layer, index, box)
        piece = Piece(character, box.left, -box.top, box.right, -box.bottom)
        if across and _is_struck(piece, across):
            last = None
        elif last and _continues(last, piece):
            last.text, last.right = last.text + character, piece.right
        else:
            pieces.append(last := piece)
    return pieces


def _continues(last: Piece, piece: Piece) -> bool:
    reach = MAX_GAP * last.height
    return (
        abs(piece.middle - last.middle) <= reach and -3 * reach <= piece.left - last.right <= reach
    )


def _is_struck(character: Piece, across: list[RuledLine]) -> bool:
    band, x = STRIKE_BAND * character.height, (character.left + character.right) / 2
    first = bisect(across, character.middle - band, key=lambda rule: rule.at)
    last = bisect(across, character.middle + band, key=lambda rule: rule.at)
    return first < last and any(rule.start < x < rule.end for rule in across[first:last])


def _rules(page: pypdfium2.PdfPage) -> tuple[list[RuledLine], list[RuledLine]]:
    """The lines that run across, from the top, and those that run down."""
    across, down = [], []
    for left, top, right, bottom in _strokes(page):
        if bottom - top <= MAX_RULE_WIDTH and right - left >= MIN_RULE_LENGTH:
            across.append(RuledLine((top + bottom) / 2, left, right))
        elif right - left <= MAX_RULE_WIDTH and bottom - top >= MIN_RULE_LENGTH:
            down.append(RuledLine((left + right) / 2, top, bottom))
    return sorted(merged(across)), merged(down)


def _strokes(page: pypdfium2.PdfPage) -> Iterator[tuple[float, float, float, float]]:
    """The bounds of each path, and the four sides of one that is an outline."""
    filled, stroked = c_int(), c_int()
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        left, low, right, high = path.get_bounds()
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        if stroked.value and min(right - left, high - low) > 2 * MAX_RULE_WIDTH:
            yield from ((left, -y, right, -y) for y in (low, high))
            yield from ((x, -high, x, -low) for x in (left, right))
        else:
            yield left, -high, right, -low


def _whole_characters(text: str) -> str:
    """PDFium gives a rare character in two halves, and marks a hyphen that ends a line."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\x02\ufffe]", "-", text).replace("\r", "").strip()
