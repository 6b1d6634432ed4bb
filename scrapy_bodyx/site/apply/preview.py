"""A sample page's text, marked by what a template's XPaths take from it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from scrapy_bodyx.fields.field import Context, Finding, letters_of
from scrapy_bodyx.fields.nearby import stands_in
from scrapy_bodyx.fields.standard import field_named
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Outline
from scrapy_bodyx.page.reader import outline_of
from scrapy_bodyx.site.apply.extraction import read_page
from scrapy_bodyx.site.apply.pins import Pins
from scrapy_bodyx.site.template import BODY, Template
from scrapy_bodyx.site.watch.revision import Preview

MAX_LINES, MAX_LINE_CHARS = 60, 160
RUN_HEAD, RUN_TAIL, BYLINE_LINES = 4, 3, 10
CONTEXT_LINES = 4
EXCLUDED, OTHER = "excluded", "other"
GAP, ELLIPSIS = "⋯", "…"  # for lines that are left out, and for the end of a long one

Line = tuple[str, str]  # a role, and its text


def preview(
    document: Document, template: Template | None, pins: Sequence[Pins] = ()
) -> Preview | None:
    """None unless a pin, the template, or with neither the search, gives the page a body."""
    extraction = read_page(document, [template] if template else [], pins)
    article, document = extraction.article, extraction.document
    pinned_body = next((pinned.body for pinned in reversed(pins) if pinned.body), None)
    serves = article.xpath == pinned_body if pinned_body else not template or extraction.served
    if not (serves and article.parts):
        return None
    findings, body = dict(extraction.findings), article.parts[0].body
    marked = set() if template or pinned_body else set(findings)
    if template and extraction.served:
        marked = template.places.keys() - extraction.served.missed
    for pinned in pins:
        found = pinned.findings(Context(document, body.blocks))
        findings, marked = findings | found, marked | found.keys()
    values = {name: value for name, value in article.values.items() if value}
    findings = {name: found for name, found in findings.items() if found.value == values.get(name)}
    marks = {name: found for name, found in findings.items() if name in marked}
    lines = _lines(document, body, findings, marks)
    brief = tuple((role, _cut(text)) for role, text in _capped(_shortened(lines)))
    shown = {name: _cut(value) for name, value in values.items()}
    return Preview(document.url, brief, cut_short=brief != tuple(lines), values=shown)


def _lines(
    document: Document, body: Body, findings: dict[str, Finding], marks: dict[str, Finding]
) -> list[Line]:
    """From a little before the first line that is read, to a little after the last."""
    outline = outline_of(document)
    roles, read = _roles(body, outline), _parts(findings, outline)
    parts = {n: _narrowed(own, marks, document) for n, own in _parts(marks, outline).items()}
    used = [*roles, *read] or [0]
    first, last = max(0, min(used) - CONTEXT_LINES), max(used) + CONTEXT_LINES
    lines: list[Line] = []
    for number, line in enumerate(outline.blocks[first : last + 1], start=first):
        role = roles.get(number, OTHER)
        if role == BODY:
            lines += [*parts.get(number, ()), (BODY, line.text)]
        elif number in read:  # it gives a value, so it is not struck out
            lines += _divided(line.text, parts.get(number, []))
        else:
            lines.append((role, line.text))
    return lines


def _roles(body: Body, outline: Outline) -> dict[int, str]:
    openers, texts = {line.opener for line in body.blocks}, {line.text for line in body.blocks}
    containers, roles = set(body.containers), {}
    for node in (node for node in outline.nodes if node.element in containers):
        for number, line in enumerate(outline.blocks[node.start : node.end], start=node.start):
            left_out = line.opener in body.cut or not body.omitted.isdisjoint(
                [line.opener[1], *line.opener[1].iterancestors()]
            )
            kept = line.opener in openers or (line.text in texts and not left_out)
            roles[number] = BODY if kept else EXCLUDED
    return roles


def _parts(findings: dict[str, Finding], outline: Outline) -> dict[int, list[Line]]:
    """For each line, the fields that are read from it, with the text that each is read from."""
    parts: dict[int, list[Line]] = defaultdict(list)
    for name, finding in findings.items():
        for part in finding.lines if finding.shown else ():
            holders = (n for n, line in enumerate(outline.blocks) if stands_in(part, line))
            if (number := next(holders, None)) is not None:
                parts[number].append((name, part.text))
    return dict(parts)


def _narrowed(parts: list[Line], findings: dict[str, Finding], document: Document) -> list[Line]:
    """Where several fields are read from one text, each has only its own value."""

    def own(name: str, text: str) -> str:
        span = field_named(name).locate(findings[name].value or "", text, document)
        return text[slice(*span)] if span else text

    texts = [text for _, text in parts]
    return [(name, own(name, text) if texts.count(text) > 1 else text) for name, text in parts]


def _divided(text: str, parts: list[Line]) -> Iterator[Line]:
    """A line as its fields' parts and what lies between them, where another field may be."""
    end = 0
    for name, part in sorted(parts, key=lambda part: text.index(part[1])):
        start = text.index(part)
        if letters_of(text[end:start]):
            yield OTHER, text[end:start].strip()
        yield name, part
        end = max(end, start + len(part))
    if letters_of(text[end:]):
        yield OTHER, text[end:].strip()


def _shortened(lines: list[Line]) -> list[Line]:
    """A long run of one role keeps only its ends. More is kept below a headline, for the byline."""
    kept: list[Line] = []
    for role, group in groupby(lines, key=lambda line: line[0]):
        run = list(group)
        head = BYLINE_LINES if role != BODY and kept and kept[-1][0] == "title" else RUN_HEAD
        is_long = len(run) > head + RUN_TAIL + 2  # a gap for two lines would save nothing
        kept += [*run[:head], (role, GAP), *run[-RUN_TAIL:]] if is_long else run
    return kept


def _capped(lines: list[Line]) -> list[Line]:
    """Too many lines lose their middle, but for the fields that are read there."""
    if len(lines) <= MAX_LINES:
        return lines
    head, tail = 2 * MAX_LINES // 3, MAX_LINES // 4
    fields = [line for line in lines[head:-tail] if line[0] not in (BODY, EXCLUDED, OTHER)]
    middle = [*fields[:BYLINE_LINES], (OTHER, GAP)] if fields else []
    return [*lines[:head], (OTHER, GAP), *middle, *lines[-tail:]]


def _cut(text: str) -> str:
    return text if len(text) <= MAX_LINE_CHARS else text[:MAX_LINE_CHARS] + ELLIPSIS
