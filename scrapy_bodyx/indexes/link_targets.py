"""Where a link leads, whether by its href or by a script."""

import re
from itertools import islice
from urllib.parse import unquote

from scrapy_bodyx.indexes.layout import Box
from scrapy_bodyx.indexes.scripts import Scripts, calls
from scrapy_bodyx.page.document import Document, Element

CLICK_REACH = 3  # a row that takes the click is this near above the link that it shows
MAX_HANDLER_CHARS = 2_000
_ADDRESS_ATTRIBUTES = ("data-href", "data-url", "data-link", "url")
_ROOT = re.compile(r"\w+://[^/]+/?(?:(?:index|default|main|home)\.\w+)?")
_DEFAULT_FILE = re.compile(r"/(?:index|default)\.\w+$")
_LOOKS_LIKE_ADDRESS = re.compile(
    r"(?:https?://|\.{0,2}/|\?\w+=)\S+"
    r"|[\w./-]+\.(?:[sjx]?html?|aspx?|jspx?|php|do|action|pdf|docx?|xlsx?)(?:\?\S*)?",
    re.IGNORECASE,
)


class LinkTargets:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.scripts = Scripts(document.root)
        self._own = canonical(document.url)

    def of(self, link: Box) -> str | None:
        """The address of another page that a click on the link opens."""
        href = link.href
        url = self.document.resolve(href)
        if url and not self.is_own(url) and not (href.endswith("#") and handler(link.element)):
            return url
        if href.startswith(("#/", "#!")):  # a route of a one-page application
            return None
        clickable = (box for box in islice(link.lineage(), CLICK_REACH + 1) if box.depth)
        urls = (self.document.resolve(self._by_script(box.element)) for box in clickable)
        return next((url for url in urls if url and not self.is_own(url)), None)

    def is_own(self, url: str) -> bool:
        return canonical(url) == self._own

    def _by_script(self, element: Element) -> str | None:
        code = handler(element)
        if code and (destination := self.scripts.destination(code)):
            return destination
        arguments = [value for _, values in calls(code, {}) for value in values]
        candidates = (*map(element.get, _ADDRESS_ATTRIBUTES), *arguments)
        return next((c for c in candidates if c and _LOOKS_LIKE_ADDRESS.fullmatch(c)), None)


def canonical(url: str) -> str:
    """One form for the ways to write a page's address."""
    return _DEFAULT_FILE.sub("/", unquote(url.partition("#")[0]))


def is_root(url: str) -> bool:
    return bool(_ROOT.fullmatch(url))


def handler(element: Element) -> str:
    """The code that a click runs."""
    scheme, _, code = element.get("href", "").strip().partition(":")
    from_href = unquote(code) if scheme.lower() == "javascript" else ""
    return f"{element.get('onclick', '')};{from_href}".strip("; ")[:MAX_HANDLER_CHARS]
