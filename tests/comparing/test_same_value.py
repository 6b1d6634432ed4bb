from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from parsel import Selector

from scrapy_bodyx import extract
from scrapy_bodyx.comparing.comparison import Comparison, ValuePair
from scrapy_bodyx.comparing.same_value import compare_field
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.page.document import open_page
from tests.support.pages import URL, lines, notice, title

FILE = '<p><a href="../招标 文件.pdf">招标文件.pdf</a></p><script>show("a<b")</script>'
HTML = notice(byline="发布时间：2024-03-05 09:30 来源：市财政局 作者：王明", extra=FILE)
PAGE, BODY = Selector(HTML), [*lines(), "招标文件.pdf"]


@pytest.fixture(scope="module")
def outcome():
    return Outcome(URL, extract(HTML, URL), open_page(HTML, URL))


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("title", f"\r\n\u3000{title()}\xa0"),
        ("title", [title()[:5], title()[5:]]),
        ("title", [title(), title()]),
        ("title", PAGE.css("h1").get()),
        ("title", PAGE.css("h1::text")),
        ("source", "来源：市财政局"),
        ("source", ["来源：", "市财政局 | "]),
        ("source", "&nbsp;市财政局"),
        ("author", "作者：王明"),
        ("published", "发布时间：2024年3月5日 9:30"),
        ("published", "2024/03/05"),
        ("published", "24-03-05"),
        ("published", "05/03/2024"),
        ("published", ["2024-", "03-05"]),
        ("published", date(2024, 3, 5)),
        ("published", datetime(2024, 3, 5)),
        ("published", datetime(2024, 3, 5, 9, 30, tzinfo=timezone(timedelta(hours=8)))),
        ("published", datetime(2024, 3, 5, 9, 30).timestamp()),
        ("body", PAGE.css(".content ::text").getall()),
        ("body", PAGE.css(".content").xpath("normalize-space()").get()),
        ("body", PAGE.css(".content").get()),
        ("body_html", PAGE.css(".content p").getall()),
        ("body_markdown", "\n\n".join([*lines(), "[招标文件.pdf](/a.pdf)"])),
        ("file_urls", PAGE.css(".content a::attr(href)").getall()),
        ("attachments", [{"name": "文件", "href": "/notice/招标%20文件.pdf"}]),
        ("images", []),
    ],
)
def test_the_same_value_in_another_form_agrees(outcome, name, given):
    found = compare_field(name, given, outcome)
    assert (found.agree, found.difference) == (1, None)


@pytest.mark.parametrize(
    ("name", "given", "theirs"),
    [
        ("title", f"{title()}_青川市人民政府", f"{title()}_青川市人民政府"),
        ("title", f"更正：{title()}", f"更正：{title()}"),
        ("title", None, ""),
        ("source", "来源：市财政局办公室", "市财政局办公室"),
        ("source", "来源：", ""),
        ("author", ["王明", "李华"], "王明 李华"),
        ("published", "2024年5月3日", "2024-05-03"),
        ("published", datetime(2024, 3, 5, 10, 30), "2024-03-05T10:30:00"),
        ("published", "2024", "2024"),
        ("published", "昨天", "昨天"),
        ("images", ["/a.png"], "http://example.test/a.png"),
    ],
)
def test_another_value_differs(outcome, name, given, theirs):
    found = compare_field(name, given, outcome)
    assert (found.agree, found.differ, found.difference.theirs) == (0, 1, theirs)


@pytest.mark.parametrize(
    ("ours", "agree"), [("2024-03-05T07:30:00+08:00", 1), ("2024-03-04", 0), (None, 0)]
)
def test_a_time_agrees_across_zones_and_must_not_be_lost(outcome, ours, agree):
    dated = replace(outcome, article=replace(outcome.article, published=ours))
    given = datetime(2024, 3, 4, 23, 30, tzinfo=UTC)
    assert compare_field("published", given, dated).agree == agree


def test_a_differing_body_names_the_lines_that_would_make_it_the_spiders(outcome):
    pair = compare_field("body", [title(), *lines()], outcome).difference
    assert (pair.keep, pair.drop) == ((title(),), ("招标文件.pdf",))


def test_a_line_of_the_body_is_not_taken_out_of_the_headline():
    html = notice(extra=f"<p>{title()[2:9]}</p>")
    read = Outcome(URL, extract(html, URL), open_page(html, URL))
    pair = compare_field("body", [title(), *lines(), title()[2:9]], read).difference
    assert (pair.keep, pair.drop) == ((title(),), ())


def test_one_wrong_digit_in_a_body_differs_and_is_shown(outcome):
    pair = compare_field("body", "".join(BODY).replace("120", "12"), outcome).difference
    assert ("预算为12万元" in pair.theirs, "预算为120万元" in pair.ours) == (True, True)
    assert (pair.keep, pair.drop) == ((), ())


def test_a_change_of_form_is_noted(outcome):
    assert compare_field("source", " 市财政局\n", outcome).other_form is None
    assert compare_field("body", "".join(BODY), outcome).other_form is None
    assert compare_field("body", PAGE.css(".content").get(), outcome).other_form
    noted = compare_field("source", ["市财政局"], outcome).other_form
    assert noted == ValuePair(URL, "['市财政局']", "'市财政局'")


def test_a_login_page_proves_nothing_unless_the_spider_read_it():
    wall = Outcome.failed(URL, Reason("wall.login"))
    assert compare_field("title", None, wall) == Comparison()
    assert compare_field("body", "正文", wall).differ == 1
