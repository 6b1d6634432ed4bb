import pytest

from scrapy_bodyx import read_index
from scrapy_bodyx.indexes.turning import FORM, POSTBACK, SCRIPT
from tests.indexes.pages import SITE, URL, blog, page, rows

FOLDER = f"{SITE}/zbgg/"


def turn(pager, at="index.html", **parts):
    index = read_index(page(pager=f"<div>{pager}</div>", **parts), FOLDER + at)
    return index.next and index.next.removeprefix(FOLDER), index.obstacle


@pytest.mark.parametrize(
    "pager",
    [
        '<a href="x.html">下一页</a><a href="z.html">尾页</a>',
        '<a href="z.html">尾页</a><a href="x.html">[下页 &gt;]</a>',
        '<a href="x.html" title="下一頁"><i></i></a>',
        '<a href="x.html"><img src="a.gif" alt="下一页"></a>',
        '共9页 <a href="x.html"><img src="/img/next.gif"></a>',
        '<a href="w.html">1</a> <b>2</b> <a href="x.html">3</a> <a href="z.html">&gt;&gt;</a>',
        '<a href="w.html">[1]</a> [2] <a href="x.html">[3]</a> <a href="z.html">[4]</a>',
        '<ul><li class="active"><a href="w.html">1</a></li><li><a href="x.html">2</a></li></ul>',
        '<a href="index.html">1</a><a href="x.html">2</a><a href="z.html">3</a>',
        '<p class="pagination"><a href="x.html">›</a><a href="z.html">»</a></p>',
        """<table><tr><td onclick="window.location.href='./x.html'">下页 &gt;</td></tr></table>""",
        """<a onclick="location.href=encodeURI('x.html');" href="#">下一页</a>""",
        """<a onclick="query(this, '/zbgg/x.html')">下一页</a>""",
        '<select><option value="w.html" selected>1<option value="x.html">2</select>',
    ],
)
def test_the_next_page_is_found(pager):
    assert turn(pager) == ("x.html", None)


@pytest.mark.parametrize(
    "words",
    [
        "Next »",
        "« Older Entries",
        "Ältere Beiträge",
        "Articles plus anciens",
        "Entradas antiguas",
        "Następna",
        "Следующая →",
        "次へ",
        "다음",
        "التالي",
    ],
)
def test_the_next_page_is_found_in_any_language(words):
    assert (
        read_index(blog(f'<a href="/w">Newer</a><a href="/x">{words}</a>'), URL).next == f"{SITE}/x"
    )


def test_a_folders_default_file_is_not_its_next_page():
    assert turn('<a href="index.html">下一页</a>', at="") == (None, None)


def test_a_page_may_declare_the_next_one():
    assert turn("", head='<link rel="next" href="x.html">') == ("x.html", None)


def test_in_unknown_words_the_address_shows_the_next_page():
    html = blog('<a href="/blog/page/2/">Uudemmat</a><a href="/blog/page/4/">Vanhemmat</a>')
    assert read_index(html, f"{SITE}/blog/page/3/").next == f"{SITE}/blog/page/4/"


def test_a_theme_that_calls_the_newer_page_next_is_not_followed_back():
    html = blog('<a href="/page/4/">« Previous Entries</a><a href="/page/2/">Next Entries »</a>')
    assert read_index(html, f"{SITE}/page/3/").next == f"{SITE}/page/4/"


def test_pages_may_be_numbered_backwards():
    pager = '<a href="../zbgg.htm">首页</a><a href="59.htm">上页</a><a href="57.htm">下页</a>'
    assert turn(pager, at="58.htm") == ("57.htm", None)


def test_a_function_of_the_page_makes_the_address():
    script = "<script>function go(n) { location.href = 'list.jsp?page=' + n + '&c=7' }</script>"
    assert turn('<a href="javascript:go(2)">下一页</a>', head=script) == (
        "list.jsp?page=2&c=7",
        None,
    )


VARIABLES = """var currentPage = {}; var countPage = 3; var nextPage = currentPage + 1;
document.write("<a href=\\"index" + "_" + nextPage + "." + "html\\">下一页</a>");"""
PLUGIN = """$("#pager").pagination({pageIndex: 0, pageSize: 10, total: 25});
$("#pager").on("pageClicked", function (e, data) {
    location.href = "/zbgg/" + (data.pageIndex + 1) + ".html" })"""


