"""Numbers in figures, in Chinese numerals, or in a mix of the two, as in 1亿2000万."""

import re
from decimal import Decimal

ZEROS = "〇○零"
DIGITS = f"{ZEROS}一二两兩三四五六七八九壹贰貳叁參叄肆伍陆陸柒捌玖"
SCALES = "十拾百佰千仟万萬亿億"

_PLAIN = str.maketrans(
    f"{DIGITS}{SCALES}点", "000122234567891223334566789十十百百千千万万亿亿."
) | {ord("廿"): "2十", ord("卅"): "3十"}
_POWERS = {"亿": 10**8, "万": 10**4, "千": 10**3, "百": 100, "十": 10}
_FIGURE = re.compile(r"\d+(?:\.\d+)?")
_WITH_FRACTION = re.compile(r"(?P<whole>[^.万亿]*[十百千]\d*)(?P<fraction>\.\d+)")


def read_number(written: str) -> Decimal:
    """Raises ValueError unless the whole text is one number, with one meaning."""
    return _value(written.translate(_PLAIN))


def _value(text: str) -> Decimal:
    if _FIGURE.fullmatch(text):
        return Decimal(text)
    if parts := _WITH_FRACTION.fullmatch(text):  # 一百二十八点五
        return _value(parts["whole"]) + Decimal(parts["fraction"])
    for scale, power in _POWERS.items():
        count, found, rest = text.partition(scale)
        if found:
            times = Decimal(1) if scale == "十" and count in ("", "0") else _value(count)
            return times * power + (_remainder(rest, power) if rest else 0)
    raise ValueError(f"{text!r} is not a number")


def _remainder(text: str, power: int) -> Decimal:
    """What follows a scale. In speech 一万五 is 15,000, and 一亿两千 is 120,000,000."""
    value = _value(text.lstrip("0") or "0")
    is_spoken = power > _POWERS["十"] and len(text) == 1
    is_spoken |= power == _POWERS["亿"] and "万" not in text
    if value >= power or (is_spoken and text[0] != "0"):
        raise ValueError(f"{text!r} cannot follow a scale of {power}")
    return value
