"""The dates of a list's entries: whole, split over elements, with no year, or relative."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.words import date_words, index_words

MAX_DATE_LINE = 80  # characters; a longer text that mentions a date is an excerpt
MAX_DATE_CHARS = 32
MAX_PART_CHARS = 12
LEAP_CYCLE = 4

_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", r"(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
_NAME = r"[^\W\d_\u3040-\ud7ff]{3,10}\.?"
_MARK, _CLOCK = r" ?[-/.年月] ?", r"(?: \d\d?:\d\d(?::\d\d)?)?"
_BRACKETS = " \t\r\n\xa0\u3000[]()（）【】|·,，/-"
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
_COMPACT = re.compile(rf"(?P<y>{_YEAR})(?P<m>0\d|1[0-2])(?P<d>[0-3]\d)")
_SHORT_YEAR = re.compile(rf"(?P<y>[0-3]\d)([-/.年])(?P<m>\d\d)[-/.月](?P<d>\d\d)日?{_CLOCK}")
_NO_YEAR = re.compile(
    rf"(?:(?P<m>\d\d|\d(?=月|[-/]\d\d)) ?[-/.月] ?(?P<d>\d\d|(?<=月)\d)[日.]?"
    rf"|(?P<named>{_NAME} {_DAY}(?:st|nd|rd|th)?|{_DAY}\.? {_NAME})){_CLOCK}"
)
_YEAR_IN_URL = re.compile(r"(?<!\d)(20[0-4]\d)(?:[-/_]?(0[1-9]|1[0-2])|(?=/))")
_DATE_SIGN = re.compile("[0-9天]")  # far quicker to look for
_LOOKS_DATED = re.compile(
    r"\d\d ?[-/.年] ?\d\d|\d ?[月/.] ?\d|(?<!\d)(?:19|20)\d\d(?!\d)|\d ?[^\W\d]{1,3}前|\d \w+ ago"
    r"|[昨今前]天|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? \d"
)
_SENTENCE = re.compile(r"。|，\w{7}")
_ONLY_DATE = re.compile(rf"(?:{_YEAR}{_MARK})?\d\d?{_MARK}\d\d?日?{_CLOCK}|{_YEAR}{_MARK}\d\d?")


@dataclass(frozen=True, slots=True)
class Calendar:
    """What it takes to read a page's dates."""

    now: datetime
    language: str
    year_first: bool  # 24/03/05 is in 2024, as in East Asia


def looks_dated(piece: str) -> bool:
    """A quick guess, to compare lists by."""
    text = piece.strip()
    return len(text) <= MAX_DATE_LINE and bool(
        _DATE_SIGN.search(text) and _LOOKS_DATED.search(text)
    )


def is_date(piece: str) -> bool:
    """Whether a piece of text is a date and nothing else."""
    text = piece.strip(_BRACKETS)
    if len(text) > MAX_DATE_CHARS or not looks_dated(text):
        return False
    whole = (moment.end - moment.start == len(text) for moment in moments(text))
    return bool(_ONLY_DATE.fullmatch(text)) or any(whole)


def date_in(pieces: list[str], url: str, calendar: Calendar) -> str | None:
    """The publish date among the texts of a row, which do not include its title."""
    texts = [text for piece in pieces if (text := " ".join(piece.split()).strip(_BRACKETS))]
    lines = [text for text in texts if len(text) <= MAX_DATE_LINE and not _SENTENCE.search(text)]
    return (
        next(_short_forms(lines, calendar), None)
        or _whole(lines, calendar)
        or next(_split(lines, calendar), None)
        or _whole([" ".join(lines)], calendar)
        or next(_without_year(lines, url, calendar), None)
        or next(_relative(lines, calendar.now), None)
        or _at_edge(texts, calendar)
    )


def _short_forms(lines: list[str], calendar: Calendar) -> Iterator[str]:
    for line in lines:
        match = _SHORT_YEAR.fullmatch(line)
        if match and (calendar.year_first or match[2] == "-"):
            yield from _day(match["y"], match["m"], match["d"])


