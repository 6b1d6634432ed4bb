"""When bids are due."""

import re
from collections.abc import Iterator
from datetime import time
from typing import NamedTuple

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.tenders import phrases

# How far before a time its subject may stand, and how far after it.
LEAD_CHARS, TRAIL_CHARS = 60, 50
# In a change notice the old time and its remarks stand between the subject and the new time.
CHANGE_LEAD_CHARS = 160

_DAY = re.compile(
    r"20\d\d[-/.年]\d\d?[-/.月]\d\d?(?:[日号]|(?!\d)|(?=\d\d:))|二[〇○零0O].{2}年.{1,2}月.{1,3}日"
    r"|2 ?0 ?\d ?\d年\d ?\d?月\d ?\d?日"  # Word parts the figures that were typed later
    r"|(?P<yearless>(?<![\d年])\d\d?月\d\d?日)"
)
_YEAR = re.compile(r"(20\d\d)年\d\d?月")
_CLOCK = re.compile(
    r"(?:[ ,.T]|\(?(?:星期|周).\)?|\(?北京时间\)?){0,3}(?P<half>[上下中]午|晚上?)?"
    r"(?P<hour>\d\d?)(?:[:时点]:?(?P<minute>\d\d?|半)(?:[:分](?P<second>\d\d)(?![\d.、]))?|[时点])"
    r"[分秒时]?[整正]?"
)
_UNTIL = re.compile(r"(?:\(北京时间\))?起?(?:开始,|至|到|[-~—]{1,2}|结束:)")


class _Time(NamedTuple):
    iso: str
    start: int
    end: int


def read_deadline(text: str) -> str | None:
    """The time for bids, or else the opening time, from a notice's squeezed text."""
    times = list(_times(text))
    for lead, trail in phrases.DEADLINES:
        if found := [t.iso for t in times if _is_for(t, text, lead, trail)]:
            return max((iso for iso in found if iso.startswith(found[0])), key=len)
    return None


def read_new_deadline(text: str) -> str | None:
    """The same from a change notice, which often states the old time too."""
    times = list(_times(text))
    for lead, trail in phrases.DEADLINES:
        if found := [t.iso for t in times if _replaces(t, text, lead)]:
            return found[-1]
        found = [t.iso for t in times if _is_for(t, text, lead, trail) and not _is_old(t, text)]
        if found and not phrases.PUT_OFF.search(text):
            return max(found)
    return None


def _is_for(moment: _Time, text: str, lead: re.Pattern[str], trail: re.Pattern[str]) -> bool:
    before = text[max(0, moment.start - LEAD_CHARS) : moment.start]
    if trail.match(text[moment.end : moment.end + TRAIL_CHARS]):
        return True
    for subject in lead.finditer(before):
        if phrases.BEFORE_TIME.fullmatch(before, subject.end()) and _keeps_to(subject):
            return True
    return False


def _keeps_to(subject: re.Match[str]) -> bool:
    """Whether nothing makes this the time of something else, as in 保证金递交截止时间."""
    qualifier = re.search(r"[^\W\d]{0,5}$", subject.string[: subject.start()])
    return not phrases.OTHER_TIME.search(subject.string, qualifier.start() if qualifier else 0)


def _replaces(moment: _Time, text: str, lead: re.Pattern[str]) -> bool:
    before = text[max(0, moment.start - CHANGE_LEAD_CHARS) : moment.start]
    subjects = list(lead.finditer(before))
    if not subjects or not phrases.CHANGED_TO.search(before[-LEAD_CHARS:]):
        return False
    return _keeps_to(subjects[-1])


def _is_old(moment: _Time, text: str) -> bool:
    return (
        phrases.FORMERLY.search(text[max(0, moment.start - LEAD_CHARS) : moment.start]) is not None
    )


def _times(text: str) -> Iterator[_Time]:
    """Each time. A period counts as its end, and begins where its start does."""
    years = set(_YEAR.findall(text))
    year = years.pop() if len(years) == 1 else ""  # for a day that states none
    place = 0
    while day := _DAY.search(text, place):
        iso, place = _with_clock(day, year)
        if until := _UNTIL.match(text, place):
            if last_day := _DAY.match(text, until.end()):
                iso, place = _with_clock(last_day, iso[:4])
            elif iso and (clock := _CLOCK.match(text, until.end())):
                iso, place = iso[:10] + _time_of_day(clock), clock.end()
        if iso:
            yield _Time(iso, day.start(), place)


def _with_clock(day: re.Match[str], year: str) -> tuple[str, int]:
    written = f"{year}年{day[0]}" if day["yearless"] else day[0].replace(" ", "")
    if not (moment := next(moments(written), None)):
        return "", day.end()
    if clock := _CLOCK.match(day.string, day.end()):
        return moment.day + _time_of_day(clock), clock.end()
    return moment.day, day.end()


def _time_of_day(clock: re.Match[str]) -> str:
    hour, minute = int(clock["hour"]), int((clock["minute"] or "0").replace("半", "30"))
    if hour < 12 and (clock["half"] or "上")[0] in "下晚":
        hour += 12
    if (hour, minute) == (24, 0):
        return "T23:59"
    try:
        shown = time(hour, minute, int(clock["second"] or 0))
    except ValueError:
        return ""
    return "T" + shown.isoformat("seconds" if clock["second"] else "minutes")
