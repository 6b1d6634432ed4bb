"""The events in a template's life, which are what the store keeps."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, TypeAlias

from scrapy_bodyx.site.template import Template

Event: TypeAlias = Literal["unsure", "learned", "redesigned", "restored", "replaced"]


@dataclass(frozen=True, slots=True)
class Preview:
    """Lines of a sample page, each after its role: a field's name, "excluded" or "other"."""

    url: str
    lines: tuple[tuple[str, str], ...]
    cut_short: bool = False  # whether lines were left out for room
    # Each field's value. None in a sample of format version 1, whose marks are the search's.
    values: dict[str, str] | None = field(default=None, hash=False)


@dataclass(frozen=True, slots=True)
class Revision:
    host: str
    event: Event
    template: Template
    preview: Preview | None = None
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    moved: str | None = None  # in a redesign, the field that is no longer at its place
    widens: bool = field(default=False, compare=False)  # a template that was in use. Not stored


def histories(revisions: Iterable[Revision]) -> list[list[Revision]]:
    """A site's revisions by template. A guess that a later one replaced is left out."""
    by_body: dict[str, list[Revision]] = {}
    by_key: dict[object, list[Revision]] = {}
    guess: list[Revision] = []
    for revision in revisions:
        body = revision.template.body
        if revision.event == "unsure":
            guess = by_body.setdefault(body, [])
            guess.append(revision)
        else:
            by_key.setdefault(revision.template.key, []).extend([*by_body.pop(body, ()), revision])
            guess = [] if revision.event == "learned" else guess
    return [*by_key.values(), *([guess] if guess else [])]
