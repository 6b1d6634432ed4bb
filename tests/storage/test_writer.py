import json
from datetime import date, datetime
from decimal import Decimal

import pytest

from scrapy_bodyx.storage import writer as writer_module
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.queries import Query, find
from scrapy_bodyx.storage.rows import make_row
from scrapy_bodyx.storage.writer import RowWriter


@pytest.fixture
def writer(database, tmp_path, monkeypatch):
    monkeypatch.setattr(writer_module, "RETRY_SECONDS", ())
    made = RowWriter(ItemTable(database), tmp_path / "unwritten")
    yield made
    made.table.database.close()


def row(url, body="text", **extra):
    return make_row(url, "spider", {"body": body}, extra)


def keep(writer, content):
    writer.folder.mkdir(parents=True)
    (writer.folder / "1.json").write_text(json.dumps(content), encoding="utf-8")


def test_values_that_a_database_or_json_cannot_hold_become_text(writer, database, rows):
    writer.queue.append(row("u", "a\x00b\ud800", day=date(2024, 3, 5), price=Decimal("1.50")))
    writer.flush()
    (stored,) = rows(database)
    assert stored["body"] == "a\ufffdb\ufffd"
    assert json.loads(stored["extra"]) == {"day": "2024-03-05", "price": "1.50"}


def test_urls_that_differ_only_in_case_are_two_rows_and_a_repeat_is_one(writer, database, rows):
    writer.queue.extend([row("/a", "old"), row("/A"), row("/a", "new")])
    writer.flush()
    assert {r["url"]: r["body"] for r in rows(database)} == {"/a": "new", "/A": "text"}


def test_a_kept_row_does_not_replace_a_newer_one(writer, database, rows):
    keep(writer, {"version": 1, "rows": [row("/a", "old"), row("/b")]})
    writer.queue.append(row("/a", "new"))
    writer.flush()
    assert {r["url"]: r["body"] for r in rows(database)} == {"/a": "new", "/b": "text"}
    assert list(writer.folder.iterdir()) == []


def test_a_kept_row_counts_as_seen_on_the_day_that_it_is_loaded(writer):
    keep(writer, {"version": 2, "rows": [row("/a") | {"crawled_at": "2024-03-05T10:00:00+00:00"}]})
    writer.flush()
    with writer.table.database.engine.connect() as db:
        (found,) = find(db, Query(seen=(datetime(2025, 1, 1), None)), ["first_seen"])
    assert found["first_seen"] == datetime(2024, 3, 5, 10)


def test_a_row_that_is_refused_is_kept_and_does_not_hold_up_its_batch(writer, database, rows):
    writer.queue.extend([row("/a"), row("/bad") | {"crawled_at": None}, row("/b")])
    assert writer.flush() == {"written": 2, "kept": 1}
    (file,) = writer.folder.iterdir()
    assert json.loads(file.read_text())["rows"][0]["url"] == "/bad"


def test_a_file_from_a_newer_release_is_left_as_it_is(writer, caplog):
    keep(writer, {"version": 99, "rows": []})
    writer.flush()
    assert "newer scrapy-bodyx" in caplog.text
    assert (writer.folder / "1.json").exists()
