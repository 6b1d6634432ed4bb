"""Publish times that no line of the byline shows."""

import json

import pytest

from scrapy_bodyx import extract
from tests.support.pages import URL, notice

SIGNED = "<p>青川市财政局</p><p>2024年3月1日</p>"


def linked(**thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


@pytest.mark.parametrize(
    ("stamp", "expected"),
    [
        ("2024-03-05T09:30:00+08", "2024-03-05T09:30:00+08:00"),
        ("2024-03-05T09:30:00-03:30", "2024-03-05T09:30:00-03:30"),
        ("20240305", "2024-03-05"),
        ("20240305T093000Z", "2024-03-05T09:30:00+00:00"),
        ("1709631000", "2024-03-05T09:30:00+00:00"),
    ],
)
def test_a_machines_stamp_is_read_with_its_offset(read, stamp, expected):
    head = f'<meta property="article:published_time" content="{stamp}">'
    assert read(lambda n: notice(n, byline="", head=head)).published == expected


def test_the_end_of_a_span_of_time_is_no_offset(read):
    article = read(lambda n: notice(n, byline="发布时间：2024-03-05 09:00-11:30"))
    assert article.published == "2024-03-05T09:00:00"


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (["NewsArticle", "WebPage"], "2024-03-05"),
        ("https://schema.org/Article", "2024-03-05"),
        ("Comment", None),
        (["ImageObject"], None),
    ],
)
def test_json_ld_counts_if_it_is_about_the_page(read, kind, expected):
    head = linked(**{"@type": kind, "datePublished": "2024-03-05"})
    assert read(lambda n: notice(n, byline="", head=head)).published == expected


def test_half_an_emoji_in_json_ld_is_left_out():
    page = notice(heading=" ", head=linked(headline="招标公告\ud83d"))
    assert extract(page, URL).title == "招标公告"


@pytest.mark.parametrize(
    "byline",
    [
        '发布时间：<script>document.write("2024-03-05 09:30".slice(0, 10))</script>',
        '<span class="date"><script>showDate("2024-03-05")</script></span>',
        '<script>var publishTime = "2024-03-05";</script>',
    ],
)
def test_a_date_that_only_a_script_gives_outranks_the_sign_off(read, byline):
    assert read(lambda n: notice(n, byline=byline, extra=SIGNED)).published[:10] == "2024-03-05"


def test_a_script_that_lists_other_pages_gives_no_date(read):
    script = '<script>list = [{pubDate: "2024-03-05"}, {pubDate: "2024-02-01"}]</script>'
    assert read(lambda n: notice(n, byline="", after=script)).published is None


def test_the_sign_off_is_the_last_resort(read):
    assert read(lambda n: notice(n, byline="", extra=SIGNED)).published == "2024-03-01"
    assert read(lambda n: notice(n, extra=SIGNED)).published == "2024-03-05"


def test_a_closing_deadline_is_no_sign_off(read):
    extra = "<p>投标截止时间：</p><p>2024年3月26日</p>"
    assert read(lambda n: notice(n, byline="", extra=extra)).published is None
