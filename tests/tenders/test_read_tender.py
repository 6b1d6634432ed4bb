import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapy_bodyx import Tender, read_tender
from scrapy_bodyx.words.tender_words import LABELS

CALL = """一、项目基本情况
项目编号：QH-2024-017
采购计划编号：青财采计〔2024〕88号
项目名称：青禾县中小学课桌椅采购项目
预算金额：128.5万元
四、提交投标文件截止时间
2024年03月26日 09点30分（北京时间）
七、联系方式
1.采购人信息
名 称：青禾县教育局
地 址：青禾路8号
2.采购代理机构信息（如有）
名 称：白鹭招标代理有限公司
地 址：白鹭街12号"""
RECORD = Tender(
    "call",
    "QH-2024-017",
    "青禾县中小学课桌椅采购项目",
    "青禾县教育局",
    "白鹭招标代理有限公司",
    1_285_000,
    "2024-03-26T09:30",
)


@pytest.mark.parametrize(
    "text",
    [
        CALL,
        CALL.replace("\n", "\r\n"),
        CALL.replace("\n", " "),
        CALL.replace("\n", ""),
        CALL.replace("：", "：\n"),
        CALL.replace("：", "\t"),
        CALL.replace("：", ": ").replace(" ", "\u3000"),
        CALL.replace("课桌椅", "课\n桌椅").replace("代理有限", "代理有\n限"),
    ],
)
@pytest.mark.parametrize("title", ["青禾县中小学课桌椅采购项目公开招标公告", None])
def test_a_notice_reads_the_same_however_it_is_laid_out(text, title):
    assert read_tender(text, title) == RECORD


@pytest.mark.parametrize(
    ("text", "buyer", "agency"),
    [
        (
            "白鹭招标有限公司受青禾县教育局的委托，对课桌进行招标。",
            "青禾县教育局",
            "白鹭招标有限公司",
        ),
        (
            "受青禾大学（以下简称“采购人”）委托，白鹭招标有限公司现对课桌招标。",
            "青禾大学",
            "白鹭招标有限公司",
        ),
        ("本项目已批准，招标人为青禾水务有限公司，资金自筹。", "青禾水务有限公司", None),
        ("青禾学院委托白鹭咨询有限公司，就课桌进行招标。", "青禾学院", "白鹭咨询有限公司"),
        ("建设单位：青禾县水利局\n招标人：青禾水务有限公司", "青禾水务有限公司", None),
        (
            "招标人：青禾县水利局（盖章） 招标代理：白鹭招标有限公司（盖章）",
            "青禾县水利局",
            "白鹭招标有限公司",
        ),
        ("1.采购人信息\n包1、包2\n单位名称：自然资源部青禾局", "自然资源部青禾局", None),
        ("欢迎参加。\n青禾县人民医院\n2024年3月5日", "青禾县人民医院", None),
        ("采购人：\n监督部门：青禾县财政局\n代理机构：无", None, None),
        ("采购人：张先生\n如有异议请向采购人 或代理机构提出。", None, None),
    ],
)
def test_who_buys_and_who_runs_it(text, buyer, agency):
    tender = read_tender(text, "课桌招标公告")
    assert (tender.buyer, tender.agency) == (buyer, agency)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("招标编号：青财采〔2024〕5号。", "青财采〔2024〕5号"),
        ("项目编号：QH(GK)-017（招标文件编号：BL-9）", "QH(GK)-017"),
        ("课桌（项目编号：QH-017）已开标", "QH-017"),
        ("1、项目编号：QH20240172、项目名称：课桌", "QH2024017"),
        ("一、项目编号\nQH-017\n二、项目名称\n课桌", "QH-017"),
        ("项目名称及编号：课桌采购（QH2024-017）", "QH2024-017"),
        ("标段编号：QH-017-01\n项目编号：QH-017", "QH-017"),
        ("合同编号：HT-2024-1\n证书编号：A1234\n采购计划编号：JH-88", None),
        ("项目编号：详见附件1", None),
    ],
)
def test_the_number_is_the_project_s_own(text, number):
    assert read_tender(text, "课桌招标公告").number == number


