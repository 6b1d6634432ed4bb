"""A parsed page, within the limits on size and nesting."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import punctuation
from typing import Protocol, TypeAlias
from urllib.parse import quote, urljoin, urlsplit

from lxml import etree
from parsel import Selector
from w3lib.encoding import html_body_declared_encoding

from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.page.metadata import Metadata

Element: TypeAlias = etree._Element

MAX_CHARS = 20_000_000
MAX_DEPTH = 1_000
MAX_LINES = 100_000
MAX_ATTRIBUTES = 10_000  # of one tag
UNCHECKED_CHARS = 250_000  # a smaller page cannot have enough attributes to cost much

TOO_DEEP = Reason("unreadable.too_deep", limit=MAX_DEPTH)

_TEXT_AFTER_ROOT = etree.XPath(
    "boolean(following-sibling::*//text()[normalize-space()][not(parent::script or parent::style)])"
)
_DOCUMENT_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_PLAIN_URL = re.compile(r"https?://[\w.:-]+/[^\s\\?]*(?:\?[!-~]*)?")
_SCHEMES = frozenset({"http", "https", "ftp", ""})
_ATTRIBUTE = r"""[\s/]*+[^\s/<>=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+"""
_CROWDED_TAG = re.compile(rf"<[a-zA-Z][^\s/<>]*+(?:{_ATTRIBUTE}){{{MAX_ATTRIBUTES + 1}}}+")


class UnreadablePage(Failure):
    """The page is empty, is not HTML, or is past a limit."""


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
    source: str | None = field(default=None, repr=False)  # the HTML, where we were given it
    encoding: str | None = None  # the response's

    @property
    def markup(self) -> str:
        tree = self.root.getroottree()
        return self.source or etree.tostring(tree, encoding="unicode", method="html")

    @cached_property
    def metadata(self) -> Metadata:
        return Metadata(self.root)

    @cached_property
    def base_url(self) -> str:
        """As in a browser, a <base> that is no web address does not count."""
        base = next((e for e in self.root.iter("base") if e.get("href")), None)
        with suppress(ValueError):
            url = self.url if base is None else urljoin(self.url, base.get("href", "").strip())
            if urlsplit(url).scheme in _SCHEMES:
                return url
        return self.url

    def resolve(self, reference: str | None) -> str | None:
        """The absolute web address that a link stands for, if it stands for one."""
        reference = (reference or "").strip()
        if not reference or reference.startswith("#"):
            return None
        if _PLAIN_URL.fullmatch(reference):  # urljoin is slow
            return reference
        with suppress(ValueError):
            path, mark, query = reference.partition("?")
            url = urljoin(self.base_url, path.replace("\\", "/") + mark + self._encoded(query))
            if urlsplit(url).scheme in _SCHEMES:
                return url
        return None

    def _encoded(self, query: str) -> str:
        """A browser sends a query in the page's encoding. Unescaped, it would go as UTF-8."""
        if query.isascii() or self._query_encoding.startswith("utf"):
            return query
        query, mark, fragment = query.partition("#")
        escaped = quote(query, punctuation, self._query_encoding, "xmlcharrefreplace")
        return escaped + mark + fragment

    @cached_property
    def _query_encoding(self) -> str:
        return (self.encoding or html_body_declared_encoding(self.source or "") or "utf-8").lower()


def open_page(page: Page, url: str | None = None, encoding: str | None = None) -> Document:
    """Parse a page, or reuse the tree that it already has."""
    if isinstance(page, Selector):
        document = Document(_root_of(page), url or "")
    elif isinstance(page, str):
        document = Document(_parse(_checked(page)), url or "", page, encoding)
    else:
        markup = getattr(page, "text", None)
        if markup is None:
            raise UnreadablePage(Reason("unreadable.not_html"))
        _checked(markup)
        root = _root_of(getattr(page, "selector", None))
        document = Document(root, url or page.url, markup, getattr(page, "encoding", None))
    root = document.root
    if _last_depth(root) > MAX_DEPTH:
        raise UnreadablePage(TOO_DEEP)
    if root.getnext() is not None and _TEXT_AFTER_ROOT(root):  # an early </html> has cut it in two
        return replace(document, root=_parse(_DOCUMENT_END.sub("", document.markup)))
    return document


def check_page_type(page: object) -> None:
    if not (isinstance(page, str) or hasattr(page, "xpath")):
        raise TypeError(f"a page is a str, a Selector or a response, not {type(page).__name__}")


def _checked(markup: str) -> str:
    if len(markup) > MAX_CHARS:
        raise UnreadablePage(Reason("unreadable.too_large", limit=MAX_CHARS))
    if not markup or markup.isspace():
        raise UnreadablePage(Reason("unreadable.empty"))
    if len(markup) > UNCHECKED_CHARS and _has_crowded_tag(markup):
        raise UnreadablePage(Reason("unreadable.too_many_attributes", limit=MAX_ATTRIBUTES))
    return markup


def _has_crowded_tag(markup: str) -> bool:
    """The parser's time grows with the square of a tag's attributes, so this looks first."""
    return any(
        markup.rfind("<script", 0, tag.start()) <= markup.rfind("</script", 0, tag.start())
        for tag in _CROWDED_TAG.finditer(markup)
    )


def _parse(markup: str) -> Element:
    """The tree that parsel would give, with plain elements, which are quicker to walk."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    root = etree.fromstring(markup.encode(errors="replace").replace(b"\0", b""), parser)
    if root is None:
        raise UnreadablePage(Reason("unreadable.no_text"))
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
        raise UnreadablePage(Reason("unreadable.not_html"))
    if isinstance(root.tag, str) and root.tag.endswith("}html"):  # XHTML that was parsed as XML
        return _parse(etree.tostring(root, encoding="unicode"))
    if selector is not None and selector.type != "html":
        raise UnreadablePage(Reason("unreadable.not_html"))
    return root
