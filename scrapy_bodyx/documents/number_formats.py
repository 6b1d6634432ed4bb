"""A cell's number as its format shows it in Excel. Days are always given in ISO 8601."""

import operator
import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

# Excel's own formats that Chinese, Japanese and Korean editions have. A file gives only their ids.
EAST_ASIAN_FORMATS = dict.fromkeys((*range(27, 32), 36, *range(50, 55), 57, 58), "yyyy-mm-dd")
EAST_ASIAN_FORMATS |= {32: "h:mm", 33: "h:mm:ss", 34: "h:mm", 35: "h:mm:ss", 55: "h:mm"}
EAST_ASIAN_FORMATS |= {56: "h:mm:ss"}

_TOKEN = re.compile(r'"[^"]*"|[\\!_*].|\[[^\]]*\]|General|G/通用格式|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>]=?|=)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_DIGITS = ("0", "#", "?")
_GENERAL = ("general", "g/通用格式", "@")
_EXCEL_DIGITS = Context(15)
_ANY_DIGITS = Context(400, ROUND_HALF_UP)


def shown_time(value: datetime | time | timedelta, form: str) -> str:
    """The day, the time of day or both, as the format has them."""
    codes = {token.lower().strip("[]") for token in _TOKEN.findall(form)}
    if isinstance(value, timedelta):
        hours, seconds = divmod(round(value.total_seconds()), 3_600)
        return f"{hours}:{seconds // 60:02}" + f":{seconds % 60:02}" * ("s" in codes)
    clock = f"{value:%H:%M:%S}" if "s" in codes else f"{value:%H:%M}"
    has_clock, has_day = bool(codes & {"h", "s"}), bool(codes & {"y", "d"})
    if isinstance(value, time) or (has_clock and not has_day):
        return clock
    day = f"{value:%Y-%m}" if "y" in codes and "d" not in codes else f"{value:%Y-%m-%d}"
    return f"{day} {clock}" if has_clock else day


def shown_number(value: float, form: str) -> str:
    """In the usual 0\\.0,"万元", a comma divides by 1,000, and the point is only a character."""
    number = _EXCEL_DIGITS.create_decimal(repr(value))
    tokens, sign = _section(number, form)
    places = [n for n, token in enumerate(tokens) if token in _DIGITS]
    if {"E", "e", "/"} & set(tokens):  # an exponent or a fraction
        return f"{number.normalize():f}"
    if not places:
        plain = f"{abs(number).normalize():f}"
        return sign + "".join(plain if t.lower() in _GENERAL else _literal(t) for t in tokens)
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, fraction = [n for n in places if n < point], [n for n in places if n > point]
    commas = [n for n, token in enumerate(tokens) if token == "," and n > places[0]]
    dividing = [n for n in commas if not any(place > n for place in whole)]
    number = abs(number).scaleb(2 * tokens.count("%") - 3 * len(dividing))
    rounded = _ANY_DIGITS.quantize(number, Decimal(1).scaleb(-len(fraction)))
    before, _, after = format(rounded, ",f" if commas != dividing else "f").partition(".")
    shown = [_literal(token) for token in tokens]
    _fill(shown, tokens, whole, before.lstrip("0"), grouped=commas != dividing)
    for place, digit in zip(fraction, after.rstrip("0").ljust(len(fraction)), strict=True):
        shown[place] = digit.strip() or "0" * (tokens[place] == "0")
    if not whole:
        shown[point] = before.lstrip("0") + "."
    return sign + "".join(shown).strip()


def _fill(
    shown: list[str], tokens: list[str], places: list[int], digits: str, grouped: bool
) -> None:
    """Put the digits in their places from the right. The first place takes all that are left."""
    for place in reversed(places):
        count = len(digits) if place == places[0] or grouped else 1
        digits, taken = digits[: len(digits) - count], digits[len(digits) - count :]
        shown[place] = taken or "0" * (tokens[place] == "0")


def _section(number: Decimal, form: str) -> tuple[list[str], str]:
    """The part of a format that holds for this number, and the sign that it does not show."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(form):
        sections += [[]] * (token == ";")
        sections[-1] += [token] * (token != ";")
    sign = "-" * (number < 0)
    if _CONDITION.search(form):
        return next((s for s in sections if _holds(number, "".join(s))), ["@"]), sign
    if number < 0 and len(sections) > 1:
        return sections[1], ""
    return sections[2 if number == 0 and len(sections) > 2 else 0], sign


def _holds(number: Decimal, section: str) -> bool:
    if not (condition := _CONDITION.search(section)):
        return True
    return bool(_COMPARISONS.get(condition[1], operator.eq)(number, Decimal(condition[2])))


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency and its locale
        return token[2:-1].partition("-")[0]
    if token[0] in '"\\!':
        return token[1:].removesuffix('"')
    return "" if token[0] in "[_*," else token
