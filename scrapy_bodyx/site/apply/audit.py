"""Checking what a template gave against the search of the same page."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace

from scrapy_bodyx.fields.field import Finding
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.search.analysis import Analysis
from scrapy_bodyx.search.confidence import confidence
from scrapy_bodyx.site.apply.body_traits import BodyTraits, body_confidence
from scrapy_bodyx.site.apply.extractor import Fit
from scrapy_bodyx.site.template import BODY

MIN_OVERLAP = 0.7  # below this the template has found the wrong node
MIN_DOUBTED_OVERLAP = 0.85  # asked of a page that is unlike the samples
# A taught body is meant to differ from the search's, but not to lose all touch with it.
TAUGHT_OVERLAP_SHARE = 0.3
# Part of the body has moved if the search finds this much more outside it than on any sample.
OUTSIDE_FACTOR, OUTSIDE_CHARS, OUTSIDE_SHARE = 1.5, 30, 0.04
BETTER_BODY = 0.1  # the search's own body must be this much likelier to be clean, to replace it
SURE_SCORE, SURE_LINE = 0.3, 0.7


@dataclass(frozen=True, slots=True)
class Audit:
    fit: Fit | None  # what can be kept of it; None if the body is the search's after all
    reason: Reason | None = None  # why not
    contradicted: tuple[str, ...] = ()  # the fields that the search found somewhere else
    surprising: bool = False  # whether the page has something to teach the template


def audit(fit: Fit, analysis: Analysis, settled: Container[str] = ()) -> Audit:
    """`settled` are the fields that a pin or an example gives, whatever the template does."""
    if reason := _wrong_body(fit, analysis):
        return Audit(None, fit.doubt or reason, (BODY,), surprising=True)
    if fit.doubt and not _bears_out(fit, analysis):
        return Audit(None, fit.doubt, surprising=True)
    if _excludes_body(fit, analysis):
        return Audit(None, Reason("misfit.excludes_more"), surprising=True)
    moved = {
        name: finding
        for name, finding in analysis.findings.items()
        if name not in settled and _has_moved(name, finding, fit)
    }
    lacking = {
        name: finding
        for name, finding in analysis.findings.items()
        if finding.value and not fit.findings[name].value
    }
    body, findings = _without_strange(fit, analysis), fit.findings | lacking | moved
    mended = replace(fit, body=body, findings=findings)
    mended = replace(mended, confidence=_audited_confidence(mended, analysis))
    return Audit(mended, None, tuple(moved), bool(moved or fit.doubt or fit.strange))


def overlap(one: Body, other: Body) -> float:
    """F1 of two bodies' lines, each counted by its length."""
    first, second = (Counter(line.text for line in body.blocks) for body in (one, other))
    shared, total = (
        sum(len(text) * count for text, count in lines.items())
        for lines in (first & second, first + second)
    )
    return 2 * shared / (total or 1)


def outside_chars(body: Body, analysis: Analysis) -> int:
    """How much of the search's body lies outside the elements that hold this one."""
    outline, texts = analysis.prediction.outline, {line.text for line in body.blocks}
    inside = set(_lines_inside(body, analysis))
    outside = (outline.blocks[n].text for n in analysis.kept if n not in inside)
    return sum(len(text) for text in outside if text not in texts)


def _wrong_body(fit: Fit, analysis: Analysis) -> Reason | None:
    template, shared = fit.template, overlap(fit.body, analysis.body)
    norms = template.norms
    if BODY in template.edited:
        return None
    if BODY in template.taught:
        wrong = bool(analysis.kept) and shared < TAUGHT_OVERLAP_SHARE * norms.overlap
    else:
        wrong = shared < MIN_OVERLAP * norms.overlap
    if wrong:
        return Reason("misfit.disagrees")
    allowed = OUTSIDE_FACTOR * norms.outside_chars + OUTSIDE_CHARS
    if BODY in template.taught:
        allowed += TAUGHT_OVERLAP_SHARE * len(fit.body.text)
    if outside_chars(fit.body, analysis) > max(allowed, OUTSIDE_SHARE * len(fit.body.text)):
        return Reason("misfit.outside")
    return None


def _excludes_body(fit: Fit, analysis: Analysis) -> bool:
    """Whether an exclusion has grown, and the search is sure of text in it."""
    grown, prediction = set(fit.overreached), analysis.prediction
    if not grown or fit.template.is_vouched(BODY):
        return False
    nodes = (node for node in prediction.outline.nodes if node.element in grown)
    lost = {n for node in nodes for n in range(node.start, node.end)}.intersection(analysis.kept)
    sure = [number for number in lost if prediction.body[number] > SURE_LINE]
    return bool(prediction.measures.chars[sure].sum() > OUTSIDE_CHARS)


def _bears_out(fit: Fit, analysis: Analysis) -> bool:
    """Whether the search clears the doubt about a page that is unlike the samples."""
    if fit.template.is_vouched(BODY):
        return bool(analysis.kept)
    if overlap(fit.body, analysis.body) < MIN_DOUBTED_OVERLAP * fit.template.norms.overlap:
        return False
    return searched_confidence(fit.body, analysis) > analysis.confidence - BETTER_BODY


def _audited_confidence(fit: Fit, analysis: Analysis) -> float:
    """The template and the search have an equal say, unless a user has overruled the search."""
    if fit.template.is_vouched(BODY):
        return fit.confidence
    own = body_confidence(BodyTraits.of(fit.body, fit.template.norms.siblings), fit.template)
    return (own + searched_confidence(fit.body, analysis)) / 2


def searched_confidence(body: Body, analysis: Analysis) -> float:
    """What the search makes of a body's lines, were they its own."""
    blocks, texts = analysis.prediction.outline.blocks, {line.text for line in body.blocks}
    lines = [n for n in _lines_inside(body, analysis) if blocks[n].text in texts] or analysis.kept
    return confidence(lines, analysis.prediction, analysis.methods) if lines else 0.0


def _lines_inside(body: Body, analysis: Analysis) -> list[int]:
    """The numbers of the search's lines that are in the elements which hold a body."""
    containers, nodes = set(body.containers), analysis.prediction.outline.nodes
    return [n for node in nodes if node.element in containers for n in range(node.start, node.end)]


def _has_moved(name: str, searched: Finding, fit: Fit) -> bool:
    """Whether the search is sure of a value that the field's place does not give."""
    if fit.template.is_vouched(name) or not searched.shown or searched.score < SURE_SCORE:
        return False
    ours = fit.findings[name]
    if name in fit.missed or not ours.shown:
        return True
    return name in fit.template.norms.steady and not FIELDS[name].agree(ours.value, searched.value)


def _without_strange(fit: Fit, analysis: Analysis) -> Body:
    """The search decides on the boxes that the template knows nothing of."""
    kept = {line.text for line in analysis.body.blocks}
    cut = {line.opener for box in fit.strange.values() for line in box if line.text not in kept}
    lines = [line for line in fit.body.blocks if line.opener not in cut]
    if not (cut and lines):
        return fit.body
    gone = {box for box, held in fit.strange.items() if all(b.opener in cut for b in held)}
    return replace(
        fit.body, blocks=lines, omitted={*fit.body.omitted, *gone}, cut={*fit.body.cut, *cut}
    )
