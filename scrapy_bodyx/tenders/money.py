"""Amounts of money in every spelling, as exact numbers of yuan."""

import re
from decimal import Decimal

from scrapy_bodyx.tenders.notice import fold

# With no unit anywhere, a smaller figure could as well be in units of 10,000.
MIN_BARE_YUAN = 10_000
# Under a head such as 报价(元/%), a figure up to this is a rate.
MAX_RATE = 100
# A figure that its head's unit would take past this was written in yuan after all.
MAX_BY_HEAD = 10**10

_SCALES = {"": 1, "千": 10**3, "万": 10**4, "百万": 10**6, "千万": 10**7, "亿": 10**8}
_DIGITS = "零壹贰叁肆伍陆柒捌玖〇一二两三四五六七八九"
_LEAD = re.compile(
    r"(?:[\s:(),¥]|人民币|RMB|CNY|[大小]写|金额|含税|总?报?价|为|约|共计?|合计|总计|不超过|不高于)*+"
)
_FIGURE = re.compile(
    r"(?P<figure>\d{1,3}(?:, ?\d{3}){1,4}(?:\.\d{1,9})?(?!\d)|\d{1,13}+(?:\s?\.\s?\d{1,9}+)?+)"
    r"(?P<unit>\s*\(?\s*(?:人民币)?(?:(?P<scale>[百千]?万|亿|千(?=元))\s*[元圆]?|[元圆])\)?)?"
)
_WORDS = re.compile(
    rf"(?P<whole>[{_DIGITS}拾十][{_DIGITS}拾佰仟十百千万亿点]{{0,30}})(?:[元圆]|(?<=[万亿]))"
    rf"零?(?:(?P<tenths>[{_DIGITS}])角)?零?(?:(?P<hundredths>[{_DIGITS}])分)?[整正]?"
)
_PLAIN_FORMS = str.maketrans("萬億貳參叄陸圓", "万亿贰叁叁陆圆")
# A rate, a unit price or another currency.
_NO_SUM = re.compile(
    r" ?(?:\(?人民币\)?)? ?(?:[%‰折]|[/每](?!\s*$|\s|[\d两二三四五]年|项|批)"
    r"|\(?(?:美|欧|日|港)[元币])"
)
# What shows a bare figure to be a date, a count, an item's number or the start of a range.
_COUNTED = re.compile(r" ?[年月日天个家名人台套项批包号分次吨米标]|[-、.:)/A-Za-z]\S|[-~—至]")
_NO_SUM_LABEL = re.compile(r"[美欧日港][元币]|元/(?![%费])|单价|^[^元]*[%率][^元]*$")
_LABEL_UNIT = re.compile(r"([百千]?万|亿|千(?=元))|元")


def read_money(value: str, label: str = "") -> Decimal | None:
    """The amount that a value begins with. A rate, a unit price and zero are none."""
    if _NO_SUM_LABEL.search(label):
        return None
    text = _past_lead(fold(value).translate(_PLAIN_FORMS))
    if figure := _FIGURE.match(text):
        if _NO_SUM.match(text, figure.end()):
            return None
        return _from_figure(figure, label) or _from_words(_past_lead(text[figure.end() :]))
    return _from_words(text)


def _past_lead(text: str) -> str:
    return _LEAD.sub("", text, count=1)


def _from_figure(match: re.Match[str], label: str) -> Decimal | None:
    figure = Decimal(re.sub(r"[,\s]", "", match["figure"]))
    if match["unit"]:
        return figure * _SCALES[match["scale"] or ""] or None
    if _COUNTED.match(match.string, match.end()):
        return None
    if not (unit := _LABEL_UNIT.search(label)):
        return figure if figure >= MIN_BARE_YUAN else None
    amount = figure * _SCALES[unit[1] or ""]
    is_rate = figure <= MAX_RATE and (not unit[1] or "%" in label)
    return None if is_rate or (unit[1] and amount > MAX_BY_HEAD) else amount or None


def _from_words(text: str) -> Decimal | None:
    text = re.sub(r"(?<!\d)\s+", "", text)
    if not (words := _WORDS.match(text)) or _NO_SUM.match(text, words.end()):
        return None
    rest = _past_lead(text[words.end() :].lstrip(");"))
    if (figure := _FIGURE.match(rest)) and _NO_SUM.match(rest, figure.end()):
        return None
    try:
        cents = 10 * _numeral(words["tenths"]) + _numeral(words["hundredths"])
        return _numeral(words["whole"]) + cents / 100 or None
    except ValueError:
        return _from_figure(figure, "") if figure else None


def _numeral(words: str | None) -> Decimal:
    from cn2an import cn2an  # slow to import, and most notices give figures

    if words and "点" in words and words[-1] in _SCALES:
        return _numeral(words[:-1]) * _SCALES[words[-1]]
    return Decimal(str(cn2an(words, "normal"))) if words else Decimal(0)
