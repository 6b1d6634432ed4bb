"""Pages that are not the notice, and sites that fall silent."""

from tests.support.pages import lines, notice

LOGIN = "<title>用户登录</title><body><p>请先登录后再查看本页内容。</p></body>"


def test_a_wall_replaces_no_row_and_raises_the_alarm(crawl, site, new_database, rows):
    settings = {"BODYX_DATABASE": (database := new_database("sqlite"))}
    crawl(settings, details=site.add_notices(6))
    done = crawl(settings, details=site.add_notices(6, lambda _: LOGIN))
    assert set(done.methods) == {"none"}
    assert sorted(row["body"] for row in rows(database)) == sorted(
        "\n".join(lines(n)) for n in range(6)
    )
    assert (done.stats["bodyx/sites/silent"], done.stats["bodyx/pages/blocked"]) == (1, 6)
    assert f"{site.host}: It gives no bodies, though it did on" in done.log
    assert done.redesigns == []


def test_samples_are_kept_until_a_slow_site_is_learned(crawl, site):
    urls, settings = site.add_notices(6), {"BODYX_MAX_EXTRA_PAGES": 0}
    assert crawl(settings, details=urls[:3]).methods == ["search"] * 3
    assert crawl(settings, details=urls[3:], in_order=True).methods == ["search", "search", "site"]


def test_a_frame_that_is_a_login_page_is_not_joined(crawl, site):
    framed = notice(extra='<iframe src="/inner.html" width="100%" height="600"></iframe>')
    site.routes |= {"/a.html": framed, "/inner.html": LOGIN}
    (item,) = crawl(details=[site.url("/a.html")]).items
    assert (item["body"].split("\n"), item["bodyx"]["incomplete"]) == (lines(), True)
