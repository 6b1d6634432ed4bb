"""The small summary that is kept of a searched page."""

from array import array
from dataclasses import dataclass
from itertools import islice
from sys import intern
from zlib import crc32

from scrapy_bodyx.fields.published import best_time
from scrapy_bodyx.page.body import is_control, is_link_line
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.tags import BLOCK_TAGS, text_in
from scrapy_bodyx.search.analysis import Analysis
from scrapy_bodyx.site.candidates import body_candidate
from scrapy_bodyx.site.locator import Lines, Locator, Selection

MAX_SAMPLE_LINES = 5_000  # a longer page is not typical of its site
MAX_MARKS = 300
SEARCH_VOTE = 2.0  # as much as the best score that the text ratio can give
WIDER_NODES = 2
WHOLE_PAGE = ("html", "body")  # a path to these would match any layout, even after a redesign


@dataclass(frozen=True, slots=True)
class FieldCandidate:
    """The paths to a field's node on one page, each with its cost."""

    paths: dict[str, float]
    value: str
    score: float
    suspect: bool  # it is wrong if it never changes: the site's name as title, a clock as time


@dataclass(frozen=True, slots=True)
class Sample:
    url: str
    fingerprint: int
    chars: int
    link_share: float
    confidence: float
    body: Lines  # the page-level answer
    neutral: Lines  # headline, byline and controls, which every extractor leaves out
    links: Lines  # lines that are only a link
    boxes: dict[str, Lines]  # the named boxes around the body
    layout: "array[int]"  # a hash of every mark on the page
    selections: dict[str, Selection]  # XPaths at and around the body
    votes: dict[Lines, float]  # the page-level body candidates and their scores
    marks: dict[str, Lines]  # what could be excluded, by name
    edges: dict[str, dict[str, Lines]]  # and by position, for each XPath
    fields: dict[str, FieldCandidate]

    def has(self, mark: str) -> bool:
        return crc32(mark.encode()) in self.layout


def summarise(analysis: Analysis) -> Sample | None:
    """A page with no body, such as an index or an error page, is no sample."""
    outline, node = analysis.verdict.outline, analysis.node
    if node is None or len(outline.blocks) > MAX_SAMPLE_LINES:
        return None
    locator = Locator(outline)
    by_ratio, score = body_candidate(analysis.verdict)
    votes = {locator.lines(by_ratio.start, by_ratio.end): score}
    searched = locator.lines(node.start, node.end)
    votes[searched] = votes.get(searched, 0) + SEARCH_VOTE
    places = _places(node, by_ratio, analysis)
    selections: dict[str, Selection] = {}
    edges: dict[str, dict[str, Lines]] = {}
    for place in places:
        found = {intern(path): s for path, s in locator.selections(place.element).items()}
        selections |= found
        edges |= dict.fromkeys(found, locator.edges(place))
    widest = max(places, key=lambda place: place.end - place.start)
    around = range(widest.start, widest.end)
    controls = [n for n in around if is_control(outline.blocks[n])]
    text = analysis.body.text
    return Sample(
        url=analysis.document.url,
        fingerprint=hash(text),
        chars=len(text),
        link_share=analysis.body.link_share,
        confidence=analysis.confidence,
        body=locator.numbered(analysis.kept),
        neutral=locator.numbered([*analysis.heading.lines, *analysis.byline.lines, *controls]),
        links=locator.numbered(n for n in around if is_link_line(outline.blocks[n])),
        boxes=locator.boxes(widest),
        layout=array("I", [crc32(mark.encode()) for mark in locator.marked]),
        selections=selections,
        votes=votes,
        marks=dict(islice(locator.marks_within(widest).items(), MAX_MARKS)),
        edges=edges,
        fields=_field_candidates(analysis, locator),
    )


def _places(node: Node, by_ratio: Node, analysis: Analysis) -> list[Node]:
    """The nodes that the site's path may turn out to be: both candidates and those near them."""
    places, wider = [node], 0
    for outer in islice(node.lineage(), 1, 6):
        wider += (outer.start, outer.end) != (places[-1].start, places[-1].end)
        if wider > WIDER_NODES or outer.element.tag in WHOLE_PAGE:
            break
        places.append(outer)
    inner = node
    for _ in range(3):
        if not inner.children:
            break
        inner = max(inner.children, key=analysis.verdict.body_length)
        if inner.element.tag != "p" and analysis.verdict.body_length(inner) > 0.25 * len(
            analysis.body.text
        ):
            places.append(inner)
    if by_ratio.element.tag not in WHOLE_PAGE:
        places.append(by_ratio)
    return list(dict.fromkeys(places))


def _field_candidates(analysis: Analysis, locator: Locator) -> dict[str, FieldCandidate]:
    outline, heading, byline = locator.outline, analysis.heading, analysis.byline
    document = analysis.document
    found: dict[str, tuple[int, str, float]] = {}
    if heading.lines and heading.text:
        line = heading.lines[0]
        found["title"] = line, heading.text, float(analysis.verdict.title[line])
    time = byline.time_node
    if time and time.time.moment.day == (byline.published or "")[:10]:  # or the metadata won
        found["published"] = time.line, time.time.moment.iso, min(1.0, time.score)
    if (source := byline.source_node) and source.line not in analysis.kept:
        found["source"] = source.line, source.name, source.score
    if byline.author_line is not None and byline.author_line not in analysis.kept:
        found["author"] = byline.author_line, byline.author or "", 1.0
    candidates = {}
    for name, (line, value, score) in found.items():
        holders = _holders(outline, line, value[:4])
        if name == "published":
            holders = [next((e for e in holders[:-1] if _shows(e, value, document)), holders[-1])]
        paths = locator.first_choices(holders[0])
        suspect = name == "title" or (name == "published" and bool(time and time.may_be_clock))
        costs = {intern(path): cost for path, cost in paths.items()}
        candidates[name] = FieldCandidate(
            costs, value[:10] if name == "published" else value, score, suspect
        )
    return candidates


def _holders(outline: Outline, line: int, clue: str) -> list[Element]:
    """The element of a line. If it has others too, then first the inline ones with the value."""
    # A line may begin before the inline element that it ends in.
    lineage = outline.holder(line, line).lineage()
    node = next(n for n in lineage if n.element.tag in BLOCK_TAGS or not n.parent)
    inlines = outline.blocks[line].inlines if clue and node.end - node.start > 1 else []
    return [*(e for e in inlines if clue in text_in(e)), node.element]


def _shows(element: Element, iso: str, document: Document) -> bool:
    """Whether a template that read this element alone would get this day."""
    time = best_time(skim(element).blocks, document)[1]
    return time is not None and time.moment.day == iso[:10]
