"""Naming an element as a person would: by a stable id or class, and by position only if need be."""

import re
from functools import lru_cache

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.paths import Condition, Path, Step, select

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


def marks_of(element: Element) -> tuple[Step, ...]:
    """The steps that reach an element at any depth without giving its position, best first."""
    get = element.get
    return _marks(str(element.tag), get("id"), get("class"), get("itemprop"))


@lru_cache(maxsize=8192)
def _marks(tag: str, id_: str | None, class_: str | None, itemprop: str | None) -> tuple[Step, ...]:
    conditions: list[Condition | None] = []
    if id_ and _is_stable(id_) and not re.search(r"(?:[-_]\d+|\d\d)$", id_):
        conditions.append(Condition("is", "@id", id_))
    elif id_ and (stem := _stem(id_)):
        conditions.append(Condition("starts", "@id", stem))
    if itemprop and _is_stable(itemprop):
        conditions.append(Condition("is", "@itemprop", itemprop))
    names = (class_ or "").split()
    if 0 < len(names) <= 3 and " ".join(names) == class_ and all(map(_is_stable, names)):
        conditions.append(Condition("is", "@class", class_))
    for name in names[:MAX_CLASSES]:
        if _is_stable(name):
            conditions.append(Condition("word", "@class", name))
        elif stem := _stem(name):
            conditions.append(Condition("has", "@class", stem))
    if tag in TELLING_TAGS:
        conditions.append(None)
    return tuple(Step(_node_test(tag), condition, deep=True) for condition in conditions)


def short_name(element: Element) -> str:
    """An element's tag and best mark, such as `div.share`."""
    marks = marks_of(element)
    condition = marks[0].condition if marks else None
    return f"{element.tag!s}.{condition.value}" if condition else str(element.tag)


def box_name(element: Element) -> str | None:
    """The short name of a named box. Text elements have none."""
    if element.tag not in BOX_TAGS or not marks_of(element):
        return None
    name = short_name(element)
    return None if name == "ul" else name


def _is_stable(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and not _GENERATED.search(name)


def _stem(name: str) -> str | None:
    match = _STEM.fullmatch(name[:80])
    return match and (match[1] or match[2])


@lru_cache(maxsize=256)
def _node_test(tag: str) -> str:
    """XPath rejects Word's `o:p` as a step."""
    if _PLAIN_TAG.fullmatch(tag):
        return tag
    return f"*[name()='{tag}']" if _PLAIN_NAME.fullmatch(tag) else "*"


def tag_step(element: Element) -> Step:
    return Step(_node_test(str(element.tag)))


def step_from_start(element: Element) -> Step:
    earlier = sum(other.tag == element.tag for other in element.itersiblings(preceding=True))
    return tag_step(element)._replace(position=1 + earlier)


def step_from_end(element: Element) -> Step:
    later = sum(other.tag == element.tag for other in element.itersiblings())
    return tag_step(element)._replace(position=-1 - later)


def numbered_step(element: Element) -> Step:
    """The step from an element's parent, with a position unless it is alone of its tag."""
    step = step_from_start(element)
    alone = step.position == 1 and all(other.tag != element.tag for other in element.itersiblings())
    return tag_step(element) if alone else step


def path_to(element: Element) -> Path:
    """A readable path that selects this one element on its own page."""
    steps: list[Step] = []
    root = element.getroottree().getroot()
    for outer in (element, *element.iterancestors()):
        mark = next(iter(marks_of(outer)), None)
        if mark and select(root, Path((mark,))) == [outer]:
            return Path((mark, *reversed(steps)))
        steps.append(numbered_step(outer))
    return Path(tuple(reversed(steps)))
