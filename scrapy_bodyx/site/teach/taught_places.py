"""Choosing the places that give the values in a user's examples."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from heapq import nsmallest

from scrapy_bodyx.article import Article
from scrapy_bodyx.errors import ExampleError
from scrapy_bodyx.fields.field import Field, Finding
from scrapy_bodyx.fields.nearby import stands_in
from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.site.learn.lone_xpaths import with_lone_xpath
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.teach.candidate_places import line_places, meta_places, node_places
from scrapy_bodyx.site.teach.examples import brief
from scrapy_bodyx.site.teach.occurrences import (
    Occurrence,
    as_in_an_item,
    is_exactly,
    occurrences,
    within,
)
from scrapy_bodyx.site.teach.tender_values import TENDER_FIELDS, other_spellings

MAX_OCCURRENCES = 6  # those nearest to the start of the body are tried
MAX_TRIED = 60  # of the places that are right on the examples, the cheapest go to the other pages
# In a place's costs: giving a value on every other page, and giving there what the search does.
COVERAGE_WORTH, AGREEMENT_WORTH = 3.0, 3.0
# The same value in a menu or a list of other pages is a coincidence. This is its cost at most.
FAR_COST, FAR_LINES = 6.0, 30


@dataclass(eq=False)
class _Answer:
    """One example's value for one field."""

    sample: ParsedSample
    value: str | None
    costs: dict[Place, float] = field(default_factory=dict)  # of the places that give it


def teach_places(
    field: Field,
    values: Mapping[ParsedSample, str | None],
    others: list[ParsedSample],
    lines: Mapping[ParsedSample, str] | None = None,
) -> tuple[Place, ...]:
    """Places to try in turn, which together give every example's value. Raises ExampleError.

    After them comes what the search gave on each page that is said to have none. `lines` has the
    line that is meant, where the user has named one.
    """
    answers = [_answer(field, value, (lines or {}).get(s), s) for s, value in values.items()]
    # With no place, a value is one that we already give from something that the page does not show.
    left = [answer for answer in answers if answer.costs or not answer.value]
    places: list[Place] = []
    while any(answer.value for answer in left):
        place = _best(field, left, others)
        served = [answer for answer in left if _value_at(place, field, answer.sample)]
        places.append(with_lone_xpath(place, field, [*(a.sample for a in served), *others]))
        left = [answer for answer in left if answer not in served]
    wrong = (_untaught(field, answer.sample) for answer in answers if not answer.value)
    return (*places, *(Place(never=value) for value in dict.fromkeys(wrong) if value))


def _answer(field: Field, copied: str | None, line: str | None, sample: ParsedSample) -> _Answer:
    if not (copied and copied.strip()):
        return _Answer(sample, None)
    if not (value := as_in_an_item(field, copied, sample.analysis.document)):
        raise ExampleError(f"{brief(copied)} cannot be read as a value of {field.name}")
    named = f"the {field.name} {brief(copied)}"
    shown = _meant(field, value, copied, line, sample)
    if respelled := (not shown or field.name == "stage") and _respelled(field, value, line, sample):
        value, shown = respelled
    costs = _costs(field, value, shown, sample, anywhere=line is None or not shown)
    if costs or (line is None and is_exactly(field, _searched(field, sample).value, value)):
        return _Answer(sample, value, costs)
    if shown:
        text = brief(sample.outline.blocks[shown[0].line].text)
        raise ExampleError(f"no rule gives exactly {named} from the line {text} of {sample.url}")
    where = f"in the line {brief(line)} of" if line else "on"
    raise ExampleError(f"{named} is not {where} {sample.url}")


def _meant(
    field: Field, value: str, copied: str, line: str | None, sample: ParsedSample
) -> list[Occurrence]:
    """A label that was copied with the value says which one is meant, as a named line does."""
    blocks = sample.outline.blocks
    found = occurrences(field, value, blocks, sample.analysis.document)
    if line is not None:
        found = within(line, found, blocks)
    elif not is_exactly(Field(field.name), value, copied):
        found = within(copied, found, blocks) or found
    return nsmallest(MAX_OCCURRENCES, found, key=lambda one: _distance(one, sample))


