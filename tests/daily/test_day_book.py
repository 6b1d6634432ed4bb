from datetime import datetime
from pathlib import Path

from openpyxl import load_workbook

from scrapy_bodyx.daily.troubles import Trouble
from scrapy_bodyx.messages.reason import Reason
from tests.support.projects import call, notice

OTHER = {"number": "QC-2024-0008", "project": "道路养护"}


def sheets(path):
    def records(sheet):
        headings, *rows = sheet.values
        return [dict(zip(headings, row, strict=True)) for row in rows]

    return {sheet.title: records(sheet) for sheet in load_workbook(path)}


def test_the_sheets_are_in_the_jobs_language_and_the_title_is_the_link(office):
    office.configure('language = "zh"')
    office.run(1, {0: call()})
    trouble = Trouble("乙网", "http://b.test/", (Reason("check.incomplete"),))
    today = {1: notice("change", 2, 25), 2: call(2, 10, title="=1+1", budget=None, **OTHER)}
    office.run(2, today, [trouble])
    book = sheets(office.workbook)
    assert list(book) == ["新公告", "有变化", "尚未截止", "需要处理的网站"]
    (new,) = book["新公告"]
    assert list(new.values())[:5] == ["=1+1", "甲网", "浙江", "招标", datetime(2024, 3, 10, 9, 30)]
    assert new["需人工核对"].startswith("预算未知")
    title = load_workbook(office.workbook)["新公告"]["A2"]
    assert (title.data_type, title.hyperlink.target) == ("s", "http://a.test/2")
    assert title.parent.row_dimensions[2].height == 21
    assert title.parent.column_dimensions["E"].width > len("2024-03-10 09:30")
    assert book["有变化"][0]["变化"] == "截止时间：2024-03-20 09:30 → 2024-03-25 09:30"
    assert [row["剩余天数"] for row in book["尚未截止"]] == [8, 23]
    assert book["需要处理的网站"][0]["问题"] == "公告未能完整获取"


def test_a_second_run_adds_to_the_days_workbook(office):
    office.run(1, {0: call()})
    office.run(1, {1: call(**OTHER)})
    office.run(1)
    assert list(office.workbook.parent.iterdir()) == [office.workbook]
    assert len(sheets(office.workbook)["New"]) == 2
    office.run(2)
    assert sheets(office.workbook)["New"] == []


def test_a_workbook_that_is_open_in_excel_is_written_under_another_name(office, monkeypatch):
    def replace(draft, target, replace=Path.replace):
        if target == first:
            raise PermissionError
        return replace(draft, target)

    office.run(1, {0: call()})
    first = office.workbook
    monkeypatch.setattr(Path, "replace", replace)
    office.run(1, {1: call(**OTHER)})
    assert office.workbook.name == "bodyx-2024-03-01 (2).xlsx"
    assert len(sheets(office.workbook)["New"]) == 2


def test_notes_that_were_saved_in_the_workbook_are_kept(office):
    office.run(1, {0: call()})
    book = load_workbook(first := office.workbook)
    book["New"]["B2"] = "Wang will bid"
    book.save(first)
    office.run(1, {1: call(**OTHER)})
    assert sheets(first)["New"][0]["Site"] == "Wang will bid"
    assert len(sheets(office.workbook)["New"]) == 2
