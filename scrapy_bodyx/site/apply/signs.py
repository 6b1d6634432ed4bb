"""The cheap signs of a page: what stands around the body, and how each field is shown.

A page whose signs are all familiar need not be checked against the search.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from zlib import crc32

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.marks import marks_of
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.site.apply.extractor import Fit

MAX_SIGNS = 500  # kept for one template
LEVELS, NEIGHBOURS, PROSE_CHARS = 3, 3, 60


def signs(fit: Fit) -> set[int]:
    ways = ((name, found.shown, found.shown_as) for name, found in fit.findings.items())
    return set(map(_number, (*ways, *fit.missed, *_surroundings(fit.body.containers[0]))))


@lru_cache(maxsize=4096)
def _number(sign: object) -> int:
    """The same in every process, since a template is stored with its samples' signs."""
    return crc32(ascii(sign).encode())


def _surroundings(container: Element) -> Iterator[object]:
    for level, outer in enumerate(islice((container, *container.iterancestors()), LEVELS)):
        for before in (True, False):
            for other in islice(outer.itersiblings("*", preceding=before), NEIGHBOURS):
                if other.tag not in ("script", "style", "head"):
                    yield level, before, marks_of(other)[:1] or other.tag, _has_prose(other)


def _has_prose(element: Element) -> bool:
    if next(element.iter("p"), None) is not None:
        return True
    return len(element) < PROSE_CHARS and len(text_in(element).strip()) > PROSE_CHARS
