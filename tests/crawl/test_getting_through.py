"""`bodyx monitor` keeps a site's pace, and gets what a browser would."""

import json
import time
from itertools import pairwise
from threading import Event

import pytest
from scrapy import Request, Spider
from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.polite.settings import AsBrowser
from tests.documents.samples import pdf
from tests.support.pages import lines, notice, title
from tests.support.sections import dated, day, listing, path, publish
from tests.support.server import Reply, redirect

QUICK = ["-s", "AUTOTHROTTLE_ENABLED=False"]


def bodies(done):
    items = map(json.loads, done.stdout.splitlines())
    return {item["title"]: item["body"].split("\n") for item in items}


def test_crawl_delay_and_retry_after_are_obeyed(bodyx, site):
    url, answers = publish(site, 3), iter([Reply(status=429, headers={"Retry-After": "2"})])
    site.routes["/robots.txt"] = Reply(b"User-agent: *\nCrawl-delay: 0.4")
    site.routes[path(1)] = lambda: next(answers, dated(1))
    assert len(bodies(bodyx("monitor", url, *QUICK))) == 3
    # A request may be slow to arrive, so only the spans from an answer are sure.
    gaps = [later - earlier for earlier, later in pairwise(site.times)]
    assert max(gaps[site.hits.index(path(1)) :]) > 1.9
    assert site.times[-1] - site.times[0] > 2 + 3 * 0.4 - 0.1


@pytest.mark.parametrize(
    ("url", "meta", "slot"),
    [
        ("http://bids.example:8081/1.html", {}, "bids.example:8081"),
        ("http://bids.example:8081/1.html", {"download_slot": "mine"}, "mine"),
        ("http://bids.example/1.html", {}, None),
        ("http://named.example:8081/1.html", {}, None),
    ],
)
def test_a_site_on_another_port_waits_in_its_own_slot(url, meta, slot):
    crawler = Crawler(Spider, {"DOWNLOAD_SLOTS": {"named.example": {"delay": 5}}})
    AsBrowser(crawler).process_request(request := Request(url, meta=meta))
    assert request.meta.get("download_slot") == slot


def test_a_slow_page_comes_and_a_stalled_one_is_owed(bodyx, site):
    url, ended = publish(site, 3), Event()

    def drip(page, stalls):
        for start in range(0, len(page), 100):
            yield page[start : start + 100]
            ended.wait(60) if stalls else time.sleep(0.4)

    site.routes[path(1)] = lambda: Reply(drip(dated(1).encode(), False))
    site.routes[path(2)] = lambda: Reply(drip(dated(2).encode(), True))
    done = bodyx("monitor", url, *QUICK, "-s", "DOWNLOAD_TIMEOUT=2", "-s", "RETRY_ENABLED=False")
    ended.set()
    assert bodies(done) == {title(n): lines(n) for n in (0, 1)}
    assert "the server sent nothing for 2 seconds" in done.stderr


def test_odd_headers_and_a_forwarding_script_hide_no_notice(bodyx, site, serve):
    url, elsewhere = publish(site, 4), serve()
    elsewhere.routes["/3.html"] = dated(3)
    site.routes |= {
        path(0): Reply(dated(0).encode(), headers={"Content-Type": "application/octet-stream"}),
        path(1): Reply(dated(1).encode(), headers={"Content-Encoding": "UTF-8"}),
        path(2): Reply(dated(2).encode(), headers={"Content-Type": "text/html, text/html"}),
        path(3): f'<script>location.href = "{elsewhere.url("/3.html")}"</script>',
    }
    assert bodies(bodyx("monitor", url, *QUICK)) == {title(n): lines(n) for n in range(4)}


def test_a_login_stays_with_its_host_and_is_written_nowhere(bodyx, site, serve, tmp_path):
    other = serve()
    links = ["/0.html", "/away", other.url("/2.html")]
    site.routes |= {
        "/list": listing([(link, title(n), day(n)) for n, link in enumerate(links)]),
        "/0.html": notice(0, extra=f'<p><a href="{other.url("/a.pdf")}">招标文件.pdf</a></p>'),
        "/away": redirect(other.url("/1.html")),
    }
    other.routes |= {"/1.html": dated(1), "/2.html": dated(2), "/a.pdf": Reply(pdf("招标文件"))}
    url = site.url("/list").replace("//", "//me:secret@")
    (tmp_path / "sites.csv").write_text(f"url,cookie,title\n{url},id=secret,Ours\n")
    debug = ["-s", "LOG_LEVEL=DEBUG"]
    done = bodyx("monitor", "--sites", "sites.csv", "--attachments", *QUICK, *debug)

    def logins(server):
        return {(sent["Cookie"], sent["Authorization"]) for sent in server.headers.values()}

    assert logins(site) == {("id=secret", "Basic bWU6c2VjcmV0")}
    assert (len(other.headers), logins(other)) == (4, {(None, None)})
    items = list(map(json.loads, done.stdout.splitlines()))
    assert sorted((i["title"], i["site_title"]) for i in items) == [
        (title(n), "Ours") for n in range(3)
    ]
    assert "secret" not in done.stdout + done.stderr
    assert b"secret" not in (tmp_path / ".scrapy" / "bodyx.db").read_bytes()
