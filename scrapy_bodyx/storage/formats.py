"""Our tables, the version of each, and bringing one up to date."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import mysql, postgresql, sqlite

from scrapy_bodyx.storage.database import Database

LONG_TEXT = sa.Text().with_variant(mysql.LONGTEXT(), "mysql", "mariadb")
METADATA = sa.MetaData()
LOCK_NAME, LOCK_NUMBER = "bodyx_formats", 0x626F647978
LOCK_SECONDS = 600  # another worker may be migrating a large table
_MYSQL_TEXT = {"charset": "utf8mb4", "collate": "utf8mb4_bin"}


def table(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    utf8: dict[str, Any] = {
        f"{dialect}_{key}": value
        for dialect in ("mysql", "mariadb")
        for key, value in _MYSQL_TEXT.items()
    }
    return sa.Table(name, METADATA, *columns, sqlite_autoincrement=True, **utf8)


FORMATS = table(
    "bodyx_formats",
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Format:
    table: sa.Table
    version: int
    # From each earlier version to the next. A step that was interrupted is run again.
    migrations: Mapping[int, Callable[[sa.Connection], None]] = field(default_factory=dict)


def prepare(database: Database, formats: list[Format], problem: str) -> None:
    """Create or migrate the tables. Refuse one that a later release wrote, and leave it be."""
    versions = database.run(partial(_versions, database, formats), problem)
    if versions != [wanted.version for wanted in formats]:
        database.run(partial(_update, database, formats), problem, patient=True)


def version_of(data: sa.Table, db: sa.Connection) -> int | None:
    """None if the table is not there."""
    if not {data.name, FORMATS.name} <= set(sa.inspect(db).get_table_names()):
        return None
    version: int | None = db.scalar(sa.select(FORMATS.c.version).filter_by(name=data.name))
    return version


def upsert(data: sa.Table, backend: str) -> sa.Insert:
    """An insert that replaces the row with the same primary key."""
    names = [column.name for column in data.c if not column.primary_key]
    if backend in ("mysql", "mariadb"):
        update = mysql.insert(data)
        return update.on_duplicate_key_update({name: update.inserted[name] for name in names})
    insert = sqlite.insert(data) if backend == "sqlite" else postgresql.insert(data)
    changes = {name: insert.excluded[name] for name in names}
    return insert.on_conflict_do_update(index_elements=list(data.primary_key), set_=changes)


def _versions(database: Database, formats: list[Format], db: sa.Connection) -> list[int | None]:
    """None for a table that is not there. A version is written first, so that comes second here."""
    tables = set(sa.inspect(db).get_table_names())
    rows = db.execute(FORMATS.select()).all() if FORMATS.name in tables else []
    stated = {row.name: row.version for row in rows}
    for wanted in formats:
        name, found = wanted.table.name, stated.get(wanted.table.name)
        if found is None and name in tables:
            raise database.error(f"is damaged: the table {name} has no format version")
        if isinstance(found, int) and found > wanted.version:
            raise database.error(
                f"has format version {found}, which is newer than this release's "
                f"{wanted.version}: upgrade scrapy-bodyx"
            )
        if found not in (None, wanted.version, *wanted.migrations):
            raise database.error(f"is damaged: its format version is {found!r}")
    return [stated.get(f.table.name) if f.table.name in tables else None for f in formats]


def _update(database: Database, formats: list[Format], db: sa.Connection) -> None:
    with _alone(db, database.backend):
        versions = _versions(database, formats, db)
        FORMATS.create(db, checkfirst=True)
        for wanted, version in zip(formats, versions, strict=True):
            for earlier in range(version or wanted.version, wanted.version):
                wanted.migrations[earlier](db)
            row = {"name": wanted.table.name, "version": wanted.version}
            db.execute(upsert(FORMATS, database.backend), row)
            wanted.table.create(db, checkfirst=True)
        db.commit()


@contextmanager
def _alone(db: sa.Connection, backend: str) -> Iterator[None]:
    """Workers that start together take turns. MySQL's lock is no part of a transaction."""
    if backend == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
        yield
    elif backend == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(LOCK_NUMBER)))
        db.exec_driver_sql("SET LOCAL lock_timeout = '30s'")
        yield
    else:
        name = sa.func.sha2(sa.func.concat(LOCK_NAME, sa.func.database()), 224)
        db.execute(sa.select(sa.func.get_lock(name, LOCK_SECONDS)))
        db.exec_driver_sql("SET SESSION lock_wait_timeout = 30")
        try:
            yield
        finally:
            db.rollback()
            db.execute(sa.select(sa.func.release_lock(name)))
