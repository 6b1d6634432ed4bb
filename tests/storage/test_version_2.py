"""What release 74ca4b1 stored for the demo sites opens whole.

It crawled the news site, monitored the bid site while notice 3 was missing and a third site was
gone, and was taught the field `views`.
"""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from example_project.demo_sites import bids
from scrapy_bodyx.cli.exports import export_sites, import_sites
from scrapy_bodyx.health.diagnosis import Diagnosis
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.storage.database import Database
from scrapy_bodyx.storage.sites import stored_sites
from scrapy_bodyx.storage.store import Store
from tests.support.server import Reply

V2 = Path(__file__).with_name("v2")
BIDS = "http://127.0.0.1:18002"


@pytest.fixture
def old_store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((V2 / "store.sql").read_text("utf-8"))
    return f"sqlite:///{tmp_path}/old.db"


def copy(source, target):
    source, target, tables = Database(source, "old"), Database(target, "new"), sa.MetaData()
    tables.reflect(source.engine)
    with source.engine.connect() as old, target.engine.begin() as new:
        for table in tables.sorted_tables:
            for column in (c for c in table.c if isinstance(c.type, sa.Float)):
                column.type = sa.Double()
            table.dialect_kwargs["mariadb_charset"] = "utf8mb4"
            table.create(new)
            new.execute(table.insert(), old.execute(table.select()).mappings().all())
    source.close()
    target.close()


def test_its_sites_keep_their_health_on_every_database(old_store, database):
    copy(old_store, database)
    with Store(database) as store:
        news, notices, gone = (
            Diagnosis(site, store, Standard(), None) for site in stored_sites(store, None, None)
        )
        assert [found.status for found in (news, notices, gone)] == ["learned", "learned", "silent"]
        assert str(gone.causes[0].reason) == "http://127.0.0.1:18003/: it cannot be read: HTTP 404"
    (crawl,) = notices.site.crawls
    assert (crawl.bodies, crawl.failed, str(crawl.reason)) == (9, 1, "it answers HTTP 404")
    assert list(notices.site.lesson.places) == ["views"]


@pytest.mark.parametrize("kind", ["store", "export"])
def test_its_templates_and_examples_are_exported_again(old_store, tmp_path, kind):
    sets = [f"BODYX_STORE={old_store if kind == 'store' else f'sqlite:///{tmp_path}/new.db'}"]
    if kind == "export":
        import_sites(str(V2 / "export.json"), None, sets)
    export_sites([], None, tmp_path / "again.json", sets, samples=True)
    before, after = (
        json.loads(f.read_bytes()) for f in (V2 / "export.json", tmp_path / "again.json")
    )
    for old, new in zip(before["sites"], after["sites"], strict=True):
        assert new.get("examples") == old.get("examples")
        for key in ("state", "body", "exclude", "pages", "agreeing", "history"):
            assert new["templates"][0][key] == old["templates"][0][key]


def test_the_first_pass_repeats_nothing_and_fetches_what_was_owed(old_store, bodyx, site):
    """Its keys are hashes of URLs, so the test's server stands in for that port, as a proxy."""
    pages = bids.pages(later=True)
    site.routes |= {
        BIDS + path: Reply(page, 200, {"Content-Type": "text/html"}) for path, page in pages.items()
    }
    environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    quick = ["-s", "AUTOTHROTTLE_ENABLED=False", "-s", f"BODYX_STORE={old_store}"]

    def monitor():
        done = bodyx("monitor", f"{BIDS}/", *quick, env=environment | {"http_proxy": site.url()})
        return {int(item["url"][-7:-5]): item for item in map(json.loads, done.stdout.splitlines())}

    items = monitor()
    assert {n: (item["bodyx"]["method"], item["views"]) for n, item in items.items()} == {
        n: ("site", f"{n}8") for n in (3, 11, 12, 13)
    }
    assert monitor() == {}
