from datetime import datetime

import pytest

from scrapy_bodyx import read_index
from scrapy_bodyx.fields.partial_days import Calendar
from scrapy_bodyx.indexes.row_dates import date_in
from tests.indexes.pages import URL, blog, entries, page, rows

NOW = datetime(2025, 1, 10, 9)
CHINESE, ENGLISH, GERMAN = (
    Calendar(NOW, "zh", True),
    Calendar(NOW, "en", False),
    Calendar(NOW, "de", False),
)


@pytest.mark.parametrize(
    "pieces",
    [
        "[2024-03-05]", "2024年3月5日", "24-03-05", "24/03/05", "20240305",
        "05|2024-03", "2024.03|05",
        "03-05|2024", "2024|03/05", "2024|03|05", "05|03月|2024", "03月|05|2024", "05|03/2024",
        "05|24-03", "5|Mar|2024", "Mar 5|2024", "2024|Mar 5", "12|05|2024-03", "113-03-05",
        "截止时间：2024-04-01|2024-03-05", "开标时间：|2024-04-01|发布时间：|2024-03-05",
        "会议于2024年3月1日在市政府第一会议室召开|2024-03-05",
        "03-05", "3月5日", "发布时间：03-05", "3月|05", "05|3月", "05|三月|2024", "三月|05",
    ],
)  # fmt: skip
def test_a_date_is_read_however_it_is_written(pieces):
    assert date_in(pieces.split("|"), URL, CHINESE) == "2024-03-05"


@pytest.mark.parametrize(
    ("text", "calendar", "expected"),
    [
        ("01-09", CHINESE, "2025-01-09"),
        ("02-29", CHINESE, "2024-02-29"),
        ("Dec 30", ENGLISH, "2024-12-30"),
        ("5. März", GERMAN, "2024-03-05"),
        ("05.03.", GERMAN, "2024-03-05"),
        ("昨天 18:20", CHINESE, "2025-01-09"),
        ("10小时前", CHINESE, "2025-01-09"),
        ("5分钟前", CHINESE, "2025-01-10"),
        ("3 days ago", ENGLISH, "2025-01-07"),
        ("vor 2 Tagen", GERMAN, "2025-01-08"),
        ("2024-03-05 14:30", CHINESE, "2024-03-05T14:30:00"),
        ("Mar 5, 2024 - " + "The works took longer. " * 5, ENGLISH, "2024-03-05"),
        ("4年前", CHINESE, None),
        ("12.25", CHINESE, "2024-12-25"),
        ("13.45", CHINESE, None),
        ("截止时间：03-05", CHINESE, None),
        (
            "会议于2024年3月1日在市政府第一会议室召开，各区县和有关部门的负责同志参加了会议",
            CHINESE,
            None,
        ),
    ],
)
def test_a_date_that_is_not_whole_is_counted_from_now(text, calendar, expected):
    assert date_in([text], URL, calendar) == expected


def test_a_missing_year_comes_from_the_address():
    assert date_in(["12-30"], "https://a.example/201912/t20191230_7.html", CHINESE) == "2019-12-30"


def test_a_split_date_in_a_link_is_no_part_of_the_title():
    row = '<li><a href="/zbgg/{n}.html"><b>{day}</b><i>2024-03</i><span>{title}</span></a></li>'
    assert read_index(page(f"<ul>{rows(row)}</ul>"), URL).entries == entries()


def test_one_date_shows_the_order_of_day_and_month_for_all():
    found = read_index(blog(count=24, date="{day}/03/2024"), URL).entries
    assert found[-1].published == "2024-03-05"


def test_the_time_for_machines_wins():
    html = blog(date='<time datetime="{date}T08:00:00+01:00">last spring</time>')
    assert read_index(html, URL).entries[0].published == "2024-03-28T08:00:00+01:00"


def test_a_date_in_a_title_is_not_the_publish_date():
    row = '<li><a href="/zbgg/{n}.html">关于2024年3月{day}日停水的通知</a></li>'
    assert {e.published for e in read_index(page(f"<ul>{rows(row)}</ul>"), URL).entries} == {None}


def test_the_time_of_an_update_is_not_the_publish_time():
    times = '<time class="updated" datetime="2024-05-01"></time><time datetime="{date}"></time>'
    assert read_index(blog(date=times), URL).entries[0].published == "2024-03-28"
