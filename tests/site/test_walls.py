import pytest

from scrapy_bodyx.words.wall_words import kind_named
from tests.support.learners import feed
from tests.support.pages import notice

WALLS = {
    "block page": lambda n: (
        "<h1>访问受限</h1><div><p>您的访问过于频繁，请稍后再试，谢谢。</p></div>"
    ),
    "members only": lambda n: notice(n, body="<p>本内容仅对会员开放，请登录后查看全文。</p>"),
    "any language": lambda n: notice(
        n, body="<p>Tämä juttu on vain tilaajille. Tilaa lehti, niin voit lukea sen heti.</p>"
    ),
}


@pytest.mark.parametrize("wall", WALLS.values(), ids=WALLS)
def test_a_wall_is_no_notice_no_sample_and_no_redesign(wall):
    _, articles, events = feed(wall(n) if 8 <= n < 28 else notice(n) for n in range(30))
    assert {(a.method, a.body, bool(a.reason)) for a in articles[10:28]} == {("none", "", True)}
    assert (events, articles[-1].method) == (["learned"], "site")


def test_notices_that_differ_only_in_a_name_and_a_number_stay_notices():
    text = "<p>经研究，同意{}同志注销第{}号执业证书，现予公告，公告期为七天。</p>"
    _, articles, _ = feed(
        notice(n, body=text.format(f"王{c}", n)) for n, c in enumerate("一二三四五六七八")
    )
    assert all(article.body for article in articles)


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Error 404: Not Found", "gone"),
        ("403 Forbidden", "block"),
        ("502 Bad Gateway", "error"),
        ("Sign in to the portal", "login"),
        ("Error in the budget is put right", None),
    ],
)
def test_a_wall_or_error_page_is_known_by_its_whole_title(title, kind):
    assert kind_named(title) == kind
