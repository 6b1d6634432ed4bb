"""The parts of a body that its markup vouches for, though the classifier doubts them."""

from collections.abc import Iterator
from itertools import islice, takewhile

from scrapy_bodyx.page.outline import FEW_LINKS, ONLY_LINKS, Node
from scrapy_bodyx.page.tags import HEADING_TAGS
from scrapy_bodyx.search.classifier import Prediction

NO_CHANCE = 0.01
TRAILING_CHANCE = 0.2  # after the last line is where a site puts its own words
MAX_TWIN_LEVELS, MAX_TWIN_GAP = 4, 20
MAX_NOTE_LINES = 3
MIN_LEAD_IN_SIZE, MIN_LISTED = 40, 2  # a shorter lead-in is a label, such as "Related:"
_TEXT_TAGS = ("p", "ul", "ol", "dl", "table", "pre", "blockquote")


def complete(kept: list[int], prediction: Prediction) -> list[int]:
    if not kept:
        return kept
    node = text_box(prediction.outline.holder(kept[0], kept[-1]))
    prose = (
        part
        for part in (*plain_parts(node, kept, prediction), *twins(node, prediction))
        if prediction.link_length(part) < FEW_LINKS * prediction.length(part)
    )
    lists = (*announced_lists(node, kept, prediction), *mixed_lists(node, kept, prediction))
    parts = (*prose, *lists, *notes(kept, prediction))
    lines = {*kept, *(number for part in parts for number in range(part.start, part.end))}
    return sorted(lines.union(subheadings(lines, prediction)))


def text_box(node: Node) -> Node:
    """A node that is one part of a text, such as a paragraph, stands for its parent."""
    return node.parent if node.parent and node.tag in _TEXT_TAGS else node


def plain_parts(node: Node, kept: list[int], prediction: Prediction) -> Iterator[Node]:
    """The unnamed paragraphs, lists, tables and code in a body, from its first line on.

    The classifier mistrusts repeated lines, so a repeat of a line of the body needs no chance.
    """
    blocks = prediction.outline.blocks
    texts = {blocks[number].text for number in kept}
    for child in filter(_is_plain, node.children):
        least = NO_CHANCE if child.start <= kept[-1] else TRAILING_CHANCE
        repeats = all(line.text in texts for line in blocks[child.start : child.end])
        if child.end > kept[0] and (repeats or prediction.probability(child) > least):
            yield child


def twins(node: Node, prediction: Prediction) -> Iterator[Node]:
    """The containers near the body's that are reached by the same classes, and end a sentence."""
    route: list[Node] = []
    for step in islice(node.lineage(), MAX_TWIN_LEVELS):
        route.insert(0, step)
        if step.parent is None or not any(map(_main_class, route)):
            continue
        level = [other for other in step.parent.children if other is not step]
        for like in route[:-1]:
            level = [child for box in level if _are_alike(box, like) for child in box.children]
        for other in level:
            same = other.tag == node.tag and other.element.get("class") == node.element.get("class")
            near = max(other.start - node.end, node.start - other.end) <= MAX_TWIN_GAP
            if same and near and prediction.measures.stops[other.end - 1]:
                yield other


def announced_lists(node: Node, kept: list[int], prediction: Prediction) -> Iterator[Node]:
    """The lines of links that follow a sentence of the body which ends in a colon."""
    blocks, measures, keeps = prediction.outline.blocks, prediction.measures, set(kept)

    def is_listed(part: Node) -> bool:
        return _is_plain(part) and measures.links[part.start] > 0

    for number, child in enumerate(node.children):
        last = child.end - 1
        announces = blocks[last].text.endswith((":", "：")) and not measures.links[last]
        if announces and last in keeps and measures.size[last] >= MIN_LEAD_IN_SIZE:
            following = map(node.children.__getitem__, range(number + 1, len(node.children)))
            parts = list(takewhile(is_listed, following))
            if parts and parts[-1].end - child.end >= MIN_LISTED:
                yield from parts


def mixed_lists(node: Node, kept: list[int], prediction: Prediction) -> Iterator[Node]:
    """The unnamed lists of words and links that begin in a body, or that it announces."""
    blocks, keeps = prediction.outline.blocks, set(kept)
    for child in node.children:
        if child.tag in ("ul", "ol") and not child.name and child.start > kept[0]:
            lead_in = child.start - 1
            is_announced = lead_in in keeps and blocks[lead_in].text.endswith((":", "："))
            has_words = prediction.link_length(child) < ONLY_LINKS * prediction.length(child)
            if has_words and (is_announced or child.start <= kept[-1]):
                yield child


def subheadings(kept: set[int], prediction: Prediction) -> Iterator[int]:
    """The headings amid a body that lead a paragraph of it, whatever their words or class."""
    blocks = prediction.outline.blocks
    for number in range(min(kept) + 1, max(kept)):
        if number not in kept and number + 1 in kept and not blocks[number].link_chars:
            (event, heading), following = blocks[number].opener, blocks[number + 1].opener[1]
            is_heading = event == "start" and heading.tag in HEADING_TAGS
            if is_heading and number - 1 in kept and heading.getnext() is following:
                yield number


def notes(kept: list[int], prediction: Prediction) -> Iterator[Node]:
    """The footnotes that the body's raised marks point to."""
    blocks = prediction.outline.blocks
    marks = (e for number in kept for e in blocks[number].inlines if e.tag == "sup")
    links = (link for mark in marks for link in (mark.find(".//a"), mark.getparent()))
    targets = {link.get("href") for link in links if link is not None and link.tag == "a"}
    for node in prediction.outline.nodes if targets else ():
        is_note = node.tag in ("li", "p", "div", "dd") and node.end - node.start <= MAX_NOTE_LINES
        if is_note and node.start > kept[0] and f"#{node.element.get('id')}" in targets:
            yield node


def _is_plain(node: Node) -> bool:
    return node.tag in (*_TEXT_TAGS, "section", "details") and not node.name


def _are_alike(one: Node, other: Node) -> bool:
    """A second class, such as "last", does not tell two wrappers apart."""
    return one.tag == other.tag and _main_class(one) == _main_class(other)


def _main_class(node: Node) -> list[str]:
    return node.element.get("class", "").split()[:1]
