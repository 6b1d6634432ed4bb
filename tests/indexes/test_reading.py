import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from parsel import Selector
from scrapy.http import HtmlResponse, JsonResponse, Response

from scrapy_bodyx import read_index
from scrapy_bodyx.indexes.index import Entry, Forward, Index, Portal
from scrapy_bodyx.indexes.layout import MAX_LINKS
from scrapy_bodyx.indexes.reading import find_index, read_known_index
from scrapy_bodyx.page.document import UnreadablePage, open_page
from tests.indexes.pages import HOT, LAST_PAGER, ROW, SITE, URL, entries, page, rows

PROSE = "<p>" + "本项目已由有关部门批准建设，现对该项目的施工进行公开招标。" * 6 + "</p>"
HEADLINE = "城东道路改造工程招标公告"
BYLINE = f"<h1>{HEADLINE}</h1><p>发布时间：2024-03-05 来源：住建局</p>"
LATEST = f"<div><ul>{rows(ROW.replace('zbgg', 'news'))}</ul></div>"


def box(name, folder, more='<a href="/{}/">更多&gt;&gt;</a>'):
    teasers = rows(ROW.replace("zbgg", folder), 6)
    return f"<div><div><b>{name}</b>{more.format(folder)}</div><ul>{teasers}</ul></div>"


def test_a_response_a_selector_and_a_document_give_the_same():
    response = HtmlResponse(URL, body=page().encode("gbk"), encoding="gbk")
    found = (
        read_index(response),
        read_index(Selector(page()), URL),
        find_index(open_page(page(), URL)),
    )
    assert found == (Index(entries()),) * 3


def test_the_spiders_tree_is_not_changed():
    selector = Selector(
        page(
            rows(
                """<p><script>document.write('<a href="{n}.html">{title}</a>')</script>{date}</p>"""
            )
        )
    )
    before = etree.tostring(selector.root)
    assert read_index(selector, URL).entries == entries()
    assert etree.tostring(selector.root) == before


DETAILS = {
    "prose": page(PROSE * 4, side=LATEST),
    "a scan": page(f'{BYLINE}<img src="scan.jpg">', side=LATEST),
    "a headline": page(
        f"<h1>{HEADLINE}</h1><p>详见附图，如有疑问请与招标代理机构联系。</p>", side=LATEST
    ).replace("<title>", f"<title>{HEADLINE}-"),
    "files": page(BYLINE + rows('<p><a href="/f/{n}.pdf">{title}.pdf</a></p>')),
    "links in prose": page(
        rows('<p>本项目已由有关部门批准建设，详见<a href="/{n}.html">{title}</a></p>')
    ),
    "contents": page(rows('<p><a href="#part{n}">{title}</a></p>')),
}


@pytest.mark.parametrize("html", DETAILS.values(), ids=DETAILS)
def test_a_detail_page_is_no_index(html):
    assert read_index(html, URL) is None


@pytest.mark.parametrize("pager", [LAST_PAGER, ""])
@pytest.mark.parametrize("count", [1, 2])
def test_a_known_index_may_have_one_or_two_entries(count, pager):
    html = page(f"<ul>{rows(count=count)}</ul>", pager)
    assert read_known_index(html, f"{SITE}/zbgg/index_2.html") == Index(entries(count))


def test_a_known_index_may_have_an_introduction():
    html = page(f"{PROSE * 4}<ul>{rows()}</ul>")
    assert (read_index(html, URL), read_known_index(html, URL)) == (None, Index(entries()))


EMPTY = {
    "sidebar": page("<ul></ul>"),
    "sidebar and pager": page("<ul></ul>", "<div>共0条 第1/1页</div>"),
    "unnamed sidebar and pager": page("", LAST_PAGER, side=f"<div><ul>{HOT}</ul></div>"),
    "a footer's link": page('<p><a href="/icp">某ICP备10049727号-1</a> 2009-2024</p>', side=""),
    "teaser": page("<ul></ul>", side=box("最新信息", "news")),
    "says so": page("<p>暂无相关信息</p>", side=LATEST),
    "left to a script": page('<ul id="list"></ul>', side=f"<div><ul>{HOT}</ul></div>"),
    "an article beside teasers": page(BYLINE + PROSE, side=box("通知", "tz") + box("法规", "fg")),
    "a detail page": DETAILS["a scan"],
}


@pytest.mark.parametrize("html", EMPTY.values(), ids=EMPTY)
def test_an_empty_list_gives_no_entries(html):
    assert read_known_index(html, URL) == Index()


