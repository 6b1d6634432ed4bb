"""A tender as a user's own fields correct it, where they have the names of its fields."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scrapy_bodyx.tenders.record import Tender
from scrapy_bodyx.tenders.taught import TENDER_FIELDS, corrected, read_field

# Any document may have a number or a project, so those alone do not make a page a tender.
_TELLING = frozenset({"stage", "budget", "deadline", "winners", "amount"})


def with_corrections(
    tender: Tender | None, values: Mapping[str, str | None], never: Mapping[str, Sequence[str]]
) -> Tender | None:
    """`values` are all of a page's fields, as text. `never` has values that are known as wrong."""
    if tender:
        wrong = (name for name, texts in never.items() if as_text(tender, name) in texts)
        blank: dict[str, Any] = {name: getattr(Tender("other"), name) for name in wrong}
        tender = replace(tender, **blank)
    texts = {name: text for name in TENDER_FIELDS if (text := values.get(name))}
    typed = {n: read_field(n, text, published=values.get("published")) for n, text in texts.items()}
    if tender is None and not any(typed.get(name) for name in _TELLING):
        return None
    return corrected(tender, typed, values.get("title"))


def as_text(tender: Tender | None, name: str) -> str | None:
    """One field of a record, for a person to read."""
    value = getattr(tender, name) if tender and name in TENDER_FIELDS else None
    if isinstance(value, tuple):
        return ", ".join(winner.name for winner in value) or None
    return None if value is None else str(value)