def _whole(lines: list[str], calendar: Calendar) -> str | None:
    """A date that is labelled as the publish date, or else the one with least text around it."""
    found, previous = [], ""
    for line in lines:
        for moment in moments(line, calendar.language) if _LOOKS_DATED.search(line) else ():
            before = (line[: moment.start] or previous)[-30:]
            if len(lines) == 1 and not before:
                return moment.iso
            if date_words.PUBLISH_LABEL.search(before):
                return moment.iso
            if not date_words.OTHER_TIME_LABEL.search(before):
                is_prose = len(line) - (moment.end - moment.start) > MAX_PART_CHARS
                found.append((is_prose, bool(date_words.UPDATE_LABEL.search(before)), moment.iso))
        previous = line
    return min(found, key=lambda candidate: candidate[:2])[2] if found else None


def _split(lines: list[str], calendar: Calendar) -> Iterator[str]:
    for start, line in enumerate(lines):
        if len(line) > MAX_PART_CHARS:
            continue
        texts = ("\n".join(lines[start : start + count]) for count in (3, 2))
        matches = [form.fullmatch(text) for text in texts for form in _SPLIT_FORMS]
        for match in filter(None, [*matches, _COMPACT.fullmatch(line)]):
            if name := match.groupdict().get("n"):
                spelled = moments(f"{match['d']} {name} {match['y']}", calendar.language)
                yield from (moment.iso for moment in spelled)
            else:
                yield from _day(match["y"], match["m"], match["d"])


def _without_year(lines: list[str], url: str, calendar: Calendar) -> Iterator[str]:
    """The year is the one in the entry's address, or else the last in which the day has come."""
    for match in filter(None, map(_NO_YEAR.fullmatch, _yearless_texts(lines))):
        tomorrow = (calendar.now + timedelta(days=1)).date()  # the site may be east of us
        hint = _YEAR_IN_URL.search(url)
        latest = min(int(hint[1]), tomorrow.year) if hint else tomorrow.year
        for year in range(latest, latest - LEAP_CYCLE, -1):
            days = _in_year(match, year, calendar)
            yield from (day for day in days if day <= tomorrow.isoformat())


def _yearless_texts(lines: list[str]) -> Iterator[str]:
    for line in lines:
        label, _, value = line.rpartition("：")
        if not date_words.OTHER_TIME_LABEL.search(label):
            yield value.strip()
    for first, second in pairwise(lines):
        yield second + first if second.endswith("月") else f"{first} {second}"


def _in_year(match: re.Match[str], year: int, calendar: Calendar) -> Iterator[str]:
    if match["named"]:
        return (moment.day for moment in moments(f"{match['named']} {year}", calendar.language))
    if calendar.year_first:
        return _day(str(year), match["m"], match["d"])
    mark = "." if "." in match[0] else "/"
    numeric = mark.join((match["m"], match["d"], str(year)))
    return (moment.day for moment in moments(numeric, calendar.language))


def _relative(lines: list[str], now: datetime) -> Iterator[str]:
    for line in lines:
        for word, days in index_words.DAY_WORDS.items():
            if word.fullmatch(line.rstrip("0123456789:, ")):
                yield (now - timedelta(days=days)).date().isoformat()
        if index_words.AGO.search(line) and (count := re.search(r"(\d{1,3}|\ban?\b|半) ?", line)):
            for unit, hours in index_words.TIME_UNITS.items():
                if unit.match(line, count.end()):
                    number = int(count[1]) if count[1].isdecimal() else 1
                    yield (now - timedelta(hours=number * hours)).date().isoformat()


def _at_edge(texts: list[str], calendar: Calendar) -> str | None:
    """An excerpt may open with its date and a dash."""
    for text in texts:
        for moment in moments(text[:MAX_DATE_LINE], calendar.language):
            if moment.start == 0 and text[moment.end :].lstrip().startswith(("-", "–", "—", "|")):
                return moment.iso
    return None


def _day(year: str, month: str, day: str) -> Iterator[str]:
    """The day, if there is such a day."""
    with suppress(ValueError):
        yield date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day)).isoformat()
