"""What a project's notices add up to, and which of them are copies."""

from datetime import date, datetime, timedelta

import pytest

from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.queries import Query, find
from scrapy_bodyx.storage.rows import make_row
from scrapy_bodyx.storage.updates import CHECKED, checks_of
from tests.support.projects import call, notice

TODAY = datetime(2024, 3, 15)


def store(url, notices, order=1):
    table = ItemTable(url)
    for n, (host, fields) in list(enumerate(notices))[::order]:
        table.upsert([make_row(f"http://{host}.test/{n}", "s", fields, {})])
    return table


def found(table, query, *names):
    with table.database.engine.connect() as db:
        rows = list(find(db, query, ["url", *names]))
    table.database.close()
    return {int(row["url"].rpartition("/")[2]): row for row in rows}


# The notices, and for each that is open the day of its deadline, or why it is to be checked.
OPEN = {
    "cancelled": ([call(), notice("cancelled", 5)], {}),
    "awarded elsewhere": ([call(), notice("award", 5, host="b", buyer=None)], {}),
    "extended": ([call(due=10), notice("change", 5, 25)], {0: 25, 1: 25}),
    "brought forward": ([call(), notice("change", 5, 10)], {}),
    "put off": (
        [call(due=10), notice("change", 5, title="延期公告")],
        {0: "deadline", 1: "deadline"},
    ),
    "tied by name and buyer": ([call(), notice("cancelled", 5, number=None)], {}),
    "under a shortened name": ([call(), notice("cancelled", 5, project="一中采购")], {}),
    "its intent": ([notice("intent", 1, number=None), call(day=3)], {0: 20, 1: 20}),
    "a late repost undoes no change": (
        [call(due=10), notice("change", 5, 25), call(6, 10, host="b", title="转载")],
        {0: 25, 1: 25, 2: 25},
    ),
    "nor a cancellation": ([call(), notice("cancelled", 5), call(6, host="b", title="转载")], {}),
    "called again": ([call(due=18), notice("cancelled", 5), call(5, 28)], {2: 28}),
    "called again, with no deadline": (
        [call(due=10), call(12, None, title="二次招标")],
        {0: "deadline", 1: "deadline"},
    ),
    "the old cancellation reposted": (
        [call(), notice("cancelled", 5), call(6, 28), notice("cancelled", 7, host="b")],
        {2: 28},
    ),
    "another buyer": ([call(), notice("cancelled", 5, buyer="白河县医院")], {0: 20, 1: "untied"}),
    "another name": (
        [call(), notice("cancelled", 5, project="二中电脑采购")],
        {0: 20, 1: "untied"},
    ),
    "another number": ([call(), notice("cancelled", 5, number="QC-8")], {0: 20, 1: "untied"}),
    "only a name": ([call(), notice("change", 5, number=None, buyer=None)], {0: 20, 1: "untied"}),
    "a common number": (
        [call(number="2024-1"), notice("cancelled", 5, host="b", number="2024-1", buyer=None)],
        {0: 20, 1: "untied"},
    ),
    "one of two calls": (
        [call(), call(number="QC-8", due=21), notice("cancelled", 5, number=None)],
        {0: 20, 1: 21, 2: "untied"},
    ),
    "one lot of a call": (
        [call(), notice("cancelled", 5, title="包2废标")],
        {0: "lots", 1: "lots"},
    ),
    "one lot's call": (
        [call(title="一标段"), call(title="二标段"), notice("cancelled", 5, title="标段2废标")],
        {0: 20},
    ),
    "no deadline": ([call(due=None)], {0: "deadline"}),
    "no deadline, and old": ([call(due=None, fields={"published": "2024-02-01"})], {}),
    "only its row": (
        [call(fields={"tender": None, "bodyx": {"incomplete": True}})],
        {0: "incomplete"},
    ),
    "only an award's row": (
        [call(title="中标公告", fields={"tender": None, "bodyx": {"incomplete": True}})],
        {},
    ),
}


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "newest first"])
@pytest.mark.parametrize(("notices", "expected"), OPEN.values(), ids=OPEN)
def test_what_is_open(notices, expected, order):
    rows = found(store("sqlite://", notices, order), Query(open_at=TODAY), *CHECKED)
    assert {
        n: checks[0].code.removeprefix("check.")
        if (checks := checks_of(row))
        else row["latest_deadline"].day
        for n, row in rows.items()
    } == expected


def test_the_budget_is_the_latest_and_an_unknown_one_is_kept(database):
    other = {"number": None, "project": "道路养护"}
    notices = [
        call(),
        notice("change", 5, budget=300),
        call(budget=None, **other),
        notice("award", 5, **other | {"buyer": None}),
        call(number="QC-8", project="课桌椅"),
    ]
    assert found(store(database, notices), Query(budget=(200, None))).keys() == {0, 1, 2}


def test_a_page_that_is_amended_in_place_outranks_its_stale_copy():
    table = store("sqlite://", [call(), call(2, host="b")])
    table.upsert([make_row("http://a.test/0", "s", call(due=17)[1], {})])
    rows = found(table, Query(), "latest_deadline")
    assert [row["latest_deadline"].day for row in rows.values()] == [17, 17]


def files(url, name="招标文件.pdf"):
    return {"attachments": [{"name": name, "url": url}]}


PLAIN = {"number": None, "title": "采购公告"}
COPIES = {
    "a tagged repost": (call(), call(host="b", title="【青川】一中电脑采购call"), True),
    "laid out otherwise": (call(), call(host="b", fields={"body": "别样"}), True),
    "with its own copy of the file": (
        call(fields=files("/1")),
        call(host="b", fields=files("/2")),
        True,
    ),
    "in two columns of one site": (call(**PLAIN), call(**PLAIN), True),
    "another title": (call(), call(title="防火墙"), False),
    "another lot": (call(title="【包1】电脑"), call(title="【包2】电脑"), False),
    "another deadline": (call(), call(due=21, host="b"), False),
    "another budget": (call(), call(budget=9, host="b"), False),
    "another file": (call(fields=files("/1")), call(fields=files("/2")), False),
    "only a file": (
        call(**PLAIN, fields=files("/1")),
        call(host="b", **PLAIN, fields=files("/2")),
        False,
    ),
    "a second change": (
        notice("change", 5),
        notice("change", 6, host="b", fields={"body": "二"}),
        False,
    ),
}


@pytest.mark.parametrize(("first", "second", "is_copy"), COPIES.values(), ids=COPIES)
def test_only_a_true_copy_is_hidden(first, second, is_copy):
    kept = found(store("sqlite://", [first, second]), Query(unique=True))
    assert kept.keys() == ({0} if is_copy else {0, 1})


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_a_words_first_rows_are_the_newest_however_far_back_they_are(limit):
    days = [date.today() - timedelta(ago) for ago in (0, 1, 400)]
    notices = [call(number=f"QC-{day}", fields={"published": str(day)}) for day in days]
    table = store("sqlite://", notices)
    with table.database.engine.connect() as db:
        rows = list(find(db, Query(words="电脑"), ["published_day"], limit))
    table.database.close()
    assert [row["published_day"] for row in rows] == days[:limit]
