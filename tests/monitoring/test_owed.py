"""An entry is owed until it is delivered whole, and comes again when it changes."""

from dataclasses import replace

import pytest

from scrapy_bodyx.health.judge import judge_start
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.monitoring.identity import page_key
from tests.support.watched_site import Posted, WatchedSite, day, status


@pytest.fixture
def site():
    site = WatchedSite([3, 2, 1])
    site.monitor()
    return site


def test_a_failing_entry_is_shown_once_from_its_row_and_comes_whole_when_it_can(site):
    site.post(4)
    site.row(4).trouble = status(500)
    assert site.monitor() == []
    assert site.monitor() == [4]
    assert site.new[0].value("published") == day(4)
    assert site.new[0].value("bodyx")["reason"] == "incomplete: HTTP 500"
    assert site.monitor() == []
    site.unlisted.append(site.rows.pop(0))
    site.row(4).trouble = None
    assert site.monitor() == [4]
    assert (site.new[0].quality, site.new[0].changed, site.health.owed) == ("whole", False, 0)


def test_it_is_asked_for_daily_for_a_week_and_then_more_rarely_for_two_months(site):
    site.post(4)
    site.row(4).trouble = status(404)
    asked, given_up = [], []
    for today in range(80):
        site.monitor()
        asked += [today] * (4 in site.asked)
        given_up += [today] * site.health.given_up
    assert asked == [*range(8), *range(11, 72, 4)]
    assert given_up == [71]


@pytest.mark.parametrize(("code", "again"), [(503, [4]), (404, [])])
def test_a_file_is_asked_for_again_only_if_its_failure_may_pass(site, code, again):
    site.post(4)
    site.row(4).missing = Reason("part.file", name="a.pdf", cause=status(code))
    assert (site.monitor(), site.monitor()) == ([4], [])
    site.row(4).missing = None
    assert site.monitor() == again


def test_an_item_that_is_not_written_stays_owed_and_is_a_problem(site):
    site.post(4)
    site.is_disk_full = True
    site.monitor()
    assert [cause.reason.code for cause in judge_start(site.health)] == ["walk.unwritten"]
    site.is_disk_full = False
    assert site.monitor() == [4]


def test_a_fault_on_one_page_costs_only_that_entry(site, monkeypatch):
    site.post(5, 4)
    outcome = site._outcome
    monkeypatch.setattr(site, "_outcome", lambda r, url: 1 / (r.number - 5) and outcome(r, url))
    assert (site.monitor(), site.health.owed) == ([4], 1)


def test_an_amended_notice_comes_again_as_changed(site):
    site.row(2).amend()
    assert site.monitor() == [2]
    assert (site.new[0].changed, site.new[0].reuse) == (True, 0)


def test_a_replaced_attachment_is_a_change(site):
    site.post(4)
    for text, today, new in (("By May", 4, [4]), ("By May", 5, []), ("By April", 6, [4])):
        site.row(4).file_text, site.row(4).day = text, day(today)
        assert site.monitor() == new


def test_a_row_that_changes_while_its_notice_does_not_is_fetched_and_not_delivered(site):
    site.row(2).day = day(50)
    assert (site.monitor(), site.asked) == ([], ["page 1", 2])


def test_another_notice_under_the_same_url_is_new(site):
    site.rows[0] = Posted(9, url=site.row(3).url)
    assert site.monitor() == [9]
    assert (site.new[0].changed, site.new[0].reuse) == (False, 1)


def test_a_notice_that_is_checked_again_comes_only_if_it_differs(site):
    keys = [page_key(site.row(n).url) for n in (1, 2, 3)]
    site.row(1).version += 1
    site.row(2).trouble = status(500)
    assert site.monitor(recheck=keys) == [1]
    assert (site.new[0].changed, site.health.owed) == (True, 0)
    assert list(map(str, site.health.notes)) == [
        f"1 followed could not be checked for changes, such as {site.row(2).url} (HTTP 500)"
    ]


