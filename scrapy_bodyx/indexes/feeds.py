"""RSS, Atom and sitemaps, as indexes."""

import re
from collections.abc import Iterable
from html import unescape
from io import BytesIO
from time import strftime
from typing import Any

from lxml import etree
from w3lib.html import remove_tags

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document, Element, UnreadablePage
from scrapy_bodyx.page.reader import tidy

MAX_FEED_SIZE = 50 * 2**20  # the sitemap protocol's own limit
PROLOGUE_REACH = 10_000  # characters before the root element
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)  # or a comment
# A common slip in an address. The parser's recovery would drop what follows it.
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_FEED_ROOTS, _SITEMAP_ROOTS = ("rss", "feed", "RDF"), ("urlset", "sitemapindex")


def read_feed(text: str, url: str) -> Index | None:
    """The entries of a feed or a sitemap, or None if the text is neither."""
    root = next((tag for tag in _TAG.finditer(text, 0, PROLOGUE_REACH) if tag[1]), None)
    if root is None or root[1] not in (*_FEED_ROOTS, *_SITEMAP_ROOTS):
        return None
    if len(text) > MAX_FEED_SIZE:
        raise UnreadablePage(Reason("list.feed_too_large", limit=MAX_FEED_SIZE))
    # Without its prologue, the text declares no entities, and no encoding that it has lost.
    xml = text[root.start() :].replace("<!ENTITY", "&lt;!ENTITY").encode(errors="replace")
    document = Document(etree.Element("html"), url)
    return _feed(xml, document) if root[1] in _FEED_ROOTS else _sitemap(xml, document)


def _feed(xml: bytes, document: Document) -> Index:
    import feedparser  # slow to import, and few indexes are feeds

    # Given anything but a stream, feedparser would try it as a URL and as a path.
    parsed = feedparser.parse(BytesIO(xml), sanitize_html=False, resolve_relative_uris=False)
    items = [(document.resolve(_link(item)), _title(item), _date(item)) for item in parsed.entries]
    later = (link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "next")
    return Index(
        _each_once(Entry(url, title, published) for url, title, published in items if url),
        next=document.resolve(next(later, None)),
        unlinked=tuple(title for url, title, _ in items if not url),
    )


def _link(item: Any) -> str | None:
    """An item's page, or else its file. The id that feedparser offers as a link may be no URL."""
    links = sorted(item.get("links", ()), key=lambda link: link.get("rel") != "alternate")
    hrefs = [link.get("href") for link in links if link.get("rel") in ("alternate", "enclosure")]
    identifier = item.get("id", "")
    return next(filter(None, hrefs), identifier if identifier.startswith("http") else None)


def _title(item: Any) -> str:
    title = item.get("title", "")
    is_markup = "html" in item.get("title_detail", {}).get("type", "")
    return tidy(unescape(remove_tags(title)) if is_markup else title)


def _date(item: Any) -> str | None:
    """In the publisher's time zone if we can, since feedparser's UTC may be on another day."""
    key = next((key for key in ("published", "updated", "created") if dict.get(item, key)), None)
    if key is None:
        return None
    in_utc = item.get(f"{key}_parsed")
    return _iso(item[key]) or (strftime("%Y-%m-%dT%H:%M:%S+00:00", in_utc) if in_utc else None)


def _sitemap(xml: bytes, document: Document) -> Index:
    xml = _BARE_AMPERSAND.sub(lambda match: match[1] or b"&amp;", xml)
    root = etree.fromstring(xml, etree.XMLParser(recover=True, resolve_entities=False))
    if root is None:
        raise UnreadablePage(Reason("list.sitemap_not_xml"))
    entries = (
        _located(item, url)
        for item in root.iterchildren("{*}url", "{*}sitemap")
        if (url := document.resolve(item.findtext("{*}loc")))
    )
    return Index(_each_once(entries), nested=str(root.tag).endswith("sitemapindex"), ordered=False)


def _located(item: Element, url: str) -> Entry:
    published = item.findtext("{*}news/{*}publication_date") or item.findtext("{*}lastmod", "")
    return Entry(url, tidy(item.findtext("{*}news/{*}title", "")), _iso(published))


def _iso(text: str) -> str | None:
    return next((moment.iso for moment in moments(text[:100])), None)


def _each_once(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.url, entry)
    return tuple(first.values())
