"""Where a page shows its publish time and source."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields import credits
from scrapy_bodyx.fields.published import (
    NEAR_LINES,
    SURE_SCORE,
    ShownTime,
    TimeNode,
    find_time_node,
    publish_time,
)
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Outline


@dataclass(frozen=True, slots=True)
class SourceNode:
    """The page-level candidate for the source."""

    line: int
    name: str  # "" where the label is blank
    score: float


@dataclass(frozen=True, slots=True)
class Byline:
    published: str | None
    source: str | None
    author: str | None
    time_node: TimeNode | None
    source_node: SourceNode | None
    author_line: int | None
    lines: frozenset[int]  # the blocks that are byline and not body


def find_byline(
    document: Document, outline: Outline, likelihood: NDArray[Any], heading: range, body: list[int]
) -> Byline:
    time = find_time_node(document, outline, likelihood, heading, body)
    sure = time is not None and time.score >= SURE_SCORE
    anchor = heading[-1] if heading else body[0] if body else None
    if time and (sure or (anchor is not None and 0 < time.line - anchor <= NEAR_LINES)):
        anchor = time.line
    source = None if anchor is None else find_source_node(outline, anchor, body)
    lines = {
        node.line
        for node in (time if sure else None, source)
        if node
        and node.line not in body[2:]
        and body != [node.line]
        and is_only_byline(
            outline.blocks[node.line].text, time.time if time and node is time else None
        )
    }
    start = heading[-1] + 1 if heading else max(0, body[0] - 2) if body else 0
    top = range(start, min(start + NEAR_LINES, body[0] + 1 if body else 0))
    signed = {outline.blocks[n]: n for n in sorted({*top, *lines})}
    author_line, author = credits.find_author(document, list(signed))
    return Byline(
        publish_time(document, time.time if time else None, sure),
        (source and source.name) or credits.declared_source(document),
        author,
        time,
        source,
        signed[author_line] if author_line else None,
        frozenset(lines),
    )


def find_source_node(outline: Outline, anchor: int, body: list[int]) -> SourceNode | None:
    """Look for a source in the time node, then upward as far as its common path with the body."""
    blocks, in_body = outline.blocks, set(body)
    in_body -= {anchor} if len(blocks[anchor].text) <= credits.MAX_CREDIT_LINE_CHARS else set()
    outward = {blocks[n]: n for n in _outward(outline, anchor, body) if n not in in_body}
    beside = {
        blocks[n]: n
        for n in (anchor, anchor + 1, anchor - 1)
        if 0 <= n < len(blocks)
        and blocks[n] in outward
        and (n == anchor or (len(blocks[n].text) < 16 and _are_siblings(outline, n, anchor)))
    }
    text = {blocks[n]: n for n in (*body[:3], *body[-2:])}
    line, name = credits.first_source(list(outward), list(beside), list(text))
    return SourceNode((outward | text)[line], name, 1.0 if name else 0.5) if line else None


def _outward(outline: Outline, anchor: int, body: list[int]) -> Iterator[int]:
    """The lines of a node, then those that each ancestor adds, nearest first."""
    yield anchor
    ends = [anchor, *body[:1], *body[-1:]]
    limit = outline.holder(min(ends), max(ends))
    start, end = anchor, anchor + 1
    for node in outline.holder(anchor, anchor).lineage():
        added = [*range(node.start, start), *range(end, node.end)]
        near = (n for n in added if min(ends) - NEAR_LINES * 2 <= n <= max(ends) + NEAR_LINES)
        yield from sorted(near, key=lambda line: abs(line - anchor))
        start, end = node.start, node.end
        if node is limit and end - start > 1:
            break


def _are_siblings(outline: Outline, one: int, other: int) -> bool:
    holder = outline.holder(min(one, other), max(one, other))
    return holder.end - holder.start <= NEAR_LINES and holder.parent is not None


def is_only_byline(text: str, time: ShownTime | None) -> bool:
    """Whether a line is a byline, and not a first sentence that names the day or the source."""
    if text.endswith("。") and len(text) > 30:
        return False
    if time:
        return time.labelled or time.share > 0.5 or bool(vocabulary.BYLINE_LABEL.search(text))
    return len(text) <= credits.MAX_CREDIT_LINE_CHARS and "記者" not in text and "记者" not in text
