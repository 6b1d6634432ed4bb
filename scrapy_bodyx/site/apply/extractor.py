"""Applying a template: a few compiled XPaths, one walk over the body, and a cheap check."""

from dataclasses import dataclass

from scrapy_bodyx.article import Article, Part
from scrapy_bodyx.fields.field import EDGE_LINES, Context, Finding
from scrapy_bodyx.fields.nearby import lines_above, lines_beside, stands_in
from scrapy_bodyx.fields.place import read_first
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.page.body import Body, controls_among, is_file_line, is_link_line
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.marks import box_name
from scrapy_bodyx.page.outline import Block, Boundary, Node, Outline
from scrapy_bodyx.page.paths import select_elements
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.scripted import with_revealed
from scrapy_bodyx.page.stylesheet import hidden_by_rules
from scrapy_bodyx.page.tags import is_shown, prose_chars
from scrapy_bodyx.site.apply.body_traits import BodyTraits, body_confidence
from scrapy_bodyx.site.template import Norms, Template, Trimming, at_edges, start_of

# How far a page may stray from the samples before it is doubted.
SHORTER, MORE_LINKS, STRANGE_SHARE = 0.2, 0.25, 0.05
LINKS_OVER_TEXT = 1.5
WORSE_ODDS = 2.5  # of being clean, than any sample's body had
MORE_EXCLUDED, MORE_EXCLUDED_CHARS = 2, 80


class Misfit(Failure):
    """The template finds no body on the page."""


@dataclass(frozen=True, slots=True)
class Fit:
    """What a template makes of one page."""

    template: Template
    document: Document
    body: Body
    findings: dict[str, Finding]
    missed: list[str]  # the fields that were not at their place
    doubt: Reason | None  # how the body is unlike the samples'
    strange: dict[Element, list[Block]]  # boxes in the body that no sample had, with their lines
    excluded: dict[str, list[Element]]  # what each exclusion took
    confidence: float  # that the body is clean

    @property
    def needs_search(self) -> bool:
        """Whether the template alone cannot be trusted with this page."""
        usual = (name for name in self.template.norms.usual if FIELDS[name].expected)
        lacking = any(not self.findings[name].value for name in usual)
        return bool(self.doubt or self.strange or lacking or self.overreached)

    @property
    def overreached(self) -> list[Element]:
        """What an exclusion took, if that is far more text than it took from any sample."""
        return [
            element
            for xpath, most in self.template.norms.excluded_chars
            if self.excluded_chars(xpath) > MORE_EXCLUDED * most + MORE_EXCLUDED_CHARS
            for element in self.excluded[xpath]
        ]

    def excluded_chars(self, xpath: str) -> int:
        return sum(map(prose_chars, self.excluded.get(xpath, ())))

    def article(self) -> Article:
        template, parts = self.template, (Part(self.body, self.document),)
        article = Article("site", round(self.confidence, 3), template.body, parts=parts)
        return article.with_values({name: found.value for name, found in self.findings.items()})


def apply_template(template: Template, document: Document) -> Fit:
    matches = select_elements(document.root, *template.body_paths)
    containers = outermost(matches)
    if not containers:
        return _fit_if_revealed(template, document, matches)
    excluded = {
        xpath: [element for c in containers for element in select_elements(c, path)]
        for xpath, path in zip(template.exclude, template.trimming.elements, strict=True)
    }
    omitted = {element for elements in excluded.values() for element in elements}
    omitted.update(*(hidden_by_rules(container, document) for container in containers))
    outlines = [skim(container, omitted) for container in containers]
    lines = [line for outline in outlines for line in outline.blocks]
    if not lines:
        raise Misfit(Reason("misfit.no_text"))
    findings, missed = _read_fields(template, Context(document, lines), containers[0])
    cut = _clutter(lines, template.trimming) | _heading(lines, findings, document)
    if edges := template.trimming.edges:
        rest = at_edges([line for line in lines if line.opener not in cut])
        cut |= {line.opener for line in rest if start_of(line.text) in edges}
    if kept := template.trimming.kept:
        cut -= {line.opener for line in lines if f"{line.text}\n".startswith(kept)}
    body = Body(containers, [line for line in lines if line.opener not in cut], omitted, cut)
    if not body.blocks:
        raise Misfit(Reason("misfit.only_headline"))
    strange = _strange_boxes(body, outlines, template.norms)
    confidence = body_confidence(BodyTraits.of(body, template.norms.siblings), template)
    doubt = (
        _doubt(body, outlines, template.norms)
        or _lost_links(lines, body)
        or _lacks_all(template, findings)
        or (None if strange else _unlike_samples(confidence, template.norms))
    )
    return Fit(template, document, body, findings, missed, doubt, strange, excluded, confidence)


