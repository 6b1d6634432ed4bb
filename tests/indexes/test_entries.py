import pytest

from scrapy_bodyx import read_index
from scrapy_bodyx.indexes.index import Entry
from tests.indexes.pages import HOT, ROW, SITE, URL, blog, day, entries, page, rows, title

LINK = '<a href="/zbgg/{n}.html">{title}</a>'
EXCERPT = """<p>本项目已由有关部门批准建设，投标文件应于2024年4月9日前递交，
现对该项目的施工进行公开招标，欢迎符合条件的单位参加。</p>"""
CELLS = f"<td>{LINK}</td><td>{{date}}</td>"
BUYER = '<td><a href="/buyer?id=7">某某市城市建设投资公司</a></td>'
PICTURE = '<a href="/zbgg/{n}.html"><img src="a.jpg"></a>'


def ul(form, *span):
    return f"<ul>{rows(form, *span)}</ul>"


def table(form, header=""):
    return f"<table>{header}{rows(f'<tr>{form}</tr>')}</table>"


LAYOUTS = {
    "list": ul(ROW),
    "in fours": f"{ul(ROW, 4)}<hr>{ul(ROW, 4, 4)}",
    "by month": f"<h3>2024年3月</h3>{ul(ROW, 5)}<h3>2024年2月</h3>{ul(ROW, 3, 5)}",
    "a table a row": rows(f"<table><tr>{CELLS}</tr></table>"),
    "no rows, date after": f"<div>{rows(LINK + ' [{date}]<br>')}</div>",
    "no rows, date before": f"<div>{rows('<span>{date}</span>' + LINK + '<br>')}</div>",
    "terms": f"<dl>{rows('<dt>{date}</dt><dd>' + LINK + '</dd>')}</dl>",
    "headings": rows(f"<h3>{LINK}</h3><p>{{date}}</p>{EXCERPT}"),
    "category links": ul(f'<li><a href="/gc/">[工程建设]</a>{LINK}{{date}}</li>'),
    "buyer links": table(BUYER + CELLS).replace("某某市", "某某市经济技术开发区管理委员会", 1),
    "number links": table(f"<td>{LINK.replace('{title}', 'ZB-2024-{n:020}')}</td>{CELLS}"),
    "view links": table("<td>{n}</td><td>{title}</td>" + CELLS.replace("{title}", "查看")),
    "deadline column": table(
        f"<td>2024-05-01</td>{CELLS}", "<tr><th>开标时间</th><th>名称</th><th>发布日期</th></tr>"
    ),
    "cards": rows(f'<div class="card"><h3>{LINK}</h3>{EXCERPT}<i>{{date}}</i></div>'),
    "linked cards": rows(LINK.replace("{title}", "<div>{date}</div><div>{title}</div>" + EXCERPT)),
    "picture links": rows(f"<div>{PICTURE}<h3>{{title}}</h3>{EXCERPT}<i>{{date}}</i></div>"),
    "grid": "".join(
        f'<div class="row">{rows(f"<div>{LINK}<i>{{date}}</i></div>", 2, n)}</div>'
        for n in (0, 2, 4, 6)
    ),
    "date in the link": ul('<li><a href="/zbgg/{n}.html"><span>{date}</span>{title}</a></li>'),
    "date in the text": ul('<li><a href="/zbgg/{n}.html">{title}（{date}）</a></li>'),
    "pinned": ul(ROW).replace("<li>", '<li class="top"><h4>', 1).replace("</a>", "</a></h4>", 1),
    "hidden later rows": f"<ul>{rows(ROW, 4)}{rows(ROW.replace('<li', '<li hidden'), 4, 4)}</ul>",
}


@pytest.mark.parametrize("main", LAYOUTS.values(), ids=LAYOUTS)
def test_the_main_list_is_read_in_order(main):
    assert read_index(page(main), URL).entries == entries()


def test_a_hot_list_with_the_same_tags_is_left_out():
    html = page(
        f"<div><h3>点击排行</h3><ul>{HOT}</ul></div><div><h3>招标公告</h3><ul>{rows()}</ul></div>"
    )
    assert read_index(html, URL).entries == entries()


def test_the_list_with_the_pager_beats_a_longer_one():
    side = f"<div><ul>{rows(ROW.replace('zbgg', 'news'), 12)}</ul></div>"
    html = page(f"<ul>{rows(count=3)}</ul>", '<a href="index_2.html">下一页</a>', side=side)
    assert read_index(html, URL).entries == entries(3)


def test_a_short_title_among_long_ones_is_an_entry():
    html = page(f'<ul>{rows()}<li><a href="/zbgg/x.html">公示</a><span>2024-03-01</span></li></ul>')
    assert read_index(html, URL).entries[-1] == Entry(f"{SITE}/zbgg/x.html", "公示", "2024-03-01")


def test_files_and_other_hosts_are_entries():
    urls = [f"{SITE}/files/a.pdf", "https://other.example/s/Ab"]
    extra = "".join(f'<li><a href="{url}">{title(9)}</a><span>{day(9)}</span></li>' for url in urls)
    found = read_index(page(f"<ul>{extra}{rows()}</ul>"), URL).entries
    assert [entry.url for entry in found[:2]] == urls


def test_a_blog_gives_its_posts_with_their_own_dates():
    assert read_index(blog(), "https://blog.example/news/").entries == tuple(
        Entry(f"https://blog.example/post-{n}/", f"Bridge {n} opens to traffic", day(n))
        for n in range(4)
    )


