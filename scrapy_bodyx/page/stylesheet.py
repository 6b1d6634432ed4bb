"""What style rules hide: closed tabs, and short texts such as marks against copying."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from scrapy_bodyx.page.closed_tabs import closed_tabs
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import HIDING_STYLE, text_in

# A larger box is likely to be a tab or a "read more" part, which a script will show.
MAX_HIDDEN_BYTES, MAX_HIDDEN_ELEMENTS = 300, 5
MAX_SHEET_CHARS = 50_000  # a longer one is a framework's, whose classes scripts switch on and off

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_PLAIN_SELECTOR = re.compile(r"[a-z\d]*[.#][\w-]+")  # such as .mark, span.mark or #mark
_NAME = re.compile(r"[.#][\w-]+")


def hidden_by_rules(area: Element, document: Document) -> set[Element]:
    return closed_tabs(area) | _hidden_marks(area, document)


def _hidden_marks(area: Element, document: Document) -> set[Element]:
    """The small elements in an area that a rule hides, and that no other rule or script names."""
    selectors = _hiding_selectors("".join(_sheets(document))[:MAX_SHEET_CHARS])
    if not selectors:
        return set()
    inner = area.iterdescendants("span", "font", "p", "div", "a", "i", "b", "em", "strong", "small")
    words = {_NAME.findall(selector)[0][1:] for selector in selectors}
    named = (
        e for e in inner if e.get("id") in words or words.intersection(e.get("class", "").split())
    )
    hidden = {e: name for e in named if (name := _hiding_name(e, selectors)) and _is_small(e)}
    scripts = "".join(e.text or "" for e in document.root.iter("script")) if hidden else ""
    switched = {name for name in set(hidden.values()) if name[1:] in scripts}
    return {element for element, name in hidden.items() if name not in switched}


def _sheets(document: Document) -> Iterator[str]:
    """Those that a browser with scripts applies on a screen."""
    for style in document.root.iter("style"):
        sheet = style.text or ""
        is_used = next(style.iterancestors("noscript", "template"), None) is None
        if is_used and len(sheet) <= MAX_SHEET_CHARS and _sets_look(sheet):
            is_plain = style.get("media", "all").lower() in ("all", "screen", "")
            yield sheet if is_plain else f"@media {{{sheet}}}"


@lru_cache(maxsize=32)  # a site's pages share their sheets
def _hiding_selectors(sheet: str) -> frozenset[str]:
    hiding: set[str] = set()
    shown: set[str] = set()
    for selectors, style, is_conditional in _rules(sheet):
        if not HIDING_STYLE.search(style):
            shown.update(_NAME.findall(selectors) if _sets_look(style) else ())
        elif not is_conditional:
            hiding.update(filter(_PLAIN_SELECTOR.fullmatch, map(str.strip, selectors.split(","))))
    return frozenset(s for s in hiding if shown.isdisjoint(_NAME.findall(s)))


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each rule's selectors and style, and whether it is inside another, such as @media."""
    parts = _BRACE.split(_COMMENT.sub("", sheet))
    opened: list[str] = []
    for text, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            yield opened.pop(), text, bool(opened)


def _sets_look(style: str) -> bool:
    return "display" in style or "visibility" in style


def _hiding_name(element: Element, selectors: frozenset[str]) -> str | None:
    """The class or id by which an element is hidden, unless its own style decides."""
    names = [f".{name}" for name in element.get("class", "").split()]
    for name in (*names, f"#{element.get('id')}"):
        if name in selectors or f"{element.tag!s}{name}" in selectors:
            return None if _sets_look(element.get("style", "")) else name
    return None


def _is_small(element: Element) -> bool:
    """An element with a picture or a link may be the list of attachments."""
    inner = [e.tag for e in islice(element.iter(), MAX_HIDDEN_ELEMENTS + 1)]
    if len(inner) > MAX_HIDDEN_ELEMENTS or {"a", "img", "h1"}.intersection(inner[1:]):
        return False
    return 0 < len(text_in(element).encode(errors="replace")) <= MAX_HIDDEN_BYTES
