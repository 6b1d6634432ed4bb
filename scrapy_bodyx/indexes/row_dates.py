"""The dates of a list's entries: whole, split over elements, with no year, or relative."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise

from scrapy_bodyx.fields.numerals import read_number
from scrapy_bodyx.fields.partial_days import (
    Calendar,
    relative_day,
    short_year_day,
    split_day,
    yearless_day,
)
from scrapy_bodyx.fields.times import moments, stamp_moments
from scrapy_bodyx.words import date_words

MAX_DATE_LINE = 80  # characters; a longer text that mentions a date is an excerpt
MAX_DATE_CHARS = 32
MAX_PART_CHARS = 12
CHINA = timezone(timedelta(hours=8))

_YEAR, _MARK, _CLOCK = r"(?:19|20)\d\d", r" ?[-/.年月] ?", r"(?: \d\d?:\d\d(?::\d\d)?)?"
_BRACKETS = " \t\r\n\xa0\u3000[]()（）【】|·,，/-"
_SPELLED_MONTH = re.compile("(?:十[一二]?|[一二三四五六七八九])月")
_EPOCH = re.compile(r"(?:/Date\()?(1\d{9})(?:\d{3}){0,2}(?:\.\d+)?(?:(?:[+-]\d{4})?\)/)?")
_YEAR_LAST = re.compile(r"(\w{3} +\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$")  # as Java writes it
_CHINESE = re.compile("[\u4e00-\u9fff]")
_YEAR_IN_URL = re.compile(r"(?<!\d)(20[0-4]\d)(?:[-/_]?(0[1-9]|1[0-2])|(?=/))")
_DATE_SIGN = re.compile("[0-9天]")  # far quicker to look for
_LOOKS_DATED = re.compile(
    r"\d\d ?[-/.年] ?\d\d|\d ?[月/.] ?\d|(?<!\d)(?:19|20)\d\d(?!\d)|\d ?[^\W\d]{1,3}前|\d \w+ ago"
    r"|[昨今前]天|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? \d"
)
_SENTENCE = re.compile(r"。|，\w{7}")
_ONLY_DATE = re.compile(rf"(?:{_YEAR}{_MARK})?\d\d?{_MARK}\d\d?日?{_CLOCK}|{_YEAR}{_MARK}\d\d?")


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
    lines = [
        _with_numeric_month(text)
        for text in texts
        if len(text) <= MAX_DATE_LINE and not _SENTENCE.search(text)
    ]
    parts = (lines[n : n + 3] for n, line in enumerate(lines) if len(line) <= MAX_PART_CHARS)
    year = int(hint[1]) if (hint := _YEAR_IN_URL.search(url)) else None
    return (
        _first(short_year_day(line, calendar.year_first) for line in lines)
        or _whole(lines, calendar)
        or _first(split_day(pieces, calendar.language) for pieces in parts)
        or _whole([" ".join(lines)], calendar)
        or _first(yearless_day(t, calendar, year) for t in _yearless_texts(lines))
        or _first(relative_day(line, calendar.now) for line in lines)
        or _at_edge(texts, calendar)
    )


def trusted(published: str | None, now: datetime) -> str | None:
    """A day after tomorrow is a deadline or a slip. Tomorrow may be today east of us."""
    tomorrow = (now + timedelta(days=1)).date().isoformat()
    return published if published and published[:10] <= tomorrow else None


def machine_time(stamp: str, in_chinese: bool) -> str | None:
    """The time in a feed's or a JSON row's value. A count of seconds names no time zone, so for
    a list in Chinese it is given in China's, where its day is the one that the site shows."""
    if epoch := _EPOCH.fullmatch(stamp):
        return datetime.fromtimestamp(int(epoch[1]), CHINA if in_chinese else UTC).isoformat()
    found = stamp_moments(_YEAR_LAST.sub(r"\1 \3 \2", stamp[:MAX_DATE_LINE]))
    iso = next((moment.iso for moment in found), None)
    if iso and in_chinese and iso.endswith("T16:00:00+00:00"):  # a day of China's, written in UTC
        return datetime.fromisoformat(iso).astimezone(CHINA).isoformat()
    return iso


def is_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))


def _first(days: Iterable[str | None]) -> str | None:
    return next(filter(None, days), None)


def _with_numeric_month(text: str) -> str:
    return f"{read_number(text[:-1])}月" if _SPELLED_MONTH.fullmatch(text) else text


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


def _yearless_texts(lines: list[str]) -> Iterator[str]:
    for line in lines:
        label, _, value = line.rpartition("：")
        if not date_words.OTHER_TIME_LABEL.search(label):
            yield value.strip()
    for first, second in pairwise(lines):
        yield second + first if second.endswith("月") else f"{first} {second}"


def _at_edge(texts: list[str], calendar: Calendar) -> str | None:
    """An excerpt may open with its date and a dash."""
    for text in texts:
        for moment in moments(text[:MAX_DATE_LINE], calendar.language):
            if moment.start == 0 and text[moment.end :].lstrip().startswith(("-", "–", "—", "|")):
                return moment.iso
    return None
