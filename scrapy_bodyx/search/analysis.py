"""The whole search of one page."""

from dataclasses import dataclass, field, replace
from itertools import accumulate

from scrapy_bodyx.fields.field import Finding, Survey
from scrapy_bodyx.fields.players import shown_documents
from scrapy_bodyx.fields.standard import FIELDS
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
    findings: dict[str, Finding]
    body: Body = field(default_factory=Body)
    confidence: float = 0.0
    kept: list[int] = field(default_factory=list)  # the numbers of the body's lines
    node: Node | None = None  # the innermost node that holds them all


def search(document: Document) -> Analysis:
    outline = read_outline(document.root)
    if not outline.blocks:
        raise UnreadablePage("the page has no text")
    verdict = classify(document, outline)
    survey = _survey(document, verdict, _body_lines(verdict))
    nothing = Analysis(document, verdict, survey.found)
    bylines = survey.bylines
    kept = [number for number in survey.body if number not in bylines]
    if kept and not bylines and _is_no_article(verdict, kept, survey):
        return nothing
    text = [number for number in kept if not is_file_line(outline.blocks[number])]
    if not text:
        body = _body_without_text(survey, verdict, kept)
        return replace(nothing, body=body, confidence=WORDLESS_CONFIDENCE if body.containers else 0)
    node = _holder(outline, text, kept)
    inside = [n for n in kept if node.start <= n < node.end]  # not the attachment area beside it
    body = _body_of(node, inside, outline)
    return Analysis(document, verdict, survey.found, body, confidence(kept, verdict), inside, node)


def _body_lines(verdict: Verdict) -> list[int]:
    kept = complete(prune(join_siblings(best_node(verdict), verdict), verdict), verdict)
    if kept and verdict.body[kept].max() >= LIKELY_BODY:
        return kept
    return prose_under_headline(verdict) or plain_prose(verdict) or kept


def _survey(document: Document, verdict: Verdict, kept: list[int]) -> Survey:
    """Let each field find itself. The headline leaves the body before the others look."""
    likelihood = {"title": verdict.title, "published": verdict.time}
    survey = Survey(document, verdict.outline, likelihood, kept)
    for name, sought in FIELDS.items():
        survey.found[name] = sought.propose(survey)
        if name == "title":
            heading = survey.numbers(name)
            survey.body = [number for number in kept if number not in heading]
    return survey


def _is_no_article(verdict: Verdict, kept: list[int], survey: Survey) -> bool:
    return is_index(verdict, kept) or is_error_page(verdict, kept, survey.found["title"].value)


def _holder(outline: Outline, text: list[int], kept: list[int]) -> Node:
    """The innermost node that holds the text, and is more than one paragraph."""
    node = outline.holder(text[0], text[-1])
    if node.element.tag != "p":
        return node
    if node.parent and node.outermost() is not node:
        return node.parent  # the next page will have two paragraphs
    return outline.holder(kept[0], kept[-1])


def _body_without_text(survey: Survey, verdict: Verdict, kept: list[int]) -> Body:
    """The place of a notice that is only files, a scan or a frame."""
    outline, bylines = survey.outline, survey.bylines
    if files := kept or (file_lines(verdict, after=max(bylines)) if bylines else []):
        return replace(_body_of(outline.holder(files[0], files[-1]), files, outline), blocks=[])
    if not bylines and has_entries_and_pager(outline):
        return Body()
    return _wordless_body(survey)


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


def _wordless_body(survey: Survey) -> Body:
    """The place of a notice that is only a scan or a frame: right after the headline and byline."""
    document, outline, heading = survey.document, survey.outline, survey.numbers("title")
    if not heading:
        return Body()
    last = max([*heading, *(n for n in survey.bylines if n - heading[-1] < 4)])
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
