"""Paths through a page as values, and the XPath that each is written as."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from lxml import etree

from scrapy_bodyx.page.document import Element

# As in parsel, so that an XPath which works in a spider works here.
_NAMESPACES = {"re": "http://exslt.org/regular-expressions", "set": "http://exslt.org/sets"}
_TESTS = {
    "is": "{subject}={value}",
    "starts": "starts-with({subject}, {value})",
    "has": "contains({subject}, {value})",
    "word": 'contains(concat(" ", normalize-space({subject}), " "), {word})',
    "child": "{subject}",
}


class Condition(NamedTuple):
    kind: Literal["is", "starts", "has", "word", "child"]
    subject: str  # an attribute such as "@class", the text, or a child's tag
    value: str = ""

    @property
    def xpath(self) -> str:
        value, word = _literal(self.value), _literal(f" {self.value} ")
        return f"[{_TESTS[self.kind].format(subject=self.subject, value=value, word=word)}]"


class Step(NamedTuple):
    tag: str  # or "text()", or an attribute
    condition: Condition | None = None
    position: int = 0  # 1 is the first of its tag, -1 the last, and 0 any
    deep: bool = False  # at any depth, and not only as a child

    def xpath(self, quick: bool = False) -> str:
        """The quick form selects the same, and libxml2 runs it several times as fast."""
        tests = self.condition.xpath if self.condition else ""
        if quick and self.condition and self.condition.kind == "word":
            tests = self.condition._replace(kind="has").xpath + tests
        if self.position > 0:
            tests += f"[{self.position}]"
        elif self.position < 0:
            tests += "[last()]" if self.position == -1 else f"[last() - {-1 - self.position}]"
        if self.deep and quick and not self.position:
            return f"/descendant::{self.tag}{tests}"
        return f"{'//' if self.deep else '/'}{self.tag}{tests}"


class Path(NamedTuple):
    steps: tuple[Step, ...]
    relative: bool = False

    @property
    def is_positional(self) -> bool:
        return any(step.position for step in self.steps)


# A path that we made, or an XPath as a person wrote it.
Locator: TypeAlias = Path | str


def xpath_of(*locators: Locator, quick: bool = False) -> str:
    """The XPath that selects what any of these do."""
    return " | ".join(
        locator
        if isinstance(locator, str)
        else "." * locator.relative + "".join(step.xpath(quick) for step in locator.steps)
        for locator in locators
    )


def select(start: Element, *locators: Locator) -> list[Any]:
    """Elements, texts and attribute values, in the page's order."""
    found = _compiled(locators)(start)
    return found if isinstance(found, list) else [str(found)]


def select_elements(start: Element, *locators: Locator) -> list[Element]:
    """The same, but `//div/text()` stands for the div."""
    owners = map(owner_of, select(start, *locators))
    return list(dict.fromkeys(e for e in owners if e is not None and isinstance(e.tag, str)))


def owner_of(selected: Any) -> Element | None:
    if not isinstance(selected, str):
        element: Element = selected
        return element
    text: Any = selected
    parent: Element | None = text.getparent() if hasattr(text, "getparent") else None
    return parent.getparent() if parent is not None and text.is_tail else parent


def check_xpath(xpath: str, elements: bool = True) -> None:
    """Raises ValueError. Unless `elements` are needed, one that gives a string will do."""
    try:
        found = etree.XPath(xpath, namespaces=_NAMESPACES)(etree.Element("html"))
    except (etree.XPathError, TypeError, ValueError):
        raise ValueError(f"{xpath!r} is not an XPath") from None
    if elements and not isinstance(found, list):
        raise ValueError(f"{xpath!r} is not an XPath that selects elements")


@lru_cache(maxsize=4096)
def _compiled(locators: tuple[Locator, ...]) -> etree.XPath:
    written = any(isinstance(locator, str) for locator in locators)
    xpath = xpath_of(*locators, quick=True)
    return etree.XPath(xpath, namespaces=_NAMESPACES if written else None, regexp=written)


def _literal(text: str) -> str:
    """XPath has no escapes, so a text with both kinds of quote is put together from pieces."""
    if '"' not in text:
        return f'"{text}"'
    if "'" not in text:
        return f"'{text}'"
    return "concat({})".format(", '\"', ".join(f'"{piece}"' for piece in text.split('"')))
