"""An entry's full title."""

from itertools import groupby

from scrapy_bodyx.indexes.layout import Box, Layout, size
from scrapy_bodyx.indexes.link_lists import MIN_HEADLINE_SIZE, Row, is_read_more
from scrapy_bodyx.indexes.ranking import FULL_TITLE_SIZE
from scrapy_bodyx.indexes.row_dates import is_chinese, is_date
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import BLOCK_TAGS, HEADING_TAGS
from scrapy_bodyx.words import index_words

MAX_TITLE_PIECES = 40
MAX_TITLE_SIZE = 600  # a longer title attribute is the entry's summary
_BULLETS = "•·●○◆◇■□▪▸►»›>* "


def title_of(row: Row, layout: Layout) -> str:
    shown = _shown_title(row, layout)
    inner = layout.owners[row.link.start : row.link.end][:MAX_TITLE_PIECES]
    for box in dict.fromkeys((row.link, *inner, row.link.parent, row.box)):
        attribute = box and box.element.get("title")
        if attribute and attribute != shown and (full := _completion(shown, attribute)):
            return full
    return shown


def _shown_title(row: Row, layout: Layout) -> str:
    """The text of the row's link to the entry, or the row's own if that link says "Read more"."""
    title = _title_in(row.link, layout)
    if _is_label(title):
        neighbours = layout.links[row.box.first_link : row.box.end_link][:MAX_TITLE_PIECES]
        twins = (_title_in(link, layout) for link in neighbours if link.href == row.link.href)
        title = (
            next((t for t in twins if not _is_label(t)), "") or _title_in(row.box, layout) or title
        )
    return title.lstrip(_BULLETS)


def _is_label(text: str) -> bool:
    """Whether a text is empty, a reference number, a date or "Read more"."""
    is_code = text.isascii() and " " not in text and any(map(str.isdigit, text))
    return not text or is_code or is_read_more(text) or is_date(text)


def _title_in(box: Box, layout: Layout) -> str:
    """A card's heading, or else its first line that is long enough, without the date."""
    if box.end - box.start == 1:
        return tidy(layout.pieces[box.start])
    numbers = range(box.start, min(box.end, box.start + MAX_TITLE_PIECES))
    lines = [
        (line, text)
        for line, group in groupby(numbers, lambda n: _line_of(layout.owners[n], box))
        if not _is_label(text := _title_part(list(group), line, layout))
    ]
    named = (text for line, text in lines if _is_heading(line) and line is not box)
    long = (text for _, text in lines if size(text) >= MIN_HEADLINE_SIZE)
    return next(named, "") or next(long, "") or max((t for _, t in lines), key=size, default="")


def _title_part(numbers: list[int], line: Box, layout: Layout) -> str:
    """A line with a date or a count in it is a whole row, whose cells may be only `<span>`s."""
    pieces = [layout.pieces[n] for n in numbers]
    whole = _undated(pieces)
    if whole == tidy("".join(pieces)) or any(layout.owners[n] is line for n in numbers):
        return whole
    depth = layout.owners[numbers[0]].common_ancestor(layout.owners[numbers[-1]]).depth + 1
    cells = groupby(numbers, lambda n: layout.owners[n].ancestor_at(depth))
    texts = [_undated([layout.pieces[n] for n in cell]) for _, cell in cells]
    enough = min(max(map(size, texts)), FULL_TITLE_SIZE)
    title = next(text for text in texts if size(text) >= enough)
    return title if size(title) >= MIN_HEADLINE_SIZE else whole


def _undated(pieces: list[str]) -> str:
    words = [piece for piece in pieces if not is_date(piece)]
    if len(words) < len(pieces):  # a number on its own is then the rest of a split date
        words = [piece for piece in words if not piece.strip().isdigit()]
    words = [piece for piece in words if not index_words.COUNTER.fullmatch(piece)]
    if is_chinese("".join(words)):  # in English, a highlighted "new" is a word of the title
        words = [piece for piece in words if not index_words.BADGE.fullmatch(piece)]
    text = tidy("".join(words))
    return "" if text.isdigit() else text


def _line_of(owner: Box, top: Box) -> Box:
    for box in owner.lineage():
        if box is top or box.tag in BLOCK_TAGS or _is_heading(box):
            return box
    return top


def _is_heading(box: Box) -> bool:
    return box.tag in HEADING_TAGS or bool(index_words.TITLE_NAME.search(box.names))


def _completion(shown: str, attribute: str) -> str | None:
    """The title attribute, if the shown title is its beginning. "Permalink to …" is not."""
    full = tidy(attribute.partition("\n")[0] if attribute.startswith("标题") else attribute)
    full = full.removeprefix("标题：")
    if not full or size(full) > MAX_TITLE_SIZE or is_read_more(full):
        return None
    stem = index_words.CUT_MARK.sub("", shown).rstrip()
    if _is_label(shown) or (full.startswith(stem) and len(full) > len(stem)):
        return full
    is_cut = stem != shown or "..." in shown or "…" in shown
    overlaps = stem[-6:] in full or stem[:6] in full
    return full if is_cut and overlaps and shown not in full else None
