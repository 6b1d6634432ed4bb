"""The site level for the other fields: the places that give the samples' values."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import islice
from typing import Any

from scrapy_bodyx.fields.field import Field, Finding
from scrapy_bodyx.fields.place import Place, lines_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.outline import Block, Outline
from scrapy_bodyx.page.paths import Condition, Path, Step, select
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import BLOCK_TAGS, text_in
from scrapy_bodyx.site.learn.lone_xpaths import with_lone_xpath
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.routes import CONDITION, POSITION, paths_to

MAX_PLACE_CHARS = 350  # a path that selects more than this does not show where the field is
MAX_CHILDREN = 200
MAX_PATHS, PATHS_A_HOLDER, MAX_PLACES = 16, 3, 2
# In units of one right value: a wrong one, a path that selects something else, a path's
# fragility, and selecting more than the value.
WRONG_COST, STRAY_COST, FRAGILITY_COST, LOOSENESS_COST = 1.5, 0.6, 0.1, 0.15
SEVERAL_MATCHES = 2.0  # as looseness: the value comes first, but not alone
MAX_FAULTY_SHARE = 0.34
_LABEL = re.compile(r"[^\W\d][^\W\d]{1,11}(?=\s*[:：\t]\s*$)")


@dataclass(frozen=True, slots=True)
class Holder:
    """Something that holds a value: an element, or one of its texts."""

    paths: dict[Path, float]
    text: str
    element: Element | None


@dataclass(slots=True)
class _Record:
    """How one path does on the samples."""

    right: list[ParsedSample]
    wrong: int = 0  # another value, or something else where the page shows the field elsewhere
    stray: int = 0  # something else, on a page that does not show the field
    looseness: float = 0.0


def learn_places(field: Field, samples: list[ParsedSample]) -> tuple[Place, ...]:
    """The best place, and then the best for the pages on which that one finds nothing."""
    places: list[Place] = []
    while len(places) < MAX_PLACES:
        # A value that an expected field has on one page alone is likely the search's mistake.
        least = 2 if (places or field.expected) and len(samples) + len(places) > 2 else 1
        if not (path := _best_path(field, samples, least)):
            break
        places.append(with_lone_xpath(Place(path), field, samples))
        samples = [sample for sample in samples if not sample.select(path)]
    return tuple(places)


def label_before(text: str) -> str | None:
    """The word that a text ends with, if a colon or a table cell's edge follows it."""
    match = _LABEL.search(text[-30:])
    return match and match[0]


def holders(field: Field, value: str, line: Block, sample: ParsedSample) -> Iterator[Holder]:
    """The element of a line, and then each thing in it that holds the value, outermost first."""
    document = sample.analysis.document
    span = field.locate(value, line.text, document)
    label = label_before(line.text[: span[0]]) if span else None
    element: Element | None = _element_of(line, sample.outline)
    while element is not None:
        text = text_in(element)
        paths = paths_to(element, label if label and label in text else None)
        yield Holder(paths, tidy(text), element)
        if len(element):
            yield from _text_holders(field, value, element, paths, label, document)
        inner = islice(element.iterchildren("*"), MAX_CHILDREN)
        element = next((e for e in inner if _holds(e, field, value, line, document)), None)


def _element_of(line: Block, outline: Outline) -> Element:
    # A line may begin before the inline element that it ends in.
    number = outline.blocks.index(line)
    around = outline.holder(number, number).lineage()
    return next(n for n in around if n.element.tag in BLOCK_TAGS or not n.parent).element


def _holds(element: Element, field: Field, value: str, line: Block, document: Document) -> bool:
    text = tidy(text_in(element)[: 10 * MAX_PLACE_CHARS])
    on_line = "".join(text.split()) in "".join(line.text.split())
    return on_line and field.locate(value, text, document) is not None


