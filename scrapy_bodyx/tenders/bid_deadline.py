"""When bids are due."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from itertools import pairwise

from scrapy_bodyx.fields.clocks import clock_at
from scrapy_bodyx.fields.numerals import read_number
from scrapy_bodyx.fields.periods import period_ends
from scrapy_bodyx.fields.sign_off import signed_time
from scrapy_bodyx.fields.times import Moment, moments
from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.notice import NoticeText, squeeze

CHINA = timezone(timedelta(hours=8))
# How far before a time its subject may stand, and how far after it.
LEAD_CHARS, TRAIL_CHARS = 60, 50
# In a change notice the old time and its remarks stand between the subject and the new time.
CHANGE_LEAD_CHARS = 160
QUALIFIER_CHARS = 5
SECTION_CHARS = 200
FURTHEST = timedelta(days=5 * 365)  # a framework agreement may stay open for years; 2062 is a slip
SAME_SEASON = timedelta(days=180)
# No office takes bids at these hours, so 2:30 most likely lacks its 下午.
NIGHT_HOURS = range(1, 7)


def read_deadline(notice: NoticeText, published: str | None) -> str | None:
    """The time for bids, or else the opening time."""
    times = _coming_times(notice, published)
    for lead, trail in sentences.DEADLINES:
        if found := [_iso(t) for t in times if _is_for(t, notice, lead, trail)]:
            return max((iso for iso in found if iso.startswith(found[0])), key=len)
    return None


def read_new_deadline(notice: NoticeText, published: str | None) -> str | None:
    """The same from a change notice, which often states the old time too."""
    text = notice.text
    times = list(_with_new_hours(_coming_times(notice, published), text))
    for lead, trail in sentences.DEADLINES:
        if new := [t for t in times if _replaces(t, notice, lead)]:
            return _iso(_last_for(lead, new, text))
        found = [_iso(t) for t in times if _is_for(t, notice, lead, trail) and not _is_old(t, text)]
        if found and not sentences.PUT_OFF.search(text):
            return max(found)
    return None


def _last_for(lead: re.Pattern[str], new: list[Moment], text: str) -> Moment:
    """The opening may be given a new time of its own, right after the deadline's."""
    own = (
        later
        for earlier, later in pairwise(new)
        if lead.search(between := text[earlier.end : later.start])
        or not sentences.OPENING.search(between)
    )
    return [new[0], *own][-1]


def _with_new_hours(times: list[Moment], text: str) -> Iterator[Moment]:
    """In 3月20日9:00改为10:30, the new time has the old one's day."""
    for moment in times:
        yield moment
        change = sentences.SAME_DAY.match(text, moment.end)
        if change and (clock := clock_at(text, change.end())):
            yield Moment(moment.day, change.end(), clock.end, clock)


def deadline_in(text: str, published: str | None) -> str | None:
    """The first time in a squeezed text that is known to be the deadline."""
    return next(map(_iso, _times(text, published)), None)


def _is_for(
    moment: Moment, notice: NoticeText, lead: re.Pattern[str], trail: re.Pattern[str]
) -> bool:
    text = notice.text
    if trail.match(text[moment.end : moment.end + TRAIL_CHARS]):
        return True
    return any(
        sentences.BEFORE_TIME.fullmatch(text, subject.end(), moment.start)
        and _keeps_to(subject, moment, notice)
        for subject in lead.finditer(text, max(0, moment.start - LEAD_CHARS), moment.start)
    )


def _keeps_to(subject: re.Match[str], moment: Moment, notice: NoticeText) -> bool:
    """Whether nothing makes this the time of something else, as in 保证金递交截止时间."""
    start, text = subject.start(), notice.text
    section = text[max(0, start - SECTION_CHARS) : start]
    if not sentences.NAMES_BID.search(subject[0]) and sentences.OTHER_SECTION.search(section):
        return False
    while start > max(0, subject.start() - QUALIFIER_CHARS) and text[start - 1].isalpha():
        if "\n" in notice.gaps.get(start, "") and subject[0].startswith("投标截"):
            break
        start -= 1
    return not sentences.OTHER_TIME.search(text, start, moment.start)


