"""The item tables and unwritten rows of releases ae5ae3e (v1) and 74ca4b1 (v2) open whole."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
import sqlalchemy as sa

from scrapy_bodyx.storage import items
from scrapy_bodyx.storage.columns import from_json
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.filters import Filters
from scrapy_bodyx.storage.queries import Query, find, reading
from scrapy_bodyx.storage.writer import RowWriter

HERE = Path(__file__).parent


@pytest.fixture
def load(database, tmp_path, rows):
    """Copies a version's table into `database`, and gives its rows by URL."""

    def copy(version):
        with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
            connection.executescript((HERE / version / "items.sql").read_text("utf-8"))
        source, target = Database(f"sqlite:///{tmp_path}/old.db", "old"), Database(database, "old")
        tables = sa.MetaData()
        tables.reflect(source.engine)
        with source.engine.connect() as old, target.engine.begin() as new:
            for table in tables.sorted_tables:
                for column in (c for c in table.c if isinstance(c.type, sa.DateTime)):
                    column.type = sa.DateTime()
                table.dialect_kwargs["mariadb_charset"] = "utf8mb4"
                table.create(new)
                new.execute(table.insert(), old.execute(table.select()).mappings().all())
        source.close()
        target.close()
        return {row["url"]: dict(row) for row in rows(database)}

    return copy


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_items_are_migrated_after_an_interruption_by_workers_that_start_together(
    version, database, load, rows, monkeypatch
):
    old_rows = load(version)
    with monkeypatch.context() as patched:
        patched.setattr(items, "update_states", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            items.ItemTable(database)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: items.ItemTable(database).database.close(), range(4)))
    migrated = {row["url"]: row for row in rows(database)}
    assert {url: {n: migrated[url][n] for n in row} for url, row in old_rows.items()} == old_rows
    (row,) = (row for url, row in migrated.items() if url.endswith("/zbgg/20260003.html"))
    assert (row["host"], str(row["published_day"])) == (row["url"].split("/")[2], "2026-03-03")
    assert str(row["first_seen"])[:10] == str(row["updated"])[:10] == row["crawled_at"][:10]
    assert len({row["fingerprint"] for row in migrated.values()}) == 3


def test_migrated_and_unwritten_rows_answer_the_filters(database, load, tmp_path):
    def budgets(query):
        with reading(database) as db:
            return [row["latest_budget"] for row in find(db, query, ["latest_budget"])]

    load("v2")
    assert budgets(Query(open_at=datetime(2026, 4, 2))) == [130_000, 120_000]
    assert budgets(Filters(words="救护车招标文件", where={"地区": "青川"}).query()) == [120_000]
    writer = RowWriter(items.ItemTable(database), tmp_path / "unwritten")
    writer.folder.mkdir(parents=True)
    shutil.copy(HERE / "v2" / "unwritten.json", writer.folder)
    assert writer.flush() == {"loaded": 1}
    writer.table.database.close()
    assert budgets(Query(open_at=datetime(2026, 4, 2))) == [140_000, 130_000, 120_000]


def test_a_number_that_version_1_wrote_and_json_lacks_is_none():
    assert from_json('{"score": NaN}') == {"score": None}


def test_whether_the_table_is_empty_is_known_without_making_it(database, load, tmp_path):
    assert items.is_empty(database)
    assert list(tmp_path.iterdir()) == []
    load("v2")
    assert not items.is_empty(database)
