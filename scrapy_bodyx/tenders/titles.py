"""What a notice calls itself: the project's name, and the kind of notice after it."""

import re
from dataclasses import dataclass, replace
from typing import cast

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.notice import NoticeText
from scrapy_bodyx.tenders.record import Stage
from scrapy_bodyx.words import project_words, tender_words

MAX_CHARS = 300
MIN_PROJECT_CHARS = 3
# A body's own heading is one of its first lines, and short.
HEADING_LINES, MAX_HEADING_CHARS = 3, 120

_CODE = r"[A-Za-z\d][A-Za-z\d/_.()-]{5,40}"
# What stands before the project's name: tags, numbers, and whose notice it is.
_BEFORE = re.compile(
    rf"(?:[\[【][^\]】]{{0,8}}[\]】](?=.{{3}})|\[{_CODE}\]|.{{0,30}}?关于(?:公开|对)?"
    r"|[^【]{0,50}\d[^\u4e00-\u9fff]{0,3}(?=【)|[A-Z]{2,8}-[A-Z\d-]{0,20}\d{4}(?![\d年]))*"
)
_QUOTED = re.compile(r"(?:终止|取消|暂停)?[【“(](.{4,})[】”)](?:招标)?(?:项目)?的?")
_AFTER = re.compile(
    r"(?:[\[(]?(?:[招采][标购])?(?:项目)?编号:.*|[-—_:的]+"
    rf"|[\[(](?=[^\])]*\d{{4}})(?=[^\])]*[A-Za-z]){_CODE}[\])].*)$"
)
_LABELLED_NUMBER = re.compile(r"(?:项目|招标|采购)编号:([A-Za-z\d][A-Za-z\d/_.-]{4,40})")
_NUMBER = re.compile(rf"[\[(](?P<code>{_CODE})[\])]|^(?P<first>{_CODE})(?=【)")
_AFTER_KIND = re.compile(r"$|[^\u4e00-\u9fff]|第?[一二三四五]次?$")
_LEADING_KIND = re.compile(
    rf"[\[【]?{tender_words.KIND_OF_NOTICE.pattern}(?:[\]】:—|-]+|(?=\(.{{4}}))(?=.{{3}})"
)
# The end of a project's name, as in 竣工验收招标公告, and the cause of a new call.
_NO_STAGE = re.compile(
    "(?:合同|验收|履约)(?=(?:公开|邀请|竞争性)?(?:招标|采购|磋商|谈判|询价|比选)(?!合同))"
    "|(?:[废流]标|失败)后?(?=重新|重招|[二再]次招标)"
)
_SEPARATOR = re.compile("[-_|>—]")
_SITE = re.compile("(?:网|网站|平台|中心|政府|官网|首页|公司|大学|医院|局)$")


@dataclass(frozen=True, slots=True)
class NoticeTitle:
    text: str = ""  # squeezed, and without what follows the kind, such as the site's name
    project: str | None = None
    number: str | None = None
    stage: Stage | None = None


def choose_title(given: str | None, notice: NoticeText) -> NoticeTitle:
    """The title, unless it is only the site's or the column's, and the body has its own."""
    title = read_title(given or "")
    if title.project and (title.stage or title.text in notice.text):
        return title
    lines = notice.source[: HEADING_LINES * MAX_HEADING_CHARS].strip().splitlines()
    short = (line for line in lines[:HEADING_LINES] if len(line) < MAX_HEADING_CHARS)
    for heading in map(read_title, short):
        if heading.stage and heading.project and not re.search("[:,。]", heading.text):
            return heading
    return replace(title, project=None) if not title.stage and _SITE.search(title.text) else title


def read_title(written: str) -> NoticeTitle:
    title = NoticeText(written[:MAX_CHARS])
    text = title.text
    leading = _LEADING_KIND.match(text) or _spaced_kind(title)
    start = leading.end() if leading else 0
    kinds = _kinds(text, start)
    called = text[: kinds[-1].end()] if kinds else text
    stage = stage_of("".join(kind[0] for kind in kinds)) or stage_of(text[:start])
    if kinds and stage is None and (early := sentences.KIND_BEFORE_PROJECT.search(called)):
        stage = stage_of(early[0])
    if stage in (None, "call") and (tag := project_words.STOPPED_TAG.search(text)):
        stage = stage_of(tag[0])
    if withdrawal := sentences.WITHDRAWS.search(called):  # 关于撤销某项目招标公告的通知
        stage, start = stage_of(withdrawal[0]), withdrawal.end()
    project = _project(title, start, kinds[0].start() if kinds else len(text))
    return NoticeTitle(called, project, _number(text), stage)


def _spaced_kind(title: NoticeText) -> re.Match[str] | None:
    """The kind in 中标公告 某工程."""
    kind = tender_words.KIND_OF_NOTICE.match(title.text)
    return kind if kind and kind.end() in title.gaps and kind.end() < len(title.text) else None


def _kinds(text: str, start: int) -> list[re.Match[str]]:
    """The words for the kind of notice, but not those in the column's name after it."""
    kinds: list[re.Match[str]] = []
    for kind in tender_words.KIND_OF_NOTICE.finditer(text.replace("[采购]", "招标招标"), start):
        if kinds and _SEPARATOR.search(text, kinds[-1].end(), kind.start()):
            break
        kinds.append(kind)
    is_sentence = kinds and not _AFTER_KIND.match(text, kinds[-1].end())  # about such notices
    return [] if is_sentence else kinds


def stage_of(words: str) -> Stage | None:
    words = _NO_STAGE.sub("", words)
    found = (stage for stage, pattern in tender_words.STAGES.items() if pattern.search(words))
    return cast(Stage | None, next(found, None))


def _project(title: NoticeText, start: int, end: int) -> str | None:
    tags = _BEFORE.match(title.text, start, end)
    start = tags.end() if tags else start
    if quoted := _QUOTED.fullmatch(title.text, start, end):
        start, end = quoted.span(1)
    while tail := _AFTER.search(title.text[:end], start):
        end = tail.start()
    return " ".join(title.written(start, end).split()) if end - start >= MIN_PROJECT_CHARS else None


def _number(text: str) -> str | None:
    if labelled := _LABELLED_NUMBER.search(text):
        return labelled[1]
    codes = (match["code"] or match["first"] for match in _NUMBER.finditer(text))
    return next((c for c in codes if re.search(r"\d{4}", c) and re.search("[A-Za-z]{2}", c)), None)
