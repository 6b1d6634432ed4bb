"""The whole search of one page."""

from dataclasses import dataclass, replace
from itertools import accumulate

from scrapy_bodyx.fields.byline import Byline, find_byline
from scrapy_bodyx.fields.title import Heading, find_heading
from scrapy_bodyx.page.body import Body, is_file_line, picture_url
from scrapy_bodyx.page.document import Document, Element, UnreadablePage
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.page.tags import is_shown
from scrapy_bodyx.search.classifier import Verdict, classify
from scrapy_bodyx.search.confidence import confidence
from scrapy_bodyx.search.page_kinds import (
    file_lines,
    has_entries_and_pager,
    is_error_page,
    is_index,
    plain_prose,
    prose_under_headline,
)
from scrapy_bodyx.search.rules import best_node, complete, join_siblings, prune

WORDLESS_CONFIDENCE = 0.5
LIKELY_BODY = 0.6  # if no line reaches this, the classifier has seen no body


@dataclass(frozen=True, slots=True)
class Analysis:
    """What the search found. Learning reuses it."""

    document: Document
    verdict: Verdict
    heading: Heading
    byline: Byline
    kept: list[int]  # the numbers of the body's blocks
    node: Node | None  # the innermost node that holds them all
    body: Body
    confidence: float


def search(document: Document) -> Analysis:
    outline = read_outline(document.root)
    if not outline.blocks:
        raise UnreadablePage("the page has no text")
    verdict = classify(document, outline)
    kept = prune(join_siblings(best_node(verdict), verdict), verdict)
    kept = complete(kept, verdict)
    if not kept or verdict.body[kept].max() < LIKELY_BODY:
        kept = prose_under_headline(verdict) or plain_prose(verdict) or kept
    heading = find_heading(document, outline, verdict.title, kept)
    kept = [number for number in kept if number not in heading.lines]
    byline = find_byline(document, outline, verdict.time, heading.lines, kept)
    kept = [number for number in kept if number not in byline.lines]
    undated = kept and not byline.lines
    if undated and (is_index(verdict, kept) or is_error_page(verdict, kept, heading.text)):
        return Analysis(document, verdict, heading, byline, [], None, Body(), 0.0)
    files = kept or (file_lines(verdict, after=max(byline.lines)) if byline.lines else [])
    text = [number for number in kept if not is_file_line(outline.blocks[number])]
    if not text:
        if files:
            body = replace(_body_of(outline.holder(files[0], files[-1]), files, outline), blocks=[])
        elif not byline.lines and has_entries_and_pager(outline):
            body = Body()
        else:
            body = _wordless_body(document, outline, heading, byline)
        sureness = WORDLESS_CONFIDENCE if body.containers else 0.0
        return Analysis(document, verdict, heading, byline, [], None, body, sureness)
    node = outline.holder(text[0], text[-1])
    if node.element.tag == "p" and node.parent and node.outermost() is not node:
        node = node.parent  # the next page will have two paragraphs
    elif node.element.tag == "p":
        node = outline.holder(kept[0], kept[-1])
    sureness = confidence(kept, verdict)
    kept = [n for n in kept if node.start <= n < node.end]  # not the attachment area beside it
    body = _body_of(node, kept, outline)
    return Analysis(document, verdict, heading, byline, kept, node, body, sureness)


def _body_of(node: Node, kept: list[int], outline: Outline) -> Body:
    keeps = set(kept)
    running = [0, *accumulate(number in keeps for number in range(len(outline.blocks)))]
    omitted = {n.element for n in outline.nodes if running[n.start] == running[n.end]}
    cut = {outline.blocks[n].opener for n in range(node.start, node.end) if n not in keeps}
    # Pictures have no text, so a body's own may lie just outside the node that holds its text.
    container = node.outermost()
    if container.element.tag == "p" and container.parent:
        container = container.parent
        cut |= {
            outline.blocks[n].opener
            for n in range(container.start, container.end)
            if n not in keeps
        }
    # Whatever stands before the headline or after the first trailing clutter is not the body's.
    before = [child for child in container.children if child.end <= kept[0]]
    after = [child for child in container.children if child.start > kept[-1]]
    if before:
        omitted.update(before[-1].element.itersiblings(preceding=True))
    if after:
        omitted.update(after[0].element.itersiblings())
    return Body([container.element], [outline.blocks[n] for n in kept], omitted, cut)


def _wordless_body(document: Document, outline: Outline, heading: Heading, byline: Byline) -> Body:
    """The place of a notice that is only a scan or a frame: right after the headline and byline."""
    if not heading.lines:
        return Body()
    last = max([*heading.lines, *(n for n in byline.lines if n - heading.lines[-1] < 4)])
    worded = {node.element for node in outline.nodes}
    for node in outline.holder(last, last).lineage():
        if node.end > last + 1 and node.start <= heading.lines[0]:
            break
        places: list[Element] = []
        for sibling in node.element.itersiblings("*"):
            if sibling in worded:
                break
            places.append(sibling)
        for place in places:
            if any(_is_content(media, document) for media in place.iter("img", "iframe", "embed")):
                return Body(places)
    return Body()


def _is_content(media: Element, document: Document) -> bool:
    parent = media.getparent()
    return parent is not None and is_shown(parent) and picture_url(media, document) is not None
