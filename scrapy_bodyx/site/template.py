"""What is learned about one layout of a site."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.page.paths import Locator, xpath_of
from scrapy_bodyx.search.siblings import NO_SIBLINGS, Siblings
from scrapy_bodyx.site.learn.agreement import Agreement

BODY = "body"
FIRST_LINES, LAST_LINES = 3, 4  # a body's edges
_START = re.compile(r"[^:：\d]{2,20}[:：]|\D{8,24}|.{1,24}")

T = TypeVar("T")


def start_of(text: str) -> str:
    """The part of a line that its like on other pages would share: its label or first words."""
    match = _START.match(text)
    return match[0] if match else text


def at_edges(lines: list[T]) -> list[T]:
    return lines[:FIRST_LINES] + lines[FIRST_LINES:][-LAST_LINES:]


@dataclass(frozen=True, slots=True)
class Trimming:
    """What is left out of the text at the body's place."""

    elements: tuple[Locator, ...] = ()  # relative to the body
    links: bool = False  # lines that are only a link
    edges: tuple[str, ...] = ()  # how the site's own lines start, at the body's two ends only
    # Only an example drops a line amid the body by how it starts: notices repeat their own wording.
    # A start that ends in a line break is a whole line.
    dropped: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()  # lines that stay, though they look like a control or a link


@dataclass(frozen=True, slots=True)
class Norms:
    """What the samples were like. A page that is unlike them is checked against the search."""

    split: bool = False  # whether the body's place may be several elements
    boxes: tuple[str, ...] | None = None  # the named boxes that held body text; None for any
    min_chars: int = 0
    max_link_share: float = 1.0
    usual: tuple[str, ...] = ()  # the fields that most of them showed
    steady: tuple[str, ...] = ()  # those that every one showed at the field's place
    overlap: float = 1.0  # the least that the template's body and the search's had in common
    outside_chars: int = 0  # the most that the search took from outside the body's place
    excluded_chars: tuple[tuple[str, int], ...] = ()  # the most that each exclusion took
    traits: tuple[float, ...] = ()  # the means of their bodies'
    least_confidence: float = 0.0  # that any of their bodies would get
    url_shapes: tuple[str, ...] = ()
    signs: tuple[int, ...] = field(default=(), repr=False)  # of their surroundings and bylines
    siblings: Siblings = NO_SIBLINGS  # the lines that they repeat, which the search is told of


@dataclass(frozen=True, slots=True)
class Template:
    """A place for each field. `body`, `title` and so on are XPaths for `response.xpath()`."""

    # The body is all that its places hold. Any other field is at the first that has a value.
    places: dict[str, tuple[Place, ...]] = field(hash=False)
    agreement: Agreement
    trimming: Trimming = Trimming()
    norms: Norms = Norms()
    reliability: float = 0.5  # how well it served its samples. An item's confidence starts here
    # The fields that a user has taught or written. The search does not overrule those.
    taught: tuple[str, ...] = ()
    edited: tuple[str, ...] = ()
    body: str = field(init=False, compare=False)
    key: tuple[str | None, ...] = field(init=False, compare=False)  # shared by its versions

    def __post_init__(self) -> None:
        object.__setattr__(self, "body", xpath_of(*self.body_paths))
        places = (self.places.get(name) for name, known in FIELDS.items() if known.expected)
        expected = (xpath_of(p[0].path) if p and p[0].path else None for p in places)
        object.__setattr__(self, "key", (self.body, *expected))

    def __getattr__(self, name: str) -> str | None:
        if name not in FIELDS:
            raise AttributeError(name)
        return self.xpath(name)

    @property
    def body_paths(self) -> list[Locator]:
        return [place.path for place in self.places[BODY] if place.path]

    @property
    def exclude(self) -> tuple[str, ...]:
        return tuple(map(xpath_of, self.trimming.elements))

    @property
    def confidence(self) -> float:
        return self.agreement.confidence

    def xpath(self, name: str) -> str | None:
        if name == BODY:
            return self.body
        return next((place.xpath for place in self.places.get(name, ())), None)

    def is_vouched(self, name: str) -> bool:
        return name in self.taught or name in self.edited


@dataclass(frozen=True, slots=True)
class Site:
    """The templates that reached confidence, and the best guesses that did not."""

    templates: tuple[Template, ...] = ()
    unsure: tuple[Template, ...] = field(default=(), repr=False)
    # Not public. Where examples have shown fields to be, whatever the page's layout.
    taught: dict[str, tuple[Place, ...]] = field(default_factory=dict, repr=False, hash=False)
