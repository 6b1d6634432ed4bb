"""The closed tabs that hold a project's other notices, such as the award behind a call."""

from lxml import etree

from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words.page_words import OPEN_TAB, STAGE_TAB

MAX_BAR_CHARS, MIN_STAGES = 200, 2

# Bootstrap's, Layui's and the like. Their style sheets are not in the page.
_PANES = etree.XPath(
    'descendant-or-self::div[contains(@class, "tab-pane") or contains(@class, "tab-item")]'
)


def closed_tabs(area: Element) -> set[Element]:
    """Any other closed tab stays, since it is more of the same page: its files, or its summary."""
    panes = _PANES(area)
    groups = {pane.getparent() for pane in panes} if isinstance(panes, list) else set()
    return {pane for group in groups if _follows_stages(group) for pane in _closed(group)}


def _closed(group: Element) -> list[Element]:
    panes = [pane for pane in group.iterchildren("div") if "tab-" in pane.get("class", "")]
    closed = [pane for pane in panes if not OPEN_TAB.search(pane.get("class", ""))]
    return closed if len(closed) == len(panes) - 1 else []


def _follows_stages(group: Element) -> bool:
    """Whether the row of tabs, which is just before the panes, names several stages."""
    bars = (next(group.itersiblings("*", preceding=True), None), next(group.iterchildren("*")))
    texts = ("".join(text_in(bar).split()) for bar in bars if bar is not None)
    return any(
        len(text) <= MAX_BAR_CHARS and len(set(STAGE_TAB.findall(text))) >= MIN_STAGES
        for text in texts
    )
