"""Running the saved searches over what has been stored since their last run."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from scrapy_bodyx.daily.diary import Diary, Followed
from scrapy_bodyx.daily.job import Job, SavedSearch
from scrapy_bodyx.daily.tracking import (
    TRACKED,
    Stored,
    as_followed,
    in_course_order,
    news_in,
    open_calls,
)
from scrapy_bodyx.storage.columns import ITEMS, rows_with
from scrapy_bodyx.storage.filters import in_china, in_utc
from scrapy_bodyx.storage.queries import copies_among, matching
from scrapy_bodyx.storage.updates import Update, update_of

# Another crawl may write a row some time after it made it.
LATE_WRITES = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class _Progress:
    """How far a search has read the items. Times are in UTC."""

    definition: str
    first_run: datetime
    read_to: datetime


def run_searches(job: Job, db: sa.Connection, diary: Diary, now: datetime) -> list[Update]:
    """Write the news into the diary, and return the followed tenders that are open at `now`."""
    utc, china = in_utc(now), in_china(now)
    progress = _progress_of(job, diary, utc)
    since = min(mark.read_to for mark in progress.values()) - LATE_WRITES
    projects = _projects(db, since, diary.open_keys(china))
    rows = [row for project in projects for row in project]
    copies = _copies(db, rows)
    followed = diary.followed({*(row["url_hash"] for row in rows), *copies.values()})
    lookalikes = _lookalikes(db, diary, [row for row in rows if row["doubt"] == "untied"])
    news: dict[str, Update] = {}
    still_open: dict[str, Update] = {}
    for search in job.searches:
        known = followed.get(search.name, {})
        unread = _unread(projects, progress[search.name], job.first_days, china)
        matched = matching(db, search.query, unread) | (lookalikes[search.name] & unread)
        hidden = {k for k, first in copies.items() if first in known or first in matched}
        tracked = _Tracked(known, matched, hidden if search.query.unique else ())
        for project in filter(tracked.has, projects):
            _merge(news, tracked.news(project, china, job.remind_days), search)
            _merge(still_open, tracked.open_tender(project, china), search)
        diary.follow(search.name, tracked.seen)
    diary.add_news(news, utc)
    diary.set_marks("search", {name: replace(p, read_to=utc) for name, p in progress.items()})
    diary.commit()
    return sorted(still_open.values(), key=lambda update: update.deadline or datetime.max)


def pages_to_recheck(db: sa.Connection, diary: Diary, now: datetime) -> list[str]:
    """Sites amend a call in place, and leave its row in their list as it was."""
    china = in_china(now)
    projects = _by_project(rows_with(db, "url_hash", diary.open_keys(china), TRACKED))
    return [row["url"] for rows in projects for row in open_calls(rows, china) if row["url"]]


class _Tracked:
    """The projects that one search has matched, now or before."""

    def __init__(
        self,
        known: dict[str, Followed],
        matched: set[str],
        copies: Collection[str],
    ) -> None:
        self._known, self._matched = known, matched
        self._hidden = {key for key in copies if key not in known}
        self._wanted = (known.keys() | matched) - self._hidden
        self.seen: dict[str, Followed] = {}  # those that differ from what was known

    def has(self, project: Sequence[Stored]) -> bool:
        return any(row["url_hash"] in self._wanted for row in project)

    def news(
        self, project: Sequence[Stored], now: datetime, remind_days: int
    ) -> Iterator[tuple[str, Update]]:
        rows = self._shown(project)
        yield from news_in(rows, self._known, self._matched)
        states = {row["url_hash"]: as_followed(row) for row in rows}
        self.seen |= {key: state for key, state in states.items() if state != self._known.get(key)}
        for call in open_calls(rows, now)[:1]:
            if (due := call["latest_deadline"]) and (due.date() - now.date()).days <= remind_days:
                event = f"{call['project_id']} due {due.date()}"
                yield event, replace(update_of(call), kind="due")

    def open_tender(self, project: Sequence[Stored], now: datetime) -> list[tuple[str, Update]]:
        calls = open_calls(self._shown(project), now)
        return [(call["project_id"], update_of(call)) for call in calls[:1]]

    def _shown(self, project: Sequence[Stored]) -> list[Stored]:
        return [row for row in project if row["url_hash"] not in self._hidden]


def _progress_of(job: Job, diary: Diary, now: datetime) -> dict[str, _Progress]:
    """A search that is new or edited starts some days back. One that is renamed goes on."""
    marks = diary.marks("search", _Progress)
    for name in marks.keys() - {search.name for search in job.searches}:
        new = (s for s in job.searches if s.name not in marks)
        heir = next((s.name for s in new if s.definition == marks[name].definition), None)
        diary.hand_over(name, heir)
        if heir:
            marks[heir] = marks[name]
    progress = {}
    for search in job.searches:
        mark = marks.get(search.name)
        if not mark or mark.definition != search.definition:
            start = min(now - timedelta(job.first_days), mark.read_to if mark else now)
            mark = _Progress(search.definition, mark.first_run if mark else now, start)
        progress[search.name] = replace(mark, read_to=min(mark.read_to, now))
    return progress


def _projects(db: sa.Connection, since: datetime, keys: Collection[str]) -> list[list[Stored]]:
    """Every row of the projects that have news since then, or have one of these rows."""
    ids = {*db.scalars(sa.select(ITEMS.c.project_id).where(ITEMS.c.updated >= since))}
    ids |= {row["project_id"] for row in rows_with(db, "url_hash", keys, ["project_id"])}
    return _by_project(rows_with(db, "project_id", ids, TRACKED))


def _by_project(rows: Iterable[Stored]) -> list[list[Stored]]:
    projects = defaultdict(list)
    for row in in_course_order([dict(row) for row in rows if row["updated"]]):
        projects[row["project_id"]].append(row)
    return list(projects.values())


def _unread(
    projects: list[list[Stored]], progress: _Progress, first_days: int, now: datetime
) -> set[str]:
    """The new rows, and the open calls that they may have brought within a search's reach."""
    first_day = (progress.first_run - timedelta(first_days)).date()

    def is_new(row: Stored) -> bool:
        is_old = (
            row["updated"] <= progress.first_run and (row["published_day"] or first_day) < first_day
        )
        return row["updated"] >= progress.read_to - LATE_WRITES and not is_old

    keys = set()
    for project in projects:
        if new := list(filter(is_new, project)):
            keys |= {row["url_hash"] for row in (*new, *open_calls(project, now))}
    return keys


def _copies(db: sa.Connection, rows: list[Stored]) -> dict[str, str]:
    return dict(copies_among(db, {row["copy_key"] for row in rows} - {None}))


def _lookalikes(db: sa.Connection, diary: Diary, untied: list[Stored]) -> dict[str, set[str]]:
    """By search, the changes that could be tied to no call, but may be of one that it follows."""
    found: dict[str, set[str]] = defaultdict(set)
    for column in ("number", "project"):
        named = defaultdict(list)
        for row in (row for row in untied if row[column]):
            named[row[column]].append(row)
        others = {
            r["url_hash"]: r for r in rows_with(db, column, named, ["url_hash", column, "buyer"])
        }
        for search, keys in diary.followed(others).items():
            for other in map(others.__getitem__, keys):
                fit = (
                    r
                    for r in named[other[column]]
                    if len({r["buyer"], other["buyer"]} - {None}) < 2
                )
                found[search].update(row["url_hash"] for row in fit)
    return found


def _merge(
    into: dict[str, Update], updates: Iterable[tuple[str, Update]], search: SavedSearch
) -> None:
    for key, update in updates:
        into[key] = into.get(key, update).also_for([search.name])