def _replaces(moment: Moment, notice: NoticeText, lead: re.Pattern[str]) -> bool:
    text, end = notice.text, moment.start
    subjects = list(lead.finditer(text, max(0, end - CHANGE_LEAD_CHARS), end))
    if not subjects or not sentences.CHANGED_TO.search(text, max(0, end - LEAD_CHARS), end):
        return False
    return _keeps_to(subjects[-1], moment, notice)


def _is_old(moment: Moment, text: str) -> bool:
    return (
        sentences.FORMERLY.search(text[max(0, moment.start - LEAD_CHARS) : moment.start])
        is not None
    )


def _own_day(notice: NoticeText, published: str | None) -> str | None:
    """The earliest of the days on which the notice was signed or put up."""
    labels = sentences.OWN_DAY.finditer(notice.text)
    labelled = (m.day for label in labels for m in moments(notice.text[label.end() :][:11]))
    lines = [line.strip() for line in notice.source.splitlines() if line.strip()]
    days = (published, signed_time(lines) or _closing_day(lines), *labelled)
    return min((day[:10] for day in days if day), default=None)


def _closing_day(lines: list[str]) -> str | None:
    """A last line that is only a day, and is not the value of a label above it."""
    above, last = map(squeeze, ["", "", *lines][-2:])
    is_day = sentences.SIGNATURE.fullmatch(last) and not re.search("(?::|时间|期|[至到于])$", above)
    return next((moment.day for moment in moments(last)), None) if is_day else None


def _coming_times(notice: NoticeText, published: str | None) -> list[Moment]:
    """A time before the notice's own day is a slip, or is left over from an earlier notice."""
    own, text = _own_day(notice, published), notice.text
    times = [*_times(text, own), *_counted_days(text, published or own)]
    if not own:
        return times
    last = (date.fromisoformat(own) + FURTHEST).isoformat()
    return [moment for moment in times if own <= moment.day <= last]


def _counted_days(text: str, own: str | None) -> Iterator[Moment]:
    """In 自本公告发布之日起第21天, the notice's own day is the first."""
    for nth in sentences.NTH_DAY.finditer(text):
        first = next((moment.day for moment in moments(nth["day"] or "")), own or "")
        with suppress(ValueError):
            count = int(read_number(nth["count"])) - (not nth["after"])
            day = date.fromisoformat(first[:10]) + timedelta(count)
            clock = clock_at(text, nth.end() + text.startswith("的", nth.end()))
            yield Moment(day.isoformat(), nth.start(), clock.end if clock else nth.end(), clock)


def _times(text: str, own: str | None) -> list[Moment]:
    near = date.fromisoformat(own[:10]) if own else _usual_day(text)
    return [
        replace(moment, clock=None) if sentences.FOREIGN_TIME.match(text, moment.end) else moment
        for moment in period_ends(text, near)
        if not sentences.COUNTED_FROM.match(text, moment.end)
    ]


def _usual_day(text: str) -> date | None:
    """What gives a day its year where the notice is not dated: its other days, if they agree."""
    days = [date.fromisoformat(moment.day) for moment in moments(text)]
    return max(days) if days and max(days) - min(days) <= SAME_SEASON else None


def _iso(moment: Moment) -> str:
    """On China's clock, and as precise as the notice."""
    clock = moment.clock
    if not clock or (clock.time.hour in NIGHT_HOURS and not (clock.has_half or clock.zone)):
        return moment.day
    when = datetime.fromisoformat(moment.iso)
    when = when.astimezone(CHINA).replace(tzinfo=None) if when.tzinfo else when
    return when.isoformat(timespec="seconds" if clock.has_seconds else "minutes")
