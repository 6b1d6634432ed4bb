"""Scrapyd, logins, scrapy-poet and scrapy-playwright."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.crawl.test_database import free_port
from tests.support.crawls import SETTINGS, run, wait_until
from tests.support.pages import lines, notice, paragraphs
from tests.support.sections import publish
from tests.support.server import Reply, redirect

MONITOR = """
from scrapy_bodyx import MonitorSpider

class Watch(MonitorSpider):
    name = "watch"
"""
POET = """
import scrapy
from web_poet import HttpResponse, ItemPage

class Listing(ItemPage):
    def __init__(self, response: HttpResponse):
        self.first = response.css("ul.list a")[0].attrib["href"]

class Notices(scrapy.Spider):
    name = "poet"

    def parse(self, response, listing: Listing):
        yield response.follow(listing.first, self.detail)

    def detail(self, response):
        yield {"url": response.url}
"""
BROWSER = """
import scrapy

class Notices(scrapy.Spider):
    name = "browser"

    def parse(self, response):
        for n, link in enumerate(response.css("ul.list a")):
            meta = {"playwright": True, "playwright_include_page": True}
            yield response.follow(link, self.detail, meta=meta | {"playwright_context": f"c{n}"})

    async def detail(self, response):
        page = response.meta["playwright_page"]
        await page.close()
        await page.context.close()
        yield {"url": response.url}
"""


def in_two_pages(n):
    return notice(
        n, after=f'<div class="pages"><a href="/notice/{1000 + n}_2.html">下一页</a></div>'
    )


@pytest.fixture
def run_spider(tmp_path, site):
    """With a settings module and no scrapy.cfg. Returns the items in the order of their URLs."""

    def items_of(code, settings):
        settings = SETTINGS | {"BODYX_MAX_EXTRA_PAGES": 0} | settings
        (tmp_path / "settings.py").write_text(
            "".join(f"{k} = {v!r}\n" for k, v in settings.items())
        )
        (tmp_path / "spider.py").write_text(f"{code}\nNotices.start_urls = [{site.url()!r}]")
        env = os.environ | {"SCRAPY_SETTINGS_MODULE": "settings"}
        done = run("scrapy", "runspider", "spider.py", "-O", "items.json", cwd=tmp_path, env=env)
        assert "ERROR" not in done.stderr, done.stderr
        return sorted(json.loads((tmp_path / "items.json").read_bytes()), key=lambda i: i["url"])

    return items_of


@pytest.fixture
def scrapyd(tmp_path):
    """Runs the spider `watch` as a job, and waits for its end."""
    port, settings = free_port(), SETTINGS | {"SPIDER_MODULES": ["p.watch"], "ADDONS": {}}
    (tmp_path / "scrapyd.conf").write_text(
        f"[scrapyd]\nbind_address=127.0.0.1\nhttp_port={port}\npoll_interval=0.2\nitems_dir=items\n"
    )
    (tmp_path / "eggs/p").mkdir(parents=True)
    with ZipFile(tmp_path / "eggs/p/1.egg", "w") as egg:
        egg.writestr("p/__init__.py", "")
        egg.writestr("p/watch.py", MONITOR)
        egg.writestr("p/settings.py", "".join(f"{k} = {v!r}\n" for k, v in settings.items()))
        egg.writestr("EGG-INFO/PKG-INFO", "Metadata-Version: 1.0\nName: p\nVersion: 1.0\n")
        egg.writestr("EGG-INFO/entry_points.txt", "[scrapy]\nsettings = p.settings\n")

    def ask(page, form=None):
        with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/{page}.json", form) as answer:
            return json.load(answer)

    def job(url):
        before = ask("daemonstatus")["finished"]
        name = ask("schedule", f"project=p&spider=watch&start_urls={url}".encode())["jobid"]
        wait_until(lambda: ask("daemonstatus")["finished"] > before)
        return [
            json.loads(line)
            for line in (tmp_path / f"items/p/watch/{name}.jl").read_bytes().splitlines()
        ]

    with subprocess.Popen([sys.executable, "-m", "scrapyd"], cwd=tmp_path) as server:
        try:
            wait_until(lambda: ask("daemonstatus"))
            yield job
        finally:
            server.terminate()


def test_the_monitor_runs_and_remembers_under_scrapyd(scrapyd, site, tmp_path):
    assert len(scrapyd(publish(site, 8))) == 8
    (item,) = scrapyd(publish(site, 9))
    assert (item["body"].split("\n"), item["bodyx"]["method"]) == (lines(8), "site")
    assert (tmp_path / ".scrapy/bodyx.db").exists()


def test_our_requests_carry_the_login_and_encode_queries_as_the_page_does(crawl, site):
    body = '<iframe src="/view?f=公告\\1" width="100%" height="600"></iframe>'
    page = notice(body=body).replace("©", "").encode("gbk")
    frame = "/view?f=%B9%AB%B8%E6%5C1"
    site.routes["/a.html"] = Reply(page, headers={"Content-Type": "text/html; charset=gbk"})
    site.routes[frame] = site.routes[frame.replace("%5C", "\\")] = paragraphs(lines())
    (item,) = crawl(details=[site.url("/a.html")], headers={"X-Token": "7"}).items
    assert item["body"].split("\n") == lines()
    sent = site.headers[site.hits[-1]]
    assert (sent["X-Token"], sent["Referer"]) == ("7", site.url("/a.html"))


def test_scrapy_poet_builds_nothing_for_our_requests(run_spider, site):
    site.add_notices(1, in_two_pages)
    site.routes["/notice/1000_2.html"] = notice(body=paragraphs(lines(7)))
    (item,) = run_spider(POET, {"ADDONS": {"scrapy_bodyx.Addon": 500, "scrapy_poet.Addon": 300}})
    assert item["body"].split("\n") == lines(0) + lines(7)


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_browsers_closed_context_and_unseen_redirect_do_no_harm(run_spider, site, serve):
    other = serve()
    other.routes["/x.html"] = notice(1, body=paragraphs(lines(8)))
    site.add_notices(2, in_two_pages)
    site.routes["/notice/1000_2.html"] = notice(body=paragraphs(lines(7)))
    site.routes["/notice/1001_2.html"] = redirect(other.url("/x.html"))
    handler = "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    launch = {"executable_path": shutil.which("chromium"), "args": [loopback_only]}
    settings = {"DOWNLOAD_HANDLERS": {"http": handler}, "PLAYWRIGHT_LAUNCH_OPTIONS": launch}
    joined, refused = run_spider(BROWSER, settings | {"PLAYWRIGHT_MAX_CONTEXTS": 1})
    assert joined["body"].split("\n") == lines(0) + lines(7)
    assert (refused["body"].split("\n"), refused["bodyx"]["incomplete"]) == (lines(1), True)
