"""The rule filter, and the pruning and joining that follow it."""

from itertools import groupby, pairwise, takewhile

import numpy as np

from scrapy_bodyx import vocabulary
from scrapy_bodyx.page.body import is_control, is_file_line
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search.classifier import Verdict
from scrapy_bodyx.search.descent import descend

MIN_LENGTH_RATIO = 0.7  # a child with this much of its parent's text stands for it
MAX_LINK_SHARE = 0.3
KEEP_PROBABILITY = 0.4
JOIN_PROBABILITY = 0.5
LONG_LINE_CHARS = 150
MIN_PROSE_CHARS = 1200
MAX_APOLOGY_CHARS = 400
MIN_ENTRIES, MIN_ENTRY_CHARS = 5, 8
HEADLINE_REACH = 6  # lines between a headline and its body


def best_node(verdict: Verdict) -> Node:
    return filter_by_rule(descend(verdict), verdict) or rescue(verdict)


def filter_by_rule(candidates: list[Node], verdict: Verdict) -> Node | None:
    """From the longest candidate that is body, step down while only a little or links are lost."""
    start = next((n for n, node in enumerate(candidates) if verdict.is_body(node)), None)
    if start is None:
        return None
    for outer, inner in pairwise(candidates[start:]):
        lost = verdict.length(outer) - verdict.length(inner)
        lost_links = verdict.link_length(outer) - verdict.link_length(inner)
        small = verdict.length(inner) >= MIN_LENGTH_RATIO * verdict.length(outer)
        if not (small or lost_links > MAX_LINK_SHARE * lost):
            return outer
    return candidates[-1]


def rescue(verdict: Verdict) -> Node:
    """Where the descent was led astray: the node whose text is most body and least else."""
    return max(verdict.outline.nodes, key=lambda n: 3 * verdict.body_length(n) - verdict.length(n))


def prune(node: Node, verdict: Verdict) -> list[int]:
    """The numbers of the body blocks in a node.

    A doubtful line of prose stays if most of the lines that are marked up like it are body.
    """
    lengths, kin = np.diff(verdict.totals.chars), verdict.totals.kin
    keep = verdict.body >= KEEP_PROBABILITY
    kin_probability = (np.bincount(kin, verdict.body * lengths) / np.bincount(kin, lengths))[kin]
    between = np.logical_or.accumulate(keep) & np.logical_or.accumulate(keep[::-1])[::-1]
    keep |= (np.diff(verdict.totals.links) < 0.4 * lengths) & np.where(
        lengths > LONG_LINE_CHARS, kin_probability > 0.3, between & (kin_probability > 0.5)
    )
    numbers = keep[node.start : node.end].nonzero()[0] + node.start
    return [n for n in numbers.tolist() if not is_control(verdict.outline.blocks[n])]


def plain_prose(verdict: Verdict) -> list[int]:
    """For a page on which the classifier sees no body: its longest run of sizeable paragraphs.

    An index's teasers do not count, because links stand between them.
    """
    blocks = verdict.outline.blocks
    runs = groupby(range(len(blocks)), lambda number: blocks[number].link_share < 0.3)
    long_lines = (
        [n for n in run if len(blocks[n].text) > LONG_LINE_CHARS] for prose, run in runs if prose
    )
    best = max(long_lines, key=lambda run: sum(len(blocks[n].text) for n in run), default=[])
    enough = len(best) > 2 and sum(len(blocks[n].text) for n in best) > MIN_PROSE_CHARS
    return list(range(best[0], best[-1] + 1)) if enough else []


def file_lines(verdict: Verdict, after: int) -> list[int]:
    """For a notice that is only its attachments: the lines of files that follow the byline."""
    blocks = verdict.outline.blocks
    return list(takewhile(lambda n: is_file_line(blocks[n]), range(after + 1, len(blocks))))


def is_index(verdict: Verdict, kept: list[int]) -> bool:
    """Whether a page that shows no publish time is a list of other pages, with a little prose.

    It has entries and a pager, and no line that is clearly the headline of the prose.
    """
    blocks, title = verdict.outline.blocks, int(verdict.title.argmax())
    if verdict.title[title] > 0.9 and kept[0] - HEADLINE_REACH <= title <= kept[0]:
        return False
    entries = sum(block.link_chars >= MIN_ENTRY_CHARS for block in blocks)
    paged = any(vocabulary.PAGER.search(block.text) for block in blocks if len(block.text) < 100)
    short = sum(len(blocks[n].text) for n in kept) < MIN_PROSE_CHARS
    return paged and short and entries >= MIN_ENTRIES


def is_error_page(verdict: Verdict, kept: list[int], headline: str | None) -> bool:
    """Whether a page that shows no publish time is a few words under "Not found" or "Log in"."""
    blocks = verdict.outline.blocks
    names = (headline or "", *(block.text for block in blocks[max(0, kept[0] - 1) : kept[0] + 1]))
    named = any(len(name) < 60 and vocabulary.NO_PAGE.fullmatch(name) for name in names)
    return named and sum(len(blocks[n].text) for n in kept) < MAX_APOLOGY_CHARS


def join_siblings(node: Node, verdict: Verdict) -> Node:
    """Widen a node to take in the other parts of a split body.

    A part beside the node joins if it is likely body. One further off must be a real share of it.
    """
    widest, distance = node, 0
    sure = (verdict.body >= JOIN_PROBABILITY).nonzero()[0].tolist()
    chars = verdict.totals.chars
    for inner, outer in pairwise(node.lineage()):
        if (inner.start, inner.end) == (outer.start, outer.end):
            continue
        outside = [n for n in sure if outer.start <= n < inner.start or inner.end <= n < outer.end]
        gain = sum(chars[n + 1] - chars[n] for n in outside)
        if gain and (distance < 2 or gain > 0.1 * verdict.body_length(inner)):
            widest, distance = outer, 0
        else:
            distance += 1
    return widest