@pytest.mark.parametrize(
    "more", ['<a href="/{}/">更多&gt;&gt;</a>', '<a href="/{}/"><img src="/i/more.gif"></a>']
)
def test_a_home_page_names_its_indexes(more):
    html = page(box("通知公告", "tzgg", more) + box("招标公告", "zbgg", more))
    indexes = Entry(f"{SITE}/tzgg/", "通知公告"), Entry(f"{SITE}/zbgg/", "招标公告")
    assert (read_index(html, SITE), read_known_index(html, SITE)) == (None, Portal(indexes))


def test_a_home_page_with_no_more_links_names_them_from_its_menu():
    html = page("".join(box("栏目", f"c{n}", "") for n in (1, 2, 3)))
    titles = [entry.title for entry in read_known_index(html, f"{SITE}/").indexes]
    assert titles == ["政务公开", "政民互动", "公共资源交易信息"]


def test_tabs_of_teasers_are_not_one_long_list():
    tab = '<div><ul>{}</ul><a href="/c{}/">更多</a></div>'
    tabs = "".join(tab.format(rows(start=8 * n), n) for n in (1, 2, 3))
    found = read_known_index(page(f"<div>{tabs}</div>"), f"{SITE}/zwgk/")
    assert [entry.url for entry in found.indexes] == [f"{SITE}/c{n}/" for n in (1, 2, 3)]


def test_an_index_at_the_root_is_no_home_page():
    html = page(pager=LAST_PAGER, side=box("通知公告", "tzgg") + box("政策法规", "zcfg"))
    assert read_known_index(html, f"{SITE}/") == Index(entries())


@pytest.mark.parametrize(
    "html",
    [
        '<meta http-equiv="Refresh" content="0; URL=\'list.html\'">',
        '<script>var to = "list.html"; window.location.replace(to)</script>',
        "<body onload=\"location='list.html'\">正在跳转</body>",
        page('<iframe src="/top.html"></iframe><iframe src="list.html" height="600"></iframe>'),
        '<frameset><frame src="tree.html"><frame name="main" src="list.html"></frameset>',
    ],
)
def test_a_frame_or_a_redirect_leads_to_the_list(html):
    assert read_known_index(html, URL) == Forward(f"{SITE}/zbgg/list.html")


def test_a_frame_that_cannot_hold_the_list_is_not_followed():
    assert read_known_index(page('<iframe src="https://b.example/"></iframe>'), URL) == Index()
    assert read_known_index(page('<iframe src="/footer.html"></iframe>'), URL) == Index()
    assert read_known_index(page('<iframe src="a.html" height="60"></iframe>'), URL) == Index()
    assert read_known_index(page(side='<iframe src="a.html"></iframe>'), URL) == Index(entries())


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (" ", "empty"),
        (Response(URL, body=b"%PDF-1.7"), "not HTML"),
        (JsonResponse(URL, body=b"[" * 70 + b"]" * 70), "nested"),
        ("<div>" * 1500 + "x", "nested"),
        ("<a></a>" * (MAX_LINKS + 1), "links"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_an_unreadable_page_gives_none_or_its_cause(bad, cause):
    assert read_index(bad) is None
    with pytest.raises(UnreadablePage, match=cause):
        read_known_index(bad)


def test_bytes_are_the_callers_mistake():
    with pytest.raises(TypeError, match="not bytes"):
        read_index(b"<html>")


PARTS = [
    *"<ul> </ul> <li> <table> <tr> <td> </tr> <div> </div> <h2> </a> <a>".split(),
    *"1 2 ² 03-05 2024 下一页 更多 第1/2页 <select><option>".split(),
    *"<datastore> <record><![CDATA[ ]]> <rss> <item> <urlset> <script> </script>".split(),
    '<a href="http://[">', '<a href="?page=2">', "<a onclick=\"open('\\ud800')\">",
    '<iframe src="http://[/">', '<a href="http://a.example:x/">',
    'createPageHTML(2,0,"a","htm")', rows(count=3), LAST_PAGER,
]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS), max_size=25), st.sampled_from([URL, None, "http://["]))
def test_any_markup_is_read_or_refused(parts, url):
    try:
        found = read_known_index("".join(parts), url)
    except UnreadablePage:
        return
    urls = [entry.url for entry in getattr(found, "entries", ())]
    assert all(urls)
    assert len(set(urls)) == len(urls)
