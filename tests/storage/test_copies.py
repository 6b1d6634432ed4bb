"""A stored row against a later copy of its page."""

import pytest

from scrapy_bodyx.storage.columns import from_json
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row
from tests.support.pages import lines, title

NOTICE = {"title": title(), "published": "2024-03-05", "body": "\n".join(lines())}
POORER = {
    "no body": ({"body": ""}, "none"),
    "incomplete": ({"body": lines()[0]}, "incomplete"),
    "truncated": ({"body": "\n".join(lines())[:45]}, "whole"),
    "a wall in its place": ({"body": "本文仅限会员查看，请登录后阅读全文。"}, "whole"),
    "an unknown language": ({"title": "Huolto", "published": None, "body": "Palaa pian."}, "whole"),
}


def stored_after(database, rows, change, quality):
    table = ItemTable(database)
    for fields, kind in ((NOTICE, "whole"), (NOTICE | change, quality)):
        table.upsert([make_row("http://a.test/1", "s", fields, {}) | {"quality": kind}])
    table.database.close()
    (row,) = rows(database)
    return row


@pytest.mark.parametrize(("change", "quality"), POORER.values(), ids=POORER)
def test_a_poorer_copy_is_withheld(new_database, rows, change, quality):
    row = stored_after(new_database("sqlite"), rows, change, quality)
    assert {name: row[name] for name in NOTICE} == NOTICE
    assert "reason" in row["withheld"]


def write(database, *versions):
    """Versions of one page, a day apart: its fields, and what the crawl says of them."""
    table = ItemTable(database)
    for day, (fields, outcome) in enumerate(versions, start=1):
        row = make_row("http://a.test/1", "s", fields, {}, outcome.get("reuse", 0))
        table.upsert([row | {"quality": "whole", "crawled_at": f"2024-03-0{day}T12:00Z"} | outcome])
    table.database.close()


CALL = NOTICE | {"tender": {"stage": "call", "budget": 100.1}}
CORRECTED = CALL | {"body": NOTICE["body"].replace("120万元", "95万元")}
FROM_ITS_ROW = {"title": title(), "bodyx": {"incomplete": True}}
LATER_COPIES = {
    "the same": ((CALL, {}), (CALL, {}), False),
    "changed": ((CALL, {}), (CORRECTED, {"changed": True}), True),
    "changed, and short": ((CALL, {}), (CALL | {"body": "另行通知。"}, {"changed": True}), True),
    "changed, less a file": (
        (CALL, {}),
        (CORRECTED, {"changed": True, "quality": "incomplete"}),
        True,
    ),
    "another budget": (
        (CALL, {}),
        (CORRECTED | {"tender": {"stage": "call", "budget": 9}}, {}),
        True,
    ),
    "whole at last": ((FROM_ITS_ROW, {"quality": "incomplete"}), (CALL, {}), True),
}


@pytest.mark.parametrize(("first", "second", "is_news"), LATER_COPIES.values(), ids=LATER_COPIES)
def test_a_later_copy_replaces_the_row_and_keeps_when_it_was_first_seen(
    database, rows, first, second, is_news
):
    write(database, first, second)
    (row,) = rows(database)
    assert (row["body"], row["withheld"]) == (second[0]["body"], None)
    assert str(row["first_seen"])[:10] == "2024-03-01"
    assert str(row["updated"])[:10] == ("2024-03-02" if is_news else "2024-03-01")


def test_another_notice_under_the_same_url_is_another_row(new_database, rows):
    other = {"title": "另一公告", "body": "另一正文"}
    write(database := new_database("sqlite"), (NOTICE, {}), (other, {"reuse": 1}))
    assert {row["title"] for row in rows(database)} == {title(), "另一公告"}


def test_a_field_that_has_no_column_is_stored_with_the_users_own(new_database, rows):
    write(database := new_database("sqlite"), (NOTICE | {"editor": "王明"}, {}))
    assert from_json(rows(database)[0]["extra"]) == {"editor": "王明"}
