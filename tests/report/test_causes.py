"""Each status, its cause and its command, and the truth of a sample, with no browser."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from scrapy_bodyx.cli.exports import export_sites, import_sites
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.report.shell import web_address
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.template import Trimming
from scrapy_bodyx.site.watch.learner import HostLearner
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.pages import Waiting
from scrapy_bodyx.storage.site_rows import SiteKey
from tests.support.crawls import ROOT
from tests.support.learners import visit
from tests.support.pages import URL, lines, misplaced, notice, paragraphs, redesigned, site_of
from tests.support.reports import HOST, record, texts


def learn(store, *runs, spider="notices"):
    """Each run is a section of the site, how its pages are made, and their numbers."""
    learner = HostLearner(HOST, Standard())
    for section, make, numbers in runs:
        for n in numbers:
            store.add(spider, visit(learner, make(n), f"http://{HOST}/{section}/{n}.html")[1])
    store.pages.keep(SiteKey(HOST, spider), Waiting(learner.samples), learner.used)


def teaching(page):
    return json.loads(page.css(".sample::attr(data-teach)").get())["sh"]


LEARNED = ("news", notice, range(5))
PINS = json.dumps({"source": "//cite"})
# Crawls, a day apart and ending today; then the status, part of the cause and of the next step.
HEALTH = {
    "stopped": (
        [
            {"site": 7},
            {
                "pages": 1,
                "silent": True,
            },
        ],
        ("silent", "though it did on", f"teach-list {URL} "),
    ),
    "refused": (
        [{"failed": 2, "silent": True, "reason": Reason("fetch.status", status=403)}],
        ("blocked", "0 pages and 2 failures: HTTP 403.", "a column headed cookie"),
    ),
    "index": (
        [{"problem": Reason("start.unfetched", url=URL, cause=Reason("fetch.lost"))}],
        ("silent", f"cannot fetch {URL}", f"teach-list {URL} "),
    ),
    "nearly all fail": (
        [{"site": 1, "known": 30, "failed": 9, "reason": Reason("fetch.status", status=500)}],
        ("silent", "9 of its requests failed, and it gave 1 body: HTTP 500", "extract"),
    ),
    "some fail": ([{"site": 9, "failed": 9}], ("learned",)),
    "all logins": (
        [{"none": 2, "blocked": 2, "silent": True, "reason": Reason("wall.login")}],
        ("blocked", "it is a login or members-only page", "a column headed cookie"),
    ),
    "blocked": (
        [{"site": 2, "none": 9, "blocked": 9}],
        ("blocked", "9 of its 11 items were a login", "extract"),
    ),
    "pin": (
        [{"site": 4, "pins": PINS, "missed_pins": '{"source": 3}', "missed_url": URL}],
        ("pin broken", "nothing on 3 of 4 pages", "-s 'BODYX_OVERRIDES={}'"),
    ),
    "seldom missed": ([{"site": 4, "pins": PINS, "missed_pins": '{"source": 1}'}], ("learned",)),
    "nothing new": ([{"site": 4}, {"pages": 1, "known": 20}], ("learned",)),
    "recovered": ([{"none": 4, "silent": True}, {"site": 4}], ("learned",)),
}


@pytest.mark.parametrize(("crawls", "expected"), HEALTH.values(), ids=HEALTH)
def test_the_last_crawl_outranks_a_good_template(store, report, crawls, expected):
    learn(store, LEARNED)
    for number, figures in enumerate(crawls, start=1):
        record(store, len(crawls) - number, **figures)
    shown = texts(report(), "summary .status, .cause, .site .step")
    assert [part for part, whole in zip(expected, shown, strict=True) if part not in whole] == []


@pytest.mark.parametrize(("gap", "status"), [(1, "overdue"), (7, "learned")])
def test_a_site_is_overdue_by_its_own_rhythm(store, report, gap, status):
    learn(store, LEARNED)
    for crawl in range(3):
        record(store, 6 + crawl * gap, site=3)
    assert texts(report(), "summary .status") == [status]


def test_a_host_with_nothing_to_learn_from_says_which_kind_it_is(store, report):
    record(store, 1, pages=3)
    assert texts(report(), "summary .status, .cause") == ["no notices"]
    record(store, search=4)
    assert texts(report(), "summary .status, .cause") == ["only files"]


def test_samples_that_disagree_are_held_to_the_crawls_own_standard(store, report):
    learn(store, ("news", lambda n: misplaced(n) if n % 2 else notice(n), range(5)))
    record(store, search=5, confidence=0.9)
    (cause,) = texts(report(), ".cause")
    assert "3 of 5 samples agree (0.60), and 0.90 is needed. That takes 15 more" in cause


@pytest.mark.parametrize("section", ["bids", "news"])
def test_one_broken_layout_of_two_is_named(store, report, section):
    learn(store, LEARNED)
    learn(store, (section, redesigned, range(5)))
    second = store.sites()[HOST, "notices"][-1].template
    store.add("notices", [Revision(HOST, "redesigned", second, moved="body")])
    page = report()
    assert texts(page, "summary .status") == ["partly redesigned"]
    (cause,) = texts(page, ".cause")
    assert f"The layout of /{section}/*.html is broken" in cause
    assert '//section[@id="article-text"] no longer gives the body' in cause
    assert texts(page, ".in_use [data-field=body] code") == ['//div[@class="content"]']


def test_a_redesign_shows_a_page_of_the_new_layout_to_teach_from(store, report):
    learn(store, LEARNED, ("news", redesigned, [10, 11]))
    old = store.sites()[HOST, "notices"][-1].template
    store.add("notices", [Revision(HOST, "redesigned", old, moved="body")])
    page = report()
    assert texts(page, ".cause")[0].endswith("It has 2 samples, and 5 are needed.")
    assert texts(page, ".search .is-body") == lines(11)
    assert texts(page, "summary .status") == ["redesigned"]
    assert texts(page, ".broken [data-field=body] .status") == ["moved"]
    (command,) = texts(page, ".site .step code")
    assert command.startswith("bodyx teach http://a.test/news/11.html --spider notices --keep '")


def test_one_host_under_two_spiders_names_them(store, report):
    learn(store, LEARNED, spider="bids")
    learn(store, LEARNED, spider="jobs")
    assert texts(report(), ".spider") == ["bids", "jobs"]
    with pytest.raises(BodyxError, match="no site of a spider 'job'; its spiders are bids, jobs"):
        report(spider="job")


def test_spiders_that_share_a_site_each_keep_their_health(store, report):
    learn(store, LEARNED, spider="*")
    record(store, spider="bids", site=5, shared=True)
    record(store, spider="jobs", none=5, silent=True, shared=True)
    page = report()
    assert texts(page, ".spider, summary .status") == ["bids, jobs (shared)", "silent"]
    assert texts(page, ".cause")[0].startswith("jobs: It gives no bodies")
    assert " --spider '*' " in teaching(page)
    assert texts(report(spider="bids"), "summary .status, h3 small") == ["learned", "1.00 (5 of 5)"]
    assert texts(report(spider="*"), "summary .status") == ["silent"]


def test_an_edited_xpath_gets_a_new_sample_and_no_confidence(store, report, tmp_path):
    learn(store, LEARNED)
    export_sites([], None, file := tmp_path / "sites.json", [], samples=True)
    export = json.loads(file.read_text("utf-8"))
    export["sites"][0]["templates"][0]["title"] = '//div[@class="footer"]'
    file.write_text(json.dumps(export))
    import_sites(str(file), None, [])
    page = report()
    assert texts(page, "[data-field=title] .tag, h3 small") == [
        "edited, and not measured since",
        "edited",
    ]
    assert texts(page, ".is-title")[0].startswith("版权所有")
    assert "1.00" not in texts(page, ".site")[0]


def test_a_sample_is_extracted_anew_whatever_was_stored_with_its_template(store, report):
    learn(store, LEARNED)
    last = store.sites()[HOST, "notices"][-1]
    stale = replace(last.preview, values={"source": "旧的来源"})
    store.add("notices", [replace(last, preview=stale)])
    assert texts(report(), "[data-field=source] samp") == ["市财政局"]


def test_a_released_store_says_that_its_marks_are_the_searchs(report, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript((ROOT / "tests/storage/store-v1.sql").read_text("utf-8"))
    page = report("BODYX_STORE=sqlite:///old.db")
    assert texts(page, "summary .status, .when") == ["learned", "–"]
    assert "Its marks are the search's" in texts(page, ".sample .note")[0]
    assert teaching(page).endswith(f"sqlite:///{tmp_path}/old.db")
    pins = json.dumps({"example.test": {"body": "//main"}})
    page = report("BODYX_STORE=sqlite:///old.db", f"BODYX_OVERRIDES={pins}")
    assert texts(page, "summary .status, [data-field=body] code") == ["pinned", "//main"]


def test_an_empty_store_is_named_with_a_command(report, tmp_path):
    (step,) = texts(report(), "#first-step")
    assert f"The store sqlite:///{tmp_path}/.scrapy/bodyx.db has no sites" in step
    assert "bodyx monitor https://" in step
    assert not (tmp_path / ".scrapy").exists()


def test_in_a_project_a_command_needs_its_folder_and_no_store(store, report, tmp_path):
    learn(store, LEARNED)
    (tmp_path / "scrapy.cfg").touch()
    page = report()
    assert teaching(page).endswith(".html --spider notices")
    assert f"Run the commands in {tmp_path}." in texts(page, "body > .note")


@pytest.mark.parametrize("url", ["javascript:alert(1)", " java\nscript://a/", "file:///a", "//a/b"])
def test_only_a_web_address_is_a_link_or_in_a_command(store, report, url):
    learner = HostLearner(HOST, Standard(min_samples=1))
    store.add("notices", visit(learner, notice(), url)[1])
    page = report()
    assert page.css(".is-body")
    assert not page.css(".sample a, [data-teach]")
    assert web_address("https://me:secret@a.test/b?c") == "https://a.test/b?c"


def test_a_sample_that_is_cut_short_says_so_and_keeps_its_fields(store, report):
    def long(n):
        parts = (f"<p>{line}</p><div class='share'><a href='/'>分享</a></div>" for line in lines(n))
        return notice(n, body="".join(parts) * 20)

    learn(store, ("news", long, range(5)))
    page = report()
    assert len(page.css(".sample li")) <= 60
    assert len(page.css(".is-title, .is-published, .gap")) >= 3
    assert "cut short" in texts(page, ".sample .note")[0]


def test_a_line_that_gives_a_value_is_never_struck_out():
    def inside(n):
        byline = '<div class="info"><time>2024-03-05</time> 阅读：12</div>'
        return notice(n, byline="", body=byline + paragraphs(lines(n)))

    (template,) = site_of(inside).templates
    page = open_page(inside(0), URL)
    marked = preview(page, template)
    assert (marked.values["published"], marked.cut_short) == ("2024-03-05", False)
    assert [role for role, text in marked.lines if "2024-03-05" in text] == ["published"]
    places = {name: found for name, found in template.places.items() if name != "published"}
    trimming = Trimming(('.//div[@class="info"]',))
    unplaced = preview(page, replace(template, places=places, trimming=trimming))
    assert unplaced.values["published"] == "2024-03-05"
    assert [role for role, text in unplaced.lines if "2024-03-05" in text] == ["other"]
