"""What is made of the requests that a browser was seen to send."""

import asyncio
from itertools import count

import pytest

from scrapy_bodyx.indexes.index import Call, Record
from scrapy_bodyx.recipes.first_page import first_page
from scrapy_bodyx.recipes.paging import paging_seen
from scrapy_bodyx.recipes.replies import Exchange, list_showing
from tests.indexes.pages import title
from tests.recipes.portals import ALL_TITLES, API, PAGE, Portal, newest, row

SHOWN = [Record(title(n)[:-2] + "…") for n in newest(0)]
FIRST = {"rows": [row(n, id=n) for n in newest(0)], "meta": {"next": "b7"}}


def first_of(portal, call, visit=None):
    def choose(reply):
        return list_showing(reply, SHOWN, PAGE)

    return asyncio.run(first_page(PAGE, call, choose, portal.fetch, visit))


@pytest.mark.parametrize(
    ("first", "second", "steps", "cursors"),
    [
        ("?a=0&r=81234", "?a=10&r=95511", {"query.a": 10}, {}),
        ("/l.json", "/l_2.json", {"path.0": 1}, {}),
        ("?k=", "?k=b7", {}, {"query.k": "meta.next"}),
        ("?k=0", "?k=16", {}, {"query.k": "last row.id"}),
    ],
)
def test_the_second_request_shows_how_pages_turn(first, second, steps, cursors):
    page = first_of(Portal(lambda call: FIRST), Call(API + first))
    paging = paging_seen(page, Call(API + second), [])
    assert (paging.steps, paging.cursors) == (steps, cursors)


def test_the_drawn_titles_outweigh_a_keys_name():
    rows = [row(n, title=f"第{n}类工程建设项目招标公告信息", x=title(n)) for n in newest(0)]
    assert first_of(Portal(lambda call: rows), Call(API)).recipe.rows.columns.title == "x"


def test_a_token_is_taken_from_the_page_at_each_pass():
    class Guarded(Portal):
        visits = count(10**9)

        async def fetch(self, call):
            if call.url != PAGE:
                return await super().fetch(call)
            self.token = f"t{next(self.visits)}"
            return Exchange(call, PAGE, f'<meta name="csrf" content="{self.token}">')

    portal = Guarded(lambda call: FIRST if call.headers.get("x-t") == portal.token else 403)
    visit = asyncio.run(portal.fetch(Call(PAGE)))
    recipe = first_of(portal, Call(API, None, {"X-T": portal.token}), visit).recipe
    assert portal.titles(recipe) == ALL_TITLES[:10]
    assert portal.token not in repr(recipe)
