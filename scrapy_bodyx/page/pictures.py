"""The pictures of a body, wherever a page keeps their addresses."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml import etree

from scrapy_bodyx.page.body import is_icon_sized, names_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import is_hidden, text_in
from scrapy_bodyx.words import file_words

MAX_FIGURE_ELEMENTS = 20
CAPTION_SHARE = 0.8  # of the text of a box that is only a figure
MAX_SRCSET_CHARS = 10_000

# An address may hold commas, but no space.
_SRCSET_ENTRY = re.compile(r"([^\s,]\S*?)(?:\s+(\d{1,6}(?:\.\d+)?)[wx]\s*(?:,|$)|,\s|\s*$)")
_FIGURE_IMAGES = etree.XPath("descendant::img[not(ancestor::li)]")


def picture_url(image: Element, document: Document) -> str | None:
    """The address of an image that shows content. An icon, a logo or a QR code has none."""
    source = next((s for s in _sources(image) if s and not s.startswith("data:")), "")
    if source == image.get("src") and is_icon_sized(image):  # a lazy one has its stand-in's size
        return None
    names = [source, *map(names_of, (image, *islice(image.iterancestors(), 1)))]
    if is_hidden(image) or file_words.DECORATION.search(" ".join(names)):
        return None
    return document.resolve(source)


def is_spare(image: Element, document: Document) -> bool:
    """Whether an image is in a <noscript>, and only repeats the one beside that."""
    box = next(image.iterancestors("noscript"), None)
    beside = () if box is None else (box.getprevious(), box.getnext())
    twins = (e for e in beside if e is not None and e.tag in ("img", "picture"))
    return any(picture_url(other, document) for twin in twins for other in twin.iter("img"))


def illustrations(omitted: Element) -> list[Element]:
    """The images of a figure that was left out only for the sake of its caption."""
    if not file_words.ILLUSTRATION.search(names_of(omitted)) and not _wraps_figure(omitted):
        return []
    images: list[Element] = _FIGURE_IMAGES(omitted)
    return images


def _wraps_figure(box: Element) -> bool:
    inner = list(islice(box.iterdescendants("*"), MAX_FIGURE_ELEMENTS + 1))
    if len(inner) > MAX_FIGURE_ELEMENTS or file_words.DECORATION.search(names_of(box)):
        return False
    if any(
        e.tag == "a" and not file_words.IMAGE_TYPE.search(e.get("href", "")) and len(e)
        for e in inner
    ):
        return False  # the teaser of another page
    figures = (e for e in inner if file_words.ILLUSTRATION.search(names_of(e)))
    least = CAPTION_SHARE * _letters(box)
    return any(_letters(figure) >= least for figure in figures)


def _letters(element: Element) -> int:
    return len("".join(text_in(element).split()))


def _sources(image: Element) -> Iterator[str | None]:
    """Where the picture may be, likeliest first."""
    yield from map(image.get, file_words.LAZY_SOURCES)
    plain = image.get("src", "")
    yield from (_largest(image.get(name)) for name in file_words.LAZY_SOURCE_SETS)
    if not file_words.STAND_IN.search(plain.rpartition("/")[2]) and not is_icon_sized(image):
        yield plain
    following = image.getnext()
    if following is not None and following.tag == "noscript":
        yield from (twin.get("src") for twin in following.iter("img") if not is_icon_sized(twin))
    if not is_icon_sized(image):
        yield _largest(image.get("srcset"))
    for picture in islice(image.iterancestors("picture"), 1):
        for source in islice(picture.iter("source"), MAX_FIGURE_ELEMENTS):
            yield _largest(source.get("data-srcset") or source.get("srcset"))
    for name, value in islice(image.items(), MAX_FIGURE_ELEMENTS):
        if name.startswith("data-") and file_words.IMAGE_TYPE.search(value):
            yield value
    yield plain


def _largest(srcset: str | None) -> str | None:
    if not srcset or srcset.startswith("data:"):
        return None
    entries = _SRCSET_ENTRY.findall(srcset[:MAX_SRCSET_CHARS])
    return max(entries, key=lambda entry: float(entry[1] or 1))[0] if entries else None
