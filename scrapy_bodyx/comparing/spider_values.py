"""Reading what hand-written selectors give: text, HTML, lists of either, dates and links."""

import html
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from urllib.parse import unquote, urldefrag

from itemadapter import ItemAdapter

from scrapy_bodyx.page.document import Document, UnreadablePage, open_page
from scrapy_bodyx.page.reader import outline_of

_MARKUP = re.compile(r"</[a-z][\w:]*\s*>|<(?:br|hr|img|p)\b[^<>]*>", re.IGNORECASE)


def pieces_of(value: object) -> list[str]:
    """`getall()` and an ItemLoader give lists."""
    if isinstance(value, list | tuple | set | frozenset):
        return [piece for member in value for piece in pieces_of(member)]
    if isinstance(value, date):
        return [value.isoformat()]
    if isinstance(value, bytes):
        return [value.decode(errors="replace")]
    return [] if value is None else [str(value)]


def is_markup(text: str) -> bool:
    return bool(_MARKUP.search(text))


def visible_text(text: str) -> str:
    """HTML as its lines. `remove_tags()` leaves entities behind."""
    if not is_markup(text):
        return html.unescape(text).strip()
    with suppress(UnreadablePage):
        page = open_page(f"<html><body>{text}</body></html>")
        return "\n".join(line.text for line in outline_of(page).blocks)
    return ""


def addresses_in(value: object, document: Document | None) -> set[str]:
    """Absolute and unquoted. Each may be an `href` as it stands, or in a record with its name."""
    found = (document.resolve(link) if document else link for link in _links(value))
    return {unquote(urldefrag(url).url, "latin-1") for url in found if url}


def _links(value: object) -> Iterator[str]:
    if isinstance(value, list | tuple | set | frozenset):
        for member in value:
            yield from _links(member)
    elif isinstance(value, Mapping) or ItemAdapter.is_item(value):
        record = value if isinstance(value, Mapping) else ItemAdapter(value)
        keys = (key for key in record if re.search("url|href|link|src", str(key), re.IGNORECASE))
        yield from pieces_of(record.get(next(keys, "url")))
    else:
        yield from filter(None, map(str.strip, pieces_of(value)))
