"""Which stored notices belong to one project. A notice is tied to a project only beyond doubt."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum
from typing import TypeAlias

MIN_UNIQUE_NUMBER_CHARS = 9  # many buyers have a "2026-001"
MAX_DAYS_APART = 300  # by name alone, since a buyer may buy the same thing every year
MAX_COMPARED = 20  # projects with one number, or notices of one project


@dataclass(frozen=True, slots=True)
class StoredNotice:
    """What a row says of its project. Names are letters only, and empty if unknown."""

    key: str
    stage: str
    day: date
    first_seen: datetime
    published: str = ""
    host: str = ""
    number: str = ""
    name: str = ""
    buyer: str = ""
    lots: frozenset[str] = frozenset()
    budget: float | None = None
    deadline: datetime | None = None
    postpones: bool = False
    amended: datetime | None = None
    copy_key: str | None = None


Project: TypeAlias = list[StoredNotice]  # its calls come first


class Tie(IntEnum):
    NONE = 0
    NAME = 1
    NUMBER = 2
    NUMBER_AND_NAME = 3


def projects_of(notices: Iterable[StoredNotice]) -> list[Project]:
    """A notice that fits two projects equally well is a project by itself."""
    projects: list[Project] = []
    known: dict[tuple[str, ...], dict[str, Project]] = defaultdict(dict)
    for notice in sorted(notices, key=lambda n: (n.stage != "call", n.day, n.first_seen, n.key)):
        keys = _lookup_keys(notice)
        near = {
            k: p for key in keys if len(known[key]) <= MAX_COMPARED for k, p in known[key].items()
        }
        best = _best_fits(notice, near.values())
        project = best[0] if len(best) == 1 else []
        if not project:
            projects.append(project)
        project.append(notice)
        if len(best) <= 1 or notice.stage == "call":
            for key in keys:
                known[key][project[0].key] = project
    return projects


def _lookup_keys(notice: StoredNotice) -> list[tuple[str, ...]]:
    by_number = [(notice.number,), (notice.number, notice.name, notice.buyer)]
    by_name = [("", notice.name, notice.buyer)]
    return [
        *(by_number if notice.number else []),
        *(by_name if notice.name and notice.buyer else []),
    ]


def _best_fits(notice: StoredNotice, projects: Iterable[Project]) -> list[Project]:
    fits = defaultdict(list)
    for project in projects:
        first = project[0]
        peers = [n for n in project[:MAX_COMPARED] if n.stage == "call" or first.stage != "call"]
        if tie := max(_tie(notice, peer) for peer in peers):
            fits[first.stage == "call", tie, notice.lots == first.lots].append(project)
    return fits[max(fits)] if fits else []


def _tie(notice: StoredNotice, other: StoredNotice) -> Tie:
    is_call = notice.stage == "call"
    if notice.lots != other.lots and (is_call or (notice.lots and other.lots)):
        return Tie.NONE
    if notice.number and other.number:
        return _tie_by_number(notice, other) if notice.number == other.number else Tie.NONE
    if not (notice.name and notice.buyer) or (notice.name, notice.buyer) != (
        other.name,
        other.buyer,
    ):
        return Tie.NONE
    days_later = (notice.day - other.day).days
    if is_call:
        fits = notice.deadline == other.deadline and (notice.deadline or not days_later)
    else:
        fits = 0 <= (-days_later if notice.stage == "intent" else days_later) <= MAX_DAYS_APART
    return Tie.NAME if fits else Tie.NONE


def _tie_by_number(notice: StoredNotice, other: StoredNotice) -> Tie:
    same_host = notice.host == other.host
    is_unique = len(notice.number) >= MIN_UNIQUE_NUMBER_CHARS
    if not (_agree(notice.buyer, other.buyer) and _may_abbreviate(notice.name, other.name)):
        return Tie.NONE
    if not (is_unique or same_host or (notice.buyer and other.buyer)):
        return Tie.NONE
    if notice.name and notice.name == other.name:
        return Tie.NUMBER_AND_NAME
    # One site does not post one call under two names.
    return Tie.NONE if notice.stage == "call" and same_host else Tie.NUMBER


def _agree(one: str, other: str) -> bool:
    """A name that is unknown, or is a part of the other, does not contradict it."""
    return one in other or other in one


def _may_abbreviate(one: str, other: str) -> bool:
    """Whether one name is the other with characters left out, as a title often has it."""
    short, long = sorted((one, other), key=len)
    rest = iter(long)
    return all(character in rest for character in short)
