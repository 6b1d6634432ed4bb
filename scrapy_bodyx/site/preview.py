"""A sample page's text with its parts marked, for people to check a template by."""

from contextlib import suppress
from itertools import groupby

from scrapy_bodyx.search.analysis import Analysis
from scrapy_bodyx.site.extractor import Misfit, apply_template
from scrapy_bodyx.site.revision import Preview, Role
from scrapy_bodyx.site.template import Template

MAX_LINES, MAX_RUN, MAX_LINE_CHARS = 40, 7, 160
CONTEXT_LINES = 2


def preview(analysis: Analysis, template: Template) -> Preview:
    """What the template does to the page, or what the search did if the template does not fit."""
    outline, byline, body = analysis.verdict.outline, analysis.byline, analysis.body
    with suppress(Misfit):
        body = apply_template(template, analysis.document).parts[0].body
    roles: dict[int, Role] = {}
    for node in outline.nodes:
        if node.element in body.containers:
            roles |= dict.fromkeys(range(node.start, node.end), "excluded")
    openers, texts = {b.opener for b in body.blocks}, {b.text for b in body.blocks}
    for number in roles:
        if outline.blocks[number].opener in openers or outline.blocks[number].text in texts:
            roles[number] = "body"
    roles |= dict.fromkeys(analysis.heading.lines, "title")
    source, time = byline.source_node, byline.time_node
    if source and source.name and source.line in byline.lines:
        roles[source.line] = "source"
    shown = range(
        max(0, min(roles, default=0) - CONTEXT_LINES), max(roles, default=0) + CONTEXT_LINES + 1
    )
    lines: list[tuple[Role, str]] = []
    for number, block in zip(shown, outline.blocks[shown.start : shown.stop], strict=False):
        text = block.text[:MAX_LINE_CHARS] + "…" * (len(block.text) > MAX_LINE_CHARS)
        role = roles.get(number, "other")
        if time and number == time.line and role != "body":
            lines += _byline_parts(
                text, time.time.moment.start, time.time.moment.end, role, byline.source
            )
        else:
            lines.append((role, text))
    return Preview(analysis.document.url, tuple(_shortened(lines)[:MAX_LINES]))


def _byline_parts(
    text: str, start: int, end: int, role: Role, source: str | None
) -> list[tuple[Role, str]]:
    """A line that holds both the time and the source is shown as two."""
    if role == "source" and source:
        for time_part, source_part in ((text[:end], text[end:]), (text[start:], text[:start])):
            if source in source_part:
                return [("time", time_part.strip()), ("source", source_part.strip())]
    return [("time", text)]


def _shortened(lines: list[tuple[Role, str]]) -> list[tuple[Role, str]]:
    """A long run of one role keeps only its ends."""
    kept: list[tuple[Role, str]] = []
    for role, group in groupby(lines, key=lambda line: line[0]):
        run = list(group)
        kept += run if len(run) <= MAX_RUN else [*run[:4], (role, "⋯"), *run[-2:]]
    return kept
