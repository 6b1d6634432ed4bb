"""Questions about the stored items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, TypeAlias

import sqlalchemy as sa

from scrapy_bodyx.storage.columns import ITEMS

Condition: TypeAlias = sa.ColumnElement[bool]

MAX_PROJECTS = 200  # that a part of a name may stand for
ROWS_AT_ONCE = 500
_COURSE = ("intent", "call", "change", "candidates", "award", "contract", "cancelled")
_C = ITEMS.c


@dataclass(frozen=True, slots=True)
class Query:
    """A range includes both of its ends, and None leaves an end open."""

    words: Sequence[str] = ()
    days: tuple[date | None, date | None] = (None, None)
    seen: tuple[datetime | None, datetime | None] = (None, None)  # in UTC
    hosts: Sequence[str] = ()
    stages: Sequence[str] = ()
    buyer: str | None = None
    budget: tuple[float | None, float | None] = (None, None)
    open_at: datetime | None = None  # on the notices' clock
    unique: bool = False
    project: str | None = None


def find(
    db: sa.Connection, query: Query, names: Sequence[str], limit: int | None
) -> Iterator[sa.RowMapping]:
    """These columns of the matching rows. Only keys are sorted, since a row is large."""
    keys = sa.select(_C.url_hash).where(*_conditions(db, query))
    found = db.scalars(keys.order_by(*_order(query, db.dialect.name)).limit(limit)).all()
    columns = sa.select(_C.url_hash, *(_C[name] for name in names))
    for start in range(0, len(found), ROWS_AT_ONCE):
        part = found[start : start + ROWS_AT_ONCE]
        rows = {r.url_hash: r for r in db.execute(columns.where(_C.url_hash.in_(part))).mappings()}
        yield from (rows[key] for key in part if key in rows)


def _conditions(db: sa.Connection, query: Query) -> Iterator[Condition]:
    yield from _filters(ITEMS, query)
    if query.project:
        yield _of_project(db, query.project)
    if query.unique:
        yield from (~earlier for earlier in _earlier_copies(query))


def _filters(items: sa.FromClause, query: Query) -> Iterator[Condition]:
    c = items.c
    ranges: list[tuple[Any, tuple[Any, Any]]] = [
        (c.published_day, query.days),
        (c.first_seen, query.seen),
        (c.budget, query.budget),
        (c.deadline, (query.open_at, None)),
    ]
    for column, (least, most) in ranges:
        if least is not None:
            yield column >= least
        if most is not None:
            yield column <= most
    if query.hosts:
        yield c.host.in_(query.hosts)
    if query.stages:
        yield c.stage.in_(query.stages)
    if query.buyer:
        yield c.buyer.in_(_values_with("buyer", query.buyer))
    for word in query.words:
        # `attachments` is JSON, in whose keys and URLs only a word in ASCII could be found.
        texts = [c.title, c.body] if word.isascii() else [c.title, c.body, c.attachments]
        yield sa.or_(*(_has(text, word) for text in texts))


def _has(column: sa.ColumnElement[Any], word: str) -> Condition:
    if word.lower() == word.upper():  # as Chinese is, so no text need be folded
        return column.contains(word, autoescape=True)
    return column.icontains(word, autoescape=True)


def _values_with(name: str, part: str) -> sa.Select[Any]:
    """This reads only the column's index, where a plain LIKE would read every row."""
    column = ITEMS.alias().c[name]
    return sa.select(column).where(_has(column, part)).distinct()


def _earlier_copies(query: Query) -> list[Condition]:
    """A copy that came on an earlier day counts, so a daily list does not repeat yesterday's."""
    other = ITEMS.alias("other")
    o, whenever = other.c, replace(query, days=(None, None), seen=(None, None))
    came_first = sa.tuple_(o.first_seen, o.url_hash) < sa.tuple_(_C.first_seen, _C.url_hash)
    earlier = sa.exists().where(came_first, *map(_unindexed, _filters(other, whenever)))
    same_tender = (o.number == _C.number, o.title == _C.title, o.host != _C.host)
    return [earlier.where(o.fingerprint == _C.fingerprint), earlier.where(*same_tender)]


def _unindexed(condition: Condition) -> Condition:
    """SQLite has no statistics, and could look up a copy by its stage and not its fingerprint."""
    return sa.func.coalesce(condition, sa.false(), type_=sa.Boolean)


def _of_project(db: sa.Connection, name: str) -> Condition:
    """The notices that are named, and those that share their number, or else their project."""
    if "://" in name:
        named = _C.url == name
    else:
        named = (_C.number == name) | _C.project.in_(_values_with("project", name))
    facts = sa.select(_C.number, _C.project, _C.buyer).where(named).distinct()
    related = [named]
    for number, project, buyer in db.execute(facts.limit(MAX_PROJECTS)):
        if number:
            related.append(_C.number == number)
        if project:  # many buyers buy "office furniture", and one may do so every year
            same_buyer = (_C.buyer == buyer) | _C.buyer.is_(None) if buyer else sa.true()
            no_other_number = _C.number.is_(None) if number else sa.true()
            related.append(sa.and_(_C.project == project, _unindexed(same_buyer & no_other_number)))
    return sa.or_(*related)


def _order(query: Query, dialect: str) -> list[Any]:
    if query.project:
        step = sa.case({stage: n for n, stage in enumerate(_COURSE)}, value=_C.stage, else_=0)
        return [_C.published_day.is_(None), _C.published_day, step, _C.first_seen]
    newest = _C.published_day.desc()
    return [newest.nulls_last() if dialect == "postgresql" else newest, _C.first_seen.desc()]
