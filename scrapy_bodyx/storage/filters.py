"""The filters of `bodyx items` and of a saved search, as people type them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta, timezone
from typing import TypeAlias, TypeVar

import msgspec

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.fields.typed_times import typed_time
from scrapy_bodyx.messages.phrases import Phrases
from scrapy_bodyx.storage.columns import COURSE
from scrapy_bodyx.storage.queries import Query
from scrapy_bodyx.storage.search_words import parse_words
from scrapy_bodyx.urls import host_named

T = TypeVar("T")
Day: TypeAlias = str | None
Amount: TypeAlias = str | float | None
Names: TypeAlias = str | list[str]

CHINA = timezone(timedelta(hours=8))


class Filters(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    words: Names = ""
    since: Day = None
    until: Day = None
    seen_since: Day = None
    seen_until: Day = None
    host: Names = ""
    stage: Names = ""
    buyer: str | None = None
    min_budget: Amount = None
    max_budget: Amount = None
    open: bool = False
    unique: bool = False
    project: str | None = None
    where: dict[str, str | int | list[str | int]] = {}

    def query(self, spelled: Callable[[str], str] = str) -> Query:
        """`spelled` gives a filter's name as the user knows it, for an error's message."""

        def read(name: str, reader: Callable[[str], T]) -> T | None:
            given = getattr(self, name)
            text = (
                " ".join(given) if isinstance(given, list) else "" if given is None else str(given)
            )
            try:
                return reader(text.strip()) if text.strip() else None
            except ValueError as error:
                raise BodyxError(f"{spelled(name)}: {error}") from None

        def ends(
            low: str, high: str, reader: Callable[[str, str, time], T]
        ) -> tuple[T | None, T | None]:
            least = read(low, lambda text: reader(spelled(low), text, time.min))
            most = read(high, lambda text: reader(spelled(high), text, time.max))
            if least is not None and most is not None and least > most:  # type: ignore[operator]
                raise BodyxError(f"{spelled(low)} is past {spelled(high)}, so nothing can match")
            return least, most

        return Query(
            words=read("words", parse_words),
            days=ends("since", "until", lambda *typed: typed_time(*typed).date()),
            seen=ends("seen_since", "seen_until", lambda *typed: in_utc(typed_time(*typed))),
            hosts=read("host", _hosts) or (),
            stages=read("stage", lambda text: [*map(_stage, _listed(text))]) or (),
            buyer=read("buyer", str),
            budget=ends("min_budget", "max_budget", lambda _, text, __: _yuan(text)),
            open_at=in_china(datetime.now()) if self.open else None,
            unique=self.unique,
            project=read("project", str),
            where={
                name.strip(): [
                    str(v).strip() for v in (given if isinstance(given, list) else [given])
                ]
                for name, given in self.where.items()
            },
        )


def in_china(moment: datetime) -> datetime:
    """Deadlines are on that clock, wherever the command runs."""
    return moment.astimezone(CHINA).replace(tzinfo=None)


def in_utc(moment: datetime) -> datetime:
    """As the item table has it, from a time on this machine's clock."""
    return moment.astimezone(UTC).replace(tzinfo=None)


def _listed(text: str) -> list[str]:
    return re.findall(r"[^\s,，、]+", text)


def _hosts(text: str) -> list[str]:
    bare = [host_named(name).removeprefix("www.") for name in _listed(text)]
    return [*bare, *(f"www.{name}" for name in bare)]


def _stage(name: str) -> str:
    """By our name for it in either language, or by what a notice calls itself, as 成交公告."""
    from scrapy_bodyx.tenders.titles import stage_of

    chinese = {Phrases("zh")(f"stage.{stage}"): stage for stage in (*COURSE, "other")}
    stage = (
        name.lower() if name.lower() in chinese.values() else chinese.get(name) or stage_of(name)
    )
    if stage is None:
        names = ", ".join(f"{stage} ({word})" for word, stage in chinese.items())
        raise ValueError(f"there is no stage {name!r}; use one of {names}")
    return stage


def _yuan(text: str) -> float:
    from scrapy_bodyx.tenders.money import read_money

    if re.fullmatch(r"\d+(?:\.\d+)?", text):
        return float(text)
    amount = None if re.search("[A-Za-z]", text) else read_money(f"{text.removesuffix('元')}元")
    if amount is None:
        raise ValueError(f"give yuan, such as 500000 or 50万, not {text!r}")
    return float(amount)
