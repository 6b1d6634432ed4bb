import pytest

from scrapy_bodyx.cli.site_table import print_sites
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.passes import OwedEntry
from tests.support.reports import monitored, record, texts

LOGIN = OwedEntry("http://a.test/7.html", "<b>七号公告</b>", Reason("wall.login"))
WALLED = {"name": "青川中标", "failing": 3, "failure": LOGIN, "owed": 3, "latest_owed": [LOGIN]}
HEALTHY = {"name": "青川招标", "new": 4, "how": Reason("recipe_words.request", request="POST /api")}


def unreadable(code, **values):
    return Reason("walk.unreadable", cause=Reason(code, **values))


def test_each_start_url_has_its_own_row_and_status(store, report):
    monitored(store, HEALTHY, WALLED | {"hosts": ["a.test"]})
    page = report()
    assert texts(page, "h1") == ["1 of 2 sites to look at"]
    walled, healthy = page.css(".site")
    shown = "h2, .start, summary .status, .items"
    assert texts(walled, shown) == ["青川中标", "http://a.test/1/", "blocked", "0 (3 owed)"]
    assert texts(healthy, shown) == ["青川招标", "http://a.test/0/", "read", "4"]
    assert texts(walled, ".owed a, .owed p:last-child") == [LOGIN.title, "2 more"]
    assert texts(walled, ".how") == ["The list is read straight from this address"]
    assert "a column headed cookie" in texts(walled, ".step")[0]
    assert texts(healthy, ".how, .cause, .step") == ["The list comes from POST /api"]
    assert walled.css(".note a::attr(href)").get() == f"#{healthy.css('.inside').attrib['id']}"


def test_the_terminal_names_the_start_url_that_fails(store, capsys):
    monitored(store, HEALTHY, WALLED)
    print_sites(None, [])
    table, advice = capsys.readouterr()
    assert [line.split()[:3] for line in table.splitlines()[2:]] == [
        ["a.test", "monitor", "blocked"]
    ]
    assert advice.startswith("\n青川中标 http://a.test/1/ (monitor): blocked\n")
    assert "青川招标" not in advice


@pytest.mark.parametrize(
    ("problem", "step"),
    [
        (Reason("walk.empty"), "the page lists:bodyx teach-list http://a.test/0/ "),
        (unreadable("fetch.status", status=404), "The list has moved"),
        (unreadable("fetch.status", status=503), "The site may be down"),
        (unreadable("fetch.status", status=401), "a column headed cookie"),
        (unreadable("fetch.status", status=429), "DOWNLOAD_DELAY"),
        (unreadable("refused.robots"), "robots.txt"),
        (Reason("walk.home_page"), "make that the start URL"),
        (Reason("walk.unwritten", error="disk full"), "The site is not at fault"),
        (Reason("walk.missed", cause=Reason("dead_end.rolled_over")), "more often"),
    ],
)
def test_the_next_step_fits_the_problem(store, report, problem, step):
    monitored(store, {"problem": problem})
    (shown,) = texts(report(), ".site .step")
    assert step in shown


def test_a_pager_that_cannot_be_followed_is_remarked_on_and_needs_no_attention(store, report):
    monitored(store, {"notes": [Reason("remark.partial", cause=Reason("list.pager_script"))]})
    page = report()
    assert texts(page, "h1") == ["1 site, and nothing to do"]
    assert texts(page, ".remark")[0].endswith("the next page is loaded by a script.")
    assert texts(page, ".step code")[0].startswith("bodyx teach-list http://a.test/0/")


def test_a_portal_whose_notices_come_as_data_is_read(store, report):
    monitored(store, HEALTHY)
    record(store, spider="monitor", search=4, monitored=True)
    assert texts(report(), "summary .status") == ["read"]
