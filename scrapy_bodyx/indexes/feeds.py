"""RSS, Atom and sitemaps, as indexes."""

import re
from collections import Counter
from datetime import datetime
from html import unescape
from io import BytesIO
from typing import Any

from lxml import etree
from w3lib.html import remove_tags

from scrapy_bodyx.indexes.index import Index, Record
from scrapy_bodyx.indexes.link_targets import is_root
from scrapy_bodyx.indexes.row_dates import is_chinese, machine_time, trusted
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document, Element, UnreadablePage
from scrapy_bodyx.page.reader import tidy

MAX_FEED_SIZE = 50 * 2**20  # the sitemap protocol's own limit
PROLOGUE_REACH = 10_000  # characters before the root element
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)  # or a comment
# A common slip in an address. The parser's recovery would drop what follows it.
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_PLAIN_SITEMAP = re.compile(r"\ufeff?\s*+(?:https?://[^\s<>]++[ \t]*+(?:[\r\n]\s*+|\Z)){2}")
_SHORT_YEAR = re.compile(r"(\d [A-Z][a-z]{2} )(?=[0-6]\d \d\d:)")  # which RFC 822 allows
_WARNING_TAGS = frozenset({"br", "b", "i", "p", "font", "pre", "table", "tr", "td", "th", "span"})
_FEED_ROOTS, _SITEMAP_ROOTS = ("rss", "feed", "RDF"), ("urlset", "sitemapindex")


def read_feed(text: str, url: str) -> Index | None:
    """The entries of a feed or a sitemap, or None if the text is neither."""
    root = _root_tag(text)
    if root is None and not _PLAIN_SITEMAP.match(text):
        return None
    if len(text) > MAX_FEED_SIZE:
        raise UnreadablePage(Reason("list.feed_too_large", limit=MAX_FEED_SIZE))
    document = Document(etree.Element("html"), url)
    if root is None:
        urls = (word for word in text.lstrip("\ufeff").split() if word.startswith("http"))
        return Index.of((Record("", url=document.resolve(url)) for url in urls), ordered=False)
    # Without its prologue, the text declares no entities, and no encoding that it has lost.
    xml = text[root.start() :].replace("<!ENTITY", "&lt;!ENTITY").encode(errors="replace")
    return _feed(xml, document) if root[1] in _FEED_ROOTS else _sitemap(xml, document)


def _root_tag(text: str) -> re.Match[str] | None:
    """A server's warnings may stand before the feed. A page may quote one, inside its <html>."""
    for tag in _TAG.finditer(text, 0, PROLOGUE_REACH):
        if tag[1] in (*_FEED_ROOTS, *_SITEMAP_ROOTS):
            return tag
        if tag[1] and tag[1].lower() not in _WARNING_TAGS:
            break
    return None


def _feed(xml: bytes, document: Document) -> Index:
    import feedparser  # slow to import, and few indexes are feeds

    # Given anything but a stream, feedparser would try it as a URL and as a path.
    parsed = feedparser.parse(BytesIO(xml), sanitize_html=False, resolve_relative_uris=False)
    links = Counter(_page(item) for item in parsed.entries)
    guids = Counter(item.get("id") for item in parsed.entries)
    records = []
    for item in parsed.entries:
        guid = item.get("id") if guids[item.get("id")] == 1 else None
        url = document.resolve(_link(item, guid, is_shared=links[_page(item)] > 1))
        records.append(Record(_title(item), _date(item), url, guid or None))
    later = (link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "next")
    return Index.of(records, next=document.resolve(next(later, None)))


def _link(item: Any, guid: str | None, is_shared: bool) -> str | None:
    """An item's page, or its permalink guid if the page is not its own, or else its file."""
    page, permalink = _page(item), guid if guid and guid.startswith("http") else None
    if permalink and (not page or is_shared or is_root(page)):
        return permalink
    files = (link.get("href") for link in item.get("links", ()) if link.get("rel") == "enclosure")
    return page or next(files, None)


def _page(item: Any) -> str | None:
    links = [link for link in item.get("links", ()) if link.get("rel") == "alternate"]
    links.sort(key=lambda link: "html" not in link.get("type", "html"))
    return next(filter(None, (link.get("href") for link in links)), None)


def _title(item: Any) -> str:
    title = item.get("title", "")
    is_markup = "html" in item.get("title_detail", {}).get("type", "")
    return tidy(unescape(remove_tags(title)) if is_markup else title)


def _date(item: Any) -> str | None:
    """In the publisher's time zone. feedparser's is UTC, and it makes a date of any digits."""
    stamps = (dict.get(item, key, "").strip() for key in ("published", "updated", "created"))
    days = (_time(stamp, item.get("title", "")) for stamp in stamps)
    return next(filter(None, days), None)


def _sitemap(xml: bytes, document: Document) -> Index:
    xml = _BARE_AMPERSAND.sub(lambda match: match[1] or b"&amp;", xml)
    root = etree.fromstring(xml, etree.XMLParser(recover=True, resolve_entities=False))
    if root is None:
        raise UnreadablePage(Reason("list.sitemap_not_xml"))
    records = (_located(item, document) for item in root.iter("{*}url", "{*}sitemap"))
    return Index.of(records, nested=str(root.tag).endswith("sitemapindex"), ordered=False)


def _located(item: Element, document: Document) -> Record:
    published = item.findtext("{*}news/{*}publication_date") or item.findtext("{*}lastmod", "")
    title = tidy(item.findtext("{*}news/{*}title", ""))
    return Record(title, _time(published.strip(), title), document.resolve(item.findtext("{*}loc")))


def _time(stamp: str, title: str) -> str | None:
    stamp = _SHORT_YEAR.sub(r"\g<1>20", stamp)
    return trusted(machine_time(stamp, is_chinese(title)), datetime.now()) if stamp else None
