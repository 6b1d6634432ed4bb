"""The places that might give one occurrence of a value, each with a cost for how fragile it is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from heapq import nsmallest
from itertools import islice, product
from typing import TypeAlias

from scrapy_bodyx.fields.field import Field, join_lines
from scrapy_bodyx.fields.place import COLONS, Place
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.paths import Condition, Path, Step
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.learn.field_places import Holder, holders, label_before
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.routes import paths_to
from scrapy_bodyx.site.teach.occurrences import Occurrence, squeezed

PATHS_A_HOLDER, MAX_SKIPS, MAX_LABEL_CHARS, MAX_VALUE_LINES = 8, 4, 20, 12
AROUND_LEVELS = 3
# Costs beside a path's own. A named element is surest, then a label with a colon, then a few words
# of prose. Inside the body, a position says next to nothing about the next page.
LABEL, PROSE_LABEL, LINE_START, END, SKIP, UNNAMED_IN_BODY, METADATA = 1.5, 4, 3, 0.2, 0.5, 9, 6
_WORDS = re.compile(r"[^\W\d](?:[^\W\d]|[ ()（）/'-])*$")

Costs: TypeAlias = Iterator[tuple[Place, float]]


def line_places(shown: Occurrence, sample: ParsedSample) -> Costs:
    """By an element that holds just the value, by the start of its line, and by a label."""
    blocks, in_body = sample.outline.blocks, shown.line in sample.body
    line, bare = blocks[shown.line], Place(order=shown.order, unit=shown.unit)
    labels = dict(_labels(line.text[: shown.start], blocks[shown.line - 1] if shown.line else None))
    labels |= dict(_tagged_labels(line, list(labels)))
    ends = _ends(line.text[shown.start : shown.end], line.text[shown.end :])
    scopes: dict[Path | None, float] = {None: 0.0} if in_body else {}
    for holder, starts_with_it in _holders(shown, sample):
        for path in _cheapest(holder.paths, holder.element, sample):
            unnamed = in_body and not (path.steps[-1].condition and path.steps[-1].deep)
            cost = holder.paths[path] + UNNAMED_IN_BODY * unnamed
            scopes[path] = cost / 2 + UNNAMED_IN_BODY * unnamed
            if starts_with_it:
                yield replace(bare, path=path, exact=True), cost
                for end, more in ends.items():
                    yield replace(bare, path=path, label="", end=end), cost + LINE_START + more
    around = sample.outline.holder(shown.line, shown.line).lineage()
    for node in islice(around, 1, AROUND_LEVELS + 1):
        paths = paths_to(node.element)
        scopes |= {p: paths[p] / 2 + END for p in _cheapest(paths, node.element, sample)[:2]}
    # A label's value loses its closing punctuation and ends at the next label, unless it is exact.
    exact = bool(re.search(r"[:：|]|[。；;，,]$", line.text[shown.start : shown.end]))
    cheapest = nsmallest(PATHS_A_HOLDER, scopes, key=scopes.__getitem__)
    for scope, label, end, skip in product(cheapest, labels, ends, range(MAX_SKIPS)):
        if not skip or label.endswith(COLONS) or not label[-1].isalnum():
            cost = scopes[scope] + labels[label] + ends[end] + SKIP * skip
            place = replace(bare, path=scope, label=label, end=end, skip=skip)
            yield place, cost
            if exact:
                yield replace(place, exact=True), cost + END


def node_places(value: str, sample: ParsedSample) -> Costs:
    """For a value of several lines: the element that holds just those."""
    wanted = squeezed(value)
    for node in sample.outline.nodes:
        if 1 < node.end - node.start <= MAX_VALUE_LINES:
            lines = sample.outline.blocks[node.start : node.end]
            if wanted.startswith(squeezed(lines[0].text)) and squeezed(join_lines(lines)) == wanted:
                paths = paths_to(node.element)
                for path in _cheapest(paths, node.element, sample):
                    yield Place(path, exact=True), paths[path]


def meta_places(sample: ParsedSample) -> Costs:
    for meta in sample.analysis.document.root.iter("meta"):
        for attribute in ("name", "property", "itemprop"):
            if name := meta.get(attribute):
                step = Step("meta", Condition("is", f"@{attribute}", name), deep=True)
                yield Place(Path((step, Step("@content"))), exact=True), METADATA


def _holders(shown: Occurrence, sample: ParsedSample) -> Iterator[tuple[Holder, bool]]:
    """What holds an occurrence, and whether it is the first of its kind in there."""
    line = sample.outline.blocks[shown.line]
    text, before = line.text[shown.start : shown.end], line.text[: shown.start]
    found = list(holders(Field("shown"), text, line, sample))
    if not (earlier := before.count(text)):
        yield from ((holder, True) for holder in found)
        return
    yield found[0], False
    inner = found[0].element.iterdescendants("*") if found[0].element is not None else ()
    leaves = [e for e in inner if text in tidy(e.text or "")]
    if len(leaves) == line.text.count(text):
        leaf = leaves[earlier]
        for element in (leaf, *leaf.iterancestors()):
            if (own := tidy(text_in(element))).count(text) > 1:
                break
            label = label_before(before)
            paths = paths_to(element, label if label and label in own else None)
            yield Holder(paths, own, element), True


def _cheapest(
    paths: dict[Path, float], element: Element | None, sample: ParsedSample
) -> list[Path]:
    """The least fragile paths, and the least fragile of those that lead to the element first."""
    ranked = sorted(paths, key=paths.__getitem__)
    exact = (path for path in ranked if sample.select(path)[:1] == [element])
    return list(dict.fromkeys([*islice(exact, 2), *ranked[:PATHS_A_HOLDER]]))


def _ends(value: str, rest: str) -> dict[str, float]:
    """What might follow a value. A space alone is a poor end where words are spaced."""
    ends = {"": 0.0} | {rest[:size]: END * size for size in (1, 2, 3) if rest}
    if " " in ends and value.isascii() and value[-1:].isalpha():
        ends[" "] += LINE_START
    return ends


def _labels(before: str, line_above: Block | None) -> Iterator[tuple[str, float]]:
    """What might announce a value, given the text before it on its line."""
    if not before.strip():
        before = f"{line_above.text.rstrip(':：')}\t" if line_above else ""
    named = before.rstrip(" ").endswith((*COLONS, "\t"))
    words = _WORDS.search(before.rstrip(" \t:：")[-MAX_LABEL_CHARS:])
    if words and named:
        whole = words[0].strip()
        colon = ":" if whole.isascii() else "："
        last = whole.split()[-1]
        yield whole + colon, LABEL + END * (whole != last and len(last) > 1 and not whole.isascii())
        yield last + colon, LABEL + END / 2 + END * (len(last) == 1)
    tail = before.rstrip()
    for size in (1, 2, 4, 8):
        by_words = " ".join(tail.split()[-size:])
        piece = (by_words if tail[-1:].isascii() else tail[-size:]).rstrip(":：")
        if 0 < len(piece) <= MAX_LABEL_CHARS and "\t" not in piece:
            yield piece, PROSE_LABEL + 1 / size + LABEL * bool(re.search(r"\d", piece))


def _tagged_labels(line: Block, labels: list[str]) -> Iterator[tuple[str, float]]:
    """The end of a longer label, where a tag begins it. The rest may be another field's value."""
    for piece in line.pieces:
        name = re.split("[:：]", piece)[0].strip()
        if len(name) > 1 and any(label.endswith(f"{name}：") for label in labels):
            yield f"{name}：", LABEL - END
