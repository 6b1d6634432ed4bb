import pytest

from scrapy_bodyx import Attachment, extract
from tests.support.pages import URL, lines, notice

HERE = "http://example.test/notice/2024"


@pytest.mark.parametrize(
    ("link", "name", "url"),
    [
        ('<a href="a.pdf">招标文件</a>', "招标文件", f"{HERE}/a.pdf"),
        ('<a href="/get?id=7">报名表.docx</a>', "报名表.docx", "http://example.test/get?id=7"),
        ('<a href="A.XLSX"><span>工程量</span>清单</a>', "工程量清单", f"{HERE}/A.XLSX"),
        ('<a href="/get/7">清单.xls点击下载</a>', "清单.xls点击下载", "http://example.test/get/7"),
        ('<a href="/download?id=7">招标文件</a>', "招标文件", "http://example.test/download?id=7"),
        ('附件：<a href="a.jpg">位置图</a>', "位置图", f"{HERE}/a.jpg"),
        ('<a href="a.xls">2024</a><a href="a.xls">年统计表</a>', "2024年统计表", f"{HERE}/a.xls"),
        ('<a href="javascript:;">图纸.zip</a>', "图纸.zip", None),
        ('<a href="javascript:;" oldsrc="W01.doc">附表</a>', "附表", f"{HERE}/W01.doc"),
        (
            """<a href="#" onclick="save('/f/9.rar')">图纸.rar</a>""",
            "图纸.rar",
            "http://example.test/f/9.rar",
        ),
        (
            '<a href="b.pdf">合同范本.pdf</a> <a href="b.pdf">下载</a>',
            "合同范本.pdf",
            f"{HERE}/b.pdf",
        ),
    ],
)
def test_a_file_link_in_the_body(read, link, name, url):
    assert read(lambda n: notice(n, extra=f"<p>{link}</p>")).attachments == [Attachment(name, url)]


def test_links_resolve_against_the_base(read):
    head = '<base href="http://files.example.test/2024/">'
    article = read(lambda n: notice(n, head=head, extra='<p><a href="a.pdf">招标文件</a></p>'))
    assert article.attachments[0].url == "http://files.example.test/2024/a.pdf"


def test_the_area_beside_the_body_counts_and_the_sites_downloads_do_not(read):
    files = '<li><a href="1.doc">附件一</a></li><li><a href="2.doc">附件二</a></li>'
    after = f"<div><b>附件：</b><ul>{files}</ul></div>"
    side = '<div class="box"><h3>下载中心</h3><a href="/guide.pdf">办事指南.pdf</a></div>'
    top = '<div><a href="/reader.zip">阅读器.zip</a></div>'
    article = read(lambda n: notice(n, after=after, side=side, top=top))
    assert [attachment.name for attachment in article.attachments] == ["附件一", "附件二"]


def test_the_area_beside_the_body_is_not_its_text(read):
    after = '<div class="fujian">附件：<a href="1.doc">招标文件.doc</a></div>'
    article = read(lambda n: notice(n, after=after))
    assert (article.body.split("\n"), len(article.attachments)) == (lines(), 1)


def test_an_area_that_waits_for_a_script_to_show_it_counts(read):
    after = '<div id="appendix" style="display:none"><a href="1.doc">招标文件.doc</a></div>'
    assert read(lambda n: notice(n, after=after)).attachments == [
        Attachment("招标文件.doc", f"{HERE}/1.doc")
    ]


def test_files_that_share_a_scripts_address_are_all_kept(read):
    extra = '<p><a href="/get">清单.xls</a></p><p><a href="/get">图纸.zip</a></p>'
    found = read(lambda n: notice(n, extra=extra)).attachments
    assert [attachment.name for attachment in found] == ["清单.xls", "图纸.zip"]


def test_an_address_that_is_written_out_is_a_reference(read):
    address = "http://other.test/rules.pdf"
    extra = f'<p>有关的采购规则和评审办法，详见<a href="{address}">{address}</a>中的规定。</p>'
    assert read(lambda n: notice(n, extra=extra)).attachments == []


def test_a_notice_that_is_only_a_file():
    article = extract(notice(body='<p><a href="a.pdf">中标结果公示.pdf</a></p>'), url=URL)
    assert article.attachments == [Attachment("中标结果公示.pdf", f"{HERE}/a.pdf")]
    assert (article.method, article.body) == ("search", "")


def test_an_ordinary_link_is_no_attachment(read):
    extra = '<p>详见<a href="http://www.doc.example.test/rules.html">采购规则</a>中的有关规定。</p>'
    assert read(lambda n: notice(n, extra=extra)).attachments == []
