import pytest

from scrapy_bodyx.indexes.forwards import forward_target
from scrapy_bodyx.indexes.places import EMPTY, GONE, HOME
from scrapy_bodyx.indexes.reading import read_known_index
from scrapy_bodyx.messages.reason import Failure
from scrapy_bodyx.page.document import open_page
from tests.indexes.pages import ROW, SITE, URL, entries, page, rows

NEWS = rows(ROW.replace("zbgg", "news"), 6)
LATEST = f"<div><ul>{NEWS}</ul></div>"  # which nothing marks as a sidebar
SAME_KIND = f"<div><ul>{rows(count=6, start=50)}</ul></div>"
BOXES = "".join(f'<div><a href="/c{n}/">更多</a><ul>{NEWS}</ul></div>' for n in range(3))


def read_again(html, url=URL, side=LATEST):
    return read_known_index(html, url, read_known_index(page(side=side), URL).place)


@pytest.mark.parametrize("side", [LATEST, SAME_KIND])
@pytest.mark.parametrize("count", [1, 2, 8])
def test_a_known_list_is_read_however_short(count, side):
    html = page(f"<ul>{rows(count=count)}</ul>", side=side)
    assert read_again(html, side=side).entries == entries(count)


@pytest.mark.parametrize("side", [LATEST, SAME_KIND])
@pytest.mark.parametrize(("main", "reason"), [("<ul></ul>", EMPTY), ("", GONE)])
def test_a_sidebar_does_not_stand_in_for_the_list(main, reason, side):
    with pytest.raises(Failure) as failure:
        read_again(page(main, side=side), side=side)
    assert failure.value.reason == reason


@pytest.mark.parametrize(("html", "url"), [(page(), f"{SITE}/"), (page(BOXES), f"{SITE}/cn/")])
def test_a_redirect_to_the_home_page_gives_no_entries(html, url):
    with pytest.raises(Failure) as failure:
        read_again(html, url)
    assert failure.value.reason == HOME


@pytest.mark.parametrize(
    ("main", "address"),
    [
        (f"<ul></ul><ul>{rows()}</ul>", "/zbgg/{}.html"),
        (f'<div class="new">{rows(ROW.replace("li>", "p>"))}</div>', "/zbgg/{}.html"),
        (f"<ol>{rows(ROW.replace('zbgg/', 'art?id='), 20)}</ol>", "/art?id={}.html"),
    ],
)
def test_a_redesigned_list_is_found_and_has_a_new_place(main, address):
    index = read_again(page(main, side=LATEST))
    assert index.entries[:8] == entries(8, address)
    assert index.place != read_again(page(side=LATEST)).place


TO = "https://other.example/n/1.html"


@pytest.mark.parametrize(
    ("html", "target"),
    [
        (f'<meta http-equiv="refresh" content="3;url={TO}">正在跳转', TO),
        (f'<script>function go() {{ location = "{TO}" }} setTimeout(go, 9)</script>', TO),
        (f'<script>window.onload = function () {{ location.href = "{TO}" }}</script>', TO),
        (f'<script>function back() {{ location = "{TO}" }}</script><p>见附件</p>', None),
        (f'<script>$("b").click(function () {{ location = "{TO}" }})</script><b>返回</b>', None),
        (f'<meta http-equiv="refresh" content="600;url={TO}"><p>见附件</p>', None),
        (page(head=f'<script>if (phone) location = "{TO}"</script>'), None),
    ],
)
def test_only_a_page_that_does_nothing_else_is_a_forward(html, target):
    assert forward_target(open_page(html, URL)) == target
