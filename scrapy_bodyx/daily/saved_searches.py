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

# Another crawl may write a row this long after it made it. One that waited longer is dated anew.
LATE_WRITES = timedelta(minutes=2)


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
    starts = {(mark.first_run, mark.read_to) for mark in progress.values()}
    new_rows = {start: _new_rows(db, *start, job.first_days) for start in starts}
    projects = _projects_with(db, diary.open_keys(china).union(*new_rows.values()))
    rows = [row for project in projects for row in project]
    copies = dict(copies_among(db, {row["copy_key"] for row in rows} - {None}))
    followed = diary.followed({*(row["url_hash"] for row in rows), *copies.values()})
    lookalikes = _lookalikes(db, diary, [row for row in rows if row["doubt"] == "untied"])
    news: dict[str, Update] = {}
    still_open: dict[str, Update] = {}
    for search in job.searches:
        known = followed.get(search.name, {})
        mark = progress[search.name]
        unread = _with_open_calls(new_rows[mark.first_run, mark.read_to], projects, china)
        matched = matching(db, search.query, unread) | (lookalikes[search.name] & unread)
        hidden = {k for k, first in copies.items() if first in known or first in matched}
        tracked = _Tracked(known, matched, hidden if search.query.unique else ())
        for project in filter(tracked.has, projects):
            _merge(news, tracked.news(project, china, job.remind_days), search)
            _merge(still_open, tracked.open_tender(project, china), search)
        diary.follow(search.name, tracked.seen)
    diary.add_news(news, utc)
    diary.set_marks("search", {name: replace(p, read_to=utc) for name, p in progress.items()})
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


def _new_rows(db: sa.Connection, first_run: datetime, read_to: datetime, days: int) -> set[str]:
    """Of the rows that were there before the first run, only the recently published are new."""
    c, first_day = ITEMS.c, (first_run - timedelta(days)).date()
    is_recent = sa.func.coalesce(c.published_day, first_day) >= first_day
    is_new = (c.updated >= read_to - LATE_WRITES) & sa.case(
        (c.updated > first_run, sa.true()), else_=is_recent
    )
    return set(db.scalars(sa.select(c.url_hash).where(is_new)))


def _projects_with(db: sa.Connection, keys: Collection[str]) -> list[list[Stored]]:
    ids = {row["project_id"] for row in rows_with(db, "url_hash", keys, ["project_id"])}
    return _by_project(rows_with(db, "project_id", ids, TRACKED))


def _by_project(rows: Iterable[Stored]) -> list[list[Stored]]:
    projects = defaultdict(list)
    for row in in_course_order([dict(row) for row in rows if row["updated"]]):
        projects[row["project_id"]].append(row)
    return list(projects.values())


def _with_open_calls(keys: set[str], projects: list[list[Stored]], now: datetime) -> set[str]:
    """A change may bring an older call within a search's reach."""
    touched = (rows for rows in projects if any(row["url_hash"] in keys for row in rows))
    return keys | {call["url_hash"] for rows in touched for call in open_calls(rows, now)}


def _lookalikes(db: sa.Connection, diary: Diary, untied: list[Stored]) -> dict[str, set[str]]:
    """By search, the changes that could be tied to no call, but may be of one that it follows."""
    found: dict[str, set[str]] = defaultdict(set)
    for column in ("number", "project"):
        names = {row[column] for row in untied} - {None}
        rows = {
            r["url_hash"]: r for r in rows_with(db, column, names, ["url_hash", column, "buyer"])
        }
        for search, keys in diary.followed(rows).items():
            buyers = defaultdict(set)
            for key in keys:
                buyers[rows[key][column]].add(rows[key]["buyer"])
            found[search] |= {r["url_hash"] for r in untied if _fits(r["buyer"], buyers[r[column]])}
    return found


def _fits(buyer: str | None, buyers: set[str | None]) -> bool:
    return bool(buyers) and (buyer is None or not buyers.isdisjoint({buyer, None}))


def _merge(
    into: dict[str, Update], updates: Iterable[tuple[str, Update]], search: SavedSearch
) -> None:
    for key, update in updates:
        into[key] = into.get(key, update).also_for([search.name])
