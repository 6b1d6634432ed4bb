"""The body's text is faithful, by the search and by a learned extractor alike."""

import pytest

from tests.support.pages import lines, notice, paragraphs

TABLE = (
    "<table><tr><th>包号</th><th>名称</th><th>金额</th></tr>"
    "<tr><td>1</td><td><p>课桌</p><p>（含椅）</p></td><td>{n}0万元</td></tr>"
    "<tr><td>2</td><td></td><td>5万元</td></tr>"
    '<tr><td colspan="2">合计</td><td>95万元</td></tr></table>'
)
ROWS = ["包号\t名称\t金额", "1\t课桌 （含椅）\t90万元", "2\t\t5万元", "合计\t95万元"]
DISCLAIMER = (
    '<div class="disclaimer"><p>免责声明：本网站发布的信息由各单位自行提供，'
    "其真实性和合法性由发布单位负责，"
    "本网站不承担任何保证责任。任何单位或个人因使用本网站信息而产生的损失，本网站概不负责。"
    "未经许可，不得转载、复制或建立镜像，违者必究。</p></div>"
)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (TABLE.format(n=9), ROWS),
        (
            "<p>预算金额为<span>1</span><span>28</span>万元<o:p></o:p>。</p>",
            ["预算金额为128万元。"],
        ),
        ('<p class="MsoHeader">投标人须具备独立法人资格。</p>', ["投标人须具备独立法人资格。"]),
        (
            "<p><span>投标人须具备</span>\n  <span>独立法人资格。</span></p>",
            ["投标人须具备独立法人资格。"],
        ),
        (
            "<p>型号为 <b>Think</b> <i>Station</i>\nPro 的设备。</p>",
            ["型号为 Think Station Pro 的设备。"],
        ),
        (
            "<h2>资格要求</h2><ul><li><p>具有法人资格；</p></li><li><span>信誉良好。</span></li></ul>",
            ["资格要求", "具有法人资格；", "信誉良好。"],
        ),
        ("<pre>一、报名\n    二、开标<br>三、公示</pre>", ["一、报名", "    二、开标", "三、公示"]),
        ('<p hidden>隐藏一</p><p style="color:red; DISPLAY : None">隐藏二</p>', []),
        ("<script>var a = '脚本';</script><style>p {}</style><!-- 注释 -->", []),
        (
            '<p>详情<embed src="a.swf">请咨询<wbr>采购中心工作人员。</p>',
            ["详情请咨询采购中心工作人员。"],
        ),
    ],
)
def test_markup_in_the_body(read, markup, expected):
    def make(n):
        *first, last = lines(n)
        return notice(n, body=paragraphs(first) + markup + paragraphs([last]))

    assert read(make).body.split("\n") == [*lines()[:2], *expected, lines()[2]]


def test_bare_text_gives_a_line_for_each_break(read):
    assert read(lambda n: notice(n, body="<br>".join(lines(n)))).body.split("\n") == lines()


def test_a_body_that_is_only_a_table(read):
    assert read(lambda n: notice(n, body=TABLE.format(n=n + 9))).body.split("\n") == ROWS


def test_a_layout_table_gives_paragraphs(read):
    def make(n):
        menu = '<a href="/1">通知公告</a><br><a href="/2">政策法规</a>'
        cells = f'<td class="menu">{menu}</td><td class="text">{"<br>".join(lines(n))}</td>'
        return notice(n, content=f"<table><tr>{cells}</tr></table>")

    article = read(make)
    assert article.body.split("\n") == lines()
    assert "<t" not in article.body_html


def test_a_one_line_body_beats_a_long_disclaimer(read):
    line = "原公告中的开标时间更正为3月{}日上午九时，其他内容不变。".format
    assert read(
        lambda n: notice(n, body=paragraphs([line(n + 10)]), after=DISCLAIMER)
    ).body == line(10)


def test_a_split_body_is_joined_in_order_without_the_advert(read):
    def make(n):
        one, other = (
            f'<div class="part">{paragraphs(p)}</div>' for p in (lines(n)[:2], lines(n)[2:])
        )
        return notice(
            n, content=f'{one}<div class="ad"><a href="/buy">年终大促，全场五折</a></div>{other}'
        )

    assert read(make).body.split("\n") == lines()


def test_clutter_inside_the_body_is_left_out(read):
    clutter = (
        '<div class="share">分享到：<a href="#">微信</a> <a href="#">微博</a></div>'
        '<div class="qrcode"><img src="/q.png">扫一扫在手机打开当前页</div>'
        '<div class="related"><h3>相关阅读</h3><ul><li><a href="/1">关于开展安全检查的通知</a></li>'
        '<li><a href="/2">关于调整办公时间的通知</a></li></ul></div>'
        '<p>上一篇：<a href="/3">关于放假安排的通知</a></p>'
    )
    article = read(lambda n: notice(n, extra=clutter))
    assert article.body.split("\n") == lines()
    assert article.body_html == f"<div>{paragraphs(lines())}</div>"


def test_headline_and_byline_in_the_bodys_own_element_are_left_out(read):
    def make(n):
        page = notice(n, content=paragraphs(lines(n)))
        return page.replace('<div class="info">', "<p>").replace("市财政局</div>", "市财政局</p>")

    article = read(make)
    assert article.body.split("\n") == lines()
    assert "发布时间" not in article.body_html
    assert "<h1>" not in article.body_html


@pytest.mark.parametrize(
    "damage",
    [
        lambda page: page.replace("<body>", '<body><form id="f">').replace(
            "</body>", "</form></body>"
        ),
        lambda page: page.replace('<div class="main">', '</body></html><div class="main">'),
        lambda page: page.replace("</p>", "</p></html>", 1),
        lambda page: page.replace('<div class="main">', '<embed src="a.swf"><div class="main">'),
        lambda page: page.replace("<body>", '<body style="display:none">'),
        lambda page: page.replace("<div", "<DIV").replace("<p>", "<P>").replace("><", ">\r\n<"),
    ],
)
def test_broken_markup_gives_what_the_clean_page_does(read, damage):
    clean, broken = read(notice), read(lambda n: damage(notice(n)))
    for field in ("body", "title", "published", "source"):
        assert getattr(broken, field) == getattr(clean, field)


def test_an_unclosed_link_does_not_turn_the_body_into_a_link(read):
    def text(n):
        return [line * 3 for line in lines(n) + lines(n + 1)]

    article = read(lambda n: notice(n, body='<a href="/video">' + "<br>".join(text(n))))
    assert article.body.split("\n") == text(0)