@pytest.mark.parametrize(
    ("script", "at", "expected"),
    [
        ('createPageHTML(3, 0, "index", "html")', "", "index_1.html"),
        ('createPageHTML(3, 1, "index", "html")', "index_1.html", "index_2.html"),
        ('createPageHTML(3, 2, "index", "html")', "index_2.html", None),
        ('createPageHTML(1, 0, "index", "html")', "", None),
        ('createPageHTML("3", "0", "default", "shtml", "black2", 55)', "", "default_1.shtml"),
        ('createPageHTML(3, 1, "index", "html")', "index.html", "index_2.html"),
        ('createPageHTML(3, 2, "index", "html")', "index_1.html", "index_2.html"),
        ('createPageHTML(55, 3, 0, "index", "html")', "", "index_1.html"),
        (
            'createPageHTML(3, 0, "index", "html"); /* createPageHTML(1, 0, "a", "htm") */',
            "",
            "index_1.html",
        ),
        ("createPageHTML('page_div', 3, 1, 'list', 'shtml', 55)", "list.shtml", "list_2.shtml"),
        ("createPageHTML('page_div', 3, 2, 'list', 'shtml', 55)", "list_2.shtml", "list_3.shtml"),
        ("createPageHTML('page_div', 3, 3, 'list', 'shtml', 55)", "list_3.shtml", None),
        ('var n = 3, at = 0; createPageHTML(n, at, "index", "html")', "", "index_1.html"),
        ("createPageHTML(3, 0)", "index.html", "index_1.html"),
        ("Pager({size: 3, current: 0, prefix: 'index', suffix: 'html'})", "", "index_1.html"),
        (VARIABLES.format(0), "", "index_1.html"),
        (VARIABLES.format(2), "index_2.html", None),
        ("var currentPage = 0; var countPage = 3; drawPages()", "", "index_1.html"),
        (PLUGIN, "about.html", "2.html"),
        (PLUGIN, "2.html", "3.html"),
        (PLUGIN, "3.html", None),
    ],
)
def test_a_pager_that_a_script_draws_is_followed_to_its_end(script, at, expected):
    assert turn(f"<script>{script}</script>", at) == (expected, None)


@pytest.mark.parametrize(
    ("pager", "problem"),
    [
        ("""<a href="javascript:__doPostBack('Pager','2')">下一页</a>""", POSTBACK),
        ("""<span>1</span><a href="javascript:__doPostBack('Grid','Page$2')">2</a>""", POSTBACK),
        ('<input type="submit" name="ctl00$Main$Next" value="下一页">', POSTBACK),
        ('<a href="#" onclick="f.page.value=2;f.submit()">下一页</a>', FORM),
        ('<a href="javascript:load(2)">下一页</a>', SCRIPT),
        (
            '<a class="on">1</a><a href="javascript:;">2</a><a href="javascript:;">下一页</a>',
            SCRIPT,
        ),
        ("<button>加载更多</button>", SCRIPT),
        ("<script>laypage.render({count: 90, limit: 10, jump: load})</script>", SCRIPT),
        ("共90条 第1/9页", SCRIPT),
    ],
)
def test_a_pager_that_cannot_be_followed_is_reported(pager, problem):
    assert turn(pager) == (None, problem)


@pytest.mark.parametrize(("count", "problem"), [(10, SCRIPT), (7, None)])
def test_an_empty_pager_after_a_full_page_is_reported(count, problem):
    assert turn('<div id="pagination"></div>', main=f"<ul>{rows(count=count)}</ul>") == (
        None,
        problem,
    )


@pytest.mark.parametrize(
    "pager",
    [
        '<a href="index.html">1</a><b>2</b><a href="javascript:;">下一页</a>',
        '<a href="index.html">上一页</a><a href="index_2.html">下一页</a>',
        '<a href="index.html">上一页</a><a class="disabled" href="index_3.html">下一页</a>',
        '<a href="index.html">上一页</a><a href="javascript:alert(\'已是最后一页\')">下一页</a>',
        '第2/2页 <a href="javascript:go(2)">下一页</a>',
        '第2/2页 <a href="index_3.html">下一页</a>',
        '<div class="photos"><a class="next" onclick="slide(1)">&gt;</a></div>',
    ],
)
def test_the_last_page_has_no_next_page_and_no_problem(pager):
    assert turn(pager, at="index_2.html") == (None, None)
