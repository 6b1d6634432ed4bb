"""A stored row against a later copy of its page."""

import pytest

from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import make_row
from tests.support.pages import lines, title

NOTICE = {"title": title(), "published": "2024-03-05", "body": "\n".join(lines())}
POORER = {
    "no body": ({"body": ""}, "none"),
    "incomplete": ({"body": lines()[0]}, "incomplete"),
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


def test_a_correction_replaces_the_row_but_not_when_it_was_first_seen(database, rows):
    body = NOTICE["body"].replace("120万元", "95万元")
    row = stored_after(database, rows, {"body": body}, "whole")
    assert (row["body"], row["withheld"]) == (body, None)
    assert row["first_seen"] is not None
