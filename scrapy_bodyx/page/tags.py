"""How HTML elements take part in a page's text."""

import re
from functools import lru_cache
from typing import Final, Literal, TypeAlias

from lxml import etree

from scrapy_bodyx.page.document import Element

# Each of these starts and ends a line. Any other element, known or not, is inline.
BLOCK_TAGS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog dir div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li
    main marquee menu nav ol p pre section summary table tbody td tfoot th thead tr ul""".split()
)
UNSHOWN_TAGS = frozenset(
    """annotation audio canvas datalist iframe link meta noembed noframes noscript object rp rt
    script select style svg template textarea title video xml""".split()
)
# These have no content, but the parser nests what follows them inside them.
SWALLOWING_TAGS = frozenset({"embed", "wbr", "source", "track"})
HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
EMPHASIS_TAGS = frozenset({"b", "strong", "em", "i", "small"})

# How a browser shows an element. One that is "hidden" may be revealed by a script; an "unshown"
# one never is.
Look: TypeAlias = Literal["inline", "block", "hidden", "unshown", "struck", "raised"]
TAG_LOOKS: Final[dict[object, Look]] = {
    **dict.fromkeys(BLOCK_TAGS, "block"),
    **dict.fromkeys(UNSHOWN_TAGS, "unshown"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys((etree.Comment, etree.PI, etree.Entity), "unshown"),
    "sup": "raised",
}

MAX_STYLE = 5_000
HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_BLOCK_STYLE = re.compile(r"(?<![\w-])display\s*:\s*(?:block|flex|grid|list-item)", re.I)
_STRUCK_STYLE = re.compile(r"text-decoration(?:-line)?\s*:[a-z ]{0,30}line-through", re.I)
# Text for screen readers is clipped to nothing, or moved far off the screen.
_SPOKEN_STYLE = re.compile(
    r"clip\s*:\s*rect\((?:[\s,]*[01](?:px)?){4}\s*\)|clip-path\s*:\s*inset\((?:50|100)%"
    r"|(?<![\w-])left\s*:\s*-(?:\d{4}|999)",
    re.I,
)
_SPOKEN_CLASS = re.compile(
    r"sr(?<!not-sr)[-_]?only|visually[-_]?hidden|hidden[-_]?visually|a11y[-_]?(?:hidden|only)"
    r"|screen[-_]?reader[-_]?(?:text|only)|assistive[-_]?text|element-invisible|show-for-sr"
)


def look_of(element: Element) -> Look:
    tag, names = element.tag, element.keys()
    look = TAG_LOOKS.get(tag, "inline")
    # A script shows the whole page once it has loaded.
    if not names or look == "unshown" or tag in ("html", "body"):
        return look
    if "hidden" in names and _hides(element):
        return "hidden"
    if "class" in names and tag != "h1" and is_spoken(element.get("class", "")):
        return "unshown"
    return _styled(str(tag), element.get("style", "")[:MAX_STYLE]) if "style" in names else look


@lru_cache(maxsize=4096)
def is_spoken(classes: str) -> bool:
    """Whether these classes mark text that is only for screen readers."""
    return _SPOKEN_CLASS.search(classes.lower()) is not None


@lru_cache(maxsize=1024)  # Word repeats a few long styles on every span
def _styled(tag: str, style: str) -> Look:
    look = TAG_LOOKS.get(tag, "inline")
    if HIDING_STYLE.search(style):
        return "hidden"
    if tag != "h1" and _SPOKEN_STYLE.search(style):
        return "unshown"
    if look == "inline" and _STRUCK_STYLE.search(style):
        return "struck"
    if look == "inline" and tag not in ("img", "a") and _BLOCK_STYLE.search(style):
        return "block"
    return look


def _hides(element: Element) -> bool:
    """Whether a `hidden` attribute is meant. A folded section and React's streamed part show."""
    folded = element.get("hidden", "").lower() == "until-found"
    return not (folded or element.get("id", "")[:2] == "S:")


def is_hidden(element: Element) -> bool:
    """Whether an element's own attributes keep it from view."""
    if element.tag in UNSHOWN_TAGS:
        style = element.get("style", "")[:MAX_STYLE]
        return element.get("hidden") is not None or HIDING_STYLE.search(style) is not None
    return look_of(element) in ("hidden", "unshown")


def is_shown(element: Element) -> bool:
    outward = (element, *element.iterancestors())
    return not any(look_of(outer) in ("hidden", "unshown") for outer in outward)


def reveal(element: Element) -> None:
    """Undo whatever hides an element, as a page's script would."""
    element.attrib.pop("hidden", "")
    element.set("style", HIDING_STYLE.sub("", element.get("style", "")))


def prose_chars(element: Element) -> int:
    """About how much text an element has outside its links and scripts."""
    others = element.iter("a", "script", "style")
    return _inked(element) - sum(map(_inked, others))


def _inked(element: Element) -> int:
    return len("".join(text_in(element).split()))


def text_in(element: Element) -> str:
    """All the text in an element, as it is in the source."""
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
