"""What a daily job remembers: the notices it follows, the news it found, and whom it has told."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from scrapy_bodyx.crawl.options import data_file
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.columns import batches
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.formats import Format, prepare, table, upsert
from scrapy_bodyx.storage.updates import Update

T = TypeVar("T")


def _table(name: str, keys: str, *columns: sa.Column[Any]) -> sa.Table:
    primary = (sa.Column(key, sa.Text, primary_key=True) for key in keys.split())
    return table(f"bodyx_daily_{name}", *primary, *columns)


_MARKS = _table("marks", "kind name", sa.Column("record", sa.Text))
_FOLLOWED = _table(
    "followed",
    "url_hash search",
    sa.Column("open_until", sa.DateTime, index=True),
    sa.Column("record", sa.Text),
)
_NEWS = _table(
    "news",
    "event",
    sa.Column("day", sa.Date, index=True),  # of its workbook. None until that is written
    sa.Column("found", sa.DateTime, index=True),  # by the latest search to find it
    sa.Column("record", sa.Text),
)
_TOLD = _table("told", "recipient event")


@dataclass(frozen=True, slots=True)
class Terms:
    stage: str | None
    budget: float | None
    deadline: datetime | None


@dataclass(frozen=True, slots=True)
class Followed:
    """A notice, and its project's terms, as a search last saw them."""

    updated: datetime
    terms: Terms
    open_until: datetime | None
    whole: bool
    content: str  # a digest of its title, text and files


class Diary:
    """It is written to within `writing`. An event is a key that names one piece of news."""

    def __init__(self, db: sa.Connection) -> None:
        self._db = db

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep all of it or none, so that no notice is followed whose news was lost."""
        try:
            yield
            self._db.commit()
        finally:
            self._db.rollback()

    def marks(self, kind: str, of: type[T]) -> dict[str, T]:
        rows = self._db.execute(_MARKS.select().filter_by(kind=kind))
        return {row.name: msgspec.json.decode(row.record, type=of) for row in rows}

    def set_marks(self, kind: str, marks: dict[str, Any]) -> None:
        """In place of all of their kind."""
        self._db.execute(_MARKS.delete().filter_by(kind=kind))
        self._put(_MARKS, [{"kind": kind, "name": k, "record": _json(v)} for k, v in marks.items()])

    def followed(self, keys: Iterable[str]) -> dict[str, dict[str, Followed]]:
        """By a search's name, and then by a row's key."""
        found: dict[str, dict[str, Followed]] = {}
        for key, search, _, record in self._among(_FOLLOWED.c.url_hash, keys):
            found.setdefault(search, {})[key] = msgspec.json.decode(record, type=Followed)
        return found

    def open_keys(self, at: datetime) -> set[str]:
        keys = sa.select(_FOLLOWED.c.url_hash).where(_FOLLOWED.c.open_until >= at)
        return set(self._db.scalars(keys))

    def follow(self, search: str, notices: dict[str, Followed]) -> None:
        rows = [
            {"url_hash": key, "search": search, "open_until": n.open_until, "record": _json(n)}
            for key, n in notices.items()
        ]
        self._put(_FOLLOWED, rows)

    def hand_over(self, search: str, heir: str | None) -> None:
        """What a search that is gone has followed goes to its new name, or is let go."""
        if heir is None:
            self._db.execute(_FOLLOWED.delete().filter_by(search=search))
        else:
            self._db.execute(_FOLLOWED.update().filter_by(search=search).values(search=heir))

    def add_news(self, news: dict[str, Update], now: datetime) -> None:
        """An event that is there already only gains the searches that it lacks."""
        known = {row.event: row for row in self._among(_NEWS.c.event, news)}
        rows = []
        for event, update in news.items():
            row = known.get(event)
            if row:
                earlier = _loaded(row.record)
                if set(update.searches) <= set(earlier.searches):
                    continue
                update = earlier.also_for(update.searches)
            record = _dumped(update)
            rows.append({"event": event, "day": row and row.day, "found": now, "record": record})
        self._put(_NEWS, rows)

    def news_of(self, day: date) -> list[Update]:
        """With any that is in no workbook yet."""
        rows = _NEWS.select().where((_NEWS.c.day == day) | _NEWS.c.day.is_(None))
        return [_loaded(row.record) for row in self._db.execute(rows.order_by(_NEWS.c.found))]

    def file_under(self, day: date) -> None:
        self._db.execute(_NEWS.update().filter_by(day=None).values(day=day))

    def news_after(self, moment: datetime) -> Iterator[tuple[str, date | None, Update]]:
        rows = _NEWS.select().where(_NEWS.c.found > moment).order_by(_NEWS.c.found)
        return ((row.event, row.day, _loaded(row.record)) for row in self._db.execute(rows).all())

    def told(self, recipient: str, events: Iterable[str]) -> set[str]:
        rows = self._among(_TOLD.c.event, events, _TOLD.c.recipient == recipient)
        return {row.event for row in rows}

    def note_told(self, recipient: str, events: Collection[str]) -> None:
        rows = [{"recipient": recipient, "event": event} for event in events]
        if rows:
            self._db.execute(_TOLD.insert().prefix_with("OR IGNORE"), rows)

    def _put(self, into: sa.Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._db.execute(upsert(into, "sqlite"), rows)

    def _among(self, column: sa.Column[Any], values: Iterable[str], *more: Any) -> Iterator[Any]:
        for part in batches(values):
            yield from self._db.execute(column.table.select().where(column.in_(part), *more)).all()


def diary_file(job_name: str = "bodyx") -> Path:
    return data_file(f"{job_name}-daily.db")


@contextmanager
def open_diary(file: Path) -> Iterator[Diary]:
    url = sa.URL.create("sqlite", database=str(file))
    with closing(Database(url, "the daily job's memory")) as database:
        formats = [Format(data, 1) for data in (_MARKS, _FOLLOWED, _NEWS, _TOLD)]
        prepare(database, formats, "cannot be opened")
        with database.connected("cannot be used") as db:
            yield Diary(db)


def todays_updates() -> list[Update]:
    """Those of this folder's job, if it has one."""
    if not diary_file().exists():
        return []
    with open_diary(diary_file()) as diary:
        return diary.news_of(date.today())


def _json(record: Any) -> str:
    return msgspec.json.encode(record).decode()


def _dumped(update: Update) -> str:
    reasons = [[reason.dump() for reason in some] for some in (update.changes, update.checks)]
    return _json([replace(update, changes=(), checks=()), *reasons])


def _loaded(record: str) -> Update:
    update, *reasons = json.loads(record)
    changes, checks = (tuple(map(Reason.load, some)) for some in reasons)
    return replace(msgspec.convert(update, Update), changes=changes, checks=checks)
