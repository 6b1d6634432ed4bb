"""A parsed page, within the limits on size and nesting."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeAlias
from urllib.parse import urljoin, urlsplit

from lxml import etree
from parsel import Selector

from scrapy_bodyx.page.metadata import Metadata

Element: TypeAlias = etree._Element

MAX_CHARS = 20_000_000
MAX_DEPTH = 1_000
MAX_LINES = 100_000

TOO_DEEP = f"the page is nested more than {MAX_DEPTH:,} deep"

_TEXT_AFTER_ROOT = etree.XPath(
    "boolean(following-sibling::*//text()[normalize-space()][not(parent::script or parent::style)])"
)
_DOCUMENT_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_PLAIN_URL = re.compile(r"https?://[\w.:-]+/[^\s\\]*")


class UnreadablePage(Exception):
    """The page is empty, is not HTML, or is past a limit. The message says which."""


class Response(Protocol):
    """What we use of a Scrapy response, which the core does not import."""

    @property
    def url(self) -> str: ...


Page: TypeAlias = str | Selector | Response


@dataclass(frozen=True)
class Document:
    """A tree and its address. The tree may be the spider's own, so nothing changes it."""

    root: Element
    url: str

    @cached_property
    def metadata(self) -> Metadata:
        return Metadata(self.root)

    @cached_property
    def base_url(self) -> str:
        base = next((e for e in self.root.iter("base") if e.get("href")), None)
        with suppress(ValueError):
            return self.url if base is None else urljoin(self.url, base.get("href", "").strip())
        return self.url

    def resolve(self, reference: str | None) -> str | None:
        """The absolute web address that a link stands for, if it stands for one."""
        reference = (reference or "").strip()
        if not reference or reference.startswith("#"):
            return None
        if _PLAIN_URL.fullmatch(reference):  # urljoin is slow
            return reference
        with suppress(ValueError):
            url = urljoin(self.base_url, reference.replace("\\", "/"))
            if urlsplit(url).scheme in {"http", "https", "ftp", ""}:
                return url
        return None


def open_page(page: Page, url: str | None = None) -> Document:
    """Parse a page, or reuse the tree that it already has."""
    if isinstance(page, Selector):
        root, markup = _root_of(page), None
    elif isinstance(page, str):
        root, markup = _parse(_checked(page)), page
    else:
        markup = getattr(page, "text", None)
        if markup is None:
            raise UnreadablePage("the response is not HTML")
        _checked(markup)
        root, url = _root_of(getattr(page, "selector", None)), url or page.url
    if _last_depth(root) > MAX_DEPTH:
        raise UnreadablePage(TOO_DEEP)
    if root.getnext() is not None and _TEXT_AFTER_ROOT(root):  # an early </html> has cut it in two
        markup = markup or etree.tostring(root.getroottree(), encoding="unicode", method="html")
        root = _parse(_DOCUMENT_END.sub("", markup))
    return Document(root, url or "")


def _checked(markup: str) -> str:
    if len(markup) > MAX_CHARS:
        raise UnreadablePage(f"the page is larger than {MAX_CHARS:,} characters")
    if not markup or markup.isspace():
        raise UnreadablePage("the page is empty")
    return markup


def _parse(markup: str) -> Element:
    """The tree that parsel would give, with plain elements, which are quicker to walk."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    root = etree.fromstring(markup.encode(errors="replace").replace(b"\0", b""), parser)
    if root is None:
        raise UnreadablePage("the page has no text")
    return root


def _last_depth(element: Element) -> int:
    """The parser gives up on a very deep page, so such a page ends at its deepest element."""
    depth = 1
    while len(element):
        element, depth = element[-1], depth + 1
    return depth


def _root_of(selector: Selector | None) -> Element:
    root = getattr(selector, "root", None)
    if not etree.iselement(root):
        raise UnreadablePage("the response is not HTML")
    if isinstance(root.tag, str) and root.tag.endswith("}html"):  # XHTML that was parsed as XML
        return _parse(etree.tostring(root, encoding="unicode"))
    if selector is not None and selector.type != "html":
        raise UnreadablePage("the response is not HTML")
    return root
