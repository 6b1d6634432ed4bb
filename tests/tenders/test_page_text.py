import pytest

from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.tenders.read_tender import read_page_tender

A, B, C = "青禾建设有限公司", "白鹭市政有限公司", "松溪建筑有限公司"


def part(body, beside=""):
    document = open_page(f"<html><body>{beside}<div id='body'>{body}</div></body></html>")
    container = document.root.find(".//*[@id='body']")
    return Body([container], skim(container).blocks), document


def table(*rows):
    """A cell is its text, or its attributes and text with a > between them."""
    cells = (
        "".join(f"<td {c if '>' in c[:12] else '>' + c}</td>" for c in r.split("|")) for r in rows
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


@pytest.mark.parametrize(
    "html",
    [
        table(
            "标段|排名|中标候选人|报价（万元）",
            f"rowspan=2>一标段|1|{A}|100",
            f"2|{C}|101",
            f"rowspan=2>二标段|2|{C}|29",
            f"1|{B}|28.5",
        ),
        table(
            "rowspan=2>包号|rowspan=2>拟中标人|colspan=2>投标报价",
            "费率（%）|金额（万元）",
            f"1|{A}|95|100",
            f"2|{B}|96|28.5",
        ),
        table(
            "包号|拟中标人|货物|中标金额（万元）",
            f"rowspan=2>1|rowspan=2>{A}|课桌|rowspan=2>100",
            "座椅",
            "2|><p>白鹭市政</p><p>有限公司</p>|讲台|28.5",
        ),
        table(
            "colspan=4>第一标段",
            "colspan=2>|第一中标候选人|第二中标候选人",
            f"colspan=2>单位名称|{A}|{C}",
            "rowspan=2>报价|总价（万元）|100|101",
            "下浮率|5%|4%",
            "colspan=4>第二标段",
            "colspan=2>|第一中标候选人|第二中标候选人",
            f"colspan=2>单位名称|{B}|{C}",
            "colspan=2>总价（万元）|28.5|29",
        ),
        table(
            "标段名称|colspan=2>路面",
            f"rowspan=2>第一中标候选人|单位名称|{A}",
            "投标报价（万元）|100",
            f"rowspan=2>第二中标候选人|单位名称|{C}",
            "投标报价（万元）|101",
            "标段名称|colspan=2>桥梁",
            f"rowspan=2>第一中标候选人|单位名称|{B}",
            "投标报价（万元）|28.5",
        ),
        "<p>单位：万元</p>" + table("拟中标人|中标价", f"{A}|100", f"{B}|28.5"),
    ],
)
def test_a_table_is_read_by_its_cells(html):
    tender = read_page_tender([part(html)], "道路工程中标候选人公示")
    assert [(w.name, w.amount) for w in tender.winners] == [(A, 1_000_000), (B, 285_000)]
    assert tender.amount == 1_285_000


def test_a_hidden_summary_gives_what_the_body_lacks():
    rows = (
        "colspan=4>公告信息：",
        "采购项目名称|colspan=3>课桌",
        "采购单位|青禾县教育局|预算金额|￥128.5万元（人民币）",
    )
    summary = f"<div style='display:none'><h5>公告概要：</h5>{table(*rows)}</div>"
    tender = read_page_tender([part("<p>项目名称：课桌椅</p>", summary)], "招标公告")
    assert (tender.project, tender.buyer, tender.budget) == ("课桌椅", "青禾县教育局", 1_285_000)


def test_a_list_of_other_notices_is_no_summary():
    others = table("项目名称|采购单位|预算金额", "讲台|松溪县教育局|9万元")
    tender = read_page_tender([part("<p>详见附件。</p>", others)], "课桌椅招标公告")
    assert (tender.project, tender.buyer, tender.budget) == ("课桌椅", None, None)


def test_a_body_that_is_a_table_s_rows_keeps_their_spans():
    rows = "包号|拟中标人|中标价（万元）", f"1|rowspan=2>{A}|100", "2|28.5"
    html = table(*rows).replace("<table>", "<table><tbody>").replace("</table>", "</tbody></table>")
    document = open_page(html)
    container = document.root.find(".//tbody")
    body = Body([container], skim(container).blocks)
    assert read_page_tender([(body, document)], "道路工程中标公示").amount == 1_285_000


def test_every_part_is_read():
    parts = [part("<p>项目编号：QH-017</p>"), part("<p>预算金额：5万元</p>")]
    tender = read_page_tender(parts, "课桌招标公告")
    assert (tender.number, tender.budget) == ("QH-017", 50_000)
