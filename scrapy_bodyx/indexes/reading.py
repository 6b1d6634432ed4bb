"""Reading a page, a feed, a sitemap or a JSON reply as an index."""

import json
import logging
import re
import zlib
from gzip import GzipFile
from io import BytesIO

from lxml import etree
from parsel import Selector
from w3lib.encoding import html_to_unicode

from scrapy_bodyx.indexes import recognition, signposts
from scrapy_bodyx.indexes.feeds import MAX_FEED_SIZE, read_feed
from scrapy_bodyx.indexes.forwards import forward_target
from scrapy_bodyx.indexes.index import Forward, Index, ListPlace, Portal
from scrapy_bodyx.indexes.json_lists import read_json
from scrapy_bodyx.indexes.json_values import Json, parse_json
from scrapy_bodyx.indexes.page_lists import PageLists, lists_of
from scrapy_bodyx.indexes.places import read_at, read_with_place
from scrapy_bodyx.indexes.unfolding import unfold
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.page.document import Document, Page, UnreadablePage, check_page_type, open_page

logger = logging.getLogger(__name__)

_GZIP = b"\x1f\x8b"
_TEXT = re.compile(rb"\W{0,20}?(?:[<{\[]|http)")


def read_index(page: Page, url: str | None = None) -> Index | None:
    """The entries and the next page of an index page, a feed, a sitemap or a JSON reply.

    No page makes this raise: one that is no index, or cannot be read, gives None.
    """
    check_page_type(page)
    try:
        opened = open_index(page, url)
        if isinstance(opened, Json):
            return read_json(opened, url or getattr(page, "url", ""))
        return opened if isinstance(opened, Index) else _index_in(opened)
    except UnreadablePage as error:
        logger.info("Could not read %s as an index: %s", url or "a page", error)
    except Exception:
        logger.exception("Could not read %s as an index", url or "a page")
    return None


def find_index(document: Document) -> Index | None:
    """The same for a page that is already parsed. One past a limit raises UnreadablePage."""
    return _index_in(lists_of(unfold(document)))


def read_known_index(
    page: Page, url: str | None = None, place: ListPlace | None = None
) -> Index | Portal | Forward:
    """Read a page that the user calls an index, however short its list. It may have no entries.

    With the `place` of an earlier reading, it gives that list or raises Failure. A page that is
    empty, past a limit, or neither HTML, JSON nor a feed raises UnreadablePage.
    """
    opened = open_index(page, url)
    if isinstance(opened, Json):
        return read_json(opened, url or getattr(page, "url", "")) or Index()
    return opened if isinstance(opened, Index) else own_list(opened, place)


def own_list(page: PageLists, place: ListPlace | None = None) -> Index | Portal | Forward:
    frame = None if page.pagers else signposts.framed_page(page)
    if place:
        try:
            return read_at(page, place)
        except Failure:
            if target := forward_target(page.document) or frame:
                return Forward(target)
            raise
    if recognition.has_own_list(page) and (not frame or page.candidates[0].is_dated):
        return read_with_place(page, page.candidates[0].listing)
    if recognition.is_portal(page) and ((seen := signposts.indexes_seen(page)) or page.at_root):
        return Portal(seen)
    target = forward_target(page.document) or frame
    return Forward(target) if target else Index()


def _index_in(found: PageLists) -> Index | None:
    return found.read() if recognition.is_index(found) else None


def open_index(
    page: Page, url: str | None = None, encoding: str | None = None
) -> Index | Json | PageLists:
    """A feed's index, a reply's values or a page's lists. Servers mislabel, so the text decides."""
    url = url or getattr(page, "url", "")
    text = text_of(page)
    if text and (data := parse_json(text) or read_feed(text, url)):
        return data
    has_tree = getattr(getattr(page, "selector", page), "type", "xml") != "xml"
    document = open_page(page if has_tree or text is None else text, url, encoding)
    return lists_of(unfold(document, text))


def text_of(page: Page) -> str | None:
    if isinstance(page, str):
        return page
    if isinstance(page, Selector):
        if page.type == "json":
            return json.dumps(page.root)
        return etree.tostring(page.root, encoding="unicode") if page.type == "xml" else None
    body: bytes = getattr(page, "body", b"")
    if body.startswith(_GZIP):
        return html_to_unicode(None, _gunzip(body))[1]
    if hasattr(page, "text"):
        return str(page.text)
    return html_to_unicode(None, body)[1] if _TEXT.match(body) else None


def _gunzip(body: bytes) -> bytes:
    try:
        data = GzipFile(fileobj=BytesIO(body)).read(MAX_FEED_SIZE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadablePage(Reason("list.gzip_damaged", error=str(error))) from error
    if len(data) > MAX_FEED_SIZE:
        raise UnreadablePage(Reason("list.gzip_too_large", limit=MAX_FEED_SIZE))
    return data
