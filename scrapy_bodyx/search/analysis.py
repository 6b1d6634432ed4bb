"""The whole search of one page."""

from dataclasses import dataclass, field, replace

from scrapy_bodyx.fields.field import Finding, Survey
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.indexes.reading import find_index
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.body import Body, is_file_line
from scrapy_bodyx.page.document import Document, UnreadablePage
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.page.scripted import with_revealed, with_streamed_parts
from scrapy_bodyx.search.classifier import Verdict, classify
from scrapy_bodyx.search.completion import complete
from scrapy_bodyx.search.confidence import confidence
from scrapy_bodyx.search.extent import body_of, body_without_text, text_holder
from scrapy_bodyx.search.opinions import Opinions
from scrapy_bodyx.search.page_kinds import (
    is_error_page,
    is_index,
    plain_prose,
    prose_under_headline,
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
from scrapy_bodyx.search.waiting import waiting_box

WORDLESS_CONFIDENCE = 0.5
DOUBTFUL = 0.5  # a body with less confidence may be the excerpts or the margin of an index
LIKELY_BODY = 0.6  # if no line reaches this, no body has been seen


@dataclass(frozen=True, slots=True)
class Analysis:
    """What the search found. Learning reuses it."""

    document: Document
    verdict: Verdict  # the referee's
    opinions: Opinions
    findings: dict[str, Finding]
    body: Body = field(default_factory=Body)
    confidence: float = 0.0
    kept: list[int] = field(default_factory=list)  # the numbers of the body's lines
    node: Node | None = None  # the innermost node that holds them all


def search(document: Document) -> Analysis:
    return analyse(*read_and_classify(with_streamed_parts(document)))


def analyse(document: Document, classified: Verdict) -> Analysis:
    opinions = Opinions.of(classified)
    verdict = without_outer_links(refereed(classified, opinions), opinions.by_descent)
    survey = _survey(document, verdict, body_lines(verdict, opinions))
    return _with_body(Analysis(document, verdict, opinions, survey.found), survey)


def body_lines(verdict: Verdict, opinions: Opinions) -> list[int]:
    node = join_siblings(best_node(verdict, opinions), verdict)
    lines = complete(without_copy(prune(node, verdict), verdict), verdict)
    if not lines or verdict.body[lines].max() < LIKELY_BODY:
        lines = prose_under_headline(verdict) or plain_prose(verdict) or lines
    return without_controls(lines, verdict)


def read_and_classify(document: Document) -> tuple[Document, Verdict]:
    """The page and the classifier's verdict, with a body that waits for a script revealed."""
    outline = read_outline(document.root)
    verdict = classify(document, outline) if outline.blocks else None
    if (box := waiting_box(outline, verdict)) is not None:
        shown = with_revealed(document, [box])
        second = classify(shown, read_outline(shown.root))
        if verdict is None or second.body.max() >= max(LIKELY_BODY, verdict.body.max()):
            return shown, second
    if verdict is None:
        raise UnreadablePage(Reason("unreadable.no_text"))
    return document, verdict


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


def _with_body(nothing: Analysis, survey: Survey) -> Analysis:
    """Add the lines that the fields have left, unless the page is an index or an error page."""
    verdict, outline, bylines = nothing.verdict, survey.outline, survey.bylines
    kept = [number for number in survey.body if number not in bylines]
    if kept and not bylines and _is_no_article(verdict, kept, survey):
        return nothing
    text = [number for number in kept if not is_file_line(outline.blocks[number])]
    if not text:
        body = body_without_text(survey, verdict, kept)
        return replace(nothing, body=body, confidence=WORDLESS_CONFIDENCE if body.containers else 0)
    node = text_holder(outline, text, kept)
    inside = [n for n in kept if node.start <= n < node.end]  # not the attachment area beside it
    sureness = confidence(kept, verdict, nothing.opinions)
    if sureness < DOUBTFUL and _reads_as_index(nothing.document):
        return nothing
    body = body_of(node, inside, outline)
    return replace(nothing, body=body, confidence=sureness, kept=inside, node=node)


def _is_no_article(verdict: Verdict, kept: list[int], survey: Survey) -> bool:
    return is_index(verdict, kept) or is_error_page(verdict, kept, survey.found["title"].value)


def _reads_as_index(document: Document) -> bool:
    """It must have a pager, since a list with none may be a manual's contents beside its text."""
    try:
        index = find_index(document)
    except UnreadablePage:  # it has more links than an index may
        return False
    return bool(index and (index.next or index.pager_problem))
