"""A PDF's text layer, unless the file is a scan or the layer is garbled."""

import re
import unicodedata
from collections import Counter
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from scrapy_bodyx.documents.content import (
    LOCKED,
    MAX_CHARS,
    MAX_PAGES,
    NEEDS_OCR,
    TOO_LONG,
    PastLimit,
    UnreadableFile,
    broken,
)
from scrapy_bodyx.messages.reason import Reason

# A scanned page may still have a page number or a scanner's watermark as text.
MAX_SCANNED_PAGE_CHARS = 40
MAX_SCANNED_SHARE = 0.9
MAX_NONSENSE_SHARE = 0.3
MIN_LETTER_SHARE = 0.3
MAX_SCRIPTS = 3  # Japanese has three, beside a few figures and Latin letters

# Some fonts give the radical ⼀ for the character 一. PDFium marks a hyphen that ends a line.
_PLAIN_FORMS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
_PLAIN_FORMS |= {0x02: "", 0xFFFE: "", ord("\r"): ""}
_FILLER = re.compile(r"\s+|[._…·-]{3,}")
_COMMON_SETS = ("gb2312", "big5", "shift_jis")


def read_pdf(data: bytes) -> str:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            text = _pages_text(document)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (UnreadableFile(LOCKED) if is_locked else broken(error)) from error
    if is_garbled(text):
        raise UnreadableFile(Reason("file.garbled"))
    return text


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


def _pages_text(document: pypdfium2.PdfDocument) -> str:
    if len(document) > MAX_PAGES:
        raise UnreadableFile(Reason("file.too_many_pages", limit=MAX_PAGES))
    texts, length, scanned = [], 0, 0
    for page in document:
        with closing(page):
            text = page.get_textpage().get_text_bounded().translate(_PLAIN_FORMS).strip()
            scanned += len(text) <= MAX_SCANNED_PAGE_CHARS and _has_picture(page)
        texts.append(text)
        if (length := length + len(text)) > MAX_CHARS:
            raise PastLimit(TOO_LONG)
    if scanned > MAX_SCANNED_SHARE * len(texts):
        raise UnreadableFile(NEEDS_OCR)
    return "\n".join(texts)


def _has_picture(page: pypdfium2.PdfPage) -> bool:
    """An image, or drawn outlines, which is how some programs print their text."""
    return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]))


def _is_nonsense(char: str) -> bool:
    if "\u3400" <= char <= "\u9fff":  # most ideographs are far too rare for a notice
        return not any(char.encode(encoding, "ignore") for encoding in _COMMON_SETS)
    return char == "\ufffd" or unicodedata.category(char).startswith("C")