def _fit_if_revealed(template: Template, document: Document, hidden: list[Element]) -> Fit:
    """A site's body may wait for a script to show it."""
    shown = with_revealed(document, hidden) if hidden else document
    if not hidden or not outermost(select_elements(shown.root, *template.body_paths)):
        raise Misfit(Reason("misfit.nothing"))
    return apply_template(template, shown)


def outermost(elements: list[Element]) -> list[Element]:
    """The shown elements that are not inside another of them."""
    every = set(elements)
    return [e for e in elements if every.isdisjoint(e.iterancestors()) and is_shown(e)]


def _read_fields(
    template: Template, context: Context, container: Element
) -> tuple[dict[str, Finding], list[str]]:
    """Each field at its place, or else near the body. Also the names of those that were not."""
    findings: dict[str, Finding] = {}
    missed = []
    for name, field in FIELDS.items():
        places = template.places.get(name, ())
        finding = read_first(places, field, context)
        if finding is None:
            if places:
                missed.append(name)
            near = lines_beside(findings)
            if name in template.norms.usual:
                near += lines_above(container, context, findings)
            finding = field.guess(near, context)
        findings[name] = finding
    return findings, missed


def _clutter(lines: list[Block], trimming: Trimming) -> set[Boundary]:
    controls = controls_among(lines)
    return {
        line.opener
        for line in lines
        if (
            line in controls
            or (trimming.links and is_link_line(line))
            or f"{line.text}\n".startswith(trimming.dropped)
        )
    }


def _heading(lines: list[Block], findings: dict[str, Finding], document: Document) -> set[Boundary]:
    """The headline and byline, if the body's place starts with them."""
    return {
        line.opener
        for name, finding in findings.items()
        for part in finding.lines
        for line in lines[:EDGE_LINES]
        if stands_in(part, line) and FIELDS[name].is_apart(line, document)
    }


def _doubt(body: Body, outlines: list[Outline], norms: Norms) -> Reason | None:
    if not norms.split and sum(bool(outline.blocks) for outline in outlines) > 1:
        return Reason("misfit.matches_more")
    if sum(len(line.text) for line in body.blocks) <= SHORTER * norms.min_chars:
        return Reason("misfit.shorter")
    if all(map(is_file_line, body.blocks)):
        return Reason("misfit.only_files")
    if body.link_share > norms.max_link_share + MORE_LINKS:
        return Reason("misfit.more_links")
    return None


def _unlike_samples(confidence: float, norms: Norms) -> Reason | None:
    least = norms.least_confidence
    is_unlike = WORSE_ODDS * confidence * (1 - least) < least * (1 - confidence)
    return Reason("misfit.unlike") if is_unlike else None


def _lost_links(lines: list[Block], body: Body) -> Reason | None:
    """Links that far outweigh the text may be the notice itself, such as a list of documents."""
    lost = sum(len(line.text) for line in lines if line.link_chars and line.opener in body.cut)
    if lost and lost > LINKS_OVER_TEXT * len(body.text):
        return Reason("misfit.mostly_links")
    return None


def _lacks_all(template: Template, findings: dict[str, Finding]) -> Reason | None:
    """One missing field is that field's affair. A page that shows none is of another kind."""
    usual = [name for name in template.norms.usual if FIELDS[name].expected]
    if usual and not any(findings[name].shown for name in usual):
        return Reason("misfit.lacks_fields", fields=usual)
    return None


def _strange_boxes(body: Body, outlines: list[Outline], norms: Norms) -> dict[Element, list[Block]]:
    known = norms.boxes
    if known is None:
        return {}

    def is_strange(node: Node, outline: Outline) -> bool:
        wrapper = node.end - node.start == len(outline.blocks)
        name = None if wrapper else box_name(node.element)
        return name is not None and name not in known

    boxes = {
        node.element: [b for b in outline.blocks[node.start : node.end] if b.opener not in body.cut]
        for outline in outlines
        for node in outline.nodes
        if is_strange(node, outline)
    }
    strange = sum(len(line.text) for line in {line for box in boxes.values() for line in box})
    return boxes if strange and strange > STRANGE_SHARE * len(body.text) else {}
