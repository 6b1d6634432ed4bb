"""A sample page's text, marked by what a template's XPaths take from it."""

from collections import defaultdict
from itertools import groupby

from scrapy_bodyx.fields.field import Context
from scrapy_bodyx.fields.nearby import stands_in
from scrapy_bodyx.fields.place import Place, read_first
from scrapy_bodyx.fields.standard import field_named
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Outline
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.site.extractor import Misfit, apply_template
from scrapy_bodyx.site.revision import Preview
from scrapy_bodyx.site.template import BODY, Template

MAX_LINES, MAX_RUN, MAX_LINE_CHARS = 60, 9, 160
CONTEXT_LINES = 4
GAP = "⋯"


def preview(document: Document, template: Template) -> Preview | None:
    """None if the template finds no body on the page."""
    try:
        body = apply_template(template, document).body
    except Misfit:
        return None
    return marked(document, body, template.places)


def marked(document: Document, body: Body, places: dict[str, tuple[Place, ...]]) -> Preview:
    outline = skim(document.root)
    roles = _body_roles(body, outline)
    values = _field_values(places, Context(document, body.blocks), outline)
    used = [*roles, *values] or [0]
    lines: list[tuple[str, str]] = []
    for number in range(max(0, min(used) - CONTEXT_LINES), max(used) + CONTEXT_LINES + 1):
        for line in outline.blocks[number : number + 1]:
            lines += values.get(number, [])
            if number not in values or roles.get(number) == BODY:
                lines.append((roles.get(number, "other"), line.text))
    brief = [(role, _cut(text)) for role, text in _shortened(lines)[:MAX_LINES]]
    return Preview(document.url, tuple(brief), cut_short=len(brief) < len(lines))


def _body_roles(body: Body, outline: Outline) -> dict[int, str]:
    openers, texts = {line.opener for line in body.blocks}, {line.text for line in body.blocks}
    roles = {}
    for node in (node for node in outline.nodes if node.element in body.containers):
        for number, line in enumerate(outline.blocks[node.start : node.end], start=node.start):
            left_out = not body.omitted.isdisjoint(
                [line.opener[1], *line.opener[1].iterancestors()]
            )
            kept = line.opener in openers or (line.text in texts and not left_out)
            roles[number] = BODY if kept else "excluded"
    return roles


def _field_values(
    places: dict[str, tuple[Place, ...]], context: Context, outline: Outline
) -> dict[int, list[tuple[str, str]]]:
    """For each line, the fields that are read from it, with the text that each is read from."""
    values: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for name in (name for name in places if name != BODY):
        finding = read_first(places[name], field_named(name), context)
        for part in finding.lines if finding and finding.shown else ():
            lines = enumerate(outline.blocks)
            if (
                number := next((n for n, line in lines if stands_in(part, line)), None)
            ) is not None:
                values[number].append((name, part.text))
    return dict(values)


def _shortened(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A long run of one role keeps only its ends."""
    kept: list[tuple[str, str]] = []
    for role, group in groupby(lines, key=lambda line: line[0]):
        run = list(group)
        kept += run if len(run) <= MAX_RUN else [*run[:4], (role, GAP), *run[-3:]]
    return kept


def _cut(text: str) -> str:
    return text if len(text) <= MAX_LINE_CHARS else f"{text[:MAX_LINE_CHARS]}…"
