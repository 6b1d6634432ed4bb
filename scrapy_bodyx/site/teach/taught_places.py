"""The places that give the values in a user's examples."""

import re
from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice

from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import Field
from scrapy_bodyx.fields.place import COLONS, Place, read_first
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.paths import Condition, Path, Step
from scrapy_bodyx.site.learn.field_places import holders
from scrapy_bodyx.site.learn.routes import paths_to
from scrapy_bodyx.site.learn.study import Study
from scrapy_bodyx.site.teach.examples import brief

MAX_LINES, PATHS_A_HOLDER, MAX_SKIPS, MAX_LABEL_CHARS, MAX_VALUE_LINES = 6, 8, 4, 20, 12
AROUND_LEVELS = 3
# Costs beside a path's own. A named element is surest, then a label with a colon, then a few words
# of prose. Inside the body, a position says next to nothing about the next page.
LABEL, PROSE_LABEL, LINE_START, END, SKIP, UNNAMED_IN_BODY, METADATA = 1.5, 4, 3, 0.2, 0.5, 9, 6
COVERAGE_WORTH = 3.0  # of a place that gives a value on every other page
_WORDS = re.compile(r"[^\W\d](?:[^\W\d]|[ ()（）/'-])*$")

Values = dict[Study, str | None]


def teach_places(field: Field, values: Values, others: list[Study]) -> tuple[Place, ...]:
    """Places to try in turn, which together give every example's value.

    After them comes what the search gave on each page that is said to have none.
    """
    wanted = {study: _understood(field, value, study) for study, value in values.items()}
    costs: dict[Place, float] = {}
    for study, value in values.items():
        if value and not (found := _candidates(field, value, wanted[study], study)):
            if not field.agree(wanted[study], _searched(field, study)):
                raise ExampleError(f"the {field.name} {brief(value)} is not on {study.url}")
            del wanted[study]  # we give it already, from something that the page does not show
        elif value:
            costs |= found
    places: list[Place] = []
    while any(wanted.values()):
        places.append(_best(field, costs, wanted, others))
        wanted = {s: value for s, value in wanted.items() if not _value_at(places[-1], field, s)}
    wrong = (_searched(field, study) for study, value in values.items() if not value)
    return (*places, *(Place(never=value) for value in dict.fromkeys(wrong) if value))


def _searched(field: Field, study: Study) -> str | None:
    finding = study.analysis.findings.get(field.name)
    return finding.value if finding else None


def _understood(field: Field, value: str | None, study: Study) -> str | None:
    """A copied value as an item would have it: less its label, and a time in ISO 8601."""
    if not (value and (text := " ".join(value.split()))):
        return None
    document = study.analysis.document
    parsed = field.parse([Block(text, 0, ("start", document.root), [text], [])], document)
    if not parsed:
        raise ExampleError(f"{brief(value)} cannot be read as a value of {field.name}")
    return parsed


def _value_at(place: Place, field: Field, study: Study) -> str | None:
    finding = read_first((place,), field, study.context)
    return finding.value if finding else None


def _best(field: Field, costs: dict[Place, float], wanted: Values, others: list[Study]) -> Place:
    """The place that gives most of the values, and no wrong one."""
    right, wrong = {}, {}
    for place in sorted(costs, key=costs.__getitem__):
        given = {study: value for study in wanted if (value := _value_at(place, field, study))}
        faults = [(s, v) for s, v in given.items() if not field.agree(v, wanted[s])]
        if len(faults) < len(given) and faults:
            wrong[place] = next(s for s in given if s not in dict(faults)), *faults[0]
        elif given and not faults:
            right[place] = len(given)
    if not right:
        one, other, value = next(iter(wrong.values()))
        raise ExampleError(
            f"the examples of {field.name} contradict each other: the place of "
            f"{brief(wanted[one] or '')} on {one.url} holds {brief(value)} on {other.url}, "
            f"where the example is {brief(wanted[other] or 'none')}"
        )

    def worth(place: Place) -> float:
        found = [value for study in others if (value := _value_at(place, field, study))]
        count = len(set(found)) if field.name == "title" else len(found)
        return COVERAGE_WORTH * count / (len(others) or 1) - costs[place]

    return max((place for place in right if right[place] == max(right.values())), key=worth)


