"""The grammar of amounts. An expression gives its exact number of yuan, or else None."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from scrapy_bodyx.fields.numerals import DIGITS, SCALES, read_number
from scrapy_bodyx.tenders.notice import fold
from scrapy_bodyx.words.money_words import CURRENCY, LEAD, NO_SUM, NO_SUM_LABEL, NOT_MONEY
from scrapy_bodyx.words.tender_words import LOT

# With no unit anywhere, a smaller figure could as well be in units of 10,000.
MIN_BARE_YUAN = 10_000
# Under a head such as 报价(元/%), a figure up to this is a rate.
MAX_RATE = 100
# A figure that its head's unit would take past this was written in yuan after all.
MAX_BY_HEAD = 10**10
# No purchase is this large: a form has put 万元 after a figure in yuan.
MAX_YUAN = 10**11
# 128.53万元 may stand for 壹佰贰拾捌万伍仟叁佰壹拾元.
ROUNDING = Decimal("0.005")

_FIGURE = r"(?:\d{1,3}(?:(?:, ?| )\d{3}){1,4}(?!\d)|\d{1,13}+)(?:\s?\.\s?\d{1,9}+)?+"
_WORDS = rf"[{DIGITS}{SCALES}](?:\s{{0,2}}[{DIGITS}{SCALES}点](?![、期])){{0,40}}+"
_SCALE = rf"[{SCALES}]{{0,2}}"
_DIGIT = rf"[\d{DIGITS}]"
_AMOUNT = re.compile(
    # Figures and numerals take turns only across a scale: 1亿2000万.
    rf"(?P<number>(?:{_FIGURE}(?:\s*[{SCALES}]{{1,2}}+(?:零?{_FIGURE}[{SCALES}]{{1,2}}+){{0,4}}"
    rf"(?:零?{_FIGURE}(?=[元圆])|{_WORDS})?)?|(?P<words>{_WORDS})(?:{_FIGURE}{_SCALE})?))"
    rf"(?P<unit>[\s_】]*(?:[(\[]\s*(?:单位:?)?|,?单位:)?\s*(?:人民币)?\s*(?P<scale>{_SCALE})\s*"
    rf"(?:[元圆圓]|(?<=[万亿])(?=[)\]]))(?:人民币)?[)\]]?| ?(?:RMB|CNY))?"
    rf"(?(words)\s*)(?:零?(?P<tenths>{_DIGIT})\s*角)?(?:零?(?P<hundredths>{_DIGIT})\s*分(?![包标项]))?[整正]?"
)
_BETWEEN_LOTS = re.compile(
    rf"(?:\s*\(?(?P<lot>{LOT.pattern})\)[、,;/+和\s]*|(?<=\d)[,;](?=\d{{4}})"
    r"|(?P<unclear>(?:\([^()\d]{1,8}\))?[、/+和,;]))(?=¥|\d(?!\d?[、.]\D))"
)
_BESIDE = re.compile(rf"[ \t]+¥?(?=\d){_AMOUNT.pattern}")
_LABEL_UNIT = re.compile(r"[百千]?万|亿|千(?=元)|(?=元)")


class Amount(NamedTuple):
    yuan: Decimal
    end: int  # in its text


def read_money(value: str, label: str = "") -> Decimal | None:
    """The amount that a value begins with. Its label or its column's head may hold the unit.

    A list of one amount for each lot gives their sum.
    """
    text = fold(value)
    if not (first := amount_at(text, 0, label)):
        return None
    listed = [first.yuan, *_further(first, text, label)]
    return sum(filter(None, listed), Decimal()) if all(listed) else None


def typed_money(text: str) -> Decimal | None:
    """A text that is one amount and nothing else, as a user types it. A bare figure is yuan."""
    text = fold(text).strip()
    match = _AMOUNT.fullmatch(text, _past_lead(text, 0))
    return _stated(match) if match else None


def amount_at(text: str, place: int, label: str = "") -> Amount | None:
    """The same as `read_money`, in a folded text. A rate, a unit price and a range are none."""
    first = _AMOUNT.match(text, _past_lead(text, place))
    if not first or NO_SUM_LABEL.search(label) or NO_SUM.match(text, first.end()):
        return None
    yuan = _in_yuan(first, label)
    if not (again := _restated(first)):
        return Amount(yuan, first.end()) if yuan and yuan <= MAX_YUAN else None
    if NO_SUM.match(text, again.end()):
        return None
    yuan = _agreed(first, yuan, _in_yuan(again, label))
    return Amount(yuan, again.end()) if yuan and yuan <= MAX_YUAN else None


def amounts_in(text: str, start: int, end: int, label: str = "") -> Iterator[tuple[int, Amount]]:
    """Each amount that begins in this part of a folded text and has a unit, with its place."""
    while (match := _AMOUNT.search(text, start)) and match.start() < end:
        has_unit = (
            _has_unit(match) or _LABEL_UNIT.search(label) or "¥" in text[start : match.start()]
        )
        amount = amount_at(text, match.start(), label) if has_unit else None
        if amount:
            yield match.start(), amount
        start = amount.end if amount else match.end()


def _further(amount: Amount, text: str, label: str) -> Iterator[Decimal | None]:
    """The rest of a list. None stands for an amount that may as well be a ceiling or a fee."""
    while gap := _BETWEEN_LOTS.match(text, amount.end):
        if not (following := amount_at(text, gap.end(), label)):
            yield from [None] * (gap["lot"] is not None)
            return
        yield None if gap["unclear"] else following.yuan
        amount = following
    beside = _BESIDE.match(text, amount.end)
    if beside and _has_unit(beside) and _stated(beside) != amount.yuan:
        yield None


def _past_lead(text: str, place: int) -> int:
    lead = LEAD.match(text, place)
    return lead.end() if lead else place


def _stated(match: re.Match[str]) -> Decimal | None:
    """The number with its own scale, if it is well formed."""
    try:
        whole = read_number(re.sub(r"[,\s]", "", match["number"] + (match["scale"] or "")))
        cents = 10 * read_number(match["tenths"] or "0") + read_number(match["hundredths"] or "0")
    except ValueError:
        return None
    return whole + cents / 100 if cents else whole


def _has_unit(match: re.Match[str]) -> bool:
    return bool(match["unit"]) or match["number"][-1] in "万萬亿億"


def _in_yuan(match: re.Match[str], label: str) -> Decimal | None:
    number, text = _stated(match), match.string
    if not number or (not match["unit"] and NOT_MONEY.match(text, match.end())):
        return None
    if _has_unit(match):
        return number
    if not match["number"][-1].isdigit() or CURRENCY.search(text, match.end(), match.end() + 12):
        return None
    if not (unit := _LABEL_UNIT.search(label)):
        return number if number >= MIN_BARE_YUAN else None
    yuan = number * read_number(f"1{unit[0]}")
    is_rate = number <= MAX_RATE and (not unit[0] or "%" in label)
    return None if is_rate or (unit[0] and yuan > MAX_BY_HEAD) else yuan


def _restated(first: re.Match[str]) -> re.Match[str] | None:
    """The same amount again, in capital numerals after figures or in figures after those."""
    text, end = first.string, first.end()
    again = _AMOUNT.match(text, _past_lead(text, end + text.startswith(";", end)))
    if not again or bool(again["words"]) == bool(first["words"]):
        return None
    words = first if first["words"] else again
    is_marked = _has_unit(again) or re.search("[¥(写]", text[end : again.start()])
    return again if is_marked and _has_unit(words) else None


def _agreed(first: re.Match[str], one: Decimal | None, other: Decimal | None) -> Decimal | None:
    """Numerals settle the unit of a figure. If the two differ in more, neither is sure."""
    if not (one and other):
        return one or other
    if abs(one - other) <= ROUNDING * one:
        return max(one, other, key=lambda yuan: len(yuan.normalize().as_tuple().digits))
    if max(one, other) == min(one, other) * 10_000:
        return one if first["words"] else other
    return None
