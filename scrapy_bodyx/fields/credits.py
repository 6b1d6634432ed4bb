"""The source (来源) and the author, in a line or in the metadata."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.published import MAX_BYLINE_CHARS
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.tags import text_in

MAX_NAME_CHARS, MAX_BARE_NAME_CHARS = 60, 20
MAX_CREDIT_LINE_CHARS = 80
EDGE_LINES = 6
_NAME_END = re.compile(
    r"[|｜【】\[\]，；;。·•]\s|[|｜【】\[\]，；;。]|(?<=[^\x00-\x7f])\s|\s(?=[^\x00-\x7f])|\son\s|\s[-–—]\s"
    r"|https?:|(?:19|20)\d\d[-/.年]|[\u4e00-\u9fff]{2}[:：]"
)
_DATELINE = re.compile(
    r"[【〔（(]([^╱／/】〕）)]{2,12}?)\s?(?:[╱／/]|[记記]者)[^】〕）)]*"
    r"(?:[记記]者|編譯|[报報][道導]|[电電讯訊])"
)
_NOBODY = {"", "资料图", "无", "未知", "暂无", "不详", "null", "none", "unknown"}


def first_source(
    around: list[Block], beside_time: list[Block], body: list[Block]
) -> tuple[Block | None, str]:
    """The page's credit and its line. The name is "" where the page has none or leaves it blank."""
    ends = [
        b for b in dict.fromkeys([*body[:2], *body[-2:]]) if len(b.text) <= MAX_CREDIT_LINE_CHARS
    ]
    for block in around:
        if name := labelled_source(block):
            return block, name
        if name == "":
            return block, ""
    rules = (
        (bare_credit, beside_time),
        (named_credit, beside_time),
        (partial(_value_after, vocabulary.SOURCE_LABEL), ends),
        (dateline_credit, [*body[:3], *around[:EDGE_LINES], *body[-1:]]),
    )
    return next(
        ((b, name) for rule, lines in rules for b in lines if (name := rule(b))), (None, "")
    )


def labelled_source(block: Block) -> str | None:
    """The value after 来源 or 发布机构: "" if the label has none, None if there is no label."""
    values = [
        _value_after(label, block) for label in (vocabulary.SOURCE_LABEL, vocabulary.ISSUER_LABEL)
    ]
    return values[0] or values[1] or values[0]


def labelled_author(block: Block) -> str | None:
    return _value_after(vocabulary.AUTHOR_LABEL, block)


def bare_credit(block: Block) -> str | None:
    """A publisher's name that stands beside the time with no label."""
    if len(block.text) > MAX_BYLINE_CHARS:
        return None
    line = _divided(block)
    moment = next(moments(line), None)
    before, after = (line[: moment.start], line[moment.end :]) if moment else ("", line)
    for side, end in ((after, 0), (before, -1)):
        words = re.findall(r"[^\s|｜()（）\[\]【】／/╱]+", side)
        if words and vocabulary.PUBLISHER.fullmatch(words[end]):
            labelled = end == -1 and len(words) > 1 and words[-2].endswith((":", "："))
            if not (labelled or vocabulary.BYLINE_LABEL.match(words[end])):
                return str(words[end])
    return None


def named_credit(block: Block) -> str | None:
    """A short name in an element whose class or id calls it the source."""
    for inline in block.inlines:
        if vocabulary.CREDIT_NAME.search(names_of(inline)):
            words = text_in(inline).split()
            name = " ".join(takewhile(lambda word: not vocabulary.BYLINE_LABEL.match(word), words))
            if 1 < len(name) <= MAX_BARE_NAME_CHARS and not re.search(r"[:：]|\d{4}", name):
                return name
    return None


def dateline_credit(block: Block) -> str | None:
    """The name before the reporter's, as in 【某某報╱記者…】."""
    match = _DATELINE.match(block.text)
    return match[1].strip() if match and vocabulary.PUBLISHER.fullmatch(match[1].strip()) else None


def declared_source(document: Document) -> str | None:
    source = next(document.metadata.tagged(vocabulary.SOURCE_METAS), "")
    return None if source.lower() in _NOBODY else source


def find_author(document: Document, lines: list[Block]) -> tuple[Block | None, str | None]:
    """The author that the byline names, and its line, or else the one in the metadata."""
    for block in lines:
        if author := labelled_author(block):
            return block, author
        if match := vocabulary.REPORTER.search(block.text[:40]):
            return block, match[1]
    return None, _declared_author(document)


def _declared_author(document: Document) -> str | None:
    metadata = document.metadata
    for value in metadata.linked("author"):
        if names := ", ".join(dict.fromkeys(_names(value, metadata.things))):
            return names
    tagged = metadata.tagged(vocabulary.AUTHOR_METAS)
    return next((name for name in tagged if "//" not in name and name.lower() not in _NOBODY), None)


def _names(author: Any, things: list[dict[str, Any]]) -> Iterator[str]:
    for person in author if isinstance(author, list) else [author]:
        name = person
        if isinstance(person, dict):
            same = (t for t in things if "@id" in person and t.get("@id") == person["@id"])
            name = person.get("name") or next(same, {}).get("name")
        if isinstance(name, str) and name.strip() and "//" not in name:
            yield " ".join(name.split())


def _value_after(label: re.Pattern[str], block: Block) -> str | None:
    if len(block.text) > MAX_BYLINE_CHARS:
        return None
    line = _divided(block)
    for match in label.finditer(line):
        if vocabulary.NOT_A_CREDIT.search(line[: match.start()].rstrip("|")):
            continue
        value = line[match.end() :].lstrip(" |[【(（")
        ends = (end.search(value) for end in (vocabulary.BYLINE_LABEL, _NAME_END))
        value = value[: min((end.start() for end in ends if end), default=None)]
        value = value[: next((moment.start for moment in moments(value)), None)].strip(" ,:：/-(（")
        if value.endswith((")", "）")) and not re.search("[(（]", value):
            value = value[:-1].strip()
        return "" if len(value) > MAX_NAME_CHARS or value.lower() in _NOBODY else value
    return None


def _divided(block: Block) -> str:
    """A line's text with a bar wherever a tag divides it."""
    return "|".join(filter(None, (" ".join(piece.split()) for piece in block.pieces))) + "|"
