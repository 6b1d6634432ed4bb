"""A time as a user types it after `--since` and the like."""

import re
from datetime import date, datetime, time, timedelta

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.clocks import clock_at
from scrapy_bodyx.fields.partial_days import time_ago
from scrapy_bodyx.fields.times import half_width, stamp_moments
from scrapy_bodyx.words import date_words

_SPAN = re.compile(r"(\d{1,5}) ?(d|days?|天|h|hours?|小时)", re.IGNORECASE)


def typed_time(option: str, text: str, clock: time = time.min) -> datetime:
    """2026-03-05, 2026-03-05 09:30, today, 7d or 24h, on this machine's clock, with no zone.

    `clock` is the time of day for a value that gives only a day. The error names `option`.
    """
    text = " ".join(half_width(text).split())
    if when := _relative(text, clock) or _stated(text, clock):
        return when
    raise BodyxError(f"{option} takes a day such as 2026-03-05, today or 7d, not {text!r}")


def _relative(text: str, clock: time) -> datetime | None:
    if span := _SPAN.fullmatch(text):
        is_hours = span[2][0].lower() in "h小"
        return datetime.now() - timedelta(hours=int(span[1]) * (1 if is_hours else 24))
    for words, days in date_words.DAYS_AGO.items():
        if word := words.match(text):
            shown = clock_at(text, word.end())
            day = datetime.combine(date.today() - timedelta(days), shown.time if shown else clock)
            return day if (shown.end if shown else word.end()) == len(text) else None
    ago = time_ago(text)
    return None if ago is None else datetime.now() - ago


def _stated(text: str, clock: time) -> datetime | None:
    moment = next(stamp_moments(text), None)
    if moment is None or moment.swappable or moment.start or moment.end < len(text):
        return None
    when = datetime.fromisoformat(moment.iso)
    if not moment.clock:
        return datetime.combine(when, clock)
    return when.astimezone().replace(tzinfo=None) if when.tzinfo else when
