from scrapy_bodyx import Tender, Winner
from scrapy_bodyx.tenders.attached import complete_tender

TITLE = "课桌采购项目招标公告"
PAGE = Tender("call", project="课桌采购项目", buyer="青禾县教育局")
FILLER = "投标人应当仔细阅读本文件的全部内容。\n" * 20
DOCUMENT = f"""课桌采购项目
招标文件
目录
第一章 投标邀请\t1
第二章 合同格式\t9
第一章 投标邀请
项目编号：QH-017
采购人：青禾县教育局装备站
投标截止时间：2024年3月26日9:30
{FILLER}第二章 合同格式
预算金额：10万元
乙方：某某有限公司
{FILLER}第三章 采购需求
最高限价：128.5万元
"""


def test_only_the_fields_that_the_page_lacks_are_filled_and_none_from_a_sample_contract():
    assert complete_tender(PAGE, TITLE, [("download.pdf", DOCUMENT)]) == Tender(
        "call", "QH-017", "课桌采购项目", "青禾县教育局", None, 1_285_000, "2024-03-26T09:30"
    )


def test_the_main_document_is_chosen_over_longer_ones():
    other = f"工程量清单\n招标编号：QD-001\n招标控制价：9万元\n{FILLER * 9}"
    files = [("清单.xlsx", other), ("扫描件.pdf", None), ("招标文件.docx", DOCUMENT)]
    assert complete_tender(PAGE, TITLE, files).number == "QH-017"


def test_a_form_gives_nothing():
    form = "招标编号：AB-2020-001\n采购人：示例单位\n预算金额：10万元"
    files = [("投标文件模板.doc", form), ("附件2.doc", f"供应商报名表\n{form}")]
    assert complete_tender(PAGE, TITLE, files) == PAGE


def test_another_project_s_document_gives_nothing():
    page = Tender("call", "SX-900", "讲台采购项目")
    assert complete_tender(page, TITLE, [("招标文件.pdf", f"项目名称：课桌\n{DOCUMENT}")]) == page


def test_a_change_takes_no_deadline_from_the_first_document():
    tender = complete_tender(Tender("change"), None, [("招标文件.pdf", DOCUMENT)])
    assert (tender.number, tender.deadline) == ("QH-017", None)


def test_an_award_takes_its_winners_from_its_own_file():
    award = "中标公告\n中标人：青禾家具有限公司\n中标金额：120万元"
    files = [("招标文件.pdf", DOCUMENT), ("中标公告.pdf", award)]
    tender = complete_tender(Tender("award"), None, files)
    assert tender.winners == (Winner("青禾家具有限公司", 1_200_000),)


def test_a_page_that_is_only_a_file_becomes_a_tender():
    tender = complete_tender(None, "课桌采购项目", [("文件.pdf", DOCUMENT)])
    assert (tender.stage, tender.number) == ("call", "QH-017")
    assert complete_tender(None, "放假通知", [("安排.pdf", "五一放假五天。")]) is None


def test_a_document_that_names_its_model_form_counts_once_it_is_filled_in():
    cover = "公开招标文件示范文本\n项目名称：{}\n项目编号：{}\n采购人：\n例如，预算金额：86万元"
    filled, blank = cover.format("课桌采购项目", "QH-017"), cover.format("____", "____")
    for name in ("a.docx", "招标文件（范本）.docx"):
        assert complete_tender(PAGE, TITLE, [(name, filled)]).budget == 860_000
        assert complete_tender(PAGE, TITLE, [(name, blank)]) == PAGE
