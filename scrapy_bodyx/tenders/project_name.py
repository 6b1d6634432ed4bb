"""The project's name and number."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.facts import Fact, of_kind
from scrapy_bodyx.tenders.notice import NoticeText, fold, squeeze
from scrapy_bodyx.tenders.titles import NoticeTitle, read_title
from scrapy_bodyx.words import project_words, tender_words
from scrapy_bodyx.words.label_kinds import Kind

MIN_NAME_CHARS, MAX_NAME_CHARS = 2, 120
MIN_NUMBER_CHARS, MAX_NUMBER_CHARS = 4, 60
# A name that goes on further than this past the title's has a sentence glued to it.
MAX_ADDED_CHARS = 30
# Each try searches the whole notice.
MAX_NAMES_TRIED = 5

_SECTION = "[一二三四五六七八九十]{1,2}、(?![一二三四五六七八九十])"
_ITEM = r"\d{1,2}(?:\.\d{1,2})?"
_AFTER_NAME = re.compile(
    rf"[。;\t]|\s{{3}}|{_SECTION}|\s[^\s:]{{1,14}}:|,[^,:]{{1,10}}:|\s{_ITEM}[、.](?!\d)"
    # What is left of the next line, up to its label.
    rf"|(?:(?:^|\s\(?|(?<=[^\x00-\x7f包期段])){_ITEM}[、.)]|[(\[,]|\d\.\d)\s*$"
)
_AFTER_NUMBER = re.compile(
    rf"{_SECTION}|\((?:[^()]*:|[^()]*$)|(?<=[\dA-Za-z)])[^\W\dA-Za-z号]{{5}}|(?<=号)[^\W\d]"
)
# Words may stand in a number, but only 号 ends one: 青财采〔2024〕5号.
_BRACKETED = r"[(\[〔【﹝][^\s()\[\]〔〕【】:]{1,30}[)\]〕】﹞]"
_PIECE = rf"[^\W\d]{{0,14}}(?:{_BRACKETED}|[-—–_/.#A-Za-z\d]|(?<=[-—\]〕】]) (?=\w))"
_NUMBER = re.compile(rf"[\s:\"“]*+(?P<number>(?:{_PIECE}){{1,60}}+(?:号(?:-\d+)?)?)")
_ROUND = rf"(?:{project_words.ROUND.pattern}|第[一1]次|重新|再次)(?:公告|发布|挂网|询价|磋商|谈判)?"
_ROUND_AFTER = re.compile(rf"(?:[\s_—-]*(?:[(（\[【]{_ROUND}[)）\]】]|{_ROUND}))+$")
_ITEM_BEFORE = re.compile(r"(\d)[、.]$")


def read_project(facts: Sequence[Fact], notice: NoticeText, title: NoticeTitle) -> str | None:
    """The name stays the same when the project is put out to tender again."""
    name = _as_written(facts, notice, title)
    return name and (_ROUND_AFTER.sub("", name) or name)


def _as_written(facts: Sequence[Fact], notice: NoticeText, title: NoticeTitle) -> str | None:
    # After the candidates, a project's name is that of their earlier work.
    candidates = (f.start for f in facts if f.kind in (Kind.RANKED, Kind.CANDIDATE) and f.sure)
    end = next(candidates, len(notice.text)) if title.project else len(notice.text)
    for kind in (Kind.PROJECT, Kind.LOT_NAME):
        for fact in islice(of_kind(facts, kind), MAX_NAMES_TRIED):
            is_word = not fact.sure and not fact.label.endswith("名称")
            if not is_word and fact.start < end and (name := _name(fact, notice, title)):
                return name
        if kind is Kind.PROJECT and title.stage and title.project:
            return title.project
    if not title.project and (said := sentences.PROJECT.search(notice.text)):
        return _tidy(notice.written(*said.span(said.lastgroup or 0)))
    return title.project


def read_number(facts: Sequence[Fact], notice: NoticeText, title: NoticeTitle) -> str | None:
    def numbers(kind: Kind) -> Iterator[str]:
        return filter(None, (_number(fact, notice) for fact in of_kind(facts, kind)))

    with_name = (
        read_title(f.value).number for f in of_kind(facts, Kind.PROJECT) if "编号" in f.label
    )
    found = chain(
        numbers(Kind.NUMBER),
        [title.number],
        with_name,
        numbers(Kind.LOT_NUMBER),
        numbers(Kind.ANY_NUMBER),
    )
    return next(filter(None, found), None)


def _name(fact: Fact, notice: NoticeText, title: NoticeTitle) -> str | None:
    name = _opening_name(fact.value, notice, title)
    plain = squeeze(name)
    if tender_words.NO_VALUE.match(plain) or re.match(r"[^:]{0,8}:", plain):
        return None
    known = squeeze(title.project or "")
    is_cut_wrongly = not len(known) <= len(plain) <= len(known) + MAX_ADDED_CHARS
    if known and is_cut_wrongly and notice.text.startswith(known, fact.end):
        return title.project
    own = read_title(name)  # some sites put the whole title here, or the number too
    is_title = own.stage and re.search("(?:公[告示]|竞争性..|公开招标)$", plain)
    name = (own.project if is_title or "编号" in fact.label else None) or _tidy(name)
    return name if MIN_NAME_CHARS <= len(name) <= MAX_NAME_CHARS and not name.isdigit() else None


def _opening_name(value: str, notice: NoticeText, title: NoticeTitle) -> str:
    stop = _AFTER_NAME.search(fold(value))
    words: list[str] = re.findall(r"\S+\s*", value[: stop.start() if stop else None])
    name, *words = words or [""]
    for word in words:
        if not _goes_on(name, word, notice, title):
            break
        name += word
    return name


def _goes_on(name: str, word: str, notice: NoticeText, title: NoticeTitle) -> bool:
    """Whether the white space after a name is inside it, as where a line was wrapped."""
    plain, longer = squeeze(name), squeeze(name + word)
    if len(longer) > MAX_NAME_CHARS or plain == squeeze(title.project or ""):
        return False
    if longer in title.text or plain.count("(") > plain.count(")"):
        return True
    if tender_words.PROJECT_END.search(plain):
        return bool(tender_words.PROJECT_END.search(longer)) and notice.text.count(longer) > 1
    return "\n" not in name[len(name.rstrip()) :] or bool(tender_words.PROJECT_END.search(longer))


def _tidy(name: str) -> str:
    name = re.sub(r"\s*\n\s*", "", name.strip())
    name = re.sub(r"^[“\"【](.*)[”\"】]$", r"\1", name.strip(" ，,：:"))
    return " ".join(name.split())


def _number(fact: Fact, notice: NoticeText) -> str | None:
    value = fact.value
    if item := _ITEM_BEFORE.search(notice.text[max(0, fact.start - 3) : fact.start]):
        # The next item's own number may be glued to this one's value.
        value = re.split(f"{int(item[1]) + 1}[、.．](?!\\d)", value, maxsplit=1)[0]
    if stop := _AFTER_NUMBER.search(fold(value)):
        value = value[: stop.start()]
    if not (match := _NUMBER.match(fold(value))):
        return None
    number = value[match.start("number") : match.end("number")].strip("-—_/.")
    is_code = re.search(r"\d", number) and not re.search("^详?见|[Xx×*]{3}", number)
    return number if is_code and MIN_NUMBER_CHARS <= len(number) <= MAX_NUMBER_CHARS else None
