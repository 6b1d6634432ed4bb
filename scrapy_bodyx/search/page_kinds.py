"""Pages that the classifier alone gets wrong: indexes, error pages, files only, and bare prose."""

import re
from collections.abc import Iterable
from itertools import groupby, takewhile

from scrapy_bodyx.fields.title import HEADLINE_REACH
from scrapy_bodyx.indexes.reading import find_index
from scrapy_bodyx.page.body import is_file_line
from scrapy_bodyx.page.document import Document, UnreadablePage
from scrapy_bodyx.page.outline import FEW_LINKS, MOSTLY_LINKS, ONLY_LINKS, Block, Outline
from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.rules import LONG_LINE_CHARS
from scrapy_bodyx.words import paging_words, wall_words

MIN_PROSE_BYTES = 1200
PROSE_REACH = 16  # lines between a headline and its first paragraph
MUCH_DOUBT, CLEAR_HEADLINE = 0.15, 0.9
MAX_APOLOGY_CHARS, MAX_PAGER_CHARS = 400, 100
MIN_ENTRIES, MIN_ENTRY_CHARS = 5, 8
MIN_EXCERPTS, EXCERPT_BYTES, EXCERPT_SHARE = 3, 80, 0.9
_DAY = re.compile(r"\d\d[-/.]\d\d")


def plain_prose(prediction: Prediction) -> list[int]:
    """For a page on which the classifier sees no body: its longest run of sizeable paragraphs.

    An index's teasers do not count, because links stand between them.
    """
    blocks = prediction.outline.blocks
    runs = groupby(range(len(blocks)), lambda number: blocks[number].link_share < FEW_LINKS)
    long_lines = (
        [n for n in run if _size(blocks[n]) > LONG_LINE_CHARS] for prose, run in runs if prose
    )
    best = max(long_lines, key=lambda run: sum(_size(blocks[n]) for n in run), default=[])
    enough = len(best) > 2 and sum(_size(blocks[n]) for n in best) > MIN_PROSE_BYTES
    return list(range(best[0], best[-1] + 1)) if enough else []


def prose_under_headline(prediction: Prediction) -> list[int]:
    """For such a page, if its headline is clear: the paragraphs that begin a little below it."""
    blocks, title = prediction.outline.blocks, int(prediction.title.argmax())
    if prediction.title[title] < 0.5:
        return []

    def is_paragraph(number: int) -> bool:
        block = blocks[number]
        return _size(block) > LONG_LINE_CHARS and block.link_share < FEW_LINKS

    below = range(title + 1, min(title + PROSE_REACH, len(blocks)))
    first = next(filter(is_paragraph, below), None)
    if first is None or _are_excerpts(prediction, range(first, len(blocks))):
        return []
    run = takewhile(lambda n: blocks[n].link_share < MOSTLY_LINKS, range(first, len(blocks)))
    box = prediction.outline.holder(first, min(first + 1, len(blocks) - 1))
    paragraphs = [n for n in run if n < box.end and is_paragraph(n)]
    enough = sum(_size(blocks[n]) for n in paragraphs) > MIN_PROSE_BYTES / 4
    return list(range(first, paragraphs[-1] + 1)) if enough else []


def file_lines(prediction: Prediction, after: int) -> list[int]:
    """For a notice that is only its attachments: the lines of files that follow the byline."""
    blocks = prediction.outline.blocks
    return list(takewhile(lambda n: is_file_line(blocks[n]), range(after + 1, len(blocks))))


def is_index(prediction: Prediction, kept: list[int], document: Document) -> bool:
    """Whether a page that shows no publish time is a list of other pages, with a little prose.

    The prose is the entries' excerpts, or it is short, beside entries and a pager, or it is
    doubtful, beside dated entries. Under a clear headline, it takes both excerpts and a pager.
    """
    outline = prediction.outline
    blocks, title = outline.blocks, int(prediction.title.argmax())
    if has_clear_headline(prediction, kept):
        return _are_excerpts(prediction, kept) and reads_as_index(document, outline)
    if _are_excerpts(prediction, kept):
        return True
    size = sum(_size(blocks[n]) for n in kept)
    if size < MIN_PROSE_BYTES and _shows_pager(outline) and reads_as_index(document, outline):
        return True
    dated = sum(_is_entry(block) and bool(_DAY.search(block.text)) for block in blocks)
    adrift = size < 2 * MIN_PROSE_BYTES and title < kept[0] - HEADLINE_REACH
    return dated >= MIN_ENTRIES and adrift and prediction.doubt > MUCH_DOUBT


def has_clear_headline(prediction: Prediction, kept: list[int]) -> bool:
    title = int(prediction.title.argmax())
    is_near = kept[0] - HEADLINE_REACH <= title <= kept[0]
    return is_near and bool(prediction.title[title] > CLEAR_HEADLINE)


def _are_excerpts(prediction: Prediction, kept: Iterable[int]) -> bool:
    """Whether nearly all of the prose is single paragraphs, each under a linked headline."""
    blocks = prediction.outline.blocks
    prose = [n for n in kept if _size(blocks[n]) > EXCERPT_BYTES and not _is_headline(blocks[n])]
    excerpts = [
        n
        for n in prose
        if any(_is_headline(blocks[above]) for above in range(max(0, n - 2), n))
        and _size(blocks[n - 1]) * (not _is_headline(blocks[n - 1])) <= EXCERPT_BYTES
    ]
    return len(excerpts) >= max(MIN_EXCERPTS, EXCERPT_SHARE * len(prose))


def _is_headline(block: Block) -> bool:
    return _is_entry(block) and block.link_share > ONLY_LINKS


def reads_as_index(document: Document, outline: Outline) -> bool:
    """It must have a pager, since a list with none may be a manual's contents beside its text."""
    try:
        index = find_index(document)
    except UnreadablePage:  # it has more links than an index may
        return False
    return bool(index and (index.next or index.pager_problem or _shows_pager(outline)))


def _shows_pager(outline: Outline) -> bool:
    short_lines = (block.text for block in outline.blocks if len(block.text) < MAX_PAGER_CHARS)
    return any(map(paging_words.PAGER.search, short_lines))


def _is_entry(block: Block) -> bool:
    return block.link_chars >= MIN_ENTRY_CHARS


def is_error_page(prediction: Prediction, kept: list[int], headline: str | None) -> bool:
    """Whether a page that shows no publish time is a few words under "Not found" or "Log in"."""
    blocks = prediction.outline.blocks
    names = (headline or "", *(block.text for block in blocks[max(0, kept[0] - 1) : kept[0] + 1]))
    named = any(len(name) < 60 and wall_words.NO_PAGE.fullmatch(name) for name in names)
    return named and sum(len(blocks[n].text) for n in kept) < MAX_APOLOGY_CHARS


def _size(block: Block) -> int:
    """In bytes of UTF-8, since a Chinese character says as much as about three letters."""
    return len(block.text.encode())
