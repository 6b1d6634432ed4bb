"""Applying a template: a few compiled XPaths, one walk over the body, and a cheap check."""

from collections.abc import Iterable, Iterator

from scrapy_bodyx.article import Article, Part
from scrapy_bodyx.fields import credits
from scrapy_bodyx.fields.byline import is_only_byline
from scrapy_bodyx.fields.credits import EDGE_LINES
from scrapy_bodyx.fields.published import best_time, labelled_time, publish_time
from scrapy_bodyx.fields.title import MAX_TITLE_LINES, declared_title, join_lines
from scrapy_bodyx.page.body import Body, is_control, is_file_line, is_link_line
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.outline import Block, Boundary, Outline
from scrapy_bodyx.page.paths import box_name, compiled
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.page.tags import is_shown
from scrapy_bodyx.site.template import Template

# How far a page may stray from the samples and still fit.
SHORTER, MORE_LINKS, STRANGE_SHARE = 0.2, 0.25, 0.05


class Misfit(Exception):
    """The page is not like the template's samples. The message says how."""


class NoMatch(Misfit):
    """An XPath finds nothing, as after a redesign."""


def apply_template(template: Template, document: Document) -> Article:
    containers = outermost(compiled(template.body)(document.root))
    if not containers:
        raise NoMatch("the body XPath matches nothing")
    omitted = {e for c in containers for path in template.exclude for e in compiled(path)(c)}
    outlines = [skim(container, omitted) for container in containers]
    parts = [outline.blocks for outline in outlines]
    if not template.split and sum(map(bool, parts)) > 1:
        raise Misfit("the body XPath matches more than it did on the samples")
    blocks = [block for part in parts for block in part]
    if not blocks:
        raise NoMatch("the body XPath matches no text")

    heading = _lines_at(template.title, document)
    if template.title and not heading:
        raise NoMatch("the title XPath matches nothing")
    heading = heading if len(heading) <= MAX_TITLE_LINES else heading[:1]
    timed = _lines_at(template.published, document)
    time_line, time = best_time(timed, document)
    time = time or labelled_time(blocks, document)
    if template.published and not time:
        # Only where every sample showed a time is the lack of one a sign of a redesign.
        kind = NoMatch if template.always_dated else Misfit
        raise kind("the publish time is not where it was on the samples")
    byline = [time_line] if time_line else []
    credited = _lines_at(template.source, document)[:EDGE_LINES]
    source_line, source = _credit(credited, timed, byline, blocks)

    extras = [*heading, *(b for b in byline if is_only_byline(b.text, time))]
    extras += [source_line] if source_line and is_only_byline(source_line.text, None) else []
    cut = _cut_lines(blocks, extras, template.exclude_links)
    body = Body(containers, [b for b in blocks if b.opener not in cut], omitted, cut)
    _check_fit(body, outlines, template)
    signed = _lines_at(template.author, document)[:EDGE_LINES]
    return Article(
        method="site",
        confidence=template.reliability,
        xpath=template.body,
        title=join_lines(heading) if heading else declared_title(document),
        published=publish_time(document, time),
        source=source or credits.declared_source(document),
        author=credits.find_author(document, [*signed, *byline, *credited, *blocks[:1]])[1],
        parts=(Part(body, document),),
    )


def outermost(elements: list[Element]) -> list[Element]:
    """The shown elements that are not inside another of them."""
    every = set(elements)
    return [e for e in elements if every.isdisjoint(e.iterancestors()) and is_shown(e)]


def _cut_lines(blocks: list[Block], extras: list[Block], links: bool) -> set[Boundary]:
    """Controls, lone links if asked, and the headline and byline if the body starts with them."""
    cut = {b.opener for b in blocks if is_control(b) or (links and is_link_line(b))}
    for extra in extras:
        for block in blocks[:EDGE_LINES]:
            # An inline element that was read alone is the root of its one line.
            if block.opener == extra.opener or extra.opener[1] in block.inlines:
                cut.add(block.opener)
    return cut


def _check_fit(body: Body, outlines: list[Outline], template: Template) -> None:
    chars = sum(len(block.text) for block in body.blocks)
    if chars <= SHORTER * template.min_chars:
        raise Misfit("the body is far shorter than on the samples")
    if all(map(is_file_line, body.blocks)):
        raise Misfit("the body is only a list of files")
    if body.link_share > template.max_link_share + MORE_LINKS:
        raise Misfit("the body has far more links than on the samples")
    if template.boxes is not None:
        strange = {
            block
            for outline in outlines
            for node in outline.nodes
            if node.end - node.start < len(outline.blocks)  # not a mere wrapper
            and (name := box_name(node.element))
            and name not in template.boxes
            for block in outline.blocks[node.start : node.end]
        }
        if sum(len(b.text) for b in strange if b.opener not in body.cut) > STRANGE_SHARE * chars:
            raise Misfit("the body has a part that no sample had")


def _lines_at(path: str | None, document: Document) -> list[Block]:
    """The lines of the first element at a path that shows any."""
    found: Iterable[Element] = compiled(path)(document.root) if path else ()
    lines: Iterator[list[Block]] = (skim(e).blocks for e in found if is_shown(e))
    return next(filter(None, lines), [])


def _credit(
    credited: list[Block], timed: list[Block], byline: list[Block], body: list[Block]
) -> tuple[Block | None, str]:
    """At the source's own place a name needs no label, unless that place is in the body."""
    texts = {block.text for block in body[:EDGE_LINES]}
    bare = [*byline, *(block for block in credited[:2] if block.text not in texts)]
    return credits.first_source([*credited, *timed[:EDGE_LINES]], bare, body)
