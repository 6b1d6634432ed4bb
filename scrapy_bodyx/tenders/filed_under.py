"""The stage that a page files its notice under: by a subtitle, the open tab or the breadcrumbs."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from scrapy_bodyx.page.document import Document, Element, UnreadablePage
from scrapy_bodyx.page.reader import outline_of
from scrapy_bodyx.page.tags import is_shown, text_in
from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.record import Stage
from scrapy_bodyx.tenders.titles import stage_of
from scrapy_bodyx.words import page_words, tender_words

MAX_NAME_CHARS = 16
MAX_TRAIL_CHARS = 200
MAX_TAB_ELEMENTS = 6  # such as a link, a number and an icon

_NAME = re.compile(rf"(?:{tender_words.TAB_WORD.pattern}|[/、()\[\]【】\d.])++")
_BETWEEN_NAMES = re.compile("[/、()及与和]")
_BETWEEN_CRUMBS = re.compile("[>»›→:|-]+")


def filed_under(document: Document, title: str | None) -> Stage | None:
    try:
        lines = [line.text for line in outline_of(document).blocks]
    except UnreadablePage:  # a template has read only the body
        return None
    places = _subtitle(lines, title), _open_tabs(document), _crumbs(lines)
    return next(filter(None, map(_one_stage, places)), None)


def _one_stage(names: Iterable[str]) -> Stage | None:
    """None for a column such as 中标（废标）公告, and for steps that are all lit."""
    parts = (part for name in names if _is_name(name) for part in _BETWEEN_NAMES.split(name))
    stages = set(map(stage_of, parts)) - {None}
    return stages.pop() if len(stages) == 1 else None


def _is_name(text: str) -> bool:
    return len(text) <= MAX_NAME_CHARS and _NAME.fullmatch(text) is not None


def _subtitle(lines: list[str], title: str | None) -> Iterator[str]:
    """A name right below the title, unless it is the first of a row of tabs."""
    for (line, below), (_, further) in pairwise(pairwise(lines)):
        if line == title and len(below.split()) == 1 and not _is_name(squeeze(further)):
            yield squeeze(below)


def _open_tabs(document: Document) -> Iterator[str]:
    for tab in document.root.iter("li", "a", "span", "div", "td", "dd"):
        is_open = (
            page_words.OPEN_TAB.search(tab.get("class", "")) or tab.get("aria-selected") == "true"
        )
        if is_open and _is_small(tab) and is_shown(tab):
            yield squeeze(text_in(tab))


def _is_small(tab: Element) -> bool:
    return next(islice(tab.iter(), MAX_TAB_ELEMENTS, None), None) is None


def _crumbs(lines: list[str]) -> list[str]:
    """The innermost column that names a stage."""
    for line in lines:
        is_trail = page_words.TRAIL_LABEL.match(line) or line.startswith(("首页", "网站首页"))
        if is_trail and len(crumbs := _BETWEEN_CRUMBS.split(squeeze(line[:MAX_TRAIL_CHARS]))) > 1:
            return [crumb for crumb in crumbs if _is_name(crumb) and stage_of(crumb)][-1:]
    return []
