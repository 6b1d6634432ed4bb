from datetime import datetime, timedelta

import pytest
from cn2an import an2cn
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapy_bodyx import extract, read_tender
from tests.support.pages import notice

SALE = "获取招标文件时间：2024年3月5日至2024年3月12日17:00\n报名截止时间：2024年3月12日17:00\n"


@pytest.mark.parametrize(
    "text",
    [
        "投标截止时间：2024年3月26日14:30",
        "投标截止时间：2024 年 03 月 26 日 14 时 30 分（北京时间）",
        "提交投标文件截止时间：2024年3月26日（星期二）下午2：30",
        "投标截止时间：202\n4\n年\n3\n月2\n6\n日14:30",
        "开标时间：3月26日下午2:30",
        "投标文件递交起始时间：2024年3月26日9:00\n投标文件递交截止时间：2024年3月26日14:30",
        "投标文件递交时间：2024年3月20日9:00起\n开标时间：2024年3月26日14:30",
        "确认参加投标的截止时间：2024年3月15日17:00\n投标截止时间：2024年3月26日14:30",
        "投标截止时间：20240326 14:30",
        "投标截止时间：24年3月26日14时30分",
        "投标截止时间：26 March 2024, 2:30 p.m.",
        "投标截止时间：March 26, 2024 2:30 PM",
        "投标截止时间：[2024-03-26 14:30]",
        "投标截止时间：【2024】年【3】月【26】日【14】时【30】分",
        "投标截止时间：2024年__3__月_ 26 _日_14_时_30_分",
        "投标截止时间：2024年3月26日（下午）2:30",
        "投标截止时间：2024年3月26日2:30（下午）",
        "投标截止时间：2024年3月26日PM2:30",
        "投标截止时间：2024年3月26日下午（北京时间）2:30",
        "投标截止时间：2024年3月26日的14:30",
        "投标文件递交时间：2024年3月26日上午9:00至11:00，下午1:00至2:30",
        "投标文件请于2024年3月26日14:30前交至总务科。",
        "递交截止时间：二〇二四年三月二十六日下午2点半",
        "投标文件递交的截止时间（投标截止时间，下同）为2024-03-26 14:30，地点为开标室。",
        "四、响应文件提交\n1.截止时间：2024/3/26 14:30\n五、开启\n时间：2024/3/26 15:00",
        "四、提交投标文件截止时间、开标时间和地点\n2024.3.26 14:30（北京时间）",
        "并于\n2024年03月26日 14点30分\n（北京时间）前递交投标文件。",
        "请于2024年3月26日14:30前将密封的报价单送至总务科。",
        "投标文件递交时间：2024年3月26日14:00至14:30",
        "报价时间：2024年3月20日9:00至2024年3月26日14:30",
        "保证金递交截止时间：2024年3月25日17:00\n开标时间：2024年3月26日14:30",
        "开标时间：2024年3月26日15:00\n投标截止时间：2024年3月26日14:30",
        "质疑须在投标截止时间10日前提出。\n本项目定于2024年3月26日14:30在三楼会议室公开开标。",
        "投标截止时间\t2024年3月26日14:30\t开标地点\t三楼",
        "包号\t名称\t投标截止时间\n1\t课桌\t2024-03-26 14:30",
    ],
)
def test_the_deadline_is_when_bids_are_due(text):
    assert read_tender(SALE + text, "课桌招标公告").deadline == "2024-03-26T14:30"


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2024年3月26日", "2024-03-26"),
        ("2024年3月26日上午9时整", "2024-03-26T09:00"),
        ("2024-03-26 09:30:15", "2024-03-26T09:30:15"),
        ("2024年3月26日24:00", "2024-03-26T23:59"),
        ("2024年3月26日9点差10分", "2024-03-26"),
        ("2024年3月26日9:30，下午2:30开标", "2024-03-26T09:30"),
        ("2024年2月30日", None),
        ("2042年3月26日9:30\n青禾县教育局\n2024年3月5日", None),
        ("2024年3月__日9:30", None),
        ("另行通知。\n青禾县教育局\n2024年3月5日", None),
        ("详见招标文件\n青禾县教育局\n2024年3月5日", None),
    ],
)
def test_it_is_as_precise_as_the_notice(written, iso):
    assert read_tender(f"{SALE}投标截止时间：{written}", "课桌招标公告").deadline == iso


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("原投标截止时间：2024年3月26日9:30，现变更为：2024年4月2日9:30", "2024-04-02T09:30"),
        ("开标时间由2024年3月26日9:30提前至2024年3月25日9:30。", "2024-03-25T09:30"),
        ("原定于2024年3月26日9:30开标，现延期至2024年4月2日9:30。", "2024-04-02T09:30"),
        (
            "更正项\t更正前内容\t更正后内容\n投标截止时间\t2024年3月26日9:30\t2024年4月2日9:30",
            "2024-04-02T09:30",
        ),
        ("投标截止时间误写为2024年4月12日9:30，实际为2024年4月2日9:30", "2024-04-02T09:30"),
        ("投标截止时间2024年3月26日9:30延迟到2024年4月2日9:30", "2024-04-02T09:30"),
        ("投标截止时间改为2024年4月2日9:30，开标时间改为2024年4月2日10:00", "2024-04-02T09:30"),
        ("原投标截止时间：2024年3月26日9:30，新的时间另行通知。", None),
        ("获取招标文件时间延长至2024年3月19日，投标截止时间不变。", None),
    ],
)
def test_a_change_gives_the_new_time(text, iso):
    assert read_tender(f"{text}\n更正日期：2024年3月20日", "课桌采购更正公告").deadline == iso


