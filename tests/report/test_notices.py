from dataclasses import replace
from datetime import datetime

from scrapy_bodyx.daily.diary import diary_file, open_diary
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row
from scrapy_bodyx.storage.updates import Update
from tests.support.reports import monitored, texts

CALL = Update(
    "new",
    "http://a.test/1.html",
    "<i>服务器</i>采购",
    "青川招标",
    searches=("设备", "大额"),
    stage="call",
    budget=1_200_000,
    deadline=datetime(2026, 3, 26, 9, 30),
)


def test_the_report_opens_on_the_notices_and_their_searches(store, report):
    monitored(store, {"problem": Reason("walk.empty")})
    unknown = replace(CALL, url="javascript:alert(1)", title="交换机", deadline=None, searches=())
    unknown = replace(unknown, checks=(Reason("check.incomplete"),))
    changed = replace(CALL, kind="changed", changes=(Reason("change.text"),))
    page = report(language="zh", updates=[changed, unknown, CALL])
    assert texts(page, "h1, .alarm") == ["新公告 2 条，有变化 1 条", "1 个网站中有 1 个需要处理"]
    first, second = page.css(".notices.new article")
    facts = [CALL.title, "设备", "大额", "青川招标 · 招标", "预算 120万元", "截止 2026-03-26 09:30"]
    assert texts(first, "a, .tag, .note, .budget, .deadline") == facts
    assert texts(second, "a, .warn") == ["需人工核对：公告未能完整获取"]
    assert texts(page, ".changed .change") == ["公告页面已修改"]
    assert page.xpath("//article[following::main]")


def test_a_long_day_folds_away_and_a_quiet_one_says_so(report):
    page = report(updates=[CALL] * 1003)
    assert len(page.css(".notices > article")) == 10
    assert texts(page, ".notices article")[-1].startswith("3 are not shown here")
    assert texts(report(updates=[]), "h1") == ["No new notices"]


def test_the_notices_are_those_of_the_folders_daily_job(report):
    with open_diary(diary_file()) as diary, diary.writing():
        diary.add_news({"event": CALL}, datetime.now())
    assert texts(report(), "h1, article a") == ["1 new", CALL.title]


def test_with_no_job_they_are_the_databases_latest(report, tmp_path):
    table = ItemTable(database := f"sqlite:///{tmp_path}/items.db")
    table.upsert([make_row(CALL.url, "bodyx", {"title": "招标公告", "body": "正文"}, {})])
    table.database.close()
    assert texts(report(f"BODYX_DATABASE={database}"), "h1, article a") == ["1 new", "招标公告"]
    assert texts(report(), "h1") == ["No sites yet"]
