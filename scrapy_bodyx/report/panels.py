"""A site's layouts as the page shows them: each field's rule, beside a marked sample."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.report.case import Case
from scrapy_bodyx.site.template import BODY, Template
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.sites import StoredTemplate


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    places: tuple[Place, ...]  # none, if the field has no XPath
    origin: str | None = None  # "pinned", "taught" or "edited", unless it was learned


@dataclass(frozen=True, slots=True)
class Panel:
    kind: str  # "in_use", "pinned", "guess", "broken" or "search"
    stored: StoredTemplate | None
    rules: list[Rule] = field(default_factory=list)
    sample: Preview | None = None
    is_current: bool = True  # whether these rules made the sample's marks


def panels_of(case: Case) -> Iterator[Panel]:
    """What is wrong comes first."""
    in_use = case.site.having("learned")
    for old in case.broken:
        yield Panel("broken", old, _rules(case, old.template))
    if case.guess:
        yield _panel("guess", case, case.guess)
    elif case.broken or not (in_use or case.pins.body):
        rules = [rule for rule in _rules(case, None) if rule.places]
        if rules or case.unlearned_sample:
            yield Panel("search", None, rules, case.unlearned_sample)
    elif not in_use:
        yield _panel("pinned", case, None)
    for stored in in_use:
        yield _panel("in_use", case, stored)


def origins_of(panels: list[Panel]) -> list[str]:
    """The ways in which a person has had a say in the site."""
    return sorted({rule.origin for panel in panels for rule in panel.rules if rule.origin})


def _panel(kind: str, case: Case, stored: StoredTemplate | None) -> Panel:
    rules = _rules(case, stored.template if stored else None)
    return Panel(kind, stored, rules, *case.sample_of(stored))


def _rules(case: Case, template: Template | None) -> list[Rule]:
    names = dict.fromkeys((*FIELDS, *case.site.lesson.places, *case.pins.places))
    return [*_body_rules(case, template), *(_rule(name, case, template) for name in names)]


def _body_rules(case: Case, template: Template | None) -> Iterator[Rule]:
    pins = case.pins
    if pins.body:
        yield Rule(BODY, (Place(pins.body),), "pinned")
    elif template:
        yield Rule(BODY, (Place(template.body),), _origin(BODY, template))
        if template.exclude:
            yield Rule("excluded", tuple(map(Place, template.exclude)))
    else:
        yield Rule(BODY, ())
    if pins.exclude:
        yield Rule("excluded", tuple(map(Place, pins.exclude)), "pinned")


def _rule(name: str, case: Case, template: Template | None) -> Rule:
    """The places in the order that they are tried: a pin's, the examples', the template's."""
    pinned, taught = case.pins.places.get(name, ()), case.site.lesson.places.get(name, ())
    own = template.places.get(name, ()) if template else ()
    places = {str(place): place for place in (*pinned, *taught, *own)}
    origin = "pinned" if pinned else "taught" if taught else _origin(name, template)
    return Rule(name, tuple(places.values()), origin)


def _origin(name: str, template: Template | None) -> str | None:
    if template and name in template.edited:
        return "edited"
    return "taught" if template and name in template.taught else None
