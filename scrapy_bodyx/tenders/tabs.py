"""The tabs, steps and links by which a page leads to its project's other notices."""

import re
from collections.abc import Iterator

from scrapy_bodyx.tenders.titles import stage_of
from scrapy_bodyx.words import tender_words

OPENING_CHARS = 1_500
MAX_RUN_CHARS = 80  # of tabs that nothing parts
MAX_GAP_CHARS = 30  # between two tabs: a step's number and day, or tabs that name no stage

_TABS = re.compile(
    rf"(?<![^\s|>→])(?:\d[.、]?)?(?P<words>(?:{tender_words.TAB_WORD.pattern}|[/、()（）])++)"
    r"(?:\d+[)）])?(?![^\s|>→])"
)
_ONE_TAB = re.compile(".+?(?:公[告示]|澄清(?!公)|$)")
_PROSE = re.compile(r"[，。；：]|(?<!\d):|[^\s\d|>→:/-]{9}")
_RELATED = re.compile(
    r"^[【\[]?(?:[上下]一[篇条页].*"
    r"|(?:相关|关联)(?:公告|信息|链接|文章)[】\]:：]?(?:\n[^\n，。：]{0,120}公[告示][^\n，。]{0,24}$)+)",
    re.MULTILINE,
)


def without_related(text: str) -> str:
    """A text without the titles of the previous, the next and the related notices."""
    return _RELATED.sub("", text)


def without_tabs(text: str) -> str:
    """A text without the runs of bare words such as 招标公告 答疑澄清 中标公示 in its opening."""
    pieces, done = [], 0
    for run in _runs(text):
        if _are_tabs([tab["words"] for tab in run]):
            pieces.append(text[done : run[0].start()])
            done = run[-1].end()
    return "".join(pieces) + text[done:]


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for tab in _TABS.finditer(text, 0, OPENING_CHARS):
        if len(tab[0]) <= MAX_RUN_CHARS and tender_words.TAB_END.search(tab["words"]):
            gap = " ".join(text[run[-1].end() : tab.start()].split()) if run else ""
            if len(gap) > MAX_GAP_CHARS or _PROSE.search(gap):
                yield run
                run = []
            run.append(tab)
    yield run


def _are_tabs(words: list[str]) -> bool:
    """招标公告 with only 更正公告 after it is a column's name and a heading."""
    stages = [stage for w in words for tab in _ONE_TAB.findall(w) if (stage := stage_of(tab))]
    if len(set(stages)) == 2:
        is_call = stages[0] == "call" and words[0].endswith("公告")
        return is_call and len(words) > 1 and stages[-1] in ("award", "candidates")
    return len(set(stages)) > 2
