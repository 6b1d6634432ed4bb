import csv
import json
from datetime import date, datetime, timedelta

import pytest
from openpyxl import load_workbook

from scrapy_bodyx.cli import filters
from scrapy_bodyx.errors import BodyxError
from tests.support.items import NOTICES, fill


@pytest.fixture
def items(bodyx, new_database):
    fill(database := new_database("sqlite"), NOTICES)
    return lambda *arguments: bodyx("items", "--database", database, *arguments)


def test_a_table_shows_what_matches_and_says_if_there_is_more(items):
    done = items("招标", "--min-budget", "100万", "--limit", "1")
    row = "2024-03-31 call 1,200,000 2024-04-20 23:59 青川市公路管理局 道路养护招标公告"
    assert done.stdout.split()[7:] == [*row.split(), "http://b.test/copy"]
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


def test_values_as_people_type_them():
    assert filters.days("2024年3月5日", "20240331") == (date(2024, 3, 5), date(2024, 3, 31))
    assert filters.days("7d", "today") == (date.today() - timedelta(7), date.today())
    assert filters.budgets("1,500", "1.5亿") == (1_500, 150_000_000)
    first, last = filters.period("2024-03-05", "2024-03-05")
    assert last - first == timedelta(days=1, microseconds=-1)


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda: filters.days("05/03/2024", None), "--since takes a day"),
        (lambda: filters.budgets("2万", "1万"), "nothing can match"),
        (lambda: filters.budgets("5k", None), "takes yuan"),
        (lambda: filters.stages(["won"]), "use one of"),
    ],
)
def test_a_value_that_cannot_be_meant_is_refused(read, cause):
    with pytest.raises(BodyxError, match=cause):
        read()
