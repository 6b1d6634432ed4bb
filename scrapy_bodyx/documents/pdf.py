"""A PDF's text layer, or its text by OCR if the file is a scan or the layer is garbled."""

import re
import unicodedata
from collections import Counter
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

import pypdfium2
from pypdfium2 import raw

from scrapy_bodyx.documents.child_process import has_ocr
from scrapy_bodyx.documents.content import (
    LOCKED,
    MAX_CHARS,
    MAX_OCR_PAGES,
    MAX_PAGES,
    TOO_LONG,
    FileContent,
    PastLimit,
    UnreadableFile,
    broken,
)
from scrapy_bodyx.documents.glyphs import plain_forms
from scrapy_bodyx.documents.pdf_pages import read_page
from scrapy_bodyx.documents.scans import PAGE_PIXELS, Scanner
from scrapy_bodyx.messages.reason import Reason

if TYPE_CHECKING:
    from PIL.Image import Image

# A scanned page may still have a page number or a scanner's watermark as text.
MAX_SCANNED_PAGE_CHARS = 40
MAX_PLAIN_PATHS = 20
MAX_SCANNED_SHARE = 0.9
MAX_NONSENSE_SHARE = 0.3
MIN_LETTER_SHARE = 0.3
MAX_SCRIPTS = 3  # Japanese has three, beside a few figures and Latin letters

_FILLER = re.compile(r"\s+|[._…·-]{3,}")
_COMMON_SETS = ("gb2312", "big5", "shift_jis")


def read_pdf(data: bytes, scanner: Scanner) -> FileContent:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return _content(document, scanner)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (UnreadableFile(LOCKED) if is_locked else broken(error)) from error


def is_garbled(text: str) -> bool:
    """Whether a text is a font's own codes, which fall anywhere in Unicode."""
    counts = Counter(_FILLER.sub("", text))
    nonsense = sum(count for char, count in counts.items() if _is_nonsense(char))
    letters = Counter({char: count for char, count in counts.items() if char.isalnum()})
    scripts: Counter[str] = Counter()
    for char, count in letters.items():
        scripts[unicodedata.name(char, "").partition(" ")[0]] += count
    main_scripts = sum(count for _, count in scripts.most_common(MAX_SCRIPTS))
    is_noise = nonsense + letters.total() - main_scripts > MAX_NONSENSE_SHARE * counts.total()
    return is_noise or letters.total() < MIN_LETTER_SHARE * counts.total()


def _content(document: pypdfium2.PdfDocument, scanner: Scanner) -> FileContent:
    pages = _text_layers(document)
    text, scanned = "\n".join(filter(None, pages)), pages.count(None)
    garbled = is_garbled(text)
    if garbled and not has_ocr():
        raise UnreadableFile(Reason("file.garbled"))
    # A typed cover may stand before a scanned notice, and typed forms after it.
    opens_scanned = 2 * pages[:MAX_OCR_PAGES].count(None) >= len(pages[:MAX_OCR_PAGES])
    if not (garbled or scanned > MAX_SCANNED_SHARE * len(pages) or (opens_scanned and has_ocr())):
        return FileContent(text)
    unread = (document[n] for n, layer in enumerate(pages) if garbled or layer is None)
    scan = scanner.read(map(_picture, unread))
    if garbled:
        return scan
    first = pages.index(None)
    texts = (*pages[:first], scan.text, *pages[first:])
    return replace(scan, text="\n".join(filter(None, texts)))


def _text_layers(document: pypdfium2.PdfDocument) -> list[str | None]:
    """Each page's text, or None for a scanned page."""
    if len(document) > MAX_PAGES:
        raise UnreadableFile(Reason("file.too_many_pages", limit=MAX_PAGES))
    texts: list[str | None] = []
    length = 0
    for number in range(len(document)):
        with closing(document[number]) as page:  # what is typed into a form becomes its text
            if raw.FPDFPage_GetAnnotCount(page):
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        with closing(document[number]) as page:
            text = plain_forms(read_page(page))
            is_scanned = len(text) <= MAX_SCANNED_PAGE_CHARS and _has_picture(page)
        texts.append(None if is_scanned else text)
        if (length := length + len(text)) > MAX_CHARS:
            raise PastLimit(TOO_LONG)
    return texts


def _picture(page: pypdfium2.PdfPage) -> "Image":
    picture: Image = page.render(scale=PAGE_PIXELS / max(page.get_size())).to_pil()
    return picture


def _has_picture(page: pypdfium2.PdfPage) -> bool:
    """An image, or letters that are drawn as outlines. A few paths are only rules."""
    objects = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH])
    return any(
        one.type == raw.FPDF_PAGEOBJ_IMAGE or number >= MAX_PLAIN_PATHS
        for number, one in enumerate(objects)
    )


def _is_nonsense(char: str) -> bool:
    if "\u3400" <= char <= "\u9fff":  # most ideographs are far too rare for a notice
        return not any(char.encode(encoding, "ignore") for encoding in _COMMON_SETS)
    return char == "\ufffd" or unicodedata.category(char).startswith("C")
