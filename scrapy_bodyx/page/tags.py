"""How HTML elements take part in a page's text."""

import re
from functools import lru_cache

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

MAX_STYLE = 5_000
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)


def is_hidden(element: Element) -> bool:
    style = element.get("style")
    hidden = element.get("hidden") is not None or (style is not None and _hides(style[:MAX_STYLE]))
    # A script shows these once the page has loaded: the whole page, and React's streamed parts.
    return hidden and element.tag not in ("html", "body") and element.get("id", "")[:2] != "S:"


@lru_cache(maxsize=1024)  # Word repeats a few long styles on every span
def _hides(style: str) -> bool:
    return _HIDING_STYLE.search(style) is not None


def is_shown(element: Element) -> bool:
    for outer in (element, *element.iterancestors()):
        if outer.tag in UNSHOWN_TAGS or is_hidden(outer):
            return False
    return True


def text_in(element: Element) -> str:
    """All the text in an element, as it is in the source."""
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
