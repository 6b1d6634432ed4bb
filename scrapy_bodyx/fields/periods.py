"""The times in running Chinese text, where a day may lack its year and a period has two ends."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, time, timedelta

from scrapy_bodyx.fields.clocks import Clock, clock_at
from scrapy_bodyx.fields.numerals import read_number
from scrapy_bodyx.fields.times import Moment, stamp_moments

_N = "[一二三四五六七八九十]"
_DAY = re.compile(
    r"20\d\d[-/.年]\d\d?[-/.月]\d\d?(?:[日号]|(?!\d)|(?=\d\d:))|二[〇○零0O].{2}年.{1,2}月.{1,3}日"
    r"|2 ?0 ?\d ?\d年\d ?\d?月\d ?\d?日"  # Word parts the figures that were typed later
    r"|(?<![\d国])(?P<short>[23]\d)年\d\d?月\d\d?[日号]|(?<![\dA-Z-])20\d{6}(?= \d\d?:)"
    r"|(?:\d\d?[A-Z][a-z]{2,8},?|[A-Z][a-z]{2,8}\.?\d\d?[, ])20\d\d(?!\d)"
    rf"|(?<![\d年十])(?P<month>\d\d?|{_N}{{1,2}})月(?P<day>\d\d?|{_N}{{1,3}})[日号]"
)
_DAY_OF_MONTH = re.compile(r"(\d\d?)[日号]")
_UNTIL = re.compile(
    r"(?:\(北京时间\))?起?(?:开始,|,?[至到]|[-~—–]{1,2}|结束:)(?:[当同]日)?"
    r"|[,;、]?(?=下午[\d:时点分]{2,6}[至到~—–-])"  # office hours go on after lunch
)
NOON = time(12)


def period_ends(text: str, near: date | None = None) -> Iterator[Moment]:
    """Each time in a squeezed text. A period counts as its end, and begins where its start does.

    A day with no year is the one nearest to `near`. Without that, it is left out.
    """
    place = 0
    while day := _DAY.search(text, place):
        moment = _moment(day, near)
        place = moment.end if moment else day.end()
        while moment and (until := _UNTIL.match(text, place)):
            if not (last := _end(moment, text, until.end())):
                break
            moment, place = replace(last, start=day.start()), last.end
        if moment:
            yield moment


def _end(first: Moment, text: str, place: int) -> Moment | None:
    """The end of a period leaves out what it shares with the start."""
    start = date.fromisoformat(first.day)
    if day := _DAY.match(text, place):
        return _moment(day, start)
    if day := _DAY_OF_MONTH.match(text, place):
        with suppress(ValueError):
            month = start if int(day[1]) >= start.day else start.replace(day=28) + timedelta(4)
            return _with_clock(month.replace(day=int(day[1])).isoformat(), day)
    if clock := clock_at(text, place):
        return Moment(first.day, place, clock.end, _in_same_half(clock, first.clock))
    return None


def _in_same_half(clock: Clock, start: Clock | None) -> Clock:
    """In 下午2:00-3:00, and in 11:00-1:00, the end is in the afternoon."""
    if start and not clock.has_half and clock.time < min(start.time, NOON):
        return replace(clock, time=clock.time.replace(hour=clock.time.hour + 12), has_half=True)
    return clock


def _moment(day: re.Match[str], near: date | None) -> Moment | None:
    if not day["month"]:
        written = day[0] if day[0].isascii() else day[0].replace(" ", "")
        stated = next(stamp_moments("20" * bool(day["short"]) + written), None)
        return stated and _with_clock(stated.day, day)
    if near is None:
        return None
    days = []
    for year in (near.year - 1, near.year, near.year + 1):
        with suppress(ValueError):
            days.append(date(year, int(read_number(day["month"])), int(read_number(day["day"]))))
    nearest = min(days, key=lambda one: abs(one - near), default=None)
    return _with_clock(nearest.isoformat(), day) if nearest else None


def _with_clock(day: str, written: re.Match[str]) -> Moment:
    clock = clock_at(written.string, written.end())
    return Moment(day, written.start(), clock.end if clock else written.end(), clock)
