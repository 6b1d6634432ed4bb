"""Reading a page, a feed or a sitemap as an index."""

import logging
import re
import zlib
from datetime import datetime
from gzip import GzipFile
from io import BytesIO

from lxml import etree
from parsel import Selector
from w3lib.encoding import html_to_unicode

from scrapy_bodyx.indexes import portals, verdict
from scrapy_bodyx.indexes.feeds import MAX_FEED_SIZE, read_feed
from scrapy_bodyx.indexes.index import Forward, Index, Portal
from scrapy_bodyx.indexes.survey import survey
from scrapy_bodyx.indexes.unfolding import unfold
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document, Page, UnreadablePage, open_page

logger = logging.getLogger(__name__)

_GZIP = b"\x1f\x8b"
_MARKUP = re.compile(rb"\W{0,20}?<")


def read_index(page: Page, url: str | None = None) -> Index | None:
    """The entries and the next page of an index page, a feed or a sitemap.

    No page makes this raise: one that is no index, or cannot be read, gives None.
    """
    if not (isinstance(page, str) or hasattr(page, "xpath")):
        raise TypeError(f"a page is a str, a Selector or a response, not {type(page).__name__}")
    try:
        opened = _open(page, url)
        return opened if isinstance(opened, Index) else _index_in(opened)
    except UnreadablePage as error:
        logger.info("Could not read %s as an index: %s", url or "a page", error)
    except Exception:
        logger.exception("Could not read %s as an index", url or "a page")
    return None


def find_index(document: Document) -> Index | None:
    """The same for a page that is already parsed. One past a limit raises UnreadablePage."""
    return _index_in(unfold(document))


def read_known_index(page: Page, url: str | None = None) -> Index | Portal | Forward:
    """Read a page that the user calls an index, however short its list. It may have no entries.

    A page that is empty, past a limit, or neither HTML nor a feed raises UnreadablePage.
    """
    opened = _open(page, url)
    if isinstance(opened, Index):
        return opened
    found = survey(opened)
    frame = None if found.pagers else portals.framed_page(found)
    if verdict.has_own_list(found) and (not frame or found.candidates[0].is_dated):
        return found.read(datetime.now())
    if verdict.is_portal(found) and ((indexes := portals.indexes_seen(found)) or found.at_root):
        return Portal(indexes)
    target = portals.redirect(found) or frame
    return Forward(target) if target else Index()


def _index_in(document: Document) -> Index | None:
    found = survey(document)
    return found.read(datetime.now()) if verdict.is_index(found) else None


def _open(page: Page, url: str | None) -> Index | Document:
    """A feed's index, or a page's tree. Servers label either as anything, so the text decides."""
    url = url or getattr(page, "url", "")
    text = _text_of(page)
    if text and (feed := read_feed(text, url)):
        return feed
    has_tree = getattr(getattr(page, "selector", page), "type", "xml") != "xml"
    return unfold(open_page(page if has_tree or text is None else text, url), text)


def _text_of(page: Page) -> str | None:
    if isinstance(page, str):
        return page
    if isinstance(page, Selector):
        return etree.tostring(page.root, encoding="unicode") if page.type == "xml" else None
    body: bytes = getattr(page, "body", b"")
    if body.startswith(_GZIP):
        return html_to_unicode(None, _gunzip(body))[1]
    if hasattr(page, "text"):
        return str(page.text)
    return html_to_unicode(None, body)[1] if _MARKUP.match(body) else None


def _gunzip(body: bytes) -> bytes:
    try:
        data = GzipFile(fileobj=BytesIO(body)).read(MAX_FEED_SIZE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadablePage(Reason("list.gzip_damaged", error=str(error))) from error
    if len(data) > MAX_FEED_SIZE:
        raise UnreadablePage(Reason("list.gzip_too_large", limit=MAX_FEED_SIZE))
    return data
