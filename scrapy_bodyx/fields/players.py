"""Documents that a page shows in a frame or a player, with no link to them."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from lxml import etree

from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import is_hidden, is_shown
from scrapy_bodyx.words import file_words

MAX_SCRIPT_CHARS = 20_000
_FRAMES = ("iframe", "embed", "object")
_ADDRESS_ATTRIBUTES = ("src", "data", "data-src")
_QUOTED_PDF = re.compile(
    r"""(?<!href=)(?<!href=\\)["']([^"'\s<>]{1,500}?\.pdf(?:[?#][^"'\s<>]{0,500})?)\\?["']""", re.I
)
# A script turns the element that has one of these into a player.
_PLAYER_ATTRIBUTES = ("data-pdf", "data-pdf-url", "data-file", "data-url", "data-src")
_PDF_SOURCES = etree.XPath("descendant-or-self::*/@pdfsrc")


def shown_documents(area: Element, document: Document) -> Iterator[tuple[Element, str]]:
    """Each player in an area, and the address of what it shows."""
    for player, url in chain(_players(area, document), _holders(area, document)):
        parent = player.getparent()
        if url and parent is not None and is_shown(parent) and not is_hidden(player):
            yield player, url


def _players(area: Element, document: Document) -> Iterator[tuple[Element, str | None]]:
    for element in area.iter(*_FRAMES, "script"):
        if element.tag != "script":
            yield element, _framed(element, document)
        elif len(text := element.text or "") <= MAX_SCRIPT_CHARS and ".pdf" in text.lower():
            is_data = "json" in element.get("type", "")
            for address in () if is_data else _QUOTED_PDF.findall(text):
                yield element, _viewed(document.resolve(address.replace("\\/", "/")), document)


def _holders(area: Element, document: Document) -> Iterator[tuple[Element, str | None]]:
    sources: list[Any] = _PDF_SOURCES(area)
    for source in sources:
        yield source.getparent(), _viewed(document.resolve(source), document)
    for holder in area.iter("div"):
        for name, address in holder.items():
            if name in _PLAYER_ATTRIBUTES and ".pdf" in address.lower():
                yield holder, _viewed(document.resolve(address), document)


def _framed(frame: Element, document: Document) -> str | None:
    parameters = (p.get("value") for p in frame.iterchildren("param") if _is_source(p))
    addresses = chain(map(frame.get, _ADDRESS_ATTRIBUTES), parameters)
    url = document.resolve(next(filter(None, addresses), None))
    declared = frame.get("type", "").lower() == "application/pdf"
    return _viewed(url, document) or (url if declared else None)


def _is_source(parameter: Element) -> bool:
    return parameter.get("name", "").lower() == "src"


def _viewed(url: str | None, document: Document) -> str | None:
    """The file at an address, or the one that a viewer at that address is told to open."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    if file_words.FILE_TYPE.search(parts.path):
        return parts._replace(fragment="").geturl()
    is_viewer = file_words.VIEWER.search(parts.path) is not None
    for key, value in parse_qsl(parts.query):
        names_file = file_words.FILE_TYPE.search(value) is not None
        if is_viewer and (names_file or key == "file"):
            return Document(document.root, url or "").resolve(value) if "/" in value else url
        if names_file:
            return url
    return None
