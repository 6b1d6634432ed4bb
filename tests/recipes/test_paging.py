import asyncio
import json
from urllib.parse import parse_qsl, quote

import pytest

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.indexes.turning import SCRIPT
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.recipes.replay import CAPTCHA, NO_ROWS, Replay
from tests.recipes.portals import ALL_TITLES, API, PAGE, Portal, newest, query, row


def rows(skip, size=10):
    return [row(n, id=1000 + n) for n in newest(int(skip), size)]


def paged(number):
    return {"code": 0, "rows": rows(10 * (int(number) - 1))}


def after(call):
    skip = int(query(call).get("cursor", "c0")[1:])
    return {"rows": rows(skip), "next_cursor": f"c{skip + 10}" if rows(skip + 10) else None}


def linked(call):
    skip = int(query(call).get("k", "x0")[1:])
    return {"rows": rows(skip), "links": {"next": f"?k=x{skip + 10}" if rows(skip + 10) else None}}


def between(call):
    first, last = (int(query(call)[name]) for name in ("startRow", "endRow"))
    return rows(first - 1, last - first + 1)


SHAPES = {
    "a number": (f"{API}?type=1&page=1", lambda c: paged(query(c)["page"])),
    "a later page's": (f"{API}?page=3", lambda c: paged(query(c)["page"])),
    "none at first": (API, lambda c: paged(query(c).get("page", 1))),
    "in the path": (f"{API}/1.json", lambda c: paged(c.url[-6])),
    "an offset": (f"{API}?start=0&limit=10", lambda c: rows(query(c)["start"])),
    "a size that is ignored": (f"{API}?start=0&limit=50", lambda c: rows(query(c)["start"])),
    "an offset that is a number": (f"{API}?offset=1", lambda c: paged(query(c)["offset"])),
    "first and last": (f"{API}?startRow=1&endRow=10", between),
    "a form, from 0": (
        Call(API, "area=%BA%BC&pageIndex=1"),
        lambda c: "%BA%BC" in c.body and paged(int(dict(parse_qsl(c.body))["pageIndex"]) + 1),
    ),
    "deep in JSON": (
        Call(API, '{"q": [{"pn": 0, "rn": 10}]}'),
        lambda c: rows(json.loads(c.body)["q"][0]["pn"]),
    ),
    "JSON in the query": (
        API + "?p=" + quote('{"pageNo": "1"}'),
        lambda c: paged(json.loads(query(c)["p"])["pageNo"]),
    ),
    "a cursor": (API, after),
    "the last id": (f"{API}?lastId=0", lambda c: rows(-(int(query(c)["lastId"]) or 1026) + 1026)),
    "a next URL": (API, linked),
    "400 past the end": (f"{API}?page=1", lambda c: paged(query(c)["page"])["rows"] or 400),
    "the last page again": (f"{API}?page=1", lambda c: paged(min(3, int(query(c)["page"])))),
}


@pytest.mark.parametrize(("call", "api"), SHAPES.values(), ids=SHAPES)
def test_every_page_is_reached_from_one_request(call, api):
    portal = Portal(api)
    assert portal.titles(portal.teach(call)) == ALL_TITLES


def test_pinned_rows_that_come_apart_are_listed_and_move_no_offset():
    pinned = row(99, id=1099)
    portal = Portal(lambda c: {"top": [pinned], "rows": rows(query(c)["start"]), "total": 25})
    recipe = portal.teach(f"{API}?start=0")
    assert list(recipe.paging.steps.values()) == [10]
    assert set(portal.titles(recipe)) == {pinned["title"], *ALL_TITLES}


def test_a_list_of_one_page_is_paged_once_it_has_grown():
    portal = Portal(lambda call: paged(query(call)["page"]) if "page=1" in call.url else [])
    recipe = portal.teach(f"{API}?page=1")
    portal.api = SHAPES["a number"][1]
    assert (recipe.paging.proven, portal.titles(recipe)) == (False, ALL_TITLES)


def test_pages_that_cannot_be_reached_are_reported():
    portal = Portal(lambda call: paged(1) | {"total": 25})
    recipe = portal.teach(f"{API}?x=1")
    assert asyncio.run(Replay(PAGE, recipe, portal.fetch).read()).obstacle == SCRIPT


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ({"code": 500, "rows": []}, NO_ROWS.code),
        ({"code": 9, "msg": "请输入验证码"}, CAPTCHA.code),
        ("<html><body>系统繁忙</body></html>", NO_ROWS.code),
        (404, "fetch.status"),
    ],
)
def test_an_error_on_a_later_page_is_not_the_lists_end(answer, code):
    portal = Portal(SHAPES["a number"][1])
    recipe = portal.teach(f"{API}?page=1")
    portal.api = lambda call: paged(1) if "page=1" in call.url else answer
    with pytest.raises(Failure) as failure:
        portal.entries(recipe)
    assert failure.value.reason.code == code
