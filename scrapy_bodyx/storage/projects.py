"""Keeping each row's state columns true as the other notices of its project are written."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.storage.columns import ITEMS, STATE_COLUMNS, rows_with
from scrapy_bodyx.storage.course import states_of
from scrapy_bodyx.storage.keys import buyer_letters, lots_in, project_letters
from scrapy_bodyx.storage.ties import StoredNotice, projects_of
from scrapy_bodyx.words import project_words

_LINKS = ("number_key", "name_key", "project_id")
_READ = """url_hash host title published published_day first_seen amended copy_key
    stage number project buyer budget deadline""".split()


def update_states(db: sa.Connection, keys: Collection[str]) -> set[str]:
    """Work out the projects of these rows afresh. Return the keys of all the rows looked at."""
    rows = _related(db, keys)
    notices = filter(None, map(_notice, rows.values()))
    states = {key: dict.fromkeys(STATE_COLUMNS) | {"project_id": key} for key in rows}
    for project in projects_of(notices):
        states |= states_of(project)
    changed = [
        state | {"key": key}
        for key, state in states.items()
        if any(rows[key][name] != value for name, value in state.items())
    ]
    if changed:
        db.execute(ITEMS.update().where(ITEMS.c.url_hash == sa.bindparam("key")), changed)
    return set(rows)


def _related(db: sa.Connection, keys: Collection[str]) -> dict[str, Any]:
    """The rows, and all that a shared number, name or project leads to from them."""
    names = [*dict.fromkeys([*_READ, *_LINKS, *STATE_COLUMNS])]
    rows: dict[str, Any] = {}
    asked: dict[str, set[str | None]] = {link: {None} for link in _LINKS}
    found = list(rows_with(db, "url_hash", keys, names))
    while found:
        rows |= {row["url_hash"]: row for row in found}
        wanted = {link: {row[link] for row in found} - asked[link] for link in _LINKS}
        near = set()
        for link, values in wanted.items():
            near |= {row["url_hash"] for row in rows_with(db, link, values, ["url_hash"])}
            asked[link] |= values
        found = list(rows_with(db, "url_hash", near - rows.keys(), names))
    return rows


def _notice(row: Any) -> StoredNotice | None:
    if not ((stage := row["stage"]) and row["first_seen"]):
        return None
    return StoredNotice(
        key=row["url_hash"],
        stage=stage,
        day=row["published_day"] or row["first_seen"].date(),
        first_seen=row["first_seen"],
        published=row["published"] or "",
        host=row["host"] or "",
        number=letters_of(row["number"] or ""),
        name=project_letters(row["project"]),
        buyer=buyer_letters(row["buyer"]),
        lots=lots_in(row["title"]),
        budget=row["budget"],
        deadline=row["deadline"],
        postpones=stage == "change" and bool(project_words.POSTPONED.search(row["title"] or "")),
        amended=row["amended"],
        copy_key=row["copy_key"],
    )
