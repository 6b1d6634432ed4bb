"""Turning a labelled page into the classifier's inputs and a label for each block."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from benchmarks.corpus import Record
from benchmarks.scoring import RUN, field_matches, tokenise
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.document import UnreadablePage, open_page
from scrapy_bodyx.page.outline import Outline
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.search.excerpts import excerpt, worth_reading
from scrapy_bodyx.search.features import encode
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.siblings import line_key

MAX_BLOCKS = 1200  # longer pages cost more time than they teach
MIN_FOUND = 0.6  # a labelled body that is mostly not on its page is a faulty label
MAX_REPEATS = 30
MAX_BYLINE_CHARS = 150
CHINESE_SIZE = 1.4  # of a character, on average


@dataclass(frozen=True, slots=True)
class Example:
    """A label that is None is unknown."""

    inputs: dict[str, Array]
    tokens: Array  # how many each block has; 0 where it counts neither way
    body: Array | None
    title: Array | None
    time: Array | None
    keys: Array  # of each block's text
    page_keys: Array  # the same, with the blocks that the classifier does not read
    chinese: bool
    siblings: Array | None = None  # a row for each other page of its site: the blocks that it has


def make_example(page: Record) -> Example | None:
    try:
        document = open_page(page["html"])
    except UnreadablePage:
        return None
    outline = read_outline(document.root)
    if not 0 < len(outline.blocks) <= MAX_BLOCKS:
        return None
    texts = [block.text for block in outline.blocks]
    body, tokens = line_labels(page, outline)
    title = time = None
    if page.get("title"):
        title = np.array([len(t) < 400 and field_matches("title", page, t) for t in texts])
    if page.get("published") is not None:
        language = document.root.get("lang", "")
        time = np.array([_shows_day(text, page["published"][:10], language) for text in texts])
    if body is not None:
        if title is not None and title.sum() == 1:  # a headline is never body
            body[title], tokens[title] = 0, len(tokenise(page["title"]))
        if time is not None and (time & (body < 0.5)).any():
            time &= body < 0.5
    inputs, measures = encode(outline, document.metadata)
    read = worth_reading(measures)
    inputs = excerpt(inputs, read)
    small = {
        k: v.astype(np.int16) if v.ndim == 2 and v.dtype.kind == "i" else v
        for k, v in inputs.items()
    }
    body, title, time = (None if label is None else label[read] for label in (body, title, time))
    keys = np.array(list(map(line_key, texts)), np.uint32)
    chinese = bool(measures.size.sum() > CHINESE_SIZE * measures.chars.sum())
    return Example(small, tokens[read], body, title, time, keys[read], keys, chinese)


def line_labels(page: Record, outline: Outline) -> tuple[Array | None, Array]:
    """The share of each block that is body, and its tokens: 0 where it counts neither way."""
    lines = [tokenise(block.text) for block in outline.blocks]
    tokens = np.array([len(line) for line in lines], np.float32)
    body = _body_shares(page, lines) if lines else None
    for passage in page.get("optional", ()) if body is not None else ():
        tokens[_covered(lines, tokenise(passage)) > 0.5] = 0
    return body, tokens


def body_labels(page: Record, outline: Outline) -> Array | None:
    """The share of each block that is in the page's labelled body."""
    return _body_shares(page, [tokenise(block.text) for block in outline.blocks])


def _body_shares(page: Record, lines: list[list[str]]) -> Array | None:
    if page["kind"] == "list":
        return np.zeros(len(lines), np.float32)
    if page.get("body") is None:
        return None
    wanted = tokenise(page["body"])
    shares = _covered(lines, wanted)
    found = sum(share * len(line) for share, line in zip(shares, lines, strict=True))
    return shares if found >= MIN_FOUND * len(wanted) else None


def _shows_day(text: str, day: str, language: str) -> bool:
    return len(text) < MAX_BYLINE_CHARS and any(m.day == day for m in moments(text, language))


def _covered(lines: list[list[str]], wanted: list[str]) -> Array:
    """Tile the wanted tokens onto the page's, longest runs first, and use each only once."""
    page = [token for line in lines for token in line]
    width = max(1, min(RUN, len(wanted)))
    places = defaultdict(list)
    for start in range(len(wanted) - width + 1):
        places[tuple(wanted[start : start + width])].append(start)
    runs = []
    for here in range(len(page)):
        for there in places.get(tuple(page[here : here + width]), [])[:MAX_REPEATS]:
            if here and there and page[here - 1] == wanted[there - 1]:
                continue
            length, room = width, min(len(page) - here, len(wanted) - there)
            while length < room and page[here + length] == wanted[there + length]:
                length += 1
            runs.append((-length, here, there))
    taken, used = np.zeros(len(page), bool), np.zeros(len(wanted), bool)
    for minus_length, here, there in sorted(runs):
        on_page, in_label = slice(here, here - minus_length), slice(there, there - minus_length)
        free = ~taken[on_page] & ~used[in_label]
        if free.sum() >= width:
            taken[on_page] |= free
            used[in_label] |= free
    sizes = np.array([len(line) for line in lines])
    running = np.concatenate([[0], taken.cumsum()])
    ends = sizes.cumsum()
    shares: Array = (running[ends] - running[ends - sizes]) / np.maximum(sizes, 1)
    return shares.astype(np.float32)
