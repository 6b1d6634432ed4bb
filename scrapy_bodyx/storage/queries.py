"""Questions about the stored items."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

import sqlalchemy as sa

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.storage.columns import COURSE, ITEMS, VERSION, batches, rows_with
from scrapy_bodyx.storage.database import Database, exists
from scrapy_bodyx.storage.formats import version_of
from scrapy_bodyx.storage.search_words import Words

Condition: TypeAlias = sa.ColumnElement[bool]

MAX_PROJECTS = 200  # that a part of a name may stand for
RECENT = timedelta(
    7
)  # a common word or value fills a table from these days, with no need for a scan
_C = ITEMS.c
_OTHER = ITEMS.alias("other").c


@dataclass(frozen=True, slots=True)
class Query:
    """A range includes both of its ends, and None leaves an end open.

    `words`, `budget` and `open_at` are asked of a row's project, and the rest of the row itself.
    """

    words: Words | None = None
    days: tuple[date | None, date | None] = (None, None)
    seen: tuple[datetime | None, datetime | None] = (None, None)  # in UTC
    hosts: Sequence[str] = ()
    stages: Sequence[str] = ()
    buyer: str | None = None
    budget: tuple[float | None, float | None] = (None, None)
    open_at: datetime | None = None  # on the notices' clock
    unique: bool = False
    project: str | None = None
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)  # any of a column's values


@contextmanager
def reading(url: str) -> Iterator[sa.Connection]:
    """A connection to a database that has an item table, which is migrated if it is old."""
    if not exists(url):
        raise BodyxError(f"the database {url} does not exist")
    with closing(Database(url, "BODYX_DATABASE")) as database:
        version = database.run(partial(version_of, ITEMS), "cannot be read")
        if version is None:
            raise database.error("has no items. `bodyx monitor --database URL` writes them")
        if version != VERSION:
            from scrapy_bodyx.storage.items import ItemTable  # which is slow to import

            ItemTable(url).database.close()
        with database.connected("cannot be read") as db:
            yield db


def find(
    db: sa.Connection, query: Query, names: Sequence[str], limit: int | None = None
) -> Iterator[Mapping[Any, Any]]:
    """These columns of the matching rows. Only keys are sorted, since a row is large."""
    for part in batches(find_keys(db, query, limit)):
        rows = {
            row["url_hash"]: row for row in rows_with(db, "url_hash", part, ["url_hash", *names])
        }
        yield from (rows[key] for key in part if key in rows)


def find_keys(db: sa.Connection, query: Query, limit: int | None = None) -> list[str]:
    is_narrow = any(
        (*query.days, *query.seen, query.hosts, query.buyer, query.open_at, query.project)
    )
    if (query.words or query.where) and limit and not is_narrow:
        recent = find_keys(db, replace(query, days=(date.today() - RECENT, None)), limit)
        if len(recent) == limit:
            return recent
    keys = sa.select(_C.url_hash).where(*_filters(query, scan=not is_narrow))
    if query.project:
        keys = keys.where(_of_project(db, query.project))
    keys = keys.order_by(*_order(query, db.dialect.name))
    if not query.unique:
        return list(db.scalars(keys.limit(limit)))
    with db.execute(keys.add_columns(_C.copy_key)) as rows:
        return list(islice(_originals(db, query, rows), limit))


def matching(db: sa.Connection, query: Query, keys: Iterable[str]) -> set[str]:
    """Those of these rows that match, copies too. It reads no other row's project."""
    filters = [*_filters(query), *([_of_project(db, query.project)] if query.project else [])]
    select = sa.select(_C.url_hash).where(*map(_unindexed, filters))
    return {
        key for part in batches(keys) for key in db.scalars(select.where(_C.url_hash.in_(part)))
    }


def copies_among(
    db: sa.Connection, copy_keys: Iterable[str], filters: Iterable[Condition] = ()
) -> Iterator[tuple[str, str]]:
    """The key of each row that is a true copy, with that of the earlier row that it copies."""
    rows = sa.select(_C.url_hash, _C.copy_key, _C.host, _C.text_key)
    rows = rows.where(*map(_unindexed, filters)).order_by(_C.first_seen, _C.url_hash)
    for part in batches(copy_keys):
        shared = sa.select(_OTHER.copy_key).where(_OTHER.copy_key.in_(part))
        shared = shared.group_by(_OTHER.copy_key).having(sa.func.count() > 1)
        firsts: dict[str, tuple[str, str]] = {}
        texts: dict[tuple[str, str], str] = {}
        found = db.execute(rows.where(_C.copy_key.in_(db.scalars(shared).all()))).all()
        for key, copy_key, host, text in found:
            first, first_host = firsts.setdefault(copy_key, (key, host))
            original = texts.setdefault((copy_key, text), key) if host == first_host else first
            if original != key:
                yield key, original


def has_column(db: sa.Connection, name: str) -> bool:
    """Whether any item has a field of the user's by this name."""
    return bool(db.scalar(sa.select(_C.url_hash).where(_has(_C.extra, _json_key(name))).limit(1)))


