"""The values of `bodyx items`' options, as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import TypeVar, get_args

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.tenders.record import Stage
from scrapy_bodyx.urls import host_named

T = TypeVar("T", date, datetime, float)

CHINA = timezone(timedelta(hours=8))
_DAYS_AGO = {"today": 0, "今天": 0, "yesterday": 1, "昨天": 1}


def days(since: str | None, until: str | None) -> tuple[date | None, date | None]:
    first = _when("--since", since, time.min).date() if since else None
    last = _when("--until", until, time.max).date() if until else None
    return _range(first, last, "--since is after --until")


def period(since: str | None, until: str | None) -> tuple[datetime | None, datetime | None]:
    """In UTC, from times on this machine's clock."""
    first = _utc(_when("--seen-since", since, time.min)) if since else None
    last = _utc(_when("--seen-until", until, time.max)) if until else None
    return _range(first, last, "--seen-since is after --seen-until")


def budgets(least: str | None, most: str | None) -> tuple[float | None, float | None]:
    low = _yuan("--min-budget", least) if least else None
    high = _yuan("--max-budget", most) if most else None
    return _range(low, high, "--min-budget is above --max-budget")


def hosts(names: list[str]) -> list[str]:
    bare = [host_named(name).removeprefix("www.") for name in _listed(names)]
    return [*bare, *(f"www.{name}" for name in bare)]


def stages(names: list[str]) -> list[str]:
    for name in (given := [name.lower() for name in _listed(names)]):
        if name not in get_args(Stage):
            raise BodyxError(f"there is no stage {name!r}; use one of {', '.join(get_args(Stage))}")
    return given


def time_in_china() -> datetime:
    """Deadlines are on that clock, wherever the command runs."""
    return datetime.now(CHINA).replace(tzinfo=None)


def _listed(values: list[str]) -> list[str]:
    return [name for value in values for name in re.findall(r"[^\s,，]+", value)]


def _range(low: T | None, high: T | None, problem: str) -> tuple[T | None, T | None]:
    if low is not None and high is not None and low > high:
        raise BodyxError(f"{problem}, so nothing can match")
    return low, high


def _when(option: str, text: str, clock: time) -> datetime:
    """`clock` is the time of day for a value that gives only a day."""
    text = text.strip()
    if ago := re.fullmatch(r"(\d{1,5})([dh])", text):
        return datetime.now() - timedelta(hours=int(ago[1]) * (24 if ago[2] == "d" else 1))
    if text.lower() in _DAYS_AGO:
        return datetime.combine(date.today() - timedelta(_DAYS_AGO[text.lower()]), clock)
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), clock)
    moment = next(moments(text), None)
    if moment is None or moment.swappable:
        raise BodyxError(f"{option} takes a day such as 2026-03-05, today or 7d, not {text!r}")
    parsed = datetime.fromisoformat(moment.iso)
    return parsed if "T" in moment.iso else datetime.combine(parsed, clock)


def _utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None)


def _yuan(option: str, text: str) -> float:
    from scrapy_bodyx.tenders.money import read_money

    if re.fullmatch(r"\d+(?:\.\d+)?", text := text.strip()):
        return float(text)
    amount = None if re.search("[A-Za-z]", text) else read_money(f"{text.removesuffix('元')}元")
    if amount is None:
        raise BodyxError(f"{option} takes yuan, such as 500000 or 50万, not {text!r}")
    return float(amount)
