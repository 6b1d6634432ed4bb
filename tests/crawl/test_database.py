"""Items in BODYX_DATABASE, through real crawls."""

import json
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from functools import partial
from tempfile import mkdtemp
from threading import Event

import pytest

from scrapy_bodyx.storage.items import ItemTable
from tests.support.crawls import ROOT, TIMEOUT, wait_until
from tests.support.pages import lines, notice


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def hold_back(site, numbers):
    released = Event()
    for n in numbers:
        site.routes[f"/notice/{1000 + n}.html"] = lambda n=n: released.wait(TIMEOUT) and notice(n)
    return released


@pytest.fixture(params=["postgresql", "mariadb"])
def own_server(request, setting):
    """Starts and stops a server that no other test uses."""
    setting(f"BODYX_TEST_{request.param.upper()}")
    folder, port = mkdtemp(), str(free_port())

    def control(action, check=True):
        command = [ROOT / ".ci" / "server", action, request.param, folder, port]
        return subprocess.run(
            command, stdout=subprocess.PIPE, text=True, check=check
        ).stdout.strip()

    yield partial(control, "start"), partial(control, "stop")
    control("stop", check=False)
    shutil.rmtree(folder)


def test_items_are_upserted_by_url_with_the_spiders_own_fields(crawl, site, database, rows):
    long_path = "/n/" + "a" * 1500
    site.routes[long_path] = notice(extra="<p>𠮷祥物😀的技术参数符合招标文件的要求。</p>" * 3000)
    urls = [*site.add_notices(2), site.url(long_path)]
    crawl({"BODYX_DATABASE": database}, details=urls, own={"region": "旧"})
    done = crawl({"BODYX_DATABASE": database}, details=urls, own={"region": "'; DROP TABLE x; --"})
    stored = {row["url"]: row for row in rows(database)}
    assert len(rows(database)) == done.stats["bodyx/database/written"] == 3
    assert stored[urls[1]]["body"].split("\n") == lines(1)
    assert stored[urls[2]]["body"].count("𠮷祥物😀") == 3000
    assert json.loads(stored[urls[0]]["extra"]) == {"region": "'; DROP TABLE x; --"}


def test_the_items_of_a_listing_each_get_a_row(crawl, site, new_database, rows):
    database = new_database("sqlite")
    crawl({"BODYX_DATABASE": database}, details=site.add_notices(1), callback="listing")
    assert sorted(row["extra"] for row in rows(database)) == ['{"row": 1}', '{"row": 2}']


def test_every_item_is_written_when_closespider_ends_the_crawl(crawl, site, database, rows):
    settings = {"BODYX_DATABASE": database, "CLOSESPIDER_ITEMCOUNT": 5}
    done = crawl(settings, details=site.add_notices(80))
    assert done.stats["finish_reason"] == "closespider_itemcount"
    assert {row["url"] for row in rows(database)} == {item["url"] for item in done.items}


def test_every_item_is_written_on_sigint(start, site, database, rows):
    urls = site.add_notices(60)
    released = hold_back(site, [10])
    running = start({"BODYX_DATABASE": database}, details=urls, in_order=True)
    wait_until(lambda: "/notice/1010.html" in site.hits)
    running.process.send_signal(signal.SIGINT)
    wait_until(lambda: "Closing spider" in running.log)
    released.set()
    assert running.finish().stats["finish_reason"] == "shutdown"
    assert sorted(row["url"] for row in rows(database)) == urls[:11]


@pytest.mark.parametrize("scheme", ["postgresql", "mysql"])
def test_a_database_that_is_down_at_the_start_stops_the_crawl(start, site, scheme):
    url = f"{scheme}://me:hunter2@127.0.0.1:{free_port()}/items"
    running = start({"BODYX_DATABASE": url}, details=site.add_notices(1))
    assert "BODYX_DATABASE" in running.refusal()
    assert "cannot be reached" in running.refusal()
    assert "hunter2" not in running.log
    assert site.hits == []


def test_no_row_is_lost_when_the_database_stops_and_starts_again(start, site, own_server, rows):
    start_server, stop_server = own_server
    database, urls = start_server(), site.add_notices(30)
    stopped, restarted = hold_back(site, [10]), hold_back(site, [20])
    running = start({"BODYX_DATABASE": database}, details=urls, in_order=True)
    wait_until(lambda: "/notice/1010.html" in site.hits)
    stop_server()
    stopped.set()
    wait_until(lambda: "Its rows are kept" in running.log)
    start_server()
    restarted.set()
    assert running.finish(errors=True).stats["bodyx/database/loaded"] > 0
    assert sorted(row["url"] for row in rows(database)) == urls


def test_rows_kept_in_a_file_are_loaded_by_the_next_run(start, crawl, site, own_server, rows):
    start_server, stop_server = own_server
    database, urls = start_server(), site.add_notices(6)
    stopped = hold_back(site, [0])
    running = start({"BODYX_DATABASE": database}, details=urls, in_order=True)
    wait_until(lambda: site.hits)
    stop_server()
    stopped.set()
    assert running.finish(errors=True).stats["bodyx/database/kept"] == 6
    start_server()
    assert crawl({"BODYX_DATABASE": database}).stats["bodyx/database/loaded"] == 6
    assert sorted(row["url"] for row in rows(database)) == urls


def test_a_shared_queue_hands_out_no_more_while_rows_wait(start, site, setting, tmp_path, rows):
    ItemTable(database := f"sqlite:///{tmp_path}/items.db").database.close()
    settings = {
        "BODYX_DATABASE": database,
        "SCHEDULER": "scrapy_redis.scheduler.Scheduler",
        "SCHEDULER_QUEUE_KEY": f"{site.host}:requests",
        "DUPEFILTER_CLASS": "scrapy_redis.dupefilter.RFPDupeFilter",
        "SCHEDULER_DUPEFILTER_KEY": f"{site.host}:seen",
        "REDIS_URL": setting("BODYX_TEST_REDIS"),
        "CONCURRENT_REQUESTS": 2,
    }
    with closing(sqlite3.connect(tmp_path / "items.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        crawl = start(settings, details=site.add_notices(40))
        wait_until(lambda: site.hits)
        time.sleep(2)
        assert len(site.hits) < 20
    assert crawl.process.wait(TIMEOUT) == 0  # `finish` would mind scrapy-redis's deprecations
    assert len(rows(database)) == 40
