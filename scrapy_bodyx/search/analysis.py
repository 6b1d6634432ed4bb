"""The whole search of one page."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scrapy_bodyx.fields.field import Finding, SearchedPage
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.body import Body, is_file_line
from scrapy_bodyx.page.document import Document, UnreadablePage
from scrapy_bodyx.page.outline import MOSTLY_LINKS, Node, Outline
from scrapy_bodyx.page.reader import outline_of
from scrapy_bodyx.page.scripted import with_revealed, with_streamed_parts
from scrapy_bodyx.search.classifier import Prediction, classify
from scrapy_bodyx.search.completion import complete
from scrapy_bodyx.search.confidence import confidence
from scrapy_bodyx.search.extent import body_of, body_without_text, text_holder
from scrapy_bodyx.search.method_nodes import MethodNodes
from scrapy_bodyx.search.page_kinds import (
    has_clear_headline,
    is_error_page,
    is_index,
    plain_prose,
    prose_under_headline,
    reads_as_index,
)
from scrapy_bodyx.search.referee import refereed
from scrapy_bodyx.search.rules import (
    best_node,
    join_siblings,
    prune,
    without_controls,
    without_copy,
    without_outer_links,
)
from scrapy_bodyx.search.siblings import NO_SIBLINGS, Siblings
from scrapy_bodyx.search.waiting import waiting_box

WORDLESS_CONFIDENCE = 0.5
DOUBTFUL = 0.5  # a body with less confidence may be the excerpts or the margin of an index
LIKELY_BODY = 0.6  # if no line reaches this, no body has been seen


@dataclass(frozen=True, slots=True)
class Analysis:
    """What the search found. Learning reuses it."""

    document: Document
    prediction: Prediction  # the referee's
    methods: MethodNodes
    findings: dict[str, Finding]
    body: Body = field(default_factory=Body)
    confidence: float = 0.0
    kept: list[int] = field(default_factory=list)  # the numbers of the body's lines
    node: Node | None = None  # the innermost node that holds them all


def search(document: Document, siblings: Siblings = NO_SIBLINGS) -> Analysis:
    return analyse(*read_and_classify(with_streamed_parts(document), siblings))


def search_together(documents: Sequence[Document]) -> list[Analysis]:
    """The searches of some pages of one site, each with the others as its siblings."""
    documents = list(map(with_streamed_parts, documents))
    outlines = list(map(outline_of, documents))
    siblings = Siblings.of(outlines)
    pages = zip(documents, outlines, strict=True)
    return [analyse(*_classified(document, outline, siblings)) for document, outline in pages]


def search_again(earlier: Analysis, siblings: Siblings) -> Analysis:
    """The search of a page once its site's other pages are known, unless it knew them already."""
    if siblings == earlier.prediction.siblings:
        return earlier
    document = earlier.document
    return analyse(document, classify(document, earlier.prediction.outline, siblings))


def analyse(document: Document, classified: Prediction) -> Analysis:
    methods = MethodNodes.of(classified)
    prediction = without_outer_links(refereed(classified, methods), methods.by_descent)
    page = _with_fields(document, prediction, body_lines(prediction, methods))
    return _with_body(Analysis(document, prediction, methods, page.found), page)


def body_lines(prediction: Prediction, methods: MethodNodes) -> list[int]:
    node = join_siblings(best_node(prediction, methods), prediction)
    lines = complete(without_copy(prune(node, prediction), prediction), prediction)
    if not lines or prediction.body[lines].max() < LIKELY_BODY:
        lines = prose_under_headline(prediction) or plain_prose(prediction) or lines
    return without_controls(lines, prediction)


def read_and_classify(
    document: Document, siblings: Siblings = NO_SIBLINGS
) -> tuple[Document, Prediction]:
    """The page and the classifier's prediction, with a body that waits for a script revealed."""
    return _classified(document, outline_of(document), siblings)


def _classified(
    document: Document, outline: Outline, siblings: Siblings
) -> tuple[Document, Prediction]:
    prediction = classify(document, outline, siblings) if outline.blocks else None
    if (box := waiting_box(outline, prediction)) is not None:
        shown = with_revealed(document, [box])
        second = classify(shown, outline_of(shown), siblings)
        if prediction is None or second.body.max() >= max(LIKELY_BODY, prediction.body.max()):
            return shown, second
    if prediction is None:
        raise UnreadablePage(Reason("unreadable.no_text"))
    return document, prediction


def _with_fields(document: Document, prediction: Prediction, kept: list[int]) -> SearchedPage:
    """Let each field find itself. The headline leaves the body before the others look."""
    likelihood = {"title": prediction.title, "published": prediction.time}
    page = SearchedPage(document, prediction.outline, likelihood, kept)
    for name, sought in FIELDS.items():
        page.found[name] = sought.propose(page)
        if name == "title":
            heading = page.numbers(name)
            page.body = [number for number in kept if number not in heading]
    return page


def _with_body(nothing: Analysis, page: SearchedPage) -> Analysis:
    """Add the lines that the fields have left, unless the page is an index or an error page."""
    prediction, outline, bylines = nothing.prediction, page.outline, page.bylines
    kept = [number for number in page.body if number not in bylines]
    if kept and not bylines and _is_no_article(prediction, kept, page):
        return nothing
    text = [number for number in kept if not is_file_line(outline.blocks[number])]
    if not text:
        body = body_without_text(page, prediction, kept)
        return replace(nothing, body=body, confidence=WORDLESS_CONFIDENCE if body.containers else 0)
    node = text_holder(outline, text, kept)
    inside = [n for n in kept if node.start <= n < node.end]  # not the attachment area beside it
    sureness = confidence(kept, prediction, nothing.methods)
    body = body_of(node, inside, outline)
    is_doubtful = sureness < DOUBTFUL and not has_clear_headline(prediction, kept)
    if (is_doubtful or body.link_share > MOSTLY_LINKS) and reads_as_index(page.document, outline):
        return nothing
    return replace(nothing, body=body, confidence=sureness, kept=inside, node=node)


def _is_no_article(prediction: Prediction, kept: list[int], page: SearchedPage) -> bool:
    headline = page.found["title"].value
    return is_index(prediction, kept, page.document) or is_error_page(prediction, kept, headline)
