import json
from datetime import date
from html import escape
from urllib.parse import quote

import pytest

from scrapy_bodyx import read_index
from scrapy_bodyx.indexes.json_rows import holders
from scrapy_bodyx.indexes.json_values import MAX_JSON_CHARS
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.page.document import UnreadablePage
from tests.indexes.pages import URL, day, entries, rows, title

FACETS = [{"name": f"第{n}类公共资源交易信息", "code": n, "count": 9} for n in range(12)]


def listed(make=lambda n: {}):
    return [{"t": title(n), "d": day(n), "u": f"/zbgg/{n}.html"} | make(n) for n in range(8)]


def epoch(n):
    return (1711555200 - 86400 * n) * 1000  # midnight in China, and the day before in UTC


def parts(n):
    return [int(part) for part in day(n).split("-")]


REPLIES = {
    "after facets": json.dumps({"result": {"kinds": FACETS, "records": listed()}}),
    "JSONP": f"jQuery1_2({json.dumps(listed())});",
    "in a string": json.dumps({"custom": json.dumps({"data": listed()})}),
    "as HTML": json.dumps({"data": {"html": rows()}}),
    "epochs": json.dumps(listed(lambda n: {"endTime": epoch(n - 9), "d": epoch(n)})),
    "a deadline first": json.dumps([{"kbsj": "2024-04-30"} | row for row in listed()]),
    "markup": json.dumps(listed(lambda n: {"t": title(n).replace("招标", "<em>招标</em>")})),
    "misleading keys": json.dumps(
        listed(lambda n: {"TITLE": "招标公告", "title": None, "URL": "/a/"})
    ),
    "only a source's link": json.dumps(
        listed(lambda n: {"u": None, "sourceUrl": f"/zbgg/{n}.html", "picUrl": f"/p/{n}"})
    ),
    "in XML": f'<?xml version="1.0"?>\n<string xmlns="t">{escape(json.dumps(listed()))}</string>',
    "under their ids": json.dumps(dict(zip("abcdefgh", listed(), strict=True))),
    "pinned apart": json.dumps({"topList": listed()[:2], "list": listed()[2:]}),
    "pinned twice": json.dumps({"topList": listed()[:2], "list": listed()}),
    "a day as an array": json.dumps(listed(lambda n: {"d": [*parts(n), 9, 30]})),
    "a day in three columns": json.dumps(
        listed(lambda n: dict(zip(("d", "year", "month", "day"), (None, *parts(n)), strict=True)))
    ),
    "a script's day": json.dumps(
        listed(lambda n: {"d": f"{date(*parts(n)):%a %b %d %Y} 09:30:00 GMT+0800 (中国标准时间)"})
    ),
    "microseconds": json.dumps(listed(lambda n: {"d": epoch(n) * 1000})),
    "an escaped link": json.dumps(listed(lambda n: {"u": quote(entries()[n].url, safe="")})),
    "a link with entities": json.dumps(listed(lambda n: {"u": f"&#47;zbgg&#47;{n}.html"})),
    "a script's link": json.dumps(listed(lambda n: {"u": f"window.open('/zbgg/{n}.html')"})),
    "other links first": json.dumps(
        [
            {"jsonUrl": f"/d/{n}.json", "wapUrl": f"/m/{n}.html"} | row
            for n, row in enumerate(listed(lambda n: {"u": None, "pcUrl": f"/zbgg/{n}.html"}))
        ]
    ),
    "a cut title": json.dumps(
        listed(lambda n: {"title": title(n)[:9] + "...", "realtitle": title(n)})
    ),
}


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_rows_are_found_by_their_values(reply):
    found = [(e.url, e.title, e.published[:10]) for e in read_index(reply, URL).entries]
    assert found == [(entry.url, entry.title, entry.published) for entry in entries()]


def test_a_link_that_only_begins_like_a_script_is_kept():
    index = read_index(json.dumps(listed(lambda n: {"u": f"locations/{n}.html"})), URL)
    assert index.entries == entries(address="/zbgg/locations/{}.html")


def test_rows_with_no_address_are_unlinked():
    index = read_index(json.dumps(listed(lambda n: {"u": None, "id": n})), URL)
    assert (index.entries, index.unlinked) == ((), tuple(map(title, range(8))))


@pytest.mark.parametrize(
    "reply",
    [
        {"data": FACETS},
        {"data": [{"name": f"第{n}区公共资源交易分中心", "url": f"/area/{n}/"} for n in range(9)]},
        {"code": 500, "msg": "参数错误", "data": []},
        {"title": title(0), "time": day(0), "related": listed()[:3]},
    ],
)
def test_other_replies_are_no_lists(reply):
    assert read_index(json.dumps(reply), URL) is None


def test_a_reply_past_the_limit_is_refused():
    with pytest.raises(UnreadablePage, match="larger"):
        read_known_index(json.dumps(["x" * MAX_JSON_CHARS]))


def test_a_pinned_row_joins_one_list_however_many_stand_beside_it():
    row = listed()[0]
    found = holders({"top": [row], "a": [row], "b": [row, row]})
    assert [(path, len(held)) for path, held in found] == [("a", 1), ("b", 3)]
