"""A notice as a run of labels, each with the text that follows it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.notice import NoticeText, squeeze
from scrapy_bodyx.words import tender_words
from scrapy_bodyx.words.label_kinds import Kind
from scrapy_bodyx.words.tender_words import LABELS

MAX_VALUE_CHARS = 240
QUALIFIER_REACH = 40

_TAILS = frozenset(label[start:] for label in LABELS for start in range(len(label)))
_LAST_CHARACTER = re.compile(f"[{''.join(sorted({label[-1] for label in LABELS}))}]")
_AFTER_LABEL = re.compile(
    r"(?P<note>(?:\((?:单位:)?[^()\d:]{1,40}\)|/?万?元|/?费率|/[^\W\d]{2,4}(?=[:(])){0,3})"
    r"(?:(?P<colon>[为是]?[】\]]?:|[】\]])|(?P<verb>(?:约|共计|合计)?[为是][,]?|约|共计)"
    r"|(?P<figure>(?=[\dA-Za-z¥]|人民币)))?"
)
_LOT = re.compile(
    rf"(?P<lot>{tender_words.LOT.pattern})(?P<colon>(?:\([^()]{{0,60}}\))?:|(?=[\d.,]{{1,16}}万?元))?"
)
_UNIT_NOTE = re.compile("单位:(?:人民币)?[千万亿]?元")  # of an amount, and no organisation
_SECTION = re.compile("[一二三四五六七八九十]{1,2}、")
_FIGURES = str.maketrans("一二三四五六七八九", "123456789")
_SUMS = {Kind.BUDGET, Kind.CEILING, Kind.PART_BUDGET, Kind.PART_CEILING, Kind.AWARDED, Kind.OFFERED}
# A label with no value of its own passes its meaning on to the lots listed after it.
_LISTED_BY_LOT = {
    Kind.BUDGET,
    Kind.CEILING,
    Kind.WINNER,
    Kind.CANDIDATE,
    Kind.AWARDED,
    Kind.RESULTS,
}


@dataclass(frozen=True, slots=True)
class Fact:
    kind: Kind
    label: str  # with its notes, such as the unit
    start: int
    end: int
    sure: bool = True  # a colon shows that it is a label, and no word in a sentence
    value: str = ""  # as written, up to the next label: a reader takes what it needs of it


def read_facts(notice: NoticeText) -> list[Fact]:
    lots = list(_lots(notice))
    labels = _without_overlaps([*_labels(notice), *(lot for lot in lots if lot.sure)])
    marks = [*(lot for lot in lots if not lot.sure), *_sections(notice)]
    facts = [*_pass_on_to_lots(_with_values(labels, notice)), *marks]
    return sorted(facts, key=lambda fact: fact.start)


def _labels(notice: NoticeText) -> Iterator[Fact]:
    text = notice.text
    for last in _LAST_CHARACTER.finditer(text):
        end = last.end()
        if text[end - 2 : end] not in _TAILS or not (after := _AFTER_LABEL.match(text, end)):
            continue
        if _UNIT_NOTE.match(text, end - 2):
            continue
        if after["note"][:1] == "/" and end in notice.gaps:  # the mark of an empty value
            after = _AFTER_LABEL.match(text, end, end) or after
        gap = notice.gaps.get(after.end("note")) or notice.gaps.get(end)
        marked = after.lastgroup != "note"
        if not (marked or gap) or not (word := _word_before(end, notice)):
            continue
        start = end - len(word)
        if marked or _begins_phrase(start, notice) or "\n" not in (gap or ""):
            stop = after.end() if marked or after.end() in notice.gaps else end
            is_part = LABELS[word] in _SUMS and _is_of_part(start, notice)
            kind = Kind.OTHER if is_part else LABELS[word]
            yield Fact(kind, word + after["note"], start, stop, bool(after["colon"]))


def _is_of_part(start: int, notice: NoticeText) -> bool:
    """As in 每包预算, or in 2026年预算 beside 2027年预算."""
    if start in notice.gaps:
        return False
    text, near = notice.text, max(0, start - QUALIFIER_REACH)
    periods = list(sentences.OF_PERIOD.finditer(text, near, start + QUALIFIER_REACH))
    if len({period[0] for period in periods}) > 1 and any(p.end() == start for p in periods):
        return True
    return sentences.OF_PART.search(text, near, start) is not None


def _word_before(end: int, notice: NoticeText) -> str | None:
    """The longest label that begins a phrase, or else the longest that is glued to other text."""
    words: list[str] = []
    start = end - 2
    while start >= 0 and (tail := notice.text[start:end]) in _TAILS:
        if tail in LABELS:
            words.insert(0, tail)
        start -= 1
    for word in words:
        if _begins_phrase(end - len(word), notice):
            return word
    glued = [word for word in words if word not in tender_words.LABELS_THAT_STAND_ALONE]
    # In 某工程项目编号, the 工程 more likely ends the name before the label.
    glued = [w for w in glued if not _ends_a_name(w, glued)]
    return next((w for w in glued if "\n" not in notice.gaps_in(end - len(w), end)), None)


def _ends_a_name(word: str, others: list[str]) -> bool:
    return any(
        word == ending + other for ending in ("工程", "项目", "采购项目") for other in others
    )


def _begins_phrase(start: int, notice: NoticeText) -> bool:
    return start in notice.gaps or not "\u4e00" <= notice.text[start - 1] <= "\u9fff"


def _lots(notice: NoticeText) -> Iterator[Fact]:
    for match in _LOT.finditer(notice.text):
        (start, end), sure = match.span(), match["colon"] is not None
        before = notice.text[start - 1 : start]
        if (
            start in notice.gaps
            or before in ":;,。、)"
            or (sure and not before.isalpha())
            or (sure and before in "元司标")
            or (notice.text.startswith(("预算", "最高限价"), end) and end not in notice.gaps)
        ):
            yield Fact(Kind.LOT, match["lot"], start, end, sure)


def _sections(notice: NoticeText) -> Iterator[Fact]:
    for match in _SECTION.finditer(notice.text):
        yield Fact(Kind.SECTION, match[0], *match.span())


def _without_overlaps(labels: list[Fact]) -> list[Fact]:
    """Of 采购人 and 采购人 名称, the longer."""
    kept: list[Fact] = []
    for label in sorted(
        labels, key=lambda label: (label.start, -label.end, label.kind is Kind.OTHER)
    ):
        if not kept or label.start >= kept[-1].end:
            kept.append(label)
        elif label.sure and not kept[-1].sure and label.end > kept[-1].end:
            kept[-1] = label
    return kept


def _with_values(labels: list[Fact], notice: NoticeText) -> Iterator[Fact]:
    end = Fact(Kind.OTHER, "", len(notice.text), len(notice.text))
    for label, following in pairwise([*labels, end]):
        value = notice.written(label.end, min(following.start, label.end + MAX_VALUE_CHARS))
        yield Fact(label.kind, label.label, label.start, label.end, label.sure, value)


def _pass_on_to_lots(facts: Iterator[Fact]) -> Iterator[Fact]:
    heading = None
    for fact in facts:
        yield fact
        if fact.kind is Kind.LOT and heading and fact.label not in LABELS:
            yield replace(heading, start=fact.start, end=fact.end, value=fact.value, sure=False)
        elif fact.kind in _LISTED_BY_LOT and not fact.value:
            heading = fact
        elif heading and not (heading.kind is not Kind.AWARDED and fact.kind is Kind.AWARDED):
            heading = None


def lot_of(fact: Fact) -> str | None:
    """What tells a lot from the others, the same for 第一包 and 包1."""
    name = squeeze(fact.value.partition("\n")[0]) if fact.label in LABELS else fact.label
    if lot := tender_words.LOT.search(name):
        name = re.sub(r"[^\dA-Z一二三四五六七八九十Ⅰ-Ⅻ]", "", lot[0])
    return name.translate(_FIGURES).lstrip("0") or None


def of_kind(facts: Iterable[Fact], kind: Kind) -> Iterator[Fact]:
    return (fact for fact in facts if fact.kind is kind)
