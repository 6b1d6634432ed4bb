"""What outlasts one crawl: the store, redesigns, JOBDIR and other workers."""

import json
import os
import signal
import subprocess
import sys
from threading import Event

import redis

from scrapy_bodyx.storage.store import Store
from tests.support.crawls import ROOT, TIMEOUT, wait_until
from tests.support.pages import lines, notice, redesigned


def test_a_second_crawl_uses_the_xpath_from_its_first_page(crawl, site, tmp_path):
    site.add_notices(9)
    crawl(indexes=[site.url()], limit=2)
    site.hits.clear()
    assert crawl(indexes=[site.url()], limit=2).methods == ["site", "site"]
    assert len(site.hits) == 3
    assert (tmp_path / ".scrapy" / "bodyx.db").exists()


def test_spiders_share_what_they_learn_only_if_asked(crawl, site, database):
    urls, apart = site.add_notices(5), {"BODYX_STORE": database}
    shared = apart | {"BODYX_SHARE_SITES": True}
    crawl(apart, details=urls, name="one")
    assert crawl(apart, details=urls[:1], name="two").methods == ["search"]
    crawl(shared, details=urls, name="one")
    assert crawl(shared, details=urls[:1], name="two").methods == ["site"]


def test_a_redesign_shows_in_the_log_the_stats_a_signal_and_the_store(crawl, site, new_database):
    urls = site.add_notices(30, lambda n: notice(n) if n < 15 else redesigned(n))
    store = new_database("sqlite")
    done = crawl({"BODYX_STORE": store, "BODYX_MAX_EXTRA_PAGES": 0}, details=urls, in_order=True)
    assert [item["body"].split("\n") for item in done.items] == [lines(n) for n in range(30)]
    assert done.methods == (["search"] * 5 + ["site"] * 10) * 2
    assert done.redesigns == [[site.host, '//div[@class="content"]']]
    assert done.log.count("looks redesigned") == done.stats["bodyx/redesigns"] == 1
    with Store(store) as opened:
        (revisions,) = opened.sites().values()
    assert [r.event for r in revisions if r.event != "unsure"] == [
        "learned",
        "redesigned",
        "learned",
    ]


def test_a_running_worker_picks_up_what_another_has_learned(start, crawl, site, database):
    urls, released = site.add_notices(6), Event()
    site.routes["/notice/1005.html"] = lambda: released.wait(TIMEOUT) and notice(5)
    waiting = start({"BODYX_STORE": database, "LOG_LEVEL": "DEBUG"}, details=urls[5:])
    wait_until(lambda: site.hits)
    crawl({"BODYX_STORE": database}, details=urls[:5])
    wait_until(lambda: "Another worker" in waiting.log)
    released.set()
    assert waiting.finish().methods == ["site"]


def test_a_paused_crawl_resumes_with_our_requests_in_its_queue(start, crawl, site):
    urls, released = site.add_notices(12), Event()
    for n in range(2, 12):
        site.routes[f"/notice/{1000 + n}.html"] = lambda n=n: released.wait(TIMEOUT) and notice(n)
    settings = {"JOBDIR": "job", "CONCURRENT_REQUESTS": 1, "BODYX_MAX_EXTRA_PAGES": 3}
    settings["SCHEDULER_DISK_QUEUE"] = "scrapy.squeues.PickleFifoDiskQueue"
    first = start(settings, indexes=[site.url()], limit=2)
    wait_until(lambda: "/notice/1002.html" in site.hits)
    first.process.send_signal(signal.SIGINT)
    wait_until(lambda: "Closing spider" in first.log)
    released.set()
    items = first.finish().items
    second = crawl(settings, indexes=[site.url()], limit=2)
    assert second.stats["bodyx/extra_pages/received"] > 0
    assert sorted(item["url"] for item in items + second.items) == urls[:2]
    assert "scheduler/unserializable" not in first.stats
    assert len(site.hits) == 1 + 2 + 3


def test_two_workers_share_a_crawl_and_store_each_item_once(site, setting, new_database, rows):
    """This runs the example project's profile for scrapy-redis."""
    queue, database = setting("BODYX_TEST_REDIS"), new_database("BODYX_TEST_POSTGRESQL")
    urls, both = site.add_notices(60), Event()
    for n in range(60):
        site.routes[f"/notice/{1000 + n}.html"] = lambda n=n: both.wait(TIMEOUT) and notice(n)
    profile = {"SCRAPY_SETTINGS_MODULE": "demo.settings_redis"}
    environment = os.environ | profile | {"REDIS_URL": queue, "DATABASE_URL": database}
    command = [sys.executable, "-m", "scrapy", "crawl", "notices", "-a", f"urls={site.url()}"]
    command += ["-s", "CONCURRENT_REQUESTS=2", "-s", "BODYX_MAX_EXTRA_PAGES=0", "-o", "-:jsonl"]

    def worker():
        folder = ROOT / "example_project"
        return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE)

    with redis.Redis.from_url(queue) as client:
        client.delete("notices:requests", "notices:dupefilter")
    first = worker()
    wait_until(lambda: len(site.hits) >= 4)  # robots.txt, the index, and two notices
    second = worker()
    wait_until(lambda: site.hits.count("/robots.txt") == 2)
    both.set()
    shares = [w.communicate(timeout=TIMEOUT)[0].splitlines() for w in (first, second)]
    assert all(shares)
    assert sorted(json.loads(line)["url"] for share in shares for line in share) == urls
    assert sorted(row["url"] for row in rows(database)) == urls
    with Store(database) as store:
        assert "learned" in [r.event for r in store.sites()[site.host, "notices"]]
