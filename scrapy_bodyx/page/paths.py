"""XPaths as a person would write them: anchored on a stable id or class."""

import re
from functools import lru_cache

from lxml import etree

from scrapy_bodyx.page.document import Element

# Tags that say what an element is, so that they can stand alone in a path.
TELLING_TAGS = frozenset(
    """article aside body button dl figcaption figure footer form h1 h2 h3 h4 h5 h6 header main nav
    time ul""".split()
)
BOX_TAGS = frozenset("aside div dl figure footer form header nav section ul".split())
MAX_CLASSES = 8

_PLAIN_NAME = re.compile(r"[^\W\d][\w:.-]{0,60}")
_PLAIN_TAG = re.compile(r"[a-z][a-z0-9_-]*")
# A page's number, or a build's hash such as css-1a2b3c, sc-bdVaJa or Post_body__x7Yz2.
_GENERATED = re.compile(
    r"\d{3}|\d[a-zA-Z]+\d|^(?:css|sc|jsx|svelte|astro)-|[a-z][A-Z]{2,}[a-z]+[A-Z]"
    r"|(?:__|--)(?=[\w-]{5,6}$)(?:.*\d|.+[A-Z].*[A-Z])"
)
_STEM = re.compile(r"([a-zA-Z_-]{4,}?)\d+|([a-zA-Z_-]{6,}(?:__|--))[\w-]{5,6}")
# Only before a test of attributes: with a position, the two forms would differ.
_ANY_DEPTH = re.compile(r"//(?=\w+(?:\[(?:@|contains\(|starts-with\()[^][]*\])+(?!\[))")
_CLASS_TEST = re.compile(
    r'\[contains\(concat\(" ", normalize-space\(@class\), " "\), " (\S+) "\)\]'
)


def marks_of(element: Element) -> tuple[str, ...]:
    """The XPath steps that name an element without giving its position, best first."""
    get = element.get
    return _marks(str(element.tag), get("id"), get("class"), get("itemprop"))


@lru_cache(maxsize=8192)
def _marks(tag: str, id_: str | None, class_: str | None, itemprop: str | None) -> tuple[str, ...]:
    tests = []
    if id_ and _is_stable(id_) and not re.search(r"(?:[-_]\d+|\d\d)$", id_):
        tests.append(f'@id="{id_}"')
    elif id_ and (stem := _stem(id_)):
        tests.append(f'starts-with(@id, "{stem}")')
    if itemprop and _is_stable(itemprop):
        tests.append(f'@itemprop="{itemprop}"')
    names = (class_ or "").split()
    if 0 < len(names) <= 3 and " ".join(names) == class_ and all(map(_is_stable, names)):
        tests.append(f'@class="{class_}"')
    for name in names[:MAX_CLASSES]:
        if _is_stable(name):
            tests.append(f'contains(concat(" ", normalize-space(@class), " "), " {name} ")')
        elif stem := _stem(name):
            tests.append(f'contains(@class, "{stem}")')
    marks = [f"{tag_step(tag)}[{test}]" for test in tests]
    return (*marks, tag) if tag in TELLING_TAGS else tuple(marks)


def is_partial(mark: str) -> bool:
    """Whether a mark tests only a part of a name."""
    return "[starts-with(" in mark or "[contains(@class" in mark


def box_name(element: Element) -> str | None:
    """A short name for a named box, such as `div.share`. Text elements have none."""
    marks = marks_of(element) if element.tag in BOX_TAGS else ()
    return _short_name(marks[0]) if marks and marks[0] != "ul" else None


@lru_cache(maxsize=4096)
def _short_name(mark: str) -> str:
    tag, _, test = mark.partition("[")
    return f"{tag}.{test.split(chr(34))[-2].strip()}" if test else tag


def _is_stable(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and not _GENERATED.search(name)


def _stem(name: str) -> str | None:
    match = _STEM.fullmatch(name[:80])
    return match and (match[1] or match[2])


def tag_step(tag: object) -> str:
    """XPath rejects Word's `o:p` as a step."""
    if _PLAIN_TAG.fullmatch(str(tag)):
        return str(tag)
    return f"*[name()='{tag}']" if _PLAIN_NAME.fullmatch(str(tag)) else "*"


def position(element: Element) -> int:
    return 1 + sum(1 for other in element.itersiblings(preceding=True) if other.tag == element.tag)


def steps_between(ancestor: Element, element: Element) -> list[Element]:
    """The elements on the way down from an ancestor, which is not among them."""
    steps: list[Element] = []
    for step in (element, *element.iterancestors()):
        if step is ancestor:
            break
        steps.append(step)
    return steps[::-1]


def numbered_step(element: Element) -> str:
    step, place = tag_step(element.tag), position(element)
    alone = place == 1 and not any(other.tag == element.tag for other in element.itersiblings())
    return step if alone else f"{step}[{place}]"


def path_to(element: Element) -> str:
    """A readable XPath that selects this one element on its own page."""
    steps: list[str] = []
    root = element.getroottree().getroot()
    for step in (element, *element.iterancestors()):
        mark = next(iter(marks_of(step)), None)
        # Comparing marks is cheaper than compiling an XPath that is used once.
        if mark and sum(mark in marks_of(other) for other in root.iter(str(step.tag))) == 1:
            return "/".join([f"//{mark}", *reversed(steps)])
        steps.append(numbered_step(step))
    return "/" + "/".join(reversed(steps))


@lru_cache(maxsize=2048)
def compiled(path: str) -> etree.XPath:
    """One of our own paths, in a form that selects the same and runs several times as fast."""
    path = _CLASS_TEST.sub(r'[contains(@class, "\1")]\g<0>', path)
    return etree.XPath(_ANY_DEPTH.sub("/descendant::", path))
