"""A page that is kept to learn from."""

import re
import zlib
from dataclasses import dataclass, field

from scrapy_bodyx.page.document import Document, open_page
from scrapy_bodyx.search.analysis import Analysis

# A larger page is not typical of its site.
MAX_SAMPLE_LINES, MAX_SAMPLE_CHARS = 5_000, 3_000_000
# What a server adds to each copy of one text: a request's id, the visitor's address, the time.
_STAMP = re.compile(
    r"(?=[\da-f-]*[a-f])(?=[\da-f-]*\d)[\da-f-]{12,64}|\d{12,}"
    r"|\d{1,3}(?:\.\d{1,3}){3}|\d\d?:\d\d:\d\d",
    re.IGNORECASE,
)
_CODE = re.compile(r"[0-9a-fA-F.:-]{7,}")  # any stamp is within one, which is far quicker to find
_CODE_CLUE = re.compile(r"[0-9][0-9a-fA-F.:-]{4}")  # quicker still, as prose has few digits
MAX_STAMPED_CHARS = 3_000  # a longer text is no block page, and is taken as it is


@dataclass(frozen=True, slots=True)
class Sample:
    """The page itself, packed, so that a finished template can really be tried on it."""

    url: str
    page: bytes = field(repr=False)
    fingerprint: int = 0  # of its body
    tags: int = 0  # about how many it has, which is what learning from it costs

    @classmethod
    def of(cls, document: Document, body: str = "") -> "Sample":
        markup = document.markup.encode(errors="replace")
        return cls(document.url, zlib.compress(markup, 1), fingerprint(body), markup.count(b"<"))

    def open(self) -> Document:
        markup = zlib.decompressobj().decompress(self.page, 4 * MAX_SAMPLE_CHARS)
        return open_page(markup.decode(errors="replace"), self.url)


def can_be_sample(analysis: Analysis) -> bool:
    """A page with no body, such as an index or an error page, cannot."""
    return (
        analysis.node is not None
        and len(analysis.prediction.outline.blocks) <= MAX_SAMPLE_LINES
        and len(analysis.document.source or "") <= MAX_SAMPLE_CHARS
    )


def fingerprint(text: str) -> int:
    """The same for two copies of one text."""
    if len(text) <= MAX_STAMPED_CHARS and _CODE_CLUE.search(text):
        text = _CODE.sub(lambda code: _STAMP.sub("", code[0]), text)
    return zlib.crc32(text.encode(errors="replace"))
