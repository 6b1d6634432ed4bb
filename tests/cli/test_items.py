import csv
import json
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

from tests.support.items import NOTICES, fill


@pytest.fixture
def items(bodyx, new_database):
    fill(database := new_database("sqlite"), NOTICES)
    return lambda *arguments: bodyx("items", "--database", database, *arguments)


def test_a_table_shows_what_matches_and_says_if_there_is_more(items):
    done = items("招标", "--stage", "招标", "--min-budget", "100万", "--limit", "1")
    row = "2024-03-31 call 1,200,000 2024-04-20 23:59 青川市公路管理局 道路养护招标公告"
    assert done.stdout.split()[7:] == [
        *row.split(),
        "http://b.test/copy",
        "latest",
        "stage:",
        "award",
    ]
    assert "the first 1" in done.stderr
    assert "no item matches" in items("--open").stderr


def test_a_workbook_has_real_dates_and_numbers_and_no_formula(items, tmp_path):
    assert "wrote 1 item" in items("--project", "课桌椅", "-o", "a.xlsx").stderr
    names, cells = load_workbook(tmp_path / "a.xlsx").active.iter_rows()
    row = {name.value: cell for name, cell in zip(names, cells, strict=True)}
    assert (row["title"].value, row["title"].data_type) == ("=课桌椅采购", "s")
    assert row["body"].value.strip() == "<r><t>100%</t></r>"
    assert (row["budget"].value, row["地区"].value) == (50_000.5, "四川")
    assert row["published_day"].value == datetime(2024, 3, 1)
    assert row["deadline"].value == datetime(2024, 4, 20, 9, 30)


def test_csv_and_json_lines(items, tmp_path):
    items("--host", "http://www.a.test/", "--since", "2024/3/1", "-o", "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        award, _, desks = csv.DictReader(file)
    assert (award["winners"], desks["title"]) == ("青禾建设有限公司", "'=课桌椅采购")
    record = json.loads(items("--stage", "award", "--format", "jsonl").stdout)
    assert record["winners"] == [{"name": "青禾建设有限公司", "amount": 9}]
    assert datetime.fromisoformat(record["first_seen"]).timestamp() == 1712030400


def test_a_mistyped_database_is_named_and_not_made(bodyx, tmp_path):
    done = bodyx("items", "--database", "sqlite:///no.db")
    assert (done.returncode, done.stderr) == (
        1,
        "bodyx: the database sqlite:///no.db does not exist\n",
    )
    assert not (tmp_path / "no.db").exists()


def test_a_call_with_no_known_budget_is_kept_marked_and_counted(bodyx, new_database):
    call = {"title": "电脑采购", "published": str(date.today()), "tender": {"stage": "call"}}
    fill(database := new_database("sqlite"), {"http://a.test/1": call})
    done = bodyx("items", "--database", database, "--open", "--min-budget", "50万")
    assert "check: budget unknown (no definite value" in done.stdout
    assert "1 of these may not match" in done.stderr


def test_a_mistake_in_the_words_or_in_a_columns_name_is_named(items):
    assert "None has a column '省份'" in items("--where", "省份=四川").stderr
    done = items("(电脑", "OR", "服务器")
    assert (done.returncode, done.stderr) == (1, "bodyx: words: a ( is not closed\n")
