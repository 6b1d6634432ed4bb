"""Markup under the name .doc or .xls: HTML, a web archive, or Office's XML documents."""

import re
from email import message_from_bytes

from charset_normalizer import from_bytes

from scrapy_bodyx.documents.content import UnreadableFile
from scrapy_bodyx.documents.sheets import read_sheet_xml
from scrapy_bodyx.documents.word import parse_xml, read_word_xml
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import Document, UnreadablePage, open_page
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.words import wall_words

HEAD_BYTES = 4_096
ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]
# A login page or an error page says little. A notice may mention logging in somewhere.
MAX_WALL_CHARS = 300
MIN_TEXT_CHARS, MIN_ROWS = 60, 2
MAX_LINK_SHARE = 0.1  # more is a site's menu

_WORD_XML = re.compile(rb"<(?:w:wordDocument|pkg:package)\b")
_SHEET_XML = re.compile(rb"<(?:\w+:)?Workbook\b")
_BY_OFFICE = re.compile(rb"<html[^>]+schemas-microsoft-com:office|name=.?ProgId", re.IGNORECASE)


def read_markup(data: bytes) -> str:
    """Raises UnreadableFile for a page of the site itself, such as its login page."""
    if _WORD_XML.search(data, 0, HEAD_BYTES):
        return read_word_xml(parse_xml(data.lstrip()))
    if _SHEET_XML.search(data, 0, HEAD_BYTES):
        return read_sheet_xml(parse_xml(data.lstrip()))
    try:
        document = open_page(str(from_bytes(data, cp_isolation=ENCODINGS).best() or ""))
        lines = skim(document.root).blocks
    except UnreadablePage as error:
        raise UnreadableFile(error.reason) from None
    text = "\n".join(line.text for line in lines)
    title = document.root.findtext(".//title")
    wall = wall_words.kind_named(title) or wall_words.kind_named(text)
    wall = wall or (wall_words.kind_in(text) if len(text) <= MAX_WALL_CHARS else None)
    if wall or not (_BY_OFFICE.search(data, 0, HEAD_BYTES) or _stands_alone(document, lines)):
        kind = wall_words.LOGIN if wall in (None, wall_words.ERROR) else wall
        raise UnreadableFile(Reason("file.web_page", cause=Reason(f"wall.{kind}")))
    return text


def page_in_archive(data: bytes) -> bytes:
    """The page in a web archive (MHTML)."""
    parts = message_from_bytes(data.lstrip(b"\xef\xbb\xbf \r\n")).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    payload = page and page.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _stands_alone(document: Document, lines: list[Block]) -> bool:
    """Whether a page has some text or a table, and nothing of a site around that."""
    controls = (c for c in document.root.iter("input", "button") if c.get("type") != "hidden")
    chars = sum(len(line.text) for line in lines)
    if next(controls, None) is not None:
        return False
    if sum(line.link_chars for line in lines) > MAX_LINK_SHARE * chars:
        return False
    return chars >= MIN_TEXT_CHARS or sum("\t" in line.text for line in lines) >= MIN_ROWS
