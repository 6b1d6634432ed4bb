import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from scrapy_bodyx import Site, extract
from scrapy_bodyx.errors import StorageError
from scrapy_bodyx.site.watch.revision import Preview, Revision
from scrapy_bodyx.storage.store import Store
from tests.support.crawls import ROOT
from tests.support.pages import lines, notice, site_of

(TEMPLATE,) = site_of(notice).templates
LEARNED = Revision("a.test", "learned", TEMPLATE, Preview("http://a.test/1", (("body", "正文😀"),)))
WRITER = """
import itertools, sys
from dataclasses import replace
from scrapy_bodyx.storage.store import Store
from tests.storage.test_store import LEARNED

store = Store(sys.argv[1])
for n in itertools.count():
    store.add("spider", [replace(LEARNED, host=f"{n}.test")] * 20)
    print(n, flush=True)
"""


def sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def test_a_revision_comes_back_as_it_was_stored(database):
    with Store(database) as store:
        store.add("spider", [LEARNED])
    with Store(database) as store:
        assert store.sites() == {("a.test", "spider"): [LEARNED]}
        assert [revision.template for revision in store.news("spider")] == [TEMPLATE]
        assert store.news("spider") == store.news("another") == []


def test_workers_that_start_and_write_at_once_lose_nothing(database):
    def work(_):
        with Store(database) as store:
            for _ in range(10):
                store.add("spider", [LEARNED])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    with Store(database) as store:
        assert store.sites() == {("a.test", "spider"): [LEARNED] * 40}


def test_a_store_opens_whole_after_kill_9(database):
    command = [sys.executable, "-c", WRITER, database]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
        committed = [writer.stdout.readline() for _ in range(5)]
        writer.kill()
    with Store(database) as store:
        sites = store.sites()
    assert len(sites) >= len(committed)
    assert {len(revisions) for revisions in sites.values()} == {20}


def test_a_version_1_store_loads(tmp_path):
    sql(tmp_path / "v1.db", Path(__file__).with_name("store-v1.sql").read_text("utf-8"))
    with Store(f"sqlite:///{tmp_path}/v1.db") as store:
        (revision,) = store.sites()["example.test", "notices"]
    article = extract(notice(9), site=Site((revision.template,)))
    assert (article.method, article.body.split("\n")) == ("site", lines(9))
    assert (revision.template.confidence, revision.preview.lines[0][0]) == (1.0, "other")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda file: sql(file, "UPDATE bodyx_formats SET version = 99"),
            "newer than this release",
        ),
        (lambda file: sql(file, "DELETE FROM bodyx_formats"), "damaged"),
        (lambda file: sql(file, "UPDATE bodyx_templates SET template = '{'"), "damaged: row 1"),
        (lambda file: file.write_bytes(file.read_bytes()[:6000]), "damaged"),
        (lambda file: file.write_bytes(b"not a database at all" * 100), "damaged"),
    ],
)
def test_a_newer_or_damaged_store_is_refused_and_left_as_it_is(tmp_path, damage, message):
    file = tmp_path / "store.db"
    with Store(f"sqlite:///{file}") as store:
        store.add("spider", [LEARNED])
    damage(file)
    before = file.read_bytes()
    with pytest.raises(StorageError, match=message), Store(f"sqlite:///{file}") as store:
        store.news("spider")
    assert file.read_bytes() == before
