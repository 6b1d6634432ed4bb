"""Adding what further samples show to a template that is in use."""

from dataclasses import replace
from typing import TypeVar

from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.site.apply.signs import MAX_SIGNS
from scrapy_bodyx.site.template import BODY, Norms, Template

MAX_PLACES = 4  # for one field

T = TypeVar("T")


def widened(old: Template, new: Template) -> Template:
    """`new` has the same body path. Nothing that a user has taught or written is changed."""
    places = dict(old.places)
    for name in FIELDS:
        if name in new.places and not old.is_vouched(name):
            places[name] = _joined(old.places.get(name, ()), new.places[name])[:MAX_PLACES]
    trimming = old.trimming
    if BODY not in old.edited and (new.taught or not old.taught):
        elements = _joined(trimming.elements, new.trimming.elements)
        edges = _joined(trimming.edges, new.trimming.edges)
        trimming = replace(trimming, elements=elements, edges=edges)
    return replace(old, places=places, trimming=trimming, norms=_wider(old.norms, new.norms))


def _wider(old: Norms, new: Norms) -> Norms:
    return replace(
        old,
        split=old.split or new.split,
        boxes=None if old.boxes is None else tuple(sorted({*old.boxes, *(new.boxes or ())})),
        min_chars=min(old.min_chars, new.min_chars),
        max_link_share=max(old.max_link_share, new.max_link_share),
        steady=tuple(name for name in old.steady if name in new.steady),
        overlap=min(old.overlap, new.overlap),
        excluded_chars=tuple(dict(sorted(old.excluded_chars + new.excluded_chars)).items()),
        traits=old.traits or new.traits,
        least_confidence=min(old.least_confidence, new.least_confidence),
        url_shapes=tuple(sorted({*old.url_shapes, *new.url_shapes})),
        signs=_joined(old.signs, new.signs)[:MAX_SIGNS],
        siblings=old.siblings if old.siblings.keys else new.siblings,
    )


def _joined(old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(old + new))
