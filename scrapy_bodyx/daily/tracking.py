"""What there is to tell of one project, given what a search has seen of it before."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any, TypeAlias

from scrapy_bodyx.daily.diary import Followed, Terms
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.columns import COURSE, from_json
from scrapy_bodyx.storage.updates import TOLD, Update, UpdateKind, update_of

Stored: TypeAlias = Mapping[Any, Any]

# The columns that are read here.
TRACKED = (*TOLD, *"url_hash first_seen updated budget deadline copy_key text_key".split())
_LIVE = ("call", "change")


def in_course_order(rows: Collection[Stored]) -> list[Stored]:
    def place(row: Stored) -> tuple[Any, ...]:
        step = COURSE.index(row["stage"]) if row["stage"] in COURSE else 0
        return row["published_day"] or date.max, step, row["first_seen"] or datetime.min

    return sorted(rows, key=place)


def as_followed(row: Stored) -> Followed:
    content = f"{row['copy_key']} {row['text_key']}"
    return Followed(row["updated"], _latest_terms(row), row["open_until"], _is_whole(row), content)


def news_in(
    rows: Sequence[Stored], known: Mapping[str, Followed], matched: Collection[str]
) -> Iterator[tuple[str, Update]]:
    """Each event with its update. `rows` are the project's, in order and less its copies."""
    before = [row for row in rows if row["url_hash"] in known]
    first = before[0] if before else next(row for row in rows if row["url_hash"] in matched)
    fresh = [
        row
        for row in (rows if before else rows[rows.index(first) :])
        if row["url_hash"] not in known or _is_amended(row, known[row["url_hash"]])
    ]
    old = _terms_as_told(before, known) if before else _own_terms(first)
    carriers = fresh if before else fresh[1:]
    changes = _changes(old, _latest_terms(_current(rows)), carriers or before[:1])
    for row in fresh:
        key = row["url_hash"]
        its_changes = changes.get(key, ())
        if key in known:
            mended = _is_whole(row) and not known[key].whole
            its_changes = its_changes or (Reason("change.whole" if mended else "change.text"),)
        elif row["stage"] in ("intent", "call") and not (its_changes or key in matched):
            continue
        kind = "changed" if key in known else _kind(row, old, bool(its_changes), row is first)
        yield f"{key} {row['updated']}", replace(update_of(row), kind=kind, changes=its_changes)
    if not fresh and changes:  # a notice of another project has changed how these are tied
        update = replace(update_of(first), kind="changed", changes=changes[first["url_hash"]])
        yield f"{first['url_hash']} {_latest_terms(_current(rows))}", update


def open_calls(rows: Sequence[Stored], now: datetime) -> list[Stored]:
    """The notices that stand for a tender while it is open: its calls, or else a change."""
    live = [row for row in rows if row["open_until"] and row["open_until"] >= now]
    calls = [row for row in live if row["stage"] == "call"]
    return calls or [r for r in live if r["doubt"] != "untied" or r["latest_deadline"]][:1]


def _is_amended(row: Stored, seen: Followed) -> bool:
    """A table that was lost and filled again has later times, and nothing new."""
    now = as_followed(row)
    return now.updated > seen.updated and (now.content, now.whole) != (seen.content, seen.whole)


def _kind(row: Stored, old: Terms, has_changes: bool, is_first: bool) -> UpdateKind:
    if is_first:
        return update_of(row).kind
    is_another_call = row["stage"] == "call" and not (has_changes and old.stage in _LIVE)
    return "new" if is_another_call or row["stage"] == "intent" else "changed"


def _changes(old: Terms, new: Terms, rows: Sequence[Stored]) -> dict[str, tuple[Reason, ...]]:
    """By the key of the row that brought each."""
    changes: dict[str, tuple[Reason, ...]] = {}
    for name in ("stage", "deadline", "budget") if rows else ():
        was, now = getattr(old, name), getattr(new, name)
        is_moot = now is None and new.stage not in (None, *_LIVE)  # a closed tender needs no terms
        if was == now or is_moot or (was in _LIVE and now in _LIVE):
            continue
        key = next((row for row in reversed(rows) if row[name] == now), rows[-1])["url_hash"]
        change = Reason(f"change.{name}", old=_said(was), new=_said(now))
        changes[key] = (*changes.get(key, ()), change)
    return changes


def _said(term: str | float | datetime | None) -> Reason:
    if isinstance(term, datetime):
        return Reason("change.moment", at=term.isoformat())
    if isinstance(term, str):
        return Reason(f"stage.{term}")
    return Reason("change.unknown") if term is None else Reason("change.yuan", yuan=term)


def _current(rows: Sequence[Stored]) -> Stored:
    """A row of the latest round, where a project was put out to tender more than once."""
    return next((row for row in rows if row["open_until"]), rows[-1])


def _terms_as_told(rows: Sequence[Stored], known: Mapping[str, Followed]) -> Terms:
    seen = [known[row["url_hash"]] for row in rows]
    return next((notice for notice in seen if notice.open_until), seen[-1]).terms


def _latest_terms(row: Stored) -> Terms:
    return Terms(row["latest_stage"], row["latest_budget"], row["latest_deadline"])


def _own_terms(row: Stored) -> Terms:
    return Terms(row["stage"], row["budget"], row["deadline"])


def _is_whole(row: Stored) -> bool:
    return not from_json(row["bodyx"]).get("incomplete")