def _candidates(field: Field, copied: str, value: str | None, study: Study) -> dict[Place, float]:
    """Every place that gives the value on this page, with its cost."""
    found: dict[Place, float] = {}
    for text in dict.fromkeys([value or copied, copied]):
        for number in _lines_with(field, text, study):
            found = dict(_line_places(field, text, number, study)) | found
        found = dict(_node_places(field, text, study)) | dict(_meta_places(study)) | found
    return {p: cost for p, cost in found.items() if field.agree(_value_at(p, field, study), value)}


def _lines_with(field: Field, value: str, study: Study) -> list[int]:
    """Those nearest to the start of the body."""
    document, start = study.analysis.document, min(study.body, default=0)
    lines = enumerate(study.outline.blocks)
    numbers = (n for n, line in lines if field.locate(value, line.text, document))
    return nsmallest(MAX_LINES, numbers, key=lambda number: abs(number - start))


def _line_places(
    field: Field, value: str, number: int, study: Study
) -> Iterator[tuple[Place, float]]:
    line, in_body = study.outline.blocks[number], number in study.body
    start, end = field.locate(value, line.text, study.analysis.document) or (0, 0)
    labels = dict(_labels(line.text[:start], study.outline.blocks[number - 1] if number else None))
    labels |= dict(_tagged_labels(line, list(labels)))
    rest = line.text[end:]
    ends = {"": 0.0} | {rest[:size]: END * size for size in (1, 2, 3) if rest}
    scopes: dict[Path | None, float] = {None: 0.0} if in_body else {}
    for holder in holders(field, value, line, study):
        for path in _cheapest(holder.paths, holder.element, study):
            unnamed = in_body and not (path.steps[-1].condition and path.steps[-1].deep)
            cost = holder.paths[path] + UNNAMED_IN_BODY * unnamed
            yield Place(path, exact=True), cost
            scopes[path] = cost / 2 + UNNAMED_IN_BODY * unnamed
            for stop, stop_cost in ends.items():
                yield Place(path, label="", end=stop), cost + LINE_START + stop_cost
    for node in islice(study.outline.holder(number, number).lineage(), 1, AROUND_LEVELS + 1):
        paths = paths_to(node.element)
        scopes |= {
            path: paths[path] / 2 + END for path in _cheapest(paths, node.element, study)[:2]
        }
    for scope in nsmallest(PATHS_A_HOLDER, scopes, key=scopes.__getitem__):
        for label, label_cost in labels.items():
            for stop, stop_cost in ends.items():
                for skip in range(MAX_SKIPS if label.endswith(COLONS) else 1):
                    cost = scopes[scope] + label_cost + stop_cost + SKIP * skip
                    yield Place(scope, label=label, end=stop, skip=skip), cost


def _cheapest(paths: dict[Path, float], element: object, study: Study) -> list[Path]:
    """The least fragile paths, and the least fragile of those that lead to the element first."""
    ranked = sorted(paths, key=paths.__getitem__)
    exact = (path for path in ranked if study.select(path)[:1] == [element])
    return list(dict.fromkeys([*islice(exact, 2), *ranked[:PATHS_A_HOLDER]]))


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
        piece = " ".join(tail.split()[-size:]) if tail[-1:].isascii() else tail[-size:]
        if 0 < len(piece) <= MAX_LABEL_CHARS and not re.search(r"[\d\t]", piece):
            yield piece.rstrip(":："), PROSE_LABEL + 1 / size


def _tagged_labels(line: Block, labels: list[str]) -> Iterator[tuple[str, float]]:
    """The end of a longer label, where a tag begins it. The rest may be another field's value."""
    for piece in line.pieces:
        name = re.split("[:：]", piece)[0].strip()
        if len(name) > 1 and any(label.endswith(f"{name}：") for label in labels):
            yield f"{name}：", LABEL - END


def _node_places(field: Field, value: str, study: Study) -> Iterator[tuple[Place, float]]:
    """For a value of several lines: the element that holds just those."""
    document, blocks = study.analysis.document, study.outline.blocks
    for node in study.outline.nodes:
        if 1 < node.end - node.start <= MAX_VALUE_LINES:
            text = " ".join(line.text for line in blocks[node.start : node.end])
            if field.locate(value, text, document) == (0, len(text)):
                paths = paths_to(node.element)
                for path in _cheapest(paths, node.element, study):
                    yield Place(path, exact=True), paths[path]


def _meta_places(study: Study) -> Iterator[tuple[Place, float]]:
    for meta in study.analysis.document.root.iter("meta"):
        for attribute in ("name", "property", "itemprop"):
            if name := meta.get(attribute):
                step = Step("meta", Condition("is", f"@{attribute}", name), deep=True)
                yield Place(Path((step, Step("@content"))), exact=True), METADATA