def _filters(query: Query, scan: bool = False) -> Iterator[Condition]:
    yield from _between(_C.published_day, query.days)
    if query.seen[1]:
        yield sa.or_(*(sa.and_(*_between(at, query.seen)) for at in (_C.first_seen, _C.updated)))
    else:
        yield from _between(_C.updated, query.seen)
    yield from _between(_C.open_until, (query.open_at, None))
    if in_range := list(_between(_C.latest_budget, query.budget)):
        is_call = _unindexed((_C.stage == "call") | _C.open_until.is_not(None))
        yield sa.and_(*in_range) | (_C.latest_budget.is_(None) & is_call)
    if query.hosts:
        yield _C.host.in_(query.hosts)
    if query.stages:
        yield _C.stage.in_(query.stages)
    if query.buyer:
        yield _C.buyer.in_(_values_with("buyer", query.buyer))
    for name, values in query.where.items():
        yield _is_one_of(name, values, scan and not query.words)
    if query.words:
        yield _says(query.words, scan)


def _between(column: sa.ColumnElement[Any], ends: tuple[Any, Any]) -> Iterator[Condition]:
    if ends[0] is not None:
        yield column >= ends[0]
    if ends[1] is not None:
        yield column <= ends[1]


def _is_one_of(name: str, values: Sequence[str], scan: bool) -> Condition:
    """Of a field of the user's. `scan` is as for `_says`."""
    extra = (_OTHER if scan else _C).extra
    has_one = sa.or_(*(_has(extra, text) for v in values for text in _json_pairs(name, v)))
    return _C.url_hash.in_(sa.select(_OTHER.url_hash).where(has_one)) if scan else has_one


def _json_key(name: str) -> str:
    return f"{json.dumps(name, ensure_ascii=False)}: "


def _json_pairs(name: str, value: str) -> list[str]:
    """How `extra` spells a field with this value, as a text or as a number."""
    bare = (
        [f"{value},", f"{value}}}"] if value.replace(".", "").isalnum() and value.isascii() else []
    )
    return [_json_key(name) + text for text in (json.dumps(value, ensure_ascii=False), *bare)]


def _says(words: Words, scan: bool = False) -> Condition:
    """A word counts for every notice of a project if it is in one of them.

    With `scan`, the table is read once from end to end, and not project by project.
    """
    if isinstance(words, str):
        return _any_says([words], scan)
    if words.operator == "NOT":
        return ~_says(words.parts[0])
    if words.operator == "AND":
        return sa.and_(_says(words.parts[0], scan), *map(_says, words.parts[1:]))
    plain = [part for part in words.parts if isinstance(part, str)]
    clauses = [_says(part, scan) for part in words.parts if not isinstance(part, str)]
    return sa.or_(*clauses, *([_any_says(plain, scan)] if plain else []))


def _any_says(words: list[str], scan: bool) -> Condition:
    texts = (_OTHER.title, _OTHER.body, _OTHER.attachment_text)
    has_one = sa.or_(*(_has(text, word) for text in texts for word in words))
    if scan:
        return _C.project_id.in_(sa.select(_OTHER.project_id).where(has_one))
    return sa.exists().where(_OTHER.project_id == _C.project_id, has_one)


def _has(column: sa.ColumnElement[Any], word: str) -> Condition:
    if word.lower() == word.upper():  # as Chinese is, so no text need be folded
        return column.contains(word, autoescape=True)
    return column.icontains(word, autoescape=True)


def _values_with(name: str, part: str) -> sa.Select[Any]:
    """This reads only the column's index, where a plain LIKE would read every row."""
    return sa.select(_OTHER[name]).where(_has(_OTHER[name], part)).distinct()


def _unindexed(condition: Condition) -> Condition:
    """SQLite has no statistics, and might otherwise choose the index that narrows least."""
    return sa.func.coalesce(condition, sa.false(), type_=sa.Boolean)


def _originals(db: sa.Connection, query: Query, rows: Iterable[Any]) -> Iterator[str]:
    """A copy that came on an earlier day counts, so a daily list does not repeat yesterday's."""
    whenever = replace(query, days=(None, None), seen=(None, None))
    judged: set[str | None] = {None}
    copies: set[str] = set()
    for part in batches(rows):
        unjudged = {row.copy_key for row in part} - judged
        copies.update(key for key, _ in copies_among(db, unjudged, _filters(whenever)))
        judged |= unjudged
        yield from (row.url_hash for row in part if row.url_hash not in copies)


def _of_project(db: sa.Connection, name: str) -> Condition:
    """The notices that are named, and all that may be of their projects, even in doubt."""
    if "://" in name:
        named = _C.url == name
    else:
        named = (_C.number == name) | _C.project.in_(_values_with("project", name))
    facts = sa.select(_C.project_id, _C.number, _C.project, _C.buyer).where(named).distinct()
    related = [named]
    for project_id, number, project, buyer in db.execute(facts.limit(MAX_PROJECTS)):
        related.append(_C.project_id == project_id)
        if number:
            related.append(_C.number == number)
        if project:  # many buyers buy "office furniture", and one may do so every year
            same_buyer = (_C.buyer == buyer) | _C.buyer.is_(None) if buyer else sa.true()
            no_other_number = _C.number.is_(None) if number else sa.true()
            related.append(sa.and_(_C.project == project, _unindexed(same_buyer & no_other_number)))
    return sa.or_(*related)


def _order(query: Query, dialect: str) -> list[Any]:
    if query.project:
        step = sa.case({stage: n for n, stage in enumerate(COURSE)}, value=_C.stage, else_=0)
        return [_C.published_day.is_(None), _C.published_day, step, _C.first_seen]
    newest = _C.published_day.desc()
    return [newest.nulls_last() if dialect == "postgresql" else newest, _C.first_seen.desc()]
