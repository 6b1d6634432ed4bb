"""Days that a text does not state in full: with a short year or none, in pieces, or relative.

Each function takes a text that is the date and nothing else, and gives the day in ISO 8601.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from scrapy_bodyx.fields.clocks import clock_at
from scrapy_bodyx.fields.numerals import read_number
from scrapy_bodyx.fields.times import MONTH_NAME, half_width, moments, stamp_moments
from scrapy_bodyx.words import date_words

LEAP_CYCLE = 4

_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", r"(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
_NAME = rf"{MONTH_NAME}\.?"
_MARK, _CLOCK = r" ?[-/.年月] ?", r"(?: \d\d?:\d\d(?::\d\d)?)?"
# Each is matched against whole pieces of text, joined by a line feed.
_SPLIT_FORMS = [
    re.compile(form.format(y=f"(?P<y>{_YEAR})年?", m=f"(?P<m>{_MONTH})月?", d=f"(?P<d>{_DAY})日?",
                           n=f"(?P<n>{_NAME})", s=_MARK))
    for form in (
        "{d}\n{y}{s}{m}", "{y}{s}{m}\n{d}", "{m}{s}{d}\n{y}", "{y}\n{m}{s}{d}", "{y}\n{m}\n{d}",
        "{d}\n{m}{s}{y}", "(?=\\d+月){m}\n{d}\n{y}", "{d}\n{m}\n{y}", "{y}\n{d}\n{n}",
        "{y}\n{n}\\s{d}", "{d}\n(?P<y>[12]\\d)[-/.](?P<m>0\\d|1[0-2])",
    )
]  # fmt: skip
SHORT_YEAR = re.compile(
    rf"(?<![\d./-])(?P<y>[0-3]\d)([-/.年])(?P<m>\d\d)[-/.月](?P<d>\d\d)日?(?![\d./-]\d|\d){_CLOCK}"
)
_NO_YEAR = re.compile(
    rf"(?:(?P<m>\d\d|\d(?=月|[-/]\d\d)) ?[-/.月] ?(?P<d>\d\d|(?<=月)\d)[日.]?"
    rf"|(?P<named>{_NAME} {_DAY}(?:st|nd|rd|th)?|{_DAY}\.? {_NAME})){_CLOCK}"
)
_COUNT = re.compile(
    rf"(?:(?P<number>\d{{1,3}}|[一二两三四五六七八九十]{{1,3}})|{date_words.ONE.pattern}) ?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Calendar:
    """What it takes to read a page's dates."""

    now: datetime
    language: str = ""
    year_first: bool = True  # 24/03/05 is in 2024, as in East Asia


def short_year_day(text: str, year_first: bool = True) -> str | None:
    """24-03-05, and where years come first, 24/03/05 too."""
    match = SHORT_YEAR.fullmatch(text)
    return _day(*match.group("y", "m", "d")) if match and (year_first or match[2] == "-") else None


def split_day(pieces: Sequence[str], language: str = "") -> str | None:
    """The day that the first two or three pieces make, as 05 and 2024-03 do. Or else 20240305."""
    texts = ("\n".join(pieces[:count]) for count in (3, 2))
    for match in filter(None, (form.fullmatch(text) for text in texts for form in _SPLIT_FORMS)):
        if name := match.groupdict().get("n"):
            day = _first_day(f"{match['d']} {name} {match['y']}", language)
        else:
            day = _day(*match.group("y", "m", "d"))
        if day:
            return day
    is_compact = len(pieces[0]) == len("20240305") and pieces[0].isdecimal()
    return next((moment.day for moment in stamp_moments(pieces[0])), None) if is_compact else None


def yearless_day(text: str, calendar: Calendar, latest_year: int | None = None) -> str | None:
    """03-05, 3月5日 or Mar 5, in the last year in which that day has come."""
    if not (match := _NO_YEAR.fullmatch(text)):
        return None
    tomorrow = (calendar.now + timedelta(days=1)).date()  # the site may be east of us
    latest = min(latest_year or tomorrow.year, tomorrow.year)
    days = (_in_year(match, year, calendar) for year in range(latest, latest - LEAP_CYCLE, -1))
    return next((day for day in days if day and day <= tomorrow.isoformat()), None)


def relative_day(text: str, now: datetime) -> str | None:
    """昨天 14:30, 三天前 or 2 hours ago."""
    ago = time_ago(text)
    return None if ago is None else (now - ago).date().isoformat()


def time_ago(text: str) -> timedelta | None:
    text = half_width(text)
    for words, days in date_words.DAYS_AGO.items():
        if (word := words.match(text)) and (word.end() == len(text) or clock_at(text, word.end())):
            return timedelta(days=days)
    for count in _COUNT.finditer(text) if date_words.AGO.search(text) else ():
        for unit, seconds in date_words.TIME_UNITS.items():
            if unit.match(text, count.end()):
                try:
                    return timedelta(seconds=seconds * int(read_number(count["number"] or "1")))
                except ValueError:
                    return None
    return None


def _in_year(match: re.Match[str], year: int, calendar: Calendar) -> str | None:
    if match["named"]:
        return _first_day(f"{match['named']} {year}", calendar.language)
    if calendar.year_first:
        return _day(str(year), match["m"], match["d"])
    mark = "." if "." in match[0] else "/"
    return _first_day(mark.join((match["m"], match["d"], str(year))), calendar.language)


def _first_day(text: str, language: str) -> str | None:
    return next((moment.day for moment in moments(text, language)), None)


def _day(year: str, month: str, day: str) -> str | None:
    try:
        return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day)).isoformat()
    except ValueError:
        return None