@pytest.mark.parametrize(
    ("attribute", "text", "expected"),
    [
        ("关于城东道路改造工程的招标公告", "关于城东道路改造...", "关于城东道路改造工程的招标公告"),
        ("关于城东道路改造工程的招标公告", "关于城东道路改造工", "关于城东道路改造工程的招标公告"),
        (
            "关于城东道路改造工程的招标公告",
            "[市级]关于城东道路改造…",
            "关于城东道路改造工程的招标公告",
        ),
        (
            "标题：关于城东道路改造工程的公告&#10;点击数：5",
            "关于城东道路改造…",
            "关于城东道路改造工程的公告",
        ),
        (
            "在新窗口中打开这一条信息的全部内容",
            "• 关于城东道路改造的公告",
            "关于城东道路改造的公告",
        ),
    ],
)
def test_a_cut_title_is_completed(attribute, text, expected):
    first = f'<li><a href="/zbgg/x.html" title="{attribute}">{text}</a><span>2024-03-29</span></li>'
    assert read_index(page(f"<ul>{first}{rows()}</ul>"), URL).entries[0].title == expected


SHOW = """<script>var base = "/zbgg/";
function show(id) { var url = base + id; url += ".html"; window.open(url, "_blank"); }</script>"""


@pytest.mark.parametrize(
    "row",
    [
        """<li><a href="#" onclick="window.open('/zbgg/{n}.html')">{title}</a>{date}</li>""",
        """<li><a href="javascript:location.href='{n}.html'">{title}</a>{date}</li>""",
        """<li><a href="javascript:;" onclick="win('/zbgg/{n}.html', 8)">{title}</a>{date}</li>""",
        """<li><a href="javascript:show({n})">{title}</a>{date}</li>""",
        """<li onclick="show('{n}')"><a>{title}</a>{date}</li>""",
        """<li onclick="show('{n}')"><p>{title}</p><p>{date}</p></li>""",
        """<li data-href="/zbgg/{n}.html"><p>{title}</p><p>{date}</p></li>""",
        """<li><script>var u = "./{n}.html";
        if (u == "") {{ document.write('<a href="x">x</a>') }}
        else {{ document.write('<a href="' + u + '">{title}</a>'); }}</script>{date}</li>""",
        """<li><script>document.write('<a href="{n}.html">')</script>{title}</a>{date}</li>""",
    ],
)
def test_a_link_that_a_script_opens_or_writes_is_followed(row):
    assert read_index(page(f"<ul>{rows(row)}</ul>", head=SHOW), URL).entries == entries()


@pytest.mark.parametrize(
    "script",
    [
        "",
        "function show(id) { if (id > 5) open('/a/' + id); else open('/b/' + id) }",
        "function show(id) { open('/a/' + hash(id)) }",
    ],
)
def test_an_entry_with_no_address_is_reported(script):
    row = '<li><a href="javascript:;" onclick="show({n})">{title}</a>{date}</li>'
    html = page(f"<ul>{rows(count=6)}{rows(row, 2, 6)}</ul>", head=f"<script>{script}</script>")
    index = read_index(html, URL)
    assert (index.entries, index.unlinked) == (entries(6), (title(6), title(7)))


def store(total):
    group = '<nextgroup><![CDATA[<a href="/jpage/dataproxy.jsp?page=2&unitid=7"></a>]]></nextgroup>'
    records = rows(f"<record><![CDATA[\n<tr><td>{LINK}</td><td>{{date}}</td></tr>]]></record>")
    parts = f"<totalrecord>{total}</totalrecord>{group}<recordset>{records}</recordset>"
    return f"<datastore>{parts}</datastore>"


@pytest.mark.parametrize(
    "html",
    [
        page(f'<script type="text/xml">{store(90)}</script>'),
        page(f'<xml id="7">{store(90)}</xml>'),
        store(90),
    ],
    ids=["script", "island", "proxy"],
)
def test_a_data_store_is_read_with_its_next_group(html):
    index = read_index(html, URL)
    assert (index.entries, index.next) == (entries(), f"{SITE}/jpage/dataproxy.jsp?page=2&unitid=7")


def test_a_data_store_that_holds_everything_has_no_next_group():
    assert read_index(page(f'<script type="text/xml">{store(8)}</script>'), URL).next is None


def test_dated_rows_with_only_short_titles_are_entries():
    row = '<li><a href="/zbgg/{n}.html">公示{n}</a><span>{date}</span></li>'
    assert [e.title for e in read_index(page(ul(row)), URL).entries] == [
        f"公示{n}" for n in range(8)
    ]


def test_a_box_with_the_same_tags_and_other_classes_is_another_list():
    other = f'<div class="topics">{ul(ROW.replace("zbgg", "news"), 3)}</div>'
    html = page(f'<div>{other}<div class="notices">{ul(ROW)}</div></div>')
    assert read_index(html, URL).entries == entries()


def test_a_wrapper_that_is_named_for_its_sidebar_is_no_sidebar():
    html = page(f'<div class="content-sidebar-wrap">{ul(ROW, 20)}</div>', side="")
    assert read_index(html, URL).entries == entries(20)


def test_long_texts_between_the_headings_belong_to_the_entries():
    html = page(rows(f"<h3>{LINK}</h3><p>{{date}}</p>{EXCERPT * 5}"))
    assert read_index(html, URL).entries == entries()


def test_a_badge_in_the_link_is_no_part_of_the_title():
    form = ROW.replace("</a>", "<font color=red>new</font></a>")
    assert read_index(page(ul(form)), URL).entries == entries()


def test_a_column_of_deadlines_need_not_say_that_it_holds_days():
    index = read_index(page(table(CELLS, "<tr><th>名称</th><th>报名截止</th></tr>")), URL)
    assert [entry.published for entry in index.entries] == [None] * 8