def _respelled(
    field: Field, value: str, line: str | None, sample: ParsedSample
) -> tuple[str, list[Occurrence]] | None:
    """A tender's value as the page spells it, and where."""
    blocks, published = sample.outline.blocks, sample.findings["published"].value
    found = other_spellings(field.name, value, blocks, published)
    found = found if line is None else within(line, found, blocks)
    texts = {one: blocks[one.line].text[one.start : one.end] + one.unit for one in found}
    if not texts:
        return None
    text = texts[min(texts, key=lambda one: _distance(one, sample))]
    return text, [one for one in found if texts[one] == text][:MAX_OCCURRENCES]


def _distance(shown: Occurrence, sample: ParsedSample) -> int:
    """In lines, from the nearer end of the body. Its start comes first."""
    first, last = min(sample.body, default=0), max(sample.body, default=0)
    return min(abs(shown.line - first), 2 * abs(shown.line - last) + 1)


def _costs(
    field: Field, value: str, shown: list[Occurrence], sample: ParsedSample, anywhere: bool
) -> dict[Place, float]:
    """Every place that gives the value from one of these occurrences, or from `anywhere`."""
    costs: dict[Place, float] = {}
    for place, cost in (*node_places(value, sample), *meta_places(sample)) if anywhere else ():
        if is_exactly(field, _value_at(place, field, sample), value):
            costs[place] = cost
    for one in shown:
        line = sample.outline.blocks[one.line]
        far = (
            0 if one.line in sample.body else FAR_COST * min(1, _distance(one, sample) / FAR_LINES)
        )
        for place, cost in dict(line_places(one, sample)).items():
            found = place.read(field, sample.context)
            # A place that reads another occurrence is right here only by chance.
            here = found and any(stands_in(part, line) for part in found.lines)
            if found and here and is_exactly(field, found.value, value):
                costs[place] = min(cost + far, costs.get(place, cost + far))
    return costs


def _best(field: Field, answers: list[_Answer], others: list[ParsedSample]) -> Place:
    """The place that gives most of the values, and no wrong one."""
    costs = {place: cost for answer in answers for place, cost in answer.costs.items()}
    right, clashes = {}, []
    for place in sorted(costs, key=costs.__getitem__):
        given = {a: value for a in answers if (value := _value_at(place, field, a.sample))}
        if wrong := [a for a, value in given.items() if not is_exactly(field, value, a.value)]:
            origin = next(answer for answer in answers if place in answer.costs)
            clashes.append((origin, wrong[0], given[wrong[0]]))
        else:
            right[place] = len(given)
    if not right:
        one, other, value = clashes[0]
        raise ExampleError(
            f"the examples of {field.name} contradict each other: the place of "
            f"{brief(one.value or '')} on {one.sample.url} holds {brief(value)} on "
            f"{other.sample.url}, where the example is {brief(other.value or 'none')}"
        )

    def worth(place: Place) -> float:
        found = {sample: value for sample in others if (value := _value_at(place, field, sample))}
        covered = len(set(found.values())) if field.name == "title" else len(found)
        agreed = sum(field.agree(value, _searched(field, s).value) for s, value in found.items())
        gain = COVERAGE_WORTH * covered + AGREEMENT_WORTH * agreed
        return gain / (len(others) or 1) - costs[place]

    most = max(right.values())
    return max([place for place in right if right[place] == most][:MAX_TRIED], key=worth)


def _untaught(field: Field, sample: ParsedSample) -> str | None:
    """What a page gives with no example."""
    if field.name not in TENDER_FIELDS:
        return _searched(field, sample).value
    from scrapy_bodyx.tenders.corrections import as_text  # slow to import

    return as_text(Article.from_search(sample.analysis).tender, field.name)


def _searched(field: Field, sample: ParsedSample) -> Finding:
    return sample.analysis.findings.get(field.name) or Finding()


def _value_at(place: Place, field: Field, sample: ParsedSample) -> str | None:
    finding = place.read(field, sample.context)
    return finding.value if finding else None
