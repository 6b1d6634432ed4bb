"""The name that follows a label such as 来源 in a byline."""

import re
from itertools import islice

from scrapy_bodyx.fields.time_lines import MAX_BYLINE_CHARS
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.words import byline_words

MAX_NAME_CHARS = 60
CAPTION_LEVELS = 2
_NAME_END = re.compile(
    r"[|｜【】\[\]，；;。·•]\s|[|｜【】\[\]，；;。]|(?<=[^\x00-\x7f])\s|\s(?=[^\x00-\x7f])|\son\s|\s[-–—]\s"
    r"|https?:|(?:19|20)\d\d[-/.年]|[\u4e00-\u9fff]{2}[:：]"
)
NOBODY = {"", "资料图", "无", "未知", "暂无", "不详", "null", "none", "unknown"}


def value_after(label: re.Pattern[str], block: Block) -> str | None:
    """The value is "" if the label has none, and None if the line has no such label."""
    if len(block.text) > MAX_BYLINE_CHARS:
        return None
    line = divided(block)
    for match in label.finditer(line):
        if byline_words.NOT_A_CREDIT.search(line[: match.start()].rstrip("|")):
            continue
        value = line[match.end() :].lstrip(" |[【(（")
        ends = (end.search(value) for end in (byline_words.BYLINE_LABEL, _NAME_END))
        value = value[: min((end.start() for end in ends if end), default=None)]
        value = value[: next((moment.start for moment in moments(value)), None)].strip(" ,:：/-(（")
        if value.endswith((")", "）")) and not re.search("[(（]", value):
            value = value[:-1].strip()
        if '="' in value:  # a broken tag
            return ""
        return "" if len(value) > MAX_NAME_CHARS or value.lower() in NOBODY else value
    return None


def is_caption(block: Block) -> bool:
    """A credit under a picture is the picture's."""
    element = block.opener[1]
    around = (*block.inlines, *islice((element, *element.iterancestors()), CAPTION_LEVELS))
    return any(e.tag == "figure" or byline_words.CAPTION.search(names_of(e)) for e in around)


def divided(block: Block) -> str:
    """A line's text with a bar wherever a tag divides it."""
    return "|".join(filter(None, [" ".join(piece.split()) for piece in block.pieces])) + "|"
