from datetime import date

import pytest
from babel.dates import format_date

from scrapy_bodyx import extract
from scrapy_bodyx.fields.times import moments
from tests.support.pages import URL, lines, notice, paragraphs, site_of

TODAY = date.today().isoformat()
SIDEBAR = (
    '<div class="side"><ul><li><a href="/1">关于开展安全检查的通知</a> 2024-02-01</li>'
    '<li><a href="/2">关于调整办公时间的通知</a> 2024-02-02</li></ul></div>'
)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("2024年3月5日", "2024-03-05"),
        ("２０２４－０３－０５", "2024-03-05"),
        ("二〇二四年三月五日", "2024-03-05"),
        ("二○二三年十二月二十一日", "2023-12-21"),
        ("民國113年3月5日", "2024-03-05"),
        ("113/03/05", "2024-03-05"),
        ("5 March 2024", "2024-03-05"),
        ("Mar. 5th, 2024 at 2:05 pm", "2024-03-05T14:05:00"),
        ("5. März 2024", "2024-03-05"),
        ("5 марта 2024", "2024-03-05"),
        ("05.03.2024", "2024-03-05"),
        ("05 . 03 . 2024", "2024-03-05"),
        ("2024–03–05", "2024-03-05"),
        ("2024, March 5", "2024-03-05"),
        ("Mar-05-2024", "2024-03-05"),
        ("05/Mar/2024", "2024-03-05"),
        ("5. Mrz 2024", "2024-03-05"),
        ("5 fevrier 2024", "2024-02-05"),
        ("2024/3/5 9:30", "2024-03-05T09:30:00"),
        ("2024年03月05日 下午3时20分", "2024-03-05T15:20:00"),
        ("2024-03-05T09:30:15.5+0800", "2024-03-05T09:30:15+08:00"),
        ("2024-03-05T09:30:00Z", "2024-03-05T09:30:00+00:00"),
    ],
)
def test_each_spelling_gives_one_iso_value(read, spelling, expected):
    assert read(lambda n: notice(n, byline=f"发布时间：{spelling}")).published == expected


@pytest.mark.parametrize(
    "language", ["en", "en_GB", "de", "es", "pt", "fr", "it", "pl", "ru", "el"]
)
@pytest.mark.parametrize("form", ["long", "full"])
def test_every_month_is_read_in_each_language(language, form):
    days = [date(2023, month, 17) for month in range(1, 13)]
    text = " | ".join(format_date(day, form, language) for day in days)
    assert [moment.iso for moment in moments(text)] == [day.isoformat() for day in days]


@pytest.mark.parametrize(
    "text", ["2024-13-45", "版本 1.2.3.4", "电话 0531-8231-30", "5 items 2024"]
)
def test_other_numbers_are_no_time(text):
    assert list(moments(text)) == []


def test_the_pages_language_settles_day_and_month():
    assert next(moments("05/03/2024", "en-GB")).iso == "2024-03-05"
    assert next(moments("05/03/2024", "en-US")).iso == "2024-05-03"


@pytest.mark.parametrize(
    "decoy",
    [
        {"top": f'<div class="top">今天是：{TODAY} 星期六</div>'},
        {"top": f"<div>{TODAY} 星期六</div>"},
        {"extra": "<p>投标截止时间：2024年3月26日</p>"},
        {"side": SIDEBAR},
    ],
)
@pytest.mark.parametrize(("byline", "expected"), [("2024-03-05", "2024-03-05"), ("", None)])
def test_a_decoy_is_not_the_publish_time(read, decoy, byline, expected):
    assert read(lambda n: notice(n, byline=byline, **decoy)).published == expected


def test_a_byline_date_counts_though_every_sample_is_from_today(read):
    assert read(lambda n: notice(n, byline=TODAY)).published == TODAY


def test_a_date_above_the_headline_counts_though_every_sample_is_from_today(read):
    def make(n):
        dated = f'<div class="when">{TODAY} 09:1{n}</div><div class="main">'
        return notice(n, byline="").replace('<div class="main">', dated)

    assert read(make).published == f"{TODAY}T09:10:00"


def test_a_page_that_shows_its_time_elsewhere_than_the_samples_keeps_it():
    site = site_of(lambda n: notice(n, byline="2024-03-05" * (n > 1)))
    page = notice().replace('class="info"', 'class="meta"')
    assert extract(page, url=URL, site=site).published == "2024-03-05"


def test_the_metadata_settles_day_and_month(read):
    head = '<meta name="PubDate" content="2024-03-05">'
    assert read(lambda n: notice(n, byline="05/03/2024", head=head)).published == "2024-03-05"


def test_a_deadline_in_the_byline_is_passed_over(read):
    byline = "截止时间：2024-03-26 发布时间：2024-03-05"
    assert read(lambda n: notice(n, byline=byline)).published == "2024-03-05"


@pytest.mark.parametrize(
    "head",
    [
        '<meta name="PubDate" content="2024-01-02 08:00">',
        '<script type="application/ld+json">{"@graph": [{"@type": "NewsArticle",'
        '"datePublished": "2024-01-02T08:00:00"}]}</script>',
    ],
)
def test_metadata_is_used_unless_the_page_shows_a_time(read, head):
    assert read(lambda n: notice(n, byline="", head=head)).published == "2024-01-02T08:00:00"
    assert read(lambda n: notice(n, head=head)).published == "2024-03-05"


def test_a_first_sentence_that_names_the_day_stays_in_the_body():
    first = "2024年3月5日，市财政局召开会议，研究部署今年的政府采购工作，各科室负责人参加。"
    assert extract(notice(body=paragraphs([first, *lines()]), byline="")).body.startswith(first)
