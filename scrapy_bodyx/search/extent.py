"""From a body's lines to the elements that hold it, pictures included."""

from dataclasses import replace
from itertools import accumulate

from scrapy_bodyx.fields.field import SearchedPage
from scrapy_bodyx.fields.players import shown_documents
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.page.pictures import picture_url
from scrapy_bodyx.page.tags import is_shown
from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.page_kinds import file_lines, reads_as_index


def text_holder(outline: Outline, text: list[int], kept: list[int]) -> Node:
    """The innermost node that holds the text, and is more than one paragraph."""
    node = outline.holder(text[0], text[-1])
    if node.tag != "p":
        return node
    if node.parent and node.outermost() is not node:
        return node.parent  # the next page will have two paragraphs
    return outline.holder(kept[0], kept[-1])


def body_without_text(page: SearchedPage, prediction: Prediction, kept: list[int]) -> Body:
    """The place of a notice that is only files, a scan or a frame."""
    outline, bylines = page.outline, page.bylines
    if files := kept or (file_lines(prediction, after=max(bylines)) if bylines else []):
        return replace(body_of(outline.holder(files[0], files[-1]), files, outline), blocks=[])
    body = _wordless_body(page)
    is_banner = body.containers and not bylines and reads_as_index(page.document, outline)
    return Body() if is_banner else body


def body_of(node: Node, kept: list[int], outline: Outline) -> Body:
    keeps = set(kept)
    running = [0, *accumulate(number in keeps for number in range(len(outline.blocks)))]
    omitted = {n.element for n in outline.nodes if running[n.start] == running[n.end]}
    omitted |= outline.without
    cut = {outline.blocks[n].opener for n in range(node.start, node.end) if n not in keeps}
    # Pictures have no text, so a body's own may lie just outside the node that holds its text.
    container = node.outermost()
    if container.tag == "p" and container.parent:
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


def _wordless_body(page: SearchedPage) -> Body:
    """The place of a notice that is only a scan or a frame: right after the headline and byline."""
    document, outline, heading = page.document, page.outline, page.numbers("title")
    if not heading:
        return Body()
    last = max([*heading, *(n for n in page.bylines if n - heading[-1] < 4)])
    worded = {node.element for node in outline.nodes}
    for node in outline.holder(last, last).lineage():
        if node.end > last + 1 and node.start <= heading[0]:
            break
        places: list[Element] = []
        for sibling in node.element.itersiblings("*"):
            if sibling in worded:
                break
            places.append(sibling)
        for place in places:
            if any(shown_documents(place, document)):
                return Body(places)
            if any(_is_content(media, document) for media in place.iter("img", "iframe", "embed")):
                return Body(places)
    return Body()


def _is_content(media: Element, document: Document) -> bool:
    parent = media.getparent()
    return parent is not None and is_shown(parent) and picture_url(media, document) is not None
