from scrapy_bodyx import extract
from tests.support.pages import URL, lines, notice, paragraphs

SPANS = (
    '<table border="1" style="width:9pt"><tr><th>包号</th><th colspan="2">名称与数量</th></tr>'
    '<tr><td rowspan="2">1</td><td><p>课桌</p></td><td>10</td></tr>'
    "<tr><td>椅子|凳子</td><td>20</td></tr></table>"
)


def test_html_keeps_tables_with_their_spans(read):
    html = read(lambda n: notice(n, extra=SPANS)).body_html
    assert '<th colspan="2">名称与数量</th>' in html
    assert '<td rowspan="2">1</td>' in html
    assert "style" not in html


def test_html_has_absolute_urls_and_no_script_or_word_clutter(read):
    extra = (
        '<p class="MsoNormal" onclick="go()"><span lang="EN-US">'
        '详见<a href="../rules.html">采购规则</a>，'
        '或向<a href="javascript:go()">客服</a>咨询办理。<o:p></o:p></span></p>'
        "<p><o:p>&nbsp;</o:p></p>"
        '<img src="map.png" onerror="go()"><script>go()</script>'
    )

    def amid(n):
        return paragraphs(lines(n)[:2]) + extra + paragraphs(lines(n)[2:])

    assert read(lambda n: notice(n, body=amid(n))).body_html == (
        f"<div>{paragraphs(lines()[:2])}"
        '<p>详见<a href="http://example.test/notice/rules.html">采购规则</a>，或向客服咨询办理。</p>'
        '<img src="http://example.test/notice/2024/map.png">'
        f"{paragraphs(lines()[2:])}</div>"
    )


def test_markdown_has_real_tables_whose_columns_line_up(read):
    markdown = read(lambda n: notice(n, extra=SPANS)).body_markdown
    assert markdown.split("\n")[-4:] == [
        "| 包号 | 名称与数量 | |",
        "| --- | --- | --- |",
        "| 1 | 课桌 | 10 |",
        "|  | 椅子\\|凳子 | 20 |",
    ]


def test_text_that_looks_like_markup_stays_text():
    article = extract(
        notice(extra="<p>请勿在表单中输入&lt;script&gt;或[链接](javascript:x)等内容。</p>")
    )
    assert "&lt;script&gt;" in article.body_html
    assert "\\<script\\>或\\[链接\\]" in article.body_markdown


def test_images_are_the_bodys_only(read):
    extra = (
        '<p><img src="/blank.gif" data-src="/photos/site.jpg"></p>'
        '<img src="/i/dot.gif" width="16" height="16"><img src="/qrcode.png">'
        '<figure><img src="/photos/plan.png"><figcaption>图片：资料图</figcaption></figure>'
    )
    article = read(lambda n: notice(n, extra=extra, top='<img src="/banner.jpg">'))
    assert article.images == [
        "http://example.test/photos/site.jpg",
        "http://example.test/photos/plan.png",
    ]


def test_a_scan_has_an_empty_body_and_its_image():
    page = notice(body='<p><img src="/loading.gif" data-src="/scans/1.jpg"></p>')
    article = extract(page, url=URL)
    assert (article.method, article.body) == ("search", "")
    assert article.images == ["http://example.test/scans/1.jpg"]
    assert article.published == "2024-03-05"


def test_a_long_numbered_list_keeps_its_numbers_in_markdown(read):
    items = "<li>货物的参数符合招标文件的要求。</li>" * 450
    markdown = read(lambda n: notice(n, extra=f'<ol start="3">{items}</ol>')).body_markdown
    numbers = [line.partition(".")[0] for line in markdown.split("\n") if "货物" in line]
    assert numbers == [str(number) for number in range(3, 453)]


def test_huge_spans_do_not_swell_the_markdown(read):
    rows = '<tr><td rowspan="999" colspan="999">合计</td><td>12万元</td></tr>' * 20
    assert len(read(lambda n: notice(n, extra=f"<table>{rows}</table>")).body_markdown) < 4000