@pytest.mark.parametrize(
    ("title", "stage"),
    [
        ("道路工程竞争性磋商公告", "call"),
        ("【青禾县】道路工程招标公告（第二次）", "call"),
        ("[中标公告]道路工程", "award"),
        ("招标公告：道路工程", "call"),
        ("中标公示（道路工程）", "award"),
        ("【流标】道路工程", "cancelled"),
        ("道路工程邀标书", "call"),
        ("关于对道路工程进行公开招标的公告", "call"),
        ("道路工程招标公告 - 中标公示 - 青禾学院", "call"),
        ("道路工程招标公告（二次）变更", "change"),
        ("道路工程资格预审公告", "call"),
        ("关于道路工程的询价公告", "call"),
        ("道路工程采购意向公开", "intent"),
        ("道路工程单一来源采购公示", "intent"),
        ("道路工程招标计划", "intent"),
        ("道路工程中标结果更正公告", "change"),
        ("道路工程招标文件澄清答疑", "change"),
        ("道路工程评标结果公示", "candidates"),
        ("道路工程中标（成交）结果公告", "award"),
        ("道路工程流标公示", "cancelled"),
        ("关于终止“道路工程”招标项目的公告", "cancelled"),
        ("道路工程履约验收公告", "contract"),
        ("道路工程资格预审结果公示", "other"),
        ("道路工程招标公告_青禾县人民政府", "call"),
    ],
)
def test_the_title_gives_the_stage_and_the_project(title, stage):
    tender = read_tender("采购人：青禾县交通局", title)
    assert (tender.stage, tender.project) == (stage, "道路工程")


@pytest.mark.parametrize(
    ("title", "text", "stage"),
    [
        ("国土变更调查项目招标公告", "", "call"),
        ("道路工程结果公告", "有效供应商不足三家，本项目废标。", "cancelled"),
        ("道路工程中标公示", "第一中标候选人：青禾建设有限公司", "candidates"),
        ("道路工程", "招标人：青禾县交通局\n中标人：青禾建设有限公司", "award"),
        ("道路工程", "更正公告\n招标编号：QH-017", "change"),
    ],
)
def test_the_text_corrects_a_vague_title(title, text, stage):
    assert read_tender(text, title).stage == stage


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (None, ""),
        ("青禾建设中标大桥项目", "记者获悉，青禾建设有限公司近日中标大桥项目，中标金额约3亿元。"),
        ("新规：中标公告必须公示业绩", "招标人应当在投标截止时间前发布公告。"),
        ("青禾县政府采购管理办法", "第三条 采购人应当编制预算。供应商的资格条件由采购文件规定。"),
        ("2024年教师招聘结果公示", "报名截止时间：2024年3月5日\n联系人：王老师"),
        ("关于公开遴选公务员的公告", "报名截止时间：2024年3月5日"),
        ("道路工程环境影响评价公示", "项目名称：道路工程\n建设单位：青禾县交通局"),
        ("道路工程竣工环保验收公示", "项目名称：道路工程\n建设单位：青禾县交通局"),
        ("关于考试时间变更的通知", "考试时间变更为2024年4月2日。"),
        ("科研课题评审结果公示", "项目编号：KY-2024-01\n项目名称：水稻育种"),
        ("关于做好2024年政府采购工作的通知", "各单位要加强采购管理。"),
        ("关于系统暂停服务的通知_青禾招标网", "系统今晚维护。"),
        ("《招标投标管理办法》征求意见公告", "现向社会公开征求意见。"),
        ("国有土地使用权出让成交公示", "竞得人：青禾置业有限公司\n成交价：900万元"),
        ("贴息资金评审结果公示", "序号\t单位名称\t金额（万元）\n1\t青禾建设有限公司\t12"),
        ("食堂招标会圆满成功", "我校进行公开招标，邀请家长参加，共5家供应商投标。"),
        ("Council tenders new bridge", "The budget is 3 million."),
    ],
)
def test_what_is_no_tender_gives_none(title, text):
    assert read_tender(text, title) is None


@pytest.mark.parametrize("title", [None, "青禾县公共资源交易中心", "招标公告"])
def test_the_body_s_heading_stands_in_for_a_title_that_names_no_project(title):
    tender = read_tender("道路工程流标公告\n有效投标不够。", title)
    assert (tender.stage, tender.project) == ("cancelled", "道路工程")


def test_a_text_that_is_no_str_is_refused():
    with pytest.raises(TypeError, match="not bytes"):
        read_tender(CALL.encode())


PIECES = [
    *sorted(LABELS)[::40],
    *"\t\t\n\n ：（）、12万元²①",
    "青禾有限公司",
    "第一名",
    "序号",
    "包1",
    "2024年3月5日",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_gives_a_record_that_keeps_the_rules(text):
    assert read_tender(text, "道路工程招标公告").stage
    tender = read_tender(text, "道路工程流标公告")
    assert (tender.stage, tender.deadline, tender.winners) == ("cancelled", None, ())


def test_reading_a_text_loads_nothing_heavy():
    code = (
        "import sys; from scrapy_bodyx import read_tender;"
        "read_tender('预算：5万元', '课桌采购公告');"
        "print({'scrapy', 'lxml', 'numpy', 'cn2an'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
