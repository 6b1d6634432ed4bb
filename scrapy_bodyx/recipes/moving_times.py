"""The times in a request, which must move with the clock or would hide what is new."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from itertools import groupby

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.indexes.json_values import name_of
from scrapy_bodyx.indexes.row_dates import CHINA
from scrapy_bodyx.recipes.recipe import MovingTime
from scrapy_bodyx.recipes.slots import values_of, with_values
from scrapy_bodyx.words import json_words

DAY = 86_400
# A window is opened this far each way, if the site allows. Its end then holds in any time zone,
# and a pass that comes a few weeks late still finds what was published meanwhile.
AHEAD, BEHIND = DAY, 31 * DAY
_TIME = re.compile(
    r"(?<![\w.])(?:(?P<epoch>[12]\d{9})(?P<ms>\d{3})?"
    r"|20\d\d(?P<mark>[-/.]?)[01]?\d(?P=mark)[0-3]?\d(?P<clock>[ T]?\d\d:?\d\d(?::?\d\d)?)?)(?!\d)"
)
_DAY_EDGE = re.compile(r"\D?(?:00:?00(?::?00)?|23:?59(?::?59)?)")


@dataclass(frozen=True, slots=True)
class _SeenTime:
    slot: str
    nth: int
    offset: int


def find_times(call: Call, now: datetime, widen: bool) -> tuple[MovingTime, ...]:
    """A request may have been copied some time ago, so a window's end is brought up to now."""
    found = list(_times(call, now))
    stamps = [time for time in found if _is_stamp(time, found)]
    window = [time for time in found if time not in stamps]
    ends = [time for time in window if _is_end(time, window)]
    late = max(0, -max((time.offset for time in ends), default=0))

    def offset(time: _SeenTime) -> int:
        if time in stamps:
            return 0
        if time in ends:
            return max(time.offset + late, 0) + AHEAD * widen
        if widen and (ends or json_words.START_TIME.search(name_of(time.slot))):
            return min(time.offset, -BEHIND)
        return time.offset + late

    return tuple(MovingTime(time.slot, time.nth, offset(time)) for time in found)


def at_time(call: Call, times: Sequence[MovingTime], now: datetime) -> Call:
    values, moved = values_of(call) if times else {}, {}
    for slot, group in groupby(times, lambda time: time.slot):
        value = values.get(slot, "")
        matches = list(_TIME.finditer(value))
        for time in reversed([time for time in group if 0 <= time.nth < len(matches)]):
            match, at = matches[time.nth], now + timedelta(seconds=time.offset)
            value = value[: match.start()] + _written(at, match) + value[match.end() :]
        moved[slot] = value
    return with_values(call, moved)


def _times(call: Call, now: datetime) -> Iterator[_SeenTime]:
    for slot, value in values_of(call).items():
        name = name_of(slot)
        is_named = any(words.search(name) for words in (json_words.TIME, *_EDGES))
        if slot.startswith("path.") or (json_words.ID.search(name) and not is_named):
            continue
        for nth, match in enumerate(_TIME.finditer(value)):
            if (at := _read(match, now)) is None:
                continue
            offset = int((at - now).total_seconds())
            is_recent = abs(offset) < 2 * DAY
            if is_recent or (slot != "path" and (is_named or match["mark"])):
                yield _SeenTime(slot, nth, offset)


_EDGES = (json_words.START_TIME, json_words.END_TIME)


def _is_stamp(time: _SeenTime, found: list[_SeenTime]) -> bool:
    """Whether a time only says when the request was made, as against a cache."""
    names = [name_of(other.slot) for other in found]
    return bool(json_words.STAMP.search(name := name_of(time.slot))) and names.count(name) == 1


def _is_end(time: _SeenTime, window: list[_SeenTime]) -> bool:
    name = name_of(time.slot)
    namesakes = [other for other in window if name_of(other.slot) == name]
    if len(namesakes) > 1:  # a range in one value, or in an array
        return time == namesakes[-1]
    if json_words.END_TIME.search(name) or json_words.START_TIME.search(name):
        return bool(json_words.END_TIME.search(name))
    return len(window) > 1 and time == max(reversed(window), key=lambda other: other.offset)


def _read(match: re.Match[str], now: datetime) -> datetime | None:
    """A day alone is taken at this time of day, so that today has no offset."""
    if match["epoch"]:
        return datetime.fromtimestamp(int(match["epoch"]), UTC)
    text, clock = match[0].removesuffix(match["clock"] or ""), _clock_form(match)
    form, zone = _day_form(match) + clock, _zone(match)
    try:
        if clock:
            return datetime.strptime(match[0], form).replace(tzinfo=zone)
        day = datetime.strptime(text, form).date()
    except ValueError:
        return None
    is_whole = match["mark"] or len(text) == len("20240305")
    return datetime.combine(day, now.astimezone(zone).timetz()) if is_whole else None


def _written(at: datetime, like: re.Match[str]) -> str:
    if like["epoch"]:
        return str(int(at.timestamp() * (1000 if like["ms"] else 1)))
    form = _day_form(like) + (_clock_form(like) or like["clock"] or "")
    return at.astimezone(_zone(like)).strftime(form)


def _day_form(match: re.Match[str]) -> str:
    return match["mark"].join(("%Y", "%m", "%d"))


def _clock_form(match: re.Match[str]) -> str:
    """None for the first or last moment of a day, which stays as it is."""
    if not match["clock"] or _DAY_EDGE.fullmatch(match["clock"]):
        return ""
    parts = iter(("%H", "%M", "%S"))
    return re.sub(r"\d\d", lambda _: next(parts), match["clock"])


def _zone(match: re.Match[str]) -> timezone:
    """A time that names no zone is taken as China's."""
    return UTC if re.match(r"(?:\.\d+)?Z", match.string[match.end() :]) else CHINA
