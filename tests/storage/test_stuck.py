"""A database that neither answers nor fails."""

import json

import pytest

from scrapy_bodyx.storage import database as database_module
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row
from scrapy_bodyx.storage.writer import RowWriter

LOCKS = {
    "sqlite": "BEGIN EXCLUSIVE",
    "postgresql": "LOCK TABLE bodyx_items",
    "mariadb": "LOCK TABLES bodyx_items WRITE",
}


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # the stuck connection is left to its thread
def test_rows_go_to_a_file_and_come_back_when_the_lock_is_gone(
    database, tmp_path, rows, monkeypatch
):
    writer, other = RowWriter(ItemTable(database), tmp_path / "kept"), Database(database, "other")
    with monkeypatch.context() as patched, other.engine.connect() as locker:
        patched.setattr(database_module, "DEADLINE_SECONDS", 0.3)
        locker.exec_driver_sql(LOCKS[other.backend])
        for url in ("/a", "/b"):
            writer.queue.append(make_row(url, "spider", {"body": "text"}, {}))
            assert writer.flush(last=True) == {"kept": 1}
    other.close()
    kept = [json.loads(file.read_bytes())["rows"][0]["url"] for file in writer.folder.iterdir()]
    assert sorted(kept) == ["/a", "/b"]
    later = RowWriter(ItemTable(database), tmp_path / "kept")
    assert later.flush() == {"loaded": 2}
    assert sorted(row["url"] for row in rows(database)) == ["/a", "/b"]
    for table in (writer.table, later.table):
        table.database.close()
