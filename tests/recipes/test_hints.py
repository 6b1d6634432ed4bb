import asyncio
import json

import pytest

from scrapy_bodyx import extract
from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.recipes.credentials import for_export
from scrapy_bodyx.recipes.notices import notice_page
from scrapy_bodyx.recipes.replay import Replay
from scrapy_bodyx.recipes.wording import in_words
from tests.indexes.pages import SITE, title
from tests.recipes.portals import API, PAGE, Portal, body, newest, query, row

LIST = f"{API}?page=1"


def listing(make, notice=None):
    def api(call):
        if call.url.startswith(API):
            return {"rows": [make(n) for n in newest(10 * (int(query(call).get("page", 1)) - 1))]}
        return notice(call)

    return Portal(api)


def by_id(n, **values):
    return row(n, url=None, id=n, kind=1, views=26 - n) | values


def article_of(portal, recipe, number):
    entry = portal.entries(recipe)[number]
    page = asyncio.run(notice_page(entry, Replay(PAGE, recipe, portal.fetch)))
    return page and extract(page, url=entry.url)


@pytest.mark.parametrize("given", [25, 16, 3])
@pytest.mark.parametrize(
    ("make", "address"),
    [
        (by_id, "/n/{}.html"),
        (lambda n: row(n, url=f"/{n}.html"), "/n/{}.html"),
        (by_id, "/n/{0}.html?d=202403{0:02}&kind=1"),
        (lambda n: by_id(n, id=f"a/{n}==", no=n), "/n/{0}.html?id=a%2F{0}%3D%3D"),
    ],
)
def test_one_entry_shows_how_all_addresses_are_made(make, address, given):
    portal = listing(make)
    entries = portal.entries(portal.teach(LIST, SITE + address.format(given)))
    assert [entry.url for entry in entries] == [SITE + address.format(n) for n in newest(0, 25)]


def test_a_notice_comes_from_its_own_request_with_its_source_and_files():
    def notice(call):
        files = [{"fileName": "清单.xlsx", "path": "/f/get?id=9"}]
        return {"html": body(json.loads(call.body)["id"]), "source": "市住建局", "files": files}

    portal = listing(by_id, notice)
    recipe = portal.teach(LIST, f"{PAGE}#/d/25", Call(f"{SITE}/api/one", '{"id": 25, "v": 1}'))
    article = article_of(portal, recipe, 12)
    assert (article.title, article.published, article.source) == (
        title(13),
        "2024-03-13",
        "市住建局",
    )
    assert article.body.count("第13标段") == 5
    assert [(f.name, f.url) for f in article.attachments] == [("清单.xlsx", f"{SITE}/f/get?id=9")]


def test_a_value_is_escaped_once_in_a_notices_request():
    portal = listing(
        lambda n: by_id(n, id=f"key{n}" + "=" * (n < 25)),
        lambda call: {"html": body(query(call)["id"].removeprefix("key").removesuffix("="))},
    )
    recipe = portal.teach(LIST, f"{PAGE}#/d/key25", Call(f"{SITE}/api/one?id=key25"))
    assert "第24标段" in article_of(portal, recipe, 1).body


def test_a_row_may_hold_its_whole_notice():
    portal = listing(lambda n: by_id(n, id=f"k{n}", content=body(n)))
    recipe = portal.teach(LIST)
    assert portal.entries(recipe)[0].url == f"{PAGE}#k25"
    assert article_of(portal, recipe, 0).body.count("第25标段") == 5


@pytest.mark.parametrize("content", ["详见附件。", "<p>详见</p></div><p>附件。</p>"])
def test_a_body_is_whole_however_short_or_broken(content):
    portal = listing(lambda n: by_id(n, content=body(n) if n < 25 else content))
    article = article_of(portal, portal.teach(LIST, f"{PAGE}#/d/24"), 0)
    assert article.body.replace("\n", "") == "详见附件。"


def test_a_title_that_holds_markup_stays_text():
    portal = listing(lambda n: by_id(n, title=f"&lt;script&gt;{title(n)}", content=body(n)))
    assert article_of(portal, portal.teach(LIST), 0).title == f"<script>{title(25)}"


@pytest.mark.parametrize(
    ("portal", "entry", "code"),
    [
        (Portal(lambda call: {"code": 500, "msg": "参数错误"}), None, "not_a_list"),
        (Portal(lambda call: {"msg": "验证码错误"}), None, "wants_a_person"),
        (listing(by_id), None, "no_addresses"),
        (listing(lambda n: by_id(n, content=body(n)[:60] + "...")), None, "no_addresses"),
        (listing(by_id), f"{SITE}/n/99.html", "entry_in_no_row"),
        (listing(by_id), f"{SITE}/20240325/99.html", "entry_in_no_row"),
        (listing(by_id), f"{SITE}/app/25", "notice_unseen"),
    ],
)
def test_what_cannot_work_is_refused(portal, entry, code):
    with pytest.raises(Failure) as failure:
        portal.teach(LIST, entry)
    assert failure.value.reason.code == f"recipe.{code}"


LOGIN = {"Cookie": "sid=SECRET-1", "X-Pass": "SECRET-2", "User-Agent": "Mozilla/5.0"}


def test_a_login_that_is_not_needed_is_not_kept():
    assert listing(row).teach(Call(LIST, None, LOGIN)).request.headers == {}


def test_a_login_stays_with_its_host_and_out_of_exports():
    def api(call):
        link = "https://other.example/api/list"
        return {"rows": [*map(row, newest(0))], "next": link} if "cookie" in call.headers else 403

    portal = Portal(api)
    recipe = portal.teach(Call(f"{API}?access_token=SECRET-3&u=SECRET-2", None, LOGIN))
    assert recipe.request.headers == {"cookie": "sid=SECRET-1", "x-pass": "SECRET-2"}
    assert [call.headers for call in portal.calls if "other.example" in call.url][:1] == [{}]
    assert "SECRET" not in repr((for_export(recipe), in_words(recipe)))
