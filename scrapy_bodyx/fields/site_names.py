"""What a site calls itself. That is neither a page's headline nor its author."""

import re
from collections.abc import Iterator

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.words import byline_words

MAX_TITLE_TAG_CHARS = 600
TITLE_SEPARATOR = re.compile(
    r"\s[-–—·»:]+\s|\s?[|｜_]\s?|(?<=[\u4e00-\u9fff])\s?[-—]+\s?(?=[\u4e00-\u9fff])"
)
_HOST = re.compile(r"//(?:www\.)?([^/:?#]+)")


def is_site_name(name: str, document: Document) -> bool:
    letters = letters_of(name).removeprefix("the")
    return any(letters == letters_of(own).removeprefix("the") for own in _own_names(document))


def _own_names(document: Document) -> Iterator[str]:
    metadata = document.metadata
    yield from metadata.tagged(byline_words.SITE_NAME_METAS)
    *headline, last = TITLE_SEPARATOR.split(metadata.title[:MAX_TITLE_TAG_CHARS])
    if headline and len(last) < max(map(len, headline)):
        yield last
    if host := _HOST.search(document.url):
        yield host[1]
        yield from host[1].split(".")[:-1]