def test_a_sitemap_that_dates_every_page_today_is_not_fetched_again():
    site = WatchedSite()
    site.rows = [Posted(n) for n in range(30)]

    def publish():
        entries = (entry for n in range(1, 7) for entry in site.page(n).entries)
        site.pages[1] = type(site.page(1))(tuple(entries), ordered=False)

    publish()
    site.monitor()
    for row in site.rows:
        row.day = day(99)
    publish()
    assert (site.monitor(), site.asked) == ([], ["page 1"])


def test_signed_links_repeat_nothing_and_soon_cost_nothing(site):
    site.query = "?s=a"
    assert site.monitor() == []
    site.query = "?s=b"
    site.post(4)
    assert (site.monitor(), site.asked) == ([4], ["page 1", 4])


def test_a_parameter_that_names_the_page_is_never_taken_for_a_signature():
    site = WatchedSite()
    site.rows = [Posted(n, url=f"http://a.test/show?id={n}") for n in (2, 1)]
    site.monitor()
    for row in site.rows:  # the site numbers its notices anew
        row.url += "0"
    assert site.monitor() == []
    site.rows.insert(0, Posted(3, url="http://a.test/show?id=30"))
    assert site.monitor() == [3]


def test_a_notice_that_is_posted_twice_comes_twice_and_one_that_moves_does_not(site):
    site.rows.insert(0, Posted(3, url="http://a.test/again/3.html"))
    site.row(2).url = "http://a.test/moved/2.html"
    assert site.monitor() == [3]


def test_an_entry_with_a_guid_may_move():
    site = WatchedSite()
    site.rows = [Posted(1, guid="post-1")]
    site.monitor()
    site.rows[0].url = "http://a.test/another-slug"
    assert (site.monitor(), site.asked) == ([], ["page 1"])


def test_a_notice_that_two_lists_show_is_fetched_once(site):
    other = WatchedSite([4, 3], site.store, "http://a.test/all")
    assert (other.monitor(), other.asked) == ([4], ["page 1", 4])


def test_again_delivers_all_that_is_listed_even_if_it_takes_two_passes():
    site = WatchedSite(range(12, 0, -1))
    site.monitor()
    assert site.monitor(again=True, max_notices=4) == [12, 11, 10, 9]
    assert site.monitor() == list(range(8, 0, -1))
    assert (site.monitor(), any(item.changed for item in site.items)) == ([], False)


@pytest.mark.parametrize(
    ("failing", "cause", "statuses"),
    [
        (9, status(403), ["blocked"]),
        (10, status(404), ["silent"]),
        (10, Reason("wall.login"), ["blocked"]),
        (10, Reason("fetch.resting", host="a.test", limit=300), ["blocked"]),
        (5, status(500), []),
    ],
)
def test_a_list_is_broken_while_nearly_all_its_new_entries_fail(site, failing, cause, statuses):
    site.post(*range(13, 3, -1))
    for row in site.rows[:failing]:
        row.trouble = cause
    for _ in range(3):
        site.monitor()
        assert [found.status for found in judge_start(site.health)] == statuses
    for row in site.rows:
        row.trouble = None
    site.monitor()
    assert judge_start(site.health) == []


@pytest.mark.parametrize(
    ("tag", "titles"),
    [
        ("【已终止】", ["【已终止】Supply of lot 3"]),
        ("（废标）", ["（废标）Supply of lot 3"]),
        ("【置顶】", []),
    ],
)
def test_a_row_that_marks_its_tender_as_stopped_is_a_change(site, tag, titles):
    first, *others = (page := site.page(1)).entries
    site.pages[1] = replace(page, entries=(replace(first, title=first.title + tag), *others))
    site.monitor()
    assert [item.article.title for item in site.new if item.changed] == titles
    assert site.monitor(recheck=[page_key(first.url)]) == []


def test_retries_that_turn_out_to_be_a_wall_leave_the_list_failing(site):
    site.post(4, 5, 6)
    for n in (4, 5, 6):
        site.row(n).trouble = status(500)
    site.monitor()
    read, passed = site._outcome, []

    def third_shows_the_wall(row, url):
        if len(passed) == 2:
            return replace(read(row, url), same_wall=tuple(passed))
        passed.append(url)
        return read(replace(row, trouble=None), url)

    site._outcome = third_shows_the_wall
    site.monitor()
    assert (site.health.owed, len(judge_start(site.health))) == (3, 1)
