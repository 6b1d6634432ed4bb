"""The name of an organisation, from the text that begins with it."""

import re

from scrapy_bodyx.tenders.notice import fold, squeeze
from scrapy_bodyx.words import tender_words

MIN_CHARS, MAX_CHARS = 2, 60
# A name with no known ending is a person's, or one such as 某单位.
MAX_UNENDED_CHARS = 24
MIN_SHARE_OF_CELL = 0.55  # the rest may be remarks

_LEAD = re.compile(
    rf"(?:[\s:,.、\"“【\[]|{tender_words.LOT.pattern}|\(?\d{{1,2}}[、.)](?!\d)"
    r"|\((?:[盖公签]章|全称|甲方|乙方)\))*+"
)
_REMARK = (
    r"\((?:以下|下称|简称|[盖公签]章|单位|签|加盖|电子|联系|地址|电话|统一|联合体|牵头|成员|主\)"
    r"|[^()]{4,30}公司[^()]{0,3}联合体|建设方|投标|报价|中标|成交|综合|得分|第|[\d¥]|[^()]{0,12}:)"
)
_RUN = re.compile(rf"(?:(?!{_REMARK}|[一二三四五六七八九十]、)[^\s,;。:、/&|\"”】\]])++")
_LATIN = re.compile(
    r"[A-Za-z][A-Za-z .,&'()-]{3,80}"
    r"(?:Ltd|LTD|Inc|Limited|GmbH|LLC|LIMITED|INC|Corporation|AG)(?![A-Za-z])\.?"
)
_BRACKETS = r"(?:\([^()]{1,20}\))?"
_ENDED = re.compile(
    rf".*(?:{tender_words.NAME_END.pattern}|{tender_words.SHORT_NAME_END.pattern}){_BRACKETS}"
)
_TO_LAST_END = re.compile(rf".*{tender_words.NAME_END.pattern}{_BRACKETS}")
_TO_FIGURES = re.compile(rf".*{tender_words.SHORT_NAME_END.pattern}(?=[\d.]+$|\d{{3}})")
_PREDICATE = re.compile(
    r"(?<=公司)(?:为|以|于|的|就|对|根据|现|拟|受|投标|中标|成交|报价|联合|[与和及])"
)
_JOINER = re.compile(r"\s*(?:[、,;/&+]+|[与和及]|联合(?!体))\s*")
_SPACE = re.compile(r" {1,2}|[ \r]*\n ?")


def read_name(value: str, *, sure: bool = False) -> str | None:
    """The name that a value begins with. After a sure label, it needs no known ending."""
    start, end = _span(fold(value), 0, sure)
    return _tidy(value[start:end]) or None


def read_names(value: str, *, sure: bool = False) -> list[str]:
    """The names that a value lists. A consortium is one name."""
    text = fold(value)
    if tender_words.CONSORTIUM_ROLE.search(text.strip()[: 2 * MAX_CHARS]):
        value = "".join(_roles_as_commas(value, text)).lstrip("、 \n")
        members = _listed(re.sub(r"[\s,;，；、]*、[\s,;，；、]*", "、", value), False)
        return ["、".join(members)] if members else []
    names = _listed(value, sure)
    if len(names) > 1 and re.match(rf"[^\n。]*?{re.escape(names[-1])}[(（]?联合体", value):
        return ["、".join(names) + "联合体"]
    return names


def is_name(cell: str) -> bool:
    """Whether a cell holds an organisation's name, or several, and little else."""
    return (
        len(cell) <= 3 * MAX_CHARS
        and len(cell) > 3
        and len("".join(read_names(cell))) > MIN_SHARE_OF_CELL * len(cell)
    )


def begins_with_name(value: str) -> bool:
    """Whether a value's first clause is a name, and no sentence that begins with one."""
    return is_name(re.split("[\\s,，;；。(（]", value.strip(), maxsplit=1)[0])


def _roles_as_commas(value: str, text: str) -> list[str]:
    pieces, start = [], 0
    for role in tender_words.CONSORTIUM_ROLE.finditer(text):
        pieces += [value[start : role.start()], "、"]
        start = role.end()
    return [*pieces, value[start:]]


def _listed(value: str, sure: bool) -> list[str]:
    names: list[str] = []
    text, place = fold(value), 0
    while True:
        start, end = _span(text, place, sure and not names)
        if start == end:
            return names
        names.append(_tidy(value[start:end]))
        if not (joiner := _JOINER.match(text, end)):
            return names
        place = joiner.end()


def _span(text: str, place: int, sure: bool) -> tuple[int, int]:
    start = lead.end() if (lead := _LEAD.match(text, place)) else place
    if latin := _LATIN.match(text, start):
        return latin.span()
    run = _run(text, start)
    name = _cut(run, is_label=text.startswith(":", start + len(run)))
    if not name and sure and not text.startswith(":", start + len(run)):
        first = run.split()[0] if run else ""
        name = first if len(first) <= MAX_UNENDED_CHARS and first.isalpha() else ""
    plain = squeeze(name)
    if not MIN_CHARS <= len(plain) <= MAX_CHARS or tender_words.NO_NAME.search(plain):
        return start, start
    return start, start + len(name)


def _run(text: str, start: int) -> str:
    """The text up to a stop. It goes on past a space or a line's end only if that cut a name."""
    end = start
    while (part := _RUN.match(text, end)) and end - start < MAX_CHARS:
        run = text[start : part.end()]
        space = _SPACE.match(text, part.end())
        following = space and _RUN.match(text, space.end())
        if not space or not following or text.startswith(":", following.end()):
            return run
        if len(run.split()) > 2 and len(part[0]) > 2:  # words, and no name spaced out or wrapped
            return run
        if _is_whole(run) and not re.match("有限|股份|责任|公司|.{0,3}分公司$", following[0]):
            return run
        end = space.end()
    return text[start:end].rstrip()


def _is_whole(run: str) -> bool:
    plain = "".join(run.split())
    return bool(_ENDED.fullmatch(plain) or _TO_LAST_END.match(plain) or plain.startswith("某"))


def _cut(run: str, *, is_label: bool) -> str:
    """The run, without the words that are glued to the name's end."""
    if predicate := _PREDICATE.search(run):
        return run[: predicate.start()]
    if not is_label and _ENDED.fullmatch("".join(run.split())):
        return run
    ended = _TO_FIGURES.match(run) or _TO_LAST_END.match(run)
    return ended[0] if ended and not (is_label and ended[0] == run) else ""


def _tidy(name: str) -> str:
    return " ".join(name.split()) if name.isascii() else "".join(name.split())