def _text_holders(
    field: Field,
    value: str,
    element: Element,
    paths: dict[Path, float],
    label: str | None,
    document: Document,
) -> Iterator[Holder]:
    """For a value that stands loose among other lines."""
    texts = select(element, Path((Step("text()"),), relative=True))[:MAX_CHILDREN]
    for number, text in enumerate(texts, start=1):
        if field.locate(value, tidy(text), document):
            ends = {Step("text()", position=number): 1.5 * POSITION}
            if label and label in text:
                ends[Step("text()", Condition("has", ".", label))] = POSITION + CONDITION
            longer = {
                Path((*path.steps, end)): cost + more
                for path, cost in paths.items()
                for end, more in ends.items()
            }
            yield Holder(longer, tidy(text), None)
            return


def _best_path(field: Field, samples: list[ParsedSample], least: int) -> Path | None:
    scores = {}
    read: dict[Any, tuple[Finding | None, int]] = {}  # many paths lead to one element
    for path, cost in _shortlist(field, samples).items():
        record = _try(path, field, samples, read)
        right = len(record.right)
        sound = right >= least and record.wrong <= MAX_FAULTY_SHARE * right
        if sound and not _never_changes(field, record.right):
            faults = WRONG_COST * record.wrong + STRAY_COST * record.stray / len(samples)
            looseness = LOOSENESS_COST * record.looseness / right
            scores[path] = right - faults - FRAGILITY_COST * cost - looseness
    return max(scores, key=scores.__getitem__, default=None)


def _shortlist(field: Field, samples: list[ParsedSample]) -> dict[Path, float]:
    """For each holder of a value, the paths that most pages put forward."""
    found: list[tuple[ParsedSample, Holder]] = []
    for sample in samples:
        answer = sample.findings[field.name]
        if answer.shown and answer.value and (field.expected or not _is_in_body(answer, sample)):
            every = holders(field, answer.value, answer.lines[0], sample)
            found += [(sample, holder) for holder in every if len(holder.text) <= MAX_PLACE_CHARS]
    support = Counter(path for _, path in {(s, p) for s, holder in found for p in holder.paths})
    costs = {path: cost for _, holder in found for path, cost in holder.paths.items()}

    def rank(path: Path) -> tuple[int, float]:
        return -support[path], costs[path]

    shortlist: dict[Path, None] = {}
    for sample, holder in found:
        ranked = sorted(holder.paths, key=rank)
        first = (p for p in ranked if sample.select(p)[:1] == [holder.element])
        exact = islice(first, 1) if holder.element is not None else ranked[: 3 * PATHS_A_HOLDER]
        shortlist |= dict.fromkeys([*ranked[:PATHS_A_HOLDER], *exact])
    return {path: costs[path] for path in nsmallest(MAX_PATHS, shortlist, key=rank)}


def _is_in_body(finding: Finding, sample: ParsedSample) -> bool:
    return sample.outline.blocks.index(finding.lines[0]) in sample.body


def _try(
    path: Path,
    field: Field,
    samples: list[ParsedSample],
    read: dict[Any, tuple[Finding | None, int]],
) -> _Record:
    """Only what a path selects first counts, as with `response.xpath(...).get()`."""
    record = _Record([])
    for sample in (sample for sample in samples if sample.select(path)):
        document, answer = sample.analysis.document, sample.findings[field.name]
        is_text = path.steps[-1].tag == "text()"
        first: Any = select(document.root, path)[0] if is_text else sample.select(path)[0]
        if (sample, first) not in read:
            size = len(tidy(first if is_text else text_in(first)))
            lines = lines_of(first, document) if size <= MAX_PLACE_CHARS else []
            read[sample, first] = field.read(lines, sample.context) if lines else None, size
        finding, size = read[sample, first]
        if finding and finding.shown and field.agree(finding.value, answer.value):
            record.right.append(sample)
            record.looseness += max(0.0, 1 - len(finding.value or "") / size)
            record.looseness += SEVERAL_MATCHES * (len(sample.select(path)) > 1)
        elif answer.shown and size:
            record.wrong += 1
        elif finding is None and size:
            record.stray += 1
    return record


def _never_changes(field: Field, samples: list[ParsedSample]) -> bool:
    first, *others = answers = [sample.findings[field.name] for sample in samples]
    same = all(field.agree(first.value, other.value) for other in others)
    return len(answers) > 2 and same and all(answer.suspect for answer in answers)
