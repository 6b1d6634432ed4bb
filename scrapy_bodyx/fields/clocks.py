"""Times of day, in figures or in words, with their zones."""

import re
from dataclasses import dataclass
from datetime import time

from scrapy_bodyx.fields.numerals import read_number
from scrapy_bodyx.words.date_words import DAY_PARTS, ZONES

_COUNT = r"(?:\d\d?|[〇○零一二两三四五六七八九十]{1,3})"
_ZONE = f"(?-i:{'|'.join(sorted(ZONES, key=len, reverse=True))})"
_PART = "|".join(DAY_PARTS)
_WEEKDAY = r"\(?(?:星期|[周週]|礼拜)[一二三四五六日天]\)?"
_LEAD = (
    rf"T|(?:[\s,.|·•@–—-]|at\b|um\b|à|às|a las|alle|в|{_WEEKDAY}"
    r"|的|\(?(?P<zone_before>北京[时時][间間])\)?){0,6}"
)
_IN_FIGURES = (
    r"(?: ?: ?|[时時点點]:|(?P<dot>[.h]))(?P<minute>\d ?\d)(?:[:分](?P<second>\d\d)(?:[.,]\d+)?)?"
)
_IN_WORDS = (  # 点击 counts clicks, and what ends in a stop is the next item's number
    rf" ?[时時点點](?![击擊赞讚评间間])钟?(?: ?(?P<minutes>{_COUNT}|半)(?![.、)月年\d])"
    rf"(?P<quarters>刻)?(?: ?分 ?(?P<seconds>{_COUNT})(?=秒|(?<=00)))?)?"
)
_OFFSET = r"(?P<sign>[+−-])(?P<east>0?\d|1[0-4])(?::?(?P<east_minutes>[034][05]))?"
_CLOCK = re.compile(
    rf"(?:{_LEAD})(?:\(?(?P<part>(?-i:{_PART}))[:)]?(?:\(北京时间\))? ?)?(?P<hour>{_COUNT})"
    rf"(?:(?:{_IN_FIGURES}|{_IN_WORDS})(?:[分秒]|时(?!间))?[整正]?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<meridiem>[ap])\.?m(?![a-z])\.?| ?(?P<uhr>Uhr)"
    rf"|\((?P<part_after>(?-i:{_PART}))\))?"
    rf"(?: ?\((?P<zone_after>{_ZONE})\)| ?(?P<zone>{_ZONE})(?![a-z]))?"
    rf"(?: ?{_OFFSET}(?![\d:.-]\d|\d))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day, and where it ends in its text."""

    time: time
    end: int
    zone: str = ""  # as in ISO 8601: +08:00
    has_seconds: bool = False
    has_half: bool = False  # it says whether it is before noon or after


def clock_at(text: str, place: int = 0) -> Clock | None:
    """The time of day that begins here, in a text of half-width forms. 24:00 gives 23:59."""
    if not (match := _CLOCK.match(text, place)):
        return None
    if text.startswith("差", match.end()):  # 九点差十分
        return None
    if match["dot"] == "." and not (match["meridiem"] or match["uhr"] or match["part"]):
        return None
    second = match["second"] or match["seconds"]
    try:
        hour, minute = _hour(match), _minute(match)
        shown = time(23, 59) if (hour, minute) == (24, 0) else time(hour, minute, _count(second))
    except ValueError:
        return None
    has_half = bool(match["part"] or match["part_after"] or match["meridiem"])
    if match["sign"] and _is_offset(match):
        sign = "+" if match["sign"] == "+" else "-"
        zone = f"{sign}{int(match['east']):02}:{match['east_minutes'] or '00'}"
        return Clock(shown, match.end(), zone, bool(second), has_half)
    end = len(text[: match.start("sign")].rstrip()) if match["sign"] else match.end()
    name = match["zone"] or match["zone_after"] or match["zone_before"]
    return Clock(shown, end, f"{ZONES[name]:+03}:00" if name else "", bool(second), has_half)


def _count(written: str | None) -> int:
    return int(read_number(written.replace(" ", ""))) if written else 0


def _hour(match: re.Match[str]) -> int:
    hour, part = _count(match["hour"]), match["part"] or match["part_after"]
    if match["meridiem"]:
        first = 12 * (match["meridiem"].lower() == "p")
    elif part and (part, hour) != ("上午", 12):  # which offices write for noon
        first = DAY_PARTS[part]
    else:
        return hour
    return hour if hour > 12 else first + (hour - first) % 12


def _minute(match: re.Match[str]) -> int:
    if match["minutes"] == "半":
        return 30
    return _count(match["minute"] or match["minutes"]) * (15 if match["quarters"] else 1)


def _is_offset(match: re.Match[str]) -> bool:
    """In 09:00-11:30 a span of time ends, and in 09:00 +5 something is counted."""
    if match["zone"] in ("GMT", "UTC"):
        return True
    if len(match["east"]) < 2 or not match["minute"] or match["zone"] or match["zone_after"]:
        return False
    if match["sign"] == "+" or match[0][0] in "Tt":
        return True
    if ":" not in match.string[match.start("sign") : match.end()]:
        return bool(match["east_minutes"] or match["second"])
    return bool(match["second"]) or int(match["east"]) < _count(match["hour"])
