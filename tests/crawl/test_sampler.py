"""The plugin's extra requests: enough of them, and polite."""

import re
from itertools import pairwise

from tests.support.pages import index, lines, misplaced, notice, redesigned
from tests.support.server import Reply, redirect


def notices(site):
    return [path for path in site.hits if path.startswith("/notice/")]


def test_a_spider_that_wants_two_pages_gets_two_items_while_the_site_is_learned(crawl, site):
    urls = site.add_notices(12)
    done = crawl(indexes=[site.url()], limit=2)
    assert sorted(item["url"] for item in done.items) == urls[:2]
    assert len(notices(site)) == len(set(notices(site))) == 5
    assert done.stats["bodyx/extra_pages/requested"] == 3
    assert done.stats["bodyx/sites/learned"] == 1
    assert done.log.count(f"Learned {site.host} from 5 pages, with confidence 1.00") == 1


def test_nothing_is_asked_for_that_the_spider_is_about_to_bring(crawl, site):
    site.add_notices(20)
    done = crawl(indexes=[site.url()], limit=10)
    assert len(done.items) == len(notices(site)) == 10
    assert "bodyx/extra_pages/requested" not in done.stats


def test_a_sampled_page_is_not_lost_to_the_spider(crawl, site):
    urls = site.add_notices(6)
    done = crawl(indexes=[site.url()], limit=1, later=urls[1:])
    assert sorted(item["url"] for item in done.items) == urls
    assert done.methods == ["search"] + ["site"] * 5


def test_three_of_five_pages_agreeing_asks_for_five_more(crawl, site):
    site.add_notices(20, lambda n: misplaced(n) if n in (1, 3) else notice(n))
    done = crawl(indexes=[site.url()], limit=5)
    assert done.stats["bodyx/extra_pages/requested"] == 5
    assert "from 10 pages, with confidence 0.80" in done.log


def test_a_site_that_never_agrees_stays_on_the_search_within_the_budget(crawl, site):
    site.add_notices(30, lambda n: misplaced(n) if n % 2 else notice(n))
    done = crawl({"BODYX_MAX_EXTRA_PAGES": 7}, indexes=[site.url()], limit=6)
    assert done.methods == ["search"] * 6
    assert len(notices(site)) == 6 + 7
    assert done.log.count("stays on the search") == done.stats["bodyx/sites/unsure"] == 1


def test_a_budget_of_zero_asks_for_nothing(crawl, site):
    site.add_notices(9)
    crawl({"BODYX_MAX_EXTRA_PAGES": 0}, indexes=[site.url()], limit=2)
    assert len(site.hits) == 3


def test_extra_requests_stay_on_the_host_and_obey_robots_txt(crawl, site, serve):
    elsewhere = serve()
    away = elsewhere.add_notices(2)
    site.add_notices(12)
    site.routes |= {
        "/": index(
            ["/notice/1000.html", away[0], *(f"/notice/{n}.html" for n in range(1001, 1012))]
        ),
        "/notice/1001.html": redirect(away[1]),
        "/robots.txt": Reply(b"User-agent: *\nDisallow: /notice/1002.html"),
        "/notice/1003.html": Reply(status=500),
        "/notice/1004.html": None,
    }
    done = crawl({"ROBOTSTXT_OBEY": True}, indexes=[site.url()], limit=1)
    assert elsewhere.hits == []
    assert "/notice/1002.html" not in site.hits
    assert [item["body"].split("\n") for item in done.items] == [lines()]
    assert done.stats["bodyx/sites/learned"] == 1


def test_extra_requests_keep_the_download_delay(crawl, site):
    site.add_notices(9)
    crawl({"DOWNLOAD_DELAY": 0.4, "DOWNLOAD_DELAY_JITTER": 0}, indexes=[site.url()], limit=1)
    assert len(site.times) == 6
    assert sum(later - earlier for earlier, later in pairwise(site.times)) > 4 * 0.4


def test_links_beside_the_samples_come_before_those_only_shaped_like_them(crawl, site):
    paths = [f"/notice/{1000 + n}.html" for n in range(12)]
    site.add_notices(12)
    site.routes["/"] = index(paths[9:], other=["/about.html", *paths[:9]])
    crawl(indexes=[site.url()], limit=1)
    assert sorted(notices(site)) == paths[:2] + paths[9:]
    assert "/about.html" not in site.hits


def test_each_host_is_learned_on_its_own(crawl, site, serve):
    other = serve()
    site.add_notices(6)
    other.add_notices(6, redesigned)
    done = crawl(indexes=[site.url(), other.url()], limit=1)
    assert done.stats["bodyx/sites/learned"] == 2
    assert 'body //section[@id="article-text"]' in done.log


def test_samples_come_from_entries_that_a_script_opens(crawl, site):
    site.add_notices(8)
    opened = r"""<a href="#" onclick="window.open('\1')">"""
    site.routes["/"] = re.sub(r'<a href="(/notice/100[1-7].html)">', opened, site.routes["/"])
    assert crawl(indexes=[site.url()], limit=1).stats["bodyx/sites/learned"] == 1
