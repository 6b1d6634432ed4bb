"""How far a pass reads, and what it says when it cannot read far enough."""

from dataclasses import replace

import pytest

from scrapy_bodyx import Entry, Index
from scrapy_bodyx.health.judge import judge_start, remarks_on
from scrapy_bodyx.messages.reason import Reason
from tests.support.watched_site import Posted, WatchedSite, day, status


def down(first, last):
    return list(range(first, last - 1, -1))


def pages(site):
    return [int(asked[5:]) for asked in site.asked if isinstance(asked, str)]


def said(site):
    return [str(remark) for remark in remarks_on(site.health)]


@pytest.fixture
def site():
    site = WatchedSite(down(20, 1))
    assert site.monitor() == down(20, 1)
    return site


def test_a_pass_reads_one_page_beyond_the_last_news(site):
    assert (site.monitor(), pages(site)) == ([], [1, 2])
    site.post(*down(26, 21))
    assert (site.monitor(), pages(site)) == (down(26, 21), [1, 2, 3])
    site.rows.insert(8, Posted(50, day=day(0)))
    assert (site.monitor(), pages(site)) == ([50], [1, 2, 3])


def test_a_quiet_pass_writes_nothing(site):
    site.monitor(killed=True)
    assert not site.ledger.has_unwritten


@pytest.mark.parametrize(
    "stand_in", [status(404), status(500), Index(), Index(is_past_end=True), "the first page"]
)
def test_a_page_that_hides_a_burst_is_a_problem_until_it_is_back(site, stand_in):
    site.post(*down(35, 21))
    site.pages[2] = site.page(1) if isinstance(stand_in, str) else stand_in
    for new in (down(35, 31), []):
        assert (site.monitor(), len(judge_start(site.health))) == (new, 1)
    site.monitor(days=30)
    site.pages.clear()
    assert (site.monitor(), said(site)) == (down(30, 21), [])


def test_a_pager_that_overshoots_is_the_end():
    site = WatchedSite(down(7, 1))
    site.pages = {2: replace(site.page(2), next="3"), 3: status(404)}
    assert (site.monitor(), said(site)) == (down(7, 1), [])
    assert (site.monitor(), pages(site)) == ([], [1, 2])


def test_a_list_that_always_breaks_off_is_read_to_there_for_a_week_only():
    site = WatchedSite(down(30, 1))
    site.pages[4] = status(404)
    site.monitor()
    assert said(site) == ["its page 4 is missing, so the next pass looks there again"]
    assert (site.monitor(days=8), pages(site)) == ([], [1, 2, 3, 4])
    assert (site.monitor(), pages(site)) == ([], [1, 2])


def test_a_missing_page_does_not_hide_why_the_notices_fail(site):
    site.post(*down(25, 21))
    site.pages[2] = status(404)
    for row in site.rows:
        row.trouble = status(403)
    site.monitor()
    notices, _ = judge_start(site.health)
    assert (notices.url, notices.reason.root) == (site.rows[0].url, status(403))


def test_since_ends_at_a_page_of_old_rows_and_an_earlier_day_goes_on():
    site = WatchedSite(down(30, 1))
    site.row(26).day = day(0)
    assert site.monitor(since=day(18)) == [*down(30, 27), *down(25, 18)]
    assert pages(site) == [1, 2, 3, 4]
    assert (site.monitor(since=day(18)), pages(site)) == ([], [1, 2])
    assert site.monitor(since=day(9)) == down(17, 9)
    assert site.monitor() == [26, *down(8, 1)]


def test_an_undated_entry_is_fetched_once_and_judged_by_its_page():
    site = WatchedSite()
    site.rows = [Posted(n, day=None) for n in down(20, 1)]
    assert (site.monitor(since=day(18)), pages(site)) == ([20, 19, 18], [1, 2])
    assert (site.monitor(since=day(18)), site.asked) == ([], ["page 1", "page 2"])


def test_a_list_that_runs_oldest_first_is_read_to_its_end():
    site = WatchedSite(range(1, 21))
    site.monitor()
    site.rows.append(Posted(21))
    assert site.monitor() == [21]


def test_a_sitemaps_children_do_not_depend_on_each_other():
    site = WatchedSite(down(10, 1))
    children = tuple(Entry(name, "", day(20)) for name in ("empty", "broken", "a", "b"))
    first, second = (replace(site.page(n), next=None, ordered=False) for n in (1, 2))
    site.pages = {"empty": Index(), "broken": status(500), "a": first, "b": second}
    site.pages[1] = Index((Entry("old", "", day(0)), *children), nested=True)
    assert site.monitor(since=day(1)) == down(10, 1)
    assert said(site) == ["its sitemap broken cannot be read: HTTP 500"]


@pytest.mark.parametrize("obstacle", [None, Reason("dead_end.elsewhere", host="b.test")])
def test_a_window_that_has_rolled_over_is_reported_once(obstacle):
    site = WatchedSite(down(5, 1))
    site.index_options = {"next": None, "obstacle": obstacle}
    site.monitor()
    for new, problems in ((down(8, 6), 0), (down(20, 9), 1), ([], 0)):
        site.post(*new)
        site.monitor()
        assert len(judge_start(site.health)) == problems


def test_a_short_list_that_is_replaced_has_not_rolled_over():
    site = WatchedSite([2, 1])
    site.monitor()
    site.rows = [Posted(4), Posted(3)]
    assert (site.monitor(), said(site)) == ([4, 3], [])


def test_a_list_whose_links_cannot_be_followed_is_a_problem(site):
    site.pages[1] = Index(unlinked=("Supply of desks", "Supply of chairs"))
    site.monitor()
    assert said(site) == ["no link can be followed for 2 of its entries, such as “Supply of desks”"]
    assert judge_start(site.health)


def test_a_later_page_with_no_links_hides_none_after_it():
    site = WatchedSite(down(15, 1))
    site.pages[2] = Index(unlinked=("Supply of desks",), next="3")
    assert site.monitor() == [*down(15, 11), *down(5, 1)]
    assert (judge_start(site.health), len(said(site))) == ([], 1)
    assert (site.monitor(), pages(site)) == ([], [1, 2])
