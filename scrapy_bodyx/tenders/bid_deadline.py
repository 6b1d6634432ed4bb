"""When bids are due."""

import re
from datetime import date, datetime, timedelta, timezone

from scrapy_bodyx.fields.periods import period_ends
from scrapy_bodyx.fields.times import Moment
from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.notice import Notice

CHINA = timezone(timedelta(hours=8))
# How far before a time its subject may stand, and how far after it.
LEAD_CHARS, TRAIL_CHARS = 60, 50
# In a change notice the old time and its remarks stand between the subject and the new time.
CHANGE_LEAD_CHARS = 160
# No office takes bids at these hours, so 2:30 most likely lacks its 下午.
NIGHT_HOURS = range(1, 7)


def read_deadline(notice: Notice, published: str | None) -> str | None:
    """The time for bids, or else the opening time."""
    text = notice.text
    times = _times(text, published)
    for lead, trail in sentences.DEADLINES:
        if found := [_iso(t) for t in times if _is_for(t, text, lead, trail)]:
            return max((iso for iso in found if iso.startswith(found[0])), key=len)
    return None


def read_new_deadline(notice: Notice, published: str | None) -> str | None:
    """The same from a change notice, which often states the old time too."""
    text = notice.text
    times = _times(text, published)
    for lead, trail in sentences.DEADLINES:
        if found := [_iso(t) for t in times if _replaces(t, text, lead)]:
            return found[-1]
        found = [_iso(t) for t in times if _is_for(t, text, lead, trail) and not _is_old(t, text)]
        if found and not sentences.PUT_OFF.search(text):
            return max(found)
    return None


def deadline_in(text: str, published: str | None) -> str | None:
    """The first time in a squeezed text that is known to be the deadline."""
    return next(map(_iso, _times(text, published)), None)


def _is_for(moment: Moment, text: str, lead: re.Pattern[str], trail: re.Pattern[str]) -> bool:
    before = text[max(0, moment.start - LEAD_CHARS) : moment.start]
    if trail.match(text[moment.end : moment.end + TRAIL_CHARS]):
        return True
    for subject in lead.finditer(before):
        if sentences.BEFORE_TIME.fullmatch(before, subject.end()) and _keeps_to(subject):
            return True
    return False


def _keeps_to(subject: re.Match[str]) -> bool:
    """Whether nothing makes this the time of something else, as in 保证金递交截止时间."""
    qualifier = re.search(r"[^\W\d]{0,5}$", subject.string[: subject.start()])
    return not sentences.OTHER_TIME.search(subject.string, qualifier.start() if qualifier else 0)


def _replaces(moment: Moment, text: str, lead: re.Pattern[str]) -> bool:
    before = text[max(0, moment.start - CHANGE_LEAD_CHARS) : moment.start]
    subjects = list(lead.finditer(before))
    if not subjects or not sentences.CHANGED_TO.search(before[-LEAD_CHARS:]):
        return False
    return _keeps_to(subjects[-1])


def _is_old(moment: Moment, text: str) -> bool:
    return (
        sentences.FORMERLY.search(text[max(0, moment.start - LEAD_CHARS) : moment.start])
        is not None
    )


def _times(text: str, published: str | None) -> list[Moment]:
    stated = list(period_ends(text))
    near = published or (stated[-1].day if stated else None)
    return list(period_ends(text, date.fromisoformat(near[:10]))) if near else stated


def _iso(moment: Moment) -> str:
    """On China's clock, and as precise as the notice."""
    clock = moment.clock
    if not clock or (clock.time.hour in NIGHT_HOURS and not (clock.has_half or clock.zone)):
        return moment.day
    when = datetime.fromisoformat(moment.iso)
    when = when.astimezone(CHINA).replace(tzinfo=None) if when.tzinfo else when
    return when.isoformat(timespec="seconds" if clock.has_seconds else "minutes")
