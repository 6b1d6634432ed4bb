"""Time expressions in a line of text, as ISO 8601."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time
from functools import cache

from babel import Locale, localedata

FIRST_YEAR, LAST_YEAR = 1980, 2099
MINGUO_EPOCH = 1911
# Month names are looked up in the page's own language, then in these.
COMMON_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "pl", "ru", "el")

_LEAD_CHARS = 28  # the most that stands before the year, as "30th of September, " does
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NUMERALS = str.maketrans("〇○零OoΟО一二三四五六七八九元", "00000001234567891")
_N = "[〇○零OoΟО0一二三四五六七八九十廿元]"
_NAME = r"[^\W\d_\u3040-\ud7ff]{3,12}"
# Most lines have no date, and this says so many times faster than the whole pattern does.
_MAY_BE_DATE = re.compile(r"\d(?:\d{3}| ?[-/.－／．] ?\d\d? ?[-/.－／．月])|年")
_DATE = re.compile(
    "|".join(
        [
            r"(?<!\d)(?P<y1>(?:19|20)\d\d|1[01]\d(?=[年/-]\d\d?[月/-])) ?[-/.年년] ?"
            r"(?P<m1>\d\d?) ?[-/.月월] ?(?P<d1>\d\d?)(?: ?[日号號일]|(?!\d)|(?=\d\d:\d\d))",
            r"民[國国] ?(?P<y2>\d{2,3}) ?[年./] ?(?P<m2>\d\d?) ?[月./] ?(?P<d2>\d\d?) ?日?",
            rf"(?P<y3>{_N}{{3,4}})年(?P<m3>{_N}{{1,2}})月(?P<d3>{_N}{{1,3}})日",
            r"(?<![\d.])(?P<d4>\d\d?)(?P<mark>[-/.]) ?(?P<m4>\d\d?)(?P=mark) ?"
            r"(?P<y4>(?:19|20)\d\d|(?<=[./])\d\d(?!\.\d))(?!\d)",
            rf"(?<!\d)(?P<d5>\d\d?)(?:st|nd|rd|th|er|º|\.)?(?: de | of |[ -])?"
            rf"(?P<m5>{_NAME})\.?,?(?: del?)?[ -]?(?P<y5>(?:19|20)\d\d)(?!\d)",
            rf"(?<![a-z])(?P<m6>{_NAME})\.? ?(?P<d6>\d\d?)(?:st|nd|rd|th|\.)?(?: ?, ?| )"
            r"(?P<y6>(?:19|20)\d\d)(?!\d)",
        ]
    ),
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"(?:T|[\s,|·@-]{0,3}(?:(?:at|um|à|a las|星期.|\(?[周週].\)?) ?)?)(?P<half>[上下]午 ?)?"
    r"(?P<hour>\d\d?) ?[:时時点] ?(?P<minute>\d\d)(?:[:分](?P<second>\d\d)(?:[.,]\d+|秒)?|分)?"
    r"(?: ?(?P<meridiem>[ap])\.?m\b\.?)?"
    r"(?P<zone> ?(?:GMT|UTC))?"
    r"(?: ?(?P<sign>[+−-])(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[034][05]))?(?![\d:.-]\d|\d)"
    r"| ?(?P<utc>Z)\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Moment:
    """A time expression and where it stands in its line."""

    iso: str
    start: int
    end: int
    swappable: bool = False  # as in 05/03/2024, the day could be the month

    @property
    def day(self) -> str:
        return self.iso[:10]


def moments(text: str, language: str = "") -> Iterator[Moment]:
    """The dates in a text, each with its time of day if one follows."""
    if not (clue := _MAY_BE_DATE.search(text)):
        return
    text = text if text.isascii() else text.translate(_HALF_WIDTH)
    for match in _DATE.finditer(text, max(0, clue.start() - _LEAD_CHARS)):
        try:
            day = _day(match, language.lower())
        except ValueError:
            continue
        if FIRST_YEAR <= day.year <= LAST_YEAR:
            clock = _CLOCK.match(text, match.end())
            suffix, end = _time_of_day(clock) if clock else ("", 0)
            end = max(end, match.end())
            swappable = match["y4"] is not None and day.day <= 12
            yield Moment(day.isoformat() + suffix, match.start(), end, swappable)


def without_times(text: str) -> str:
    """A text with a bar in the place of each time."""
    for moment in reversed(list(moments(text))):
        text = f"{text[: moment.start]}|{text[moment.end :]}"
    return text


def _day(match: re.Match[str], language: str) -> date:
    form = (match.lastgroup or "")[1]
    y, m, d = (match[part + form] for part in "ymd")
    year, day = _number(y), _number(d)
    month = _month(m, language) if form in "56" else _number(m)
    if form == "4":
        american = match["mark"] != "." and language in ("", "en", "en-us")
        if month > 12 or (american and day <= 12):
            month, day = day, month
        year += 2000 * (year < 100)
    elif year < 200:
        year += MINGUO_EPOCH
    return date(year, month, day)


def _number(digits: str) -> int:
    tens, ten, units = digits.replace("廿", "二十").translate(_NUMERALS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)


def _month(name: str, language: str) -> int:
    for code in (language[:2], *COMMON_LANGUAGES):
        if month := _month_names(code).get(name.casefold()):
            return month
    raise ValueError(f"{name} is not a month")


@cache
def _month_names(language: str) -> dict[str, int]:
    if not (language.isalpha() and localedata.exists(language)):
        return {}
    months = Locale(language).months
    return {
        name.casefold().rstrip("."): number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in months[context][width].items()
    }


def _time_of_day(clock: re.Match[str]) -> tuple[str, int]:
    """What follows the day in ISO 8601, and where it ends in the text."""
    hour = int(clock["hour"])
    if half := (clock["meridiem"] or clock["half"] or "")[:1].lower():
        hour = hour if hour > 12 else hour % 12 + 12 * (half in "p下")
    try:
        shown = time(hour, int(clock["minute"]), int(clock["second"] or 0))
    except ValueError:
        return "", 0
    if clock["sign"] and _is_offset(clock):
        sign = "+" if clock["sign"] == "+" else "-"
        return f"T{shown}{sign}{int(clock['hours']):02}:{clock['minutes'] or '00'}", clock.end()
    end = clock.start("sign") if clock["sign"] else clock.end()
    return (f"T{shown}+00:00" if clock["utc"] or clock["zone"] else f"T{shown}"), end


def _is_offset(clock: re.Match[str]) -> bool:
    """In 09:00-11:30 a span of time ends, and in 09:00 +5 something is counted."""
    if clock["zone"]:
        return True
    if len(clock["hours"]) < 2:
        return False
    if clock["sign"] == "+" or clock[0][0] in "Tt":
        return True
    if ":" not in clock.string[clock.start("sign") : clock.end()]:
        return bool(clock["minutes"] or clock["second"])
    return bool(clock["second"]) or int(clock["hours"]) < int(clock["hour"])
