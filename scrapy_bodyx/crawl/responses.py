"""Opening a response, without holding up the crawl."""

import re
from collections.abc import Callable
from typing import TypeVar

from scrapy.http import HtmlResponse, Response
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import DeferredLock

from scrapy_bodyx.crawl.compat import in_thread, is_parsed
from scrapy_bodyx.documents.kinds import looks_like_document
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document, UnreadablePage, open_page

T = TypeVar("T")

# Reading a page within both of these takes a small part of a second, whatever is in it.
LIGHT_BYTES, LIGHT_TAGS = 200_000, 4_000
SNIFFED_BYTES = 4_000
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf|\s|<\?xml[^>]*>|(?><!--.*?-->))*+<(?:!doctype\s+html|html|head|body|meta)\b",
    re.IGNORECASE | re.DOTALL,
)
_TURN = DeferredLock()


def is_heavy(response: Response) -> bool:
    return len(response.body) > LIGHT_BYTES or response.body.count(b"<") > LIGHT_TAGS


def as_html(response: Response) -> Response:
    """A page that a browser shows, though its headers keep Scrapy from taking it for HTML."""
    is_html = not isinstance(response, HtmlResponse) and _HTML.match(response.body[:SNIFFED_BYTES])
    return response.replace(cls=HtmlResponse) if is_html else response


def is_file(response: Response) -> bool:
    """Whether it is a document or the like. Servers often label those as HTML."""
    if "download_stopped" in response.flags or looks_like_document(response.body):
        return True
    return bool(response.body) and not isinstance(response, HtmlResponse)


async def off_reactor(heavy: bool, work: Callable[[], T]) -> T:
    """Heavy jobs take turns. Side by side they would be no quicker, and each holds a tree."""
    if not heavy:
        return work()
    await maybe_deferred_to_future(_TURN.acquire())
    try:
        return await in_thread(work)
    finally:
        _TURN.release()


def open_response(response: Response) -> Document:
    """Use the spider's tree if there is one. Otherwise ours is quicker, and is freed at once.

    Scrapy's is in a reference cycle with the response, and waits for the garbage collector.
    """
    if response.status >= 400:
        raise UnreadablePage(Reason("unreadable.error_page", status=response.status))
    response = as_html(response)
    if isinstance(response, HtmlResponse) and not is_parsed(response):
        return open_page(response.text, response.url, response.encoding)
    return open_page(response)
