"""A site's layouts as the page shows them: each field's rule, beside a marked sample."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.report.sampled_site import SampledSite
from scrapy_bodyx.site.template import BODY, Template
from scrapy_bodyx.site.watch.revision import Preview
from scrapy_bodyx.storage.sites import StoredTemplate


@dataclass(frozen=True, slots=True)
class FieldRule:
    name: str
    places: tuple[Place, ...]  # none, if the field has no XPath
    origin: str | None = None  # "pinned", "taught" or "edited", unless it was learned


@dataclass(frozen=True, slots=True)
class LayoutPanel:
    kind: str  # "in_use", "pinned", "guess", "broken" or "search"
    stored: StoredTemplate | None
    rules: list[FieldRule] = field(default_factory=list)
    sample: Preview | None = None
    is_current: bool = True  # whether these rules made the sample's marks


def panels_of(sampled: SampledSite) -> Iterator[LayoutPanel]:
    """What is wrong comes first."""
    in_use = sampled.site.having("learned")
    for old in sampled.broken:
        yield LayoutPanel("broken", old, _rules(sampled, old.template))
    if sampled.guess:
        yield _panel("guess", sampled, sampled.guess)
    elif sampled.broken or not (in_use or sampled.pins.body):
        rules = [rule for rule in _rules(sampled, None) if rule.places]
        if rules or sampled.unlearned_sample:
            yield LayoutPanel("search", None, rules, sampled.unlearned_sample)
    elif not in_use:
        yield _panel("pinned", sampled, None)
    for stored in in_use:
        yield _panel("in_use", sampled, stored)


def origins_of(panels: list[LayoutPanel]) -> list[str]:
    """The ways in which a person has had a say in the site."""
    return sorted({rule.origin for panel in panels for rule in panel.rules if rule.origin})


def _panel(kind: str, sampled: SampledSite, stored: StoredTemplate | None) -> LayoutPanel:
    rules = _rules(sampled, stored.template if stored else None)
    return LayoutPanel(kind, stored, rules, *sampled.sample_of(stored))


def _rules(sampled: SampledSite, template: Template | None) -> list[FieldRule]:
    names = dict.fromkeys((*FIELDS, *sampled.site.lesson.places, *sampled.pins.places))
    return [*_body_rules(sampled, template), *(_rule(name, sampled, template) for name in names)]


def _body_rules(sampled: SampledSite, template: Template | None) -> Iterator[FieldRule]:
    pins = sampled.pins
    if pins.body:
        yield FieldRule(BODY, (Place(pins.body),), "pinned")
    elif template:
        yield FieldRule(BODY, (Place(template.body),), _origin(BODY, template))
        if template.exclude:
            yield FieldRule("excluded", tuple(map(Place, template.exclude)))
    else:
        yield FieldRule(BODY, ())
    if pins.exclude:
        yield FieldRule("excluded", tuple(map(Place, pins.exclude)), "pinned")


def _rule(name: str, sampled: SampledSite, template: Template | None) -> FieldRule:
    """The places in the order that they are tried: a pin's, the examples', the template's."""
    pinned, taught = sampled.pins.places.get(name, ()), sampled.site.lesson.places.get(name, ())
    own = template.places.get(name, ()) if template else ()
    places = {str(place): place for place in (*pinned, *taught, *own)}
    origin = "pinned" if pinned else "taught" if taught else _origin(name, template)
    return FieldRule(name, tuple(places.values()), origin)


def _origin(name: str, template: Template | None) -> str | None:
    if template and name in template.edited:
        return "edited"
    return "taught" if template and name in template.taught else None