def test_an_award_has_no_deadline():
    assert read_tender("开标时间：2024年3月26日9:30", "课桌中标公告").deadline is None


SIGNED = "\n青川医院\n2026年12月29日"


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        (f"1月19日9时30分{SIGNED}", "2027-01-19T09:30"),
        (f"2026年12月29日17:00{SIGNED}", "2026-12-29T17:00"),
        (f"2026年1月19日9时30分{SIGNED}", None),
        (f"12月1日{SIGNED}", None),
        ("2026年1月19日9时30分\n2026年12月29日", None),
        ("2026年1月19日\n发布时间：2026-12-29", None),
        ("6月1日。业绩自2023年1月1日算起，2026年5月1日前交货。", None),
        (f"自本公告发布之日起第21天9:30{SIGNED}", "2027-01-18T09:30"),
        (f"公告发布次日起第二十一日{SIGNED}", "2027-01-19"),
        ("自本公告发布之日（2026年3月1日）起第21天", "2026-03-21"),
        ("2026年3月1日起第21天", "2026-03-21"),
        ("自本公告发布之日起第21天", None),
        (f"自本公告发布之日起第5个工作日{SIGNED}", None),
        ("2026年3月26日前3天", None),
        ("2026年3月30日至2日", "2026-04-02"),
        ("2026年3月26日9:30（当地时间）", "2026-03-26"),
    ],
)
def test_it_is_counted_from_the_notice_s_own_day_and_never_before_it(text, iso):
    assert read_tender(f"投标截止时间：{text}", "课桌采购项目招标公告").deadline == iso


def test_a_page_s_publish_day_is_the_notice_s_own():
    page = notice(byline="发布时间：2026-12-29", body="<p>投标截止时间：1月19日9:30</p>" * 3)
    assert extract(page).tender.deadline == "2027-01-19T09:30"


def spellings(t):
    """The ways in which notices write a moment."""
    in_words = f"{an2cn(t.year, 'direct').replace('零', '〇')}年{an2cn(t.month)}月{an2cn(t.day)}日"
    days = (f"{t:%Y-%m-%d} ", f"{t.year}/{t.month}/{t.day} ", f"{t:%Y年%m月%d日}（周一）", in_words)
    half, hour = "上午" if t.hour < 12 else "下午", (t.hour - 1) % 12 + 1
    clocks = (
        f"{t:%H:%M}",
        f"{t.hour}点{t.minute}分（北京时间）",
        f"{half}{hour}：{t:%M}",
        f"{half}{an2cn(hour)}时{an2cn(t.minute)}分",
        f"{hour}:{t:%M %p}",
        f"6:00至{t:%H:%M}",
    )
    yield from (day + clock for day in days for clock in clocks)
    yield f"{t - timedelta(days=3):%Y年%m月%d日}至{t.month}月{t.day}日{t:%H:%M}"
    yield f"{t - timedelta(hours=8):%Y-%m-%d %H:%M} UTC"


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.datetimes(datetime(2001, 1, 1), datetime(2040, 1, 1)), st.integers(7, 23))
def test_a_moment_is_read_back_from_each_spelling(moment, hour):
    moment = moment.replace(hour=hour)
    for written in spellings(moment):
        tender = read_tender(f"投标截止时间：{written}", "课桌采购项目招标公告")
        assert tender.deadline == moment.isoformat(timespec="minutes"), written


@pytest.mark.parametrize(
    ("kind", "text", "due"),
    [
        ("延期", "开标时间：2026年3月20日9:00改为10:30", "2026-03-20T10:30"),
        ("延期", "开标时间由2026年3月20日上午9:00调整为当日下午2:30", "2026-03-20T14:30"),
        ("暂停", "投标截止时间为2026年3月20日9:00，现因收到投诉，暂停招标。", None),
        ("招标", "三、投标保证金\n金额：2万元\n递交截止时间：2026年3月19日17:00", None),
    ],
)
def test_a_time_that_is_outdated_or_the_deposit_s_is_not_the_deadline(kind, text, due):
    assert read_tender(text, f"道路工程招标{kind}公告").deadline == due
