"""Bodies in frames, and articles in numbered pages."""

from threading import Event

import pytest

from tests.support.crawls import wait_until
from tests.support.pages import lines, notice, paragraphs, title
from tests.support.server import Reply, redirect

FRAME = f"<html><body>{paragraphs(lines())}</body></html>"


def framed(source):
    return notice(body=f'<iframe src="{source}" width="100%" height="600"></iframe>')


def paged(site, count, path=lambda page: f"/a/77_{page}.html"):
    paths = ["/a/77.html", *map(path, range(2, count + 1))]
    for n, here in enumerate(paths):
        links = "".join(f'<a href="{p}">{number}</a> ' for number, p in enumerate(paths, start=1))
        onward = "".join(f'<a href="{p}">下一页</a>' for p in paths[n + 1 : n + 2])
        pager = f'<div class="pages">{links}{onward}</div>'
        site.routes[here] = notice(body=paragraphs(lines(n)), after=pager)
    return [site.url(paths[0])]


def test_a_body_in_a_frame_is_fetched(crawl, site):
    site.routes |= {"/a.html": framed("/inner/1.html"), "/inner/1.html": FRAME}
    (item,) = crawl(details=[site.url("/a.html")]).items
    assert item["body"].split("\n") == lines()
    assert (item["title"], item["published"], item["source"]) == (title(), "2024-03-05", "市财政局")
    assert "incomplete" not in item["bodyx"]


def test_a_frame_on_a_learned_site_is_fetched(crawl, site):
    urls = site.add_notices(6)
    site.routes |= {"/notice/1005.html": framed("/inner/1.html"), "/inner/1.html": FRAME}
    assert crawl(details=urls, in_order=True).items[-1]["body"].split("\n") == lines()


@pytest.mark.parametrize("path", ["/a/77_{}.html", "/a/77.html?page={}", "/a/77/{}"])
def test_numbered_pages_are_joined_into_one_item(crawl, site, path):
    (item,) = crawl({"BODYX_MAX_EXTRA_PAGES": 0}, details=paged(site, 3, path.format)).items
    assert item["body"].split("\n") == lines(0) + lines(1) + lines(2)
    assert item["body_html"].count("<p>") == 9


def test_the_next_article_is_not_the_next_page(crawl, site):
    links = '<div><a href="/a/78.html">下一篇</a> <a href="/a/79.html">Next</a></div>'
    site.routes |= {"/a/77.html": notice(after=links), "/a/78.html": notice(1)}
    (item,) = crawl({"BODYX_MAX_EXTRA_PAGES": 0}, details=[site.url("/a/77.html")]).items
    assert item["body"].split("\n") == lines()
    assert site.hits == ["/a/77.html"]


def test_past_the_limit_the_item_is_marked_incomplete(crawl, site):
    (item,) = crawl({"BODYX_MAX_JOINED_PAGES": 1}, details=paged(site, 3)).items
    assert item["body"].split("\n") == lines(0) + lines(1)
    assert item["bodyx"]["incomplete"] is True
    assert "BODYX_MAX_JOINED_PAGES" in item["bodyx"]["reason"]


def test_joining_can_be_turned_off(crawl, site):
    crawl({"BODYX_MAX_JOINED_PAGES": 0, "BODYX_MAX_EXTRA_PAGES": 0}, details=paged(site, 3))
    assert site.hits == ["/a/77.html"]


@pytest.mark.parametrize("fault", ["missing", "hangs up", "robots", "redirects away"])
def test_a_page_that_fails_leaves_the_item_with_what_there_is(crawl, site, serve, fault):
    elsewhere, urls = serve(), paged(site, 3)
    site.routes |= {
        "missing": {"/a/77_3.html": Reply(status=404)},
        "hangs up": {"/a/77_3.html": None},
        "robots": {"/robots.txt": Reply(b"User-agent: *\nDisallow: /a/77_3")},
        "redirects away": {"/a/77_3.html": redirect(elsewhere.url())},
    }[fault]
    done = crawl({"ROBOTSTXT_OBEY": True, "RETRY_ENABLED": False}, details=urls)
    (item,) = done.items
    assert item["body"].split("\n") == lines(0) + lines(1)
    assert item["bodyx"]["incomplete"] is True
    assert done.stats["bodyx/items/incomplete"] == 1
    assert elsewhere.hits == []


def test_a_frame_beside_a_short_notice_is_not_its_body(crawl, site):
    side = '<div><iframe src="/hot.html" height="400"></iframe></div>'
    site.routes["/a.html"] = notice(body="<p>本次招标因故取消，特此公告。</p>", side=side)
    (item,) = crawl(details=[site.url("/a.html")]).items
    assert (item["body"], site.hits) == ("本次招标因故取消，特此公告。", ["/a.html"])


def test_a_frame_on_another_host_is_not_fetched(crawl, site, serve):
    elsewhere = serve()
    site.routes["/a.html"] = framed(elsewhere.url("/inner.html"))
    (item,) = crawl(details=[site.url("/a.html")]).items
    assert (item["body"], elsewhere.hits) == ("", [])


def test_only_the_item_that_needs_a_frame_waits_for_it(start, site):
    released, urls = Event(), site.add_notices(3)
    site.routes["/notice/1000.html"] = framed("/inner.html")
    site.routes["/inner.html"] = lambda: released.wait(60) and FRAME
    running = start({"LOG_LEVEL": "DEBUG"}, details=urls)
    wait_until(lambda: running.log.count("Scraped from") == 2)
    released.set()
    assert running.finish().items[-1]["url"] == urls[0]
