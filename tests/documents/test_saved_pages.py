from email.mime.text import MIMEText

import pytest

from scrapy_bodyx.documents.file_text import read_file

TABLE = "<table><tr><td>采购人<td>青禾县教育局<tr><td>预算<td>85万元</table>"
TEXT = "采购人\t青禾县教育局\n预算\t85万元"
BY_WORD = '<html xmlns:w="urn:schemas-microsoft-com:office:word">'
SHEET = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
<Row><Cell><Data>采购人</Data></Cell><Cell><Data>青禾县教育局</Data></Cell></Row>
<Row><Cell><Data>预算</Data></Cell><Cell><Data>85万元</Data></Cell></Row></Workbook>"""


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("gbk"),
        f'{BY_WORD}<meta charset="gb2312">{TABLE}'.encode("gbk"),
        TABLE.replace("85", "<s>90</s>85").encode(),
        TABLE.replace("85", '<span style="text-decoration:line-through">90</span>85').encode(),
        b"MIME-Version: 1.0\n" + MIMEText(TABLE, "html", "utf-8").as_bytes(),
        SHEET.encode(),
    ],
)
def test_a_page_that_is_saved_as_a_word_or_excel_file_is_read(data):
    assert read_file(data).text == TEXT


@pytest.mark.parametrize(
    "page",
    [
        f'<title>青禾县交易网</title>{TABLE}<input type="password">',
        f"<title>用户登录</title>{TABLE}",
        f"{BY_WORD}<p>请先登录后下载</p>",
        f'<a href="/">首页</a><a href="/a">通知公告</a><a href="/b">政策法规</a>{TABLE}',
        "<script>location='/login'</script><p>正在跳转</p>",
        "<script>location='/login'</script>",
        "<h1>404 Not Found</h1>",
    ],
)
def test_a_page_of_the_site_in_a_file_s_place_is_an_error(page):
    content = read_file(page.encode())
    assert (content.text, "a web page came" in str(content.error)) == (None, True)
