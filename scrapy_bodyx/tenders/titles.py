"""What a notice calls itself: the project's name, and the kind of notice after it."""

import re
from dataclasses import dataclass
from typing import cast

from scrapy_bodyx.tenders import vocabulary
from scrapy_bodyx.tenders.notice import Notice
from scrapy_bodyx.tenders.record import Stage

MAX_CHARS = 300
MIN_PROJECT_CHARS = 3

_CODE = r"[A-Za-z\d][A-Za-z\d/_.()-]{5,40}"
_TAGS = re.compile(
    rf"(?:[\[【][^\]】]{{0,8}}[\]】](?=.{{3}})|\[{_CODE}\]|[^【]{{0,50}}\d[^\u4e00-\u9fff]{{0,3}}(?=【)|[A-Z]{{2,8}}-[A-Z\d-]{{0,20}}\d{{4}}(?![\d年])|\((?:招标|采购)\)|.{{0,30}}?关于(?:公开)?)*"
)
_TAIL = re.compile(
    rf"(?:[\[(]?(?:[招采][标购])?(?:项目)?编号:.*|[\[(](?=[^\])]*\d{{4}})(?=[^\])]*[A-Za-z]){_CODE}[\])].*|[-—_:的]+)$"
)
_NUMBER = re.compile(rf"[\[(](?P<code>{_CODE})[\])]|^(?P<first>{_CODE})(?=【)")
_AFTER_KIND = re.compile(r"$|[^\u4e00-\u9fff]|第?[一二三四五]次?$")


@dataclass(frozen=True, slots=True)
class Title:
    text: str = ""  # squeezed
    project: str | None = None
    number: str | None = None
    stage: Stage | None = None


def read_title(title: str) -> Title:
    notice = Notice(title[:MAX_CHARS])
    text = notice.text
    kinds = list(vocabulary.KIND_OF_NOTICE.finditer(re.sub(r"\[采购\]", "招标招标", text)))
    if kinds and not _AFTER_KIND.match(text, kinds[-1].end()):  # a sentence about notices
        kinds = []
    stage = stage_of("".join(kind[0] for kind in kinds))
    if kinds and stage is None and "关于" in text:  # 关于终止某项目的公告
        stage = stage_of(text)
    return Title(
        text, _project(notice, kinds[0].start() if kinds else len(text)), _number(text), stage
    )


def stage_of(words: str) -> Stage | None:
    found = (stage for stage, pattern in vocabulary.STAGES.items() if pattern.search(words))
    return cast(Stage | None, next(found, None))


def _project(title: Notice, end: int) -> str | None:
    tags = _TAGS.match(title.text, 0, end)
    start = tags.end() if tags else 0
    if quoted := re.fullmatch(
        r"(?:终止|取消|暂停)?[【“(](.{4,})[】”)](?:招标)?(?:项目)?的?", title.text[start:end]
    ):
        start, end = start + quoted.start(1), start + quoted.end(1)
    while tail := _TAIL.search(title.text[:end], start):
        end = tail.start()
    return " ".join(title.written(start, end).split()) if end - start >= MIN_PROJECT_CHARS else None


def _number(text: str) -> str | None:
    if labelled := re.search(r"(?:项目|招标|采购)编号:([A-Za-z\d][A-Za-z\d/_.-]{4,40})", text):
        return labelled[1]
    codes = (match["code"] or match["first"] for match in _NUMBER.finditer(text))
    return next((c for c in codes if re.search(r"\d{4}", c) and re.search("[A-Za-z]{2}", c)), None)
