"""The days that a text states in full, each with its time of day, as ISO 8601."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from unicodedata import normalize

from babel import Locale, localedata

from scrapy_bodyx.fields.clocks import Clock, clock_at
from scrapy_bodyx.fields.numerals import read_number
from scrapy_bodyx.words.date_words import OTHER_MONTH_NAMES

FIRST_YEAR, LAST_YEAR = 1980, 2099
MINGUO_EPOCH = 1911
# Month names are looked up in the page's own language, then in these.
COMMON_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "pl", "ru", "el")
MONTH_NAME = r"[^\W\d_\u3040-\ud7ff]{3,12}"

_LEAD_CHARS = 28  # the most that stands before the year, as "30th of September, " does
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2011: ord("-")}
_LOOK_ALIKES = str.maketrans("OoΟО元", "00001")  # 元月 is January
_N = "[〇○零OoΟО0一二三四五六七八九十廿卅元]"
# Most lines have no date, and this says so many times faster than the whole pattern does.
_MAY_BE_DATE = re.compile(r"\d(?:\d{3}| ?[-/.－／．] ?\d\d? ?[-/.－／．月])|年")
_DATE = re.compile(
    "|".join(
        [
            r"(?<!\d)(?P<y1>(?:19|20)\d\d|1[01]\d(?=[年/-]\d\d?[月/-])) ?[-/.•–年년] ?"
            r"(?P<m1>\d\d?) ?[-/.•–月월] ?(?P<d1>\d\d?)(?: ?[日号號일]|(?!\d)|(?=\d\d:\d\d))",
            r"民[國国] ?(?P<y2>\d{2,3}) ?[年./] ?(?P<m2>\d\d?) ?[月./] ?(?P<d2>\d\d?) ?日?",
            rf"(?P<y3>{_N}{{3,4}})年(?P<m3>{_N}{{1,2}})月(?P<d3>{_N}{{1,3}})日",
            r"(?<![\d.])(?P<d4>\d\d?)(?P<mark>[-/.]| [/.](?= )) ?(?P<m4>\d\d?)(?P=mark) ?"
            r"(?P<y4>(?:19|20)\d\d|(?<=[./])\d\d(?!\.\d))(?!\d)",
            rf"(?<!\d)(?P<d5>\d\d?)(?:st|nd|rd|th|er|º|\.)?(?: de | of |[ /-])?"
            rf"(?P<m5>{MONTH_NAME})\.?,?(?: del?)?[ /-]?(?P<y5>(?:19|20)\d\d)(?!\d)",
            rf"(?<![a-z])(?P<m6>{MONTH_NAME})\.?[ -]?(?P<d6>\d\d?)(?:st|nd|rd|th|\.)?"
            r"(?: ?[,|/-] ?| )(?P<y6>(?:19|20)\d\d)(?!\d)",
            rf"(?<!\d)(?P<y7>(?:19|20)\d\d)[.,]? (?P<m7>{MONTH_NAME})\.? (?P<d7>\d\d?)"
            r"(?![\d:]|\w*,? \d{4})",
        ]
    ),
    re.IGNORECASE,
)
_HOURS = re.compile(r"(?<![\d:])\d\d?:\d\d")
_AFTER_CLOCK = re.compile(r"[\s,|·•–-]*(?:on )?(?:[A-Z][a-z]{2,8},? )?")  # such as a weekday
_BASIC = re.compile(r"^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:[T ]?(\d\d):?(\d\d):?(\d\d)?|$)")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3})?")  # in seconds or milliseconds


@dataclass(frozen=True, slots=True)
class Moment:
    """A day, with its time of day if it has one, and where they stand in their text."""

    day: str
    start: int
    end: int
    clock: Clock | None = None
    swappable: bool = False  # as in 05/03/2024, the day could be the month

    @property
    def iso(self) -> str:
        return f"{self.day}T{self.clock.time}{self.clock.zone}" if self.clock else self.day


def moments(text: str, language: str = "") -> Iterator[Moment]:
    """The dates in a text, each with the time of day that stands after it or just before."""
    if not (clue := _MAY_BE_DATE.search(text)):
        return
    text, done = half_width(text), 0
    for match in _DATE.finditer(text, max(0, clue.start() - _LEAD_CHARS)):
        try:
            day = _day(match, language.lower())
        except ValueError:
            continue
        if FIRST_YEAR <= day.year <= LAST_YEAR:
            start, end = match.span()
            if clock := clock_at(text, end):
                end = clock.end
            elif start > done:
                start, clock = _clock_before(match, done)
            done, swappable = end, match["y4"] is not None and day.day <= 12
            yield Moment(day.isoformat(), start, end, clock, swappable)


def stamp_moments(stamp: str, language: str = "") -> Iterator[Moment]:
    """The same for a value that a machine wrote, which may be 20240305T093000Z or 1709631000."""
    if epoch := _EPOCH.fullmatch(stamp):
        stamp = datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    elif basic := _BASIC.match(stamp):
        year, month, day, hour, minute, second = basic.groups()
        clock = f"T{hour}:{minute}:{second or '00'}" if hour else ""
        stamp = f"{year}-{month}-{day}{clock}{stamp[basic.end() :]}"
    return moments(stamp, language)


def without_times(text: str) -> str:
    """A text with a bar in the place of each time."""
    for moment in reversed(list(moments(text))):
        text = f"{text[: moment.start]}|{text[moment.end :]}"
    return text


def half_width(text: str) -> str:
    return text if text.isascii() else text.translate(_HALF_WIDTH)


def _clock_before(day: re.Match[str], floor: int) -> tuple[int, Clock | None]:
    """The time in 7:40AM GMT 15 Jan 2026. Before 2026-01-15, it may be a video's length."""
    text, start = day.string, day.start()
    hours = not day["y1"] and _HOURS.search(text, max(floor, start - _LEAD_CHARS), start)
    clock = clock_at(text[:start], hours.start()) if hours else None
    if hours and clock and _AFTER_CLOCK.fullmatch(text, clock.end, start):
        return hours.start(), clock
    return start, None


def _day(match: re.Match[str], language: str) -> date:
    form = (match.lastgroup or "")[1]
    y, m, d = (match[part + form] for part in "ymd")
    year, day = _number(y), _number(d)
    month = _month(m, language) if form in "567" else _number(m)
    if form == "4":
        american = "." not in match["mark"] and language in ("", "en", "en-us")
        if month > 12 or (american and day <= 12):
            month, day = day, month
        year += 2000 * (year < 100)
    elif year < 200:
        year += MINGUO_EPOCH
    return date(year, month, day)


def _number(written: str) -> int:
    return int(written if written.isdecimal() else read_number(written.translate(_LOOK_ALIKES)))


def _month(name: str, language: str) -> int:
    plain = _unaccented(name)
    for code in (language[:2], *COMMON_LANGUAGES):
        if month := _month_names(code).get(plain):
            return month
    raise ValueError(f"{name} is not a month")


@cache
def _month_names(language: str) -> dict[str, int]:
    if not (language.isalpha() and localedata.exists(language)):
        return {}
    months = Locale(language).months
    return {
        _unaccented(name).rstrip("."): number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in months[context][width].items()
    } | OTHER_MONTH_NAMES.get(language, {})


def _unaccented(name: str) -> str:
    """Capitals and plain keyboards drop accents."""
    name = name.casefold()
    return name if name.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFD", name))
