from tests.support.pages import notice
from tests.support.server import Reply


def test_a_spider_skips_what_it_has_delivered_and_still_reads_its_index(crawl, site):
    urls, settings = site.add_notices(6), {"BODYX_ONLY_NEW": True, "RETRY_ENABLED": False}
    site.routes["/notice/1002.html"] = Reply(status=503)
    assert len(crawl(settings, indexes=[site.url()]).items) == 5
    urls = site.add_notices(7, notice)
    site.hits.clear()
    done = crawl(settings, indexes=[site.url()])
    assert sorted(map(site.url, site.hits)) == [site.url(), urls[2], urls[6]]
    assert done.stats["bodyx/pages/known"] == 5
    assert "WARNING" not in crawl(settings, indexes=[site.url()]).log  # nothing new is no silence


def test_it_needs_a_store(start):
    assert "BODYX_STORE" in start({"BODYX_ONLY_NEW": True, "BODYX_STORE": None}).refusal()


def test_a_link_that_is_signed_afresh_repeats_no_item(crawl, site):
    site.routes |= {f"/show?pk={n}&sign={s}": notice(n) for n in range(3) for s in "ab"}
    for sign, count, new in (("a", 2, [0, 1]), ("b", 3, [2])):
        urls = [site.url(f"/show?pk={n}&sign={sign}") for n in range(count)]
        done = crawl({"BODYX_ONLY_NEW": True}, details=urls)
        assert sorted(item["url"] for item in done.items) == [urls[n] for n in new]
