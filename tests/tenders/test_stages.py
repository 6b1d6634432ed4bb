import pytest

from scrapy_bodyx import Tender, extract, read_tender
from scrapy_bodyx.page.body import Body
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import skim
from scrapy_bodyx.tenders.read_tender import read_page_tender
from tests.support.pages import notice

ROAD = "青川市东湖路改造工程"
CALL = "招标编号：QC-2024-017\n招标人：青川市市政工程处\n投标截止时间：2024年6月28日9:30"


@pytest.mark.parametrize(
    "tabs",
    [
        "招标公告\n答疑澄清\n中标候选人公示\n中标结果公示",
        "招标公告 | 变更公告 | 保证金退还 | 中标公示",
        "招标公告答疑澄清中标候选人公示中标结果公示",
        "招标/资审公告\n开标记录\n交易结果公示\n招标/资审文件澄清",
        "1 采购公告\n2024-06-01\n2 更正事项\n暂无\n3 中标公告\n暂无",
        "招标公告\t中标公告",
    ],
)
@pytest.mark.parametrize("title", [ROAD, f"{ROAD}招标公告"])
def test_the_tabs_of_other_stages_do_not_decide_the_stage(tabs, title):
    assert read_tender(f"{tabs}\n{ROAD}\n{CALL}", title).stage == "call"


def test_a_heading_under_a_column_s_name_does_decide_it():
    assert read_tender(f"招标公告\n更正公告\n{CALL}", f"{ROAD}招标公告").stage == "change"


def test_a_heading_that_names_the_project_outranks_a_bare_word():
    text = f"答疑澄清公告\n{ROAD}中标公告\n招标编号：QC-2024-017\n中标人：青禾建设有限公司"
    assert read_tender(text, ROAD).stage == "award"


def test_a_text_that_only_invites_bids_is_a_call():
    assert read_tender(f"中标公示\n本工程已具备招标条件。\n{CALL}", ROAD).stage == "call"


@pytest.mark.parametrize(
    ("kind", "stage"),
    [
        ("中标公告", "award"),
        ("（第二次）招标公告", "call"),
        ("第二次延期公告", "change"),
        ("补遗书（一）", "change"),
        ("(2次招标)流标公告", "cancelled"),
        ("开标记录", "other"),
    ],
)
@pytest.mark.parametrize("more", [{"body": '<img src="/1.png">'}, {"body": "", "byline": ""}])
def test_a_notice_with_no_text_has_its_title_s_stage_and_project(kind, stage, more):
    page = notice(heading=f"<h1>{ROAD}{kind}</h1>", head=f"<title>{ROAD}{kind}</title>", **more)
    assert extract(page).tender == Tender(stage, project=ROAD)


@pytest.mark.parametrize(
    "title", ["招标公告", "青川市建设工程招标公告", "首页 > 交易信息 > 中标公告"]
)
def test_an_index_s_title_makes_no_tender(title):
    page = notice(heading=f"<h1>{title}</h1>", head=f"<title>{title}</title>", body="", byline="")
    assert extract(page).tender is None


def test_a_winner_that_is_only_proposed_is_a_candidate():
    assert read_tender("拟中标单位：青禾建设有限公司", f"{ROAD}招标结果公示").stage == "candidates"


def test_the_standard_form_s_first_sentence_names_the_project():
    text = f"1. 招标条件\n本招标项目 {ROAD}（项目名称）已由市发改局批准建设。\n{CALL}"
    assert read_tender(text, "招标公告").project == ROAD


PARTIES = "招标编号：QC-2024-017\n招标人：青川市市政工程处"
RANKING = "第一中标候选人：青禾建设有限公司，投标报价：120万元\n第二中标候选人：白鹭市政有限公司"


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("原定于2024年6月20日9时开标，现推迟至2024年6月28日9时30分。", "change"),
        ("各投标人：\n现对招标文件答疑如下：\n问：是否含税？", "change"),
        ("递交投标文件的投标人少于3个，本次招标失败。", "cancelled"),
        ("包件号：ST-02废标。", "cancelled"),
        (RANKING, "candidates"),
        ("中标候选人公示期间无异议。\n中标人：青禾建设有限公司", "award"),
        ("合同签订日期：2024-06-01\n中标人：青禾建设有限公司\n合同金额：120万元", "contract"),
        ("计划招标时间：2024年9月", "intent"),
        ("开标时间：2024-06-01 09:30\n开标记录内容：详见下表", "other"),
        ("公告类型 结果预公告\n更正公告\n拟中标人：青禾建设有限公司", "candidates"),
        ("如不足三家投标单位报价，本次招标失败。", "call"),
        ("投标截止时间：2024年6月28日9:30\n投标人不足三家的，重新招标。", "call"),
        (f"投标人资格要求：市政一级。\n上一篇：某校食堂废标公告\n相关公告\n{ROAD}更正公告", "call"),
    ],
)
@pytest.mark.parametrize("kind", ["", "（公开招标）", "招标公告"])
def test_the_text_shows_a_stage_that_the_title_does_not(text, stage, kind):
    assert read_tender(f"{PARTIES}\n{text}", ROAD + kind).stage == stage


def test_a_put_off_opening_gives_the_new_time_under_any_title():
    text = f"{PARTIES}\n原定于2024年6月20日9时开标，现推迟至2024年6月28日9时30分。"
    assert read_tender(text, ROAD).deadline == "2024-06-28T09:30"


def test_a_heading_may_be_glued_to_the_first_label():
    assert read_tender(f"{ROAD}终止公告{PARTIES}", ROAD).stage == "cancelled"


@pytest.mark.parametrize(
    ("kind", "stage"),
    [
        ("竣工验收招标公告", "call"),
        ("（流标后重新招标）公告", "call"),
        ("招标/资审文件澄清", "change"),
        ("补遗1", "change"),
        ("终止招标", "cancelled"),
        ("招标异常情况报告", "cancelled"),
        ("评标结果公示表", "candidates"),
        ("中标信息", "award"),
        ("合同订立信息", "contract"),
        ("需求征求意见稿", "intent"),
        ("开标结果公示", "other"),
    ],
)
def test_a_title_may_name_its_stage_in_a_portal_s_own_words(kind, stage):
    assert read_tender(PARTIES, ROAD + kind).stage == stage


def trail(column):
    return f"<div>当前位置：<a href='/'>首页</a> &gt; <a href='/a'>{column}</a> &gt; 正文</div>"


def steps(*classes):
    names = "招标公告", "变更公告", "中标公告"
    tabs = (
        f"<li class='{c}'><a href='#'>{n}</a></li>" for c, n in zip(classes, names, strict=True)
    )
    return f"<ul>{''.join(tabs)}</ul>"


@pytest.mark.parametrize(
    ("above", "below", "text", "stage"),
    [
        (trail("废标公告"), "", "详见附件。", "cancelled"),
        (trail("中标（废标）公告"), "", "详见附件。", "call"),
        (trail("变更公告"), "", "投标人资格要求：市政一级。", "call"),
        (trail("中标公告"), "", RANKING, "candidates"),
        (trail("招标公告") + steps("", "tab on", ""), "", "详见附件。", "change"),
        (steps("on", "on", "on"), "", "详见附件。", "call"),
        ("", "<h2>合同公告</h2>", "详见附件。", "contract"),
    ],
)
def test_the_page_around_a_notice_gives_the_stage_that_it_lacks(above, below, text, stage):
    lines = "".join(f"<p>{line}</p>" for line in f"{PARTIES}\n{text}".splitlines())
    document = open_page(f"{above}<h1>{ROAD}</h1>{below}<div id='body'>{lines}</div>")
    container = document.root.find(".//*[@id='body']")
    part = Body([container], skim(container).blocks), document
    assert read_page_tender([part], ROAD).stage == stage


@pytest.mark.parametrize(
    ("title", "stage"),
    [
        (f"【已终止】{ROAD}招标公告", "cancelled"),
        (f"{ROAD}招标公告（已取消）", "cancelled"),
        (f"[暂停]{ROAD}招标公告", "change"),
        (f"【进行中】{ROAD}招标公告", "call"),
    ],
)
def test_a_tag_that_stops_a_call_outranks_its_text(title, stage):
    tender = read_tender(f"本工程已具备招标条件。\n{CALL}", title)
    assert (tender.stage, tender.project) == (stage, ROAD)


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("有效投标人不足法定数量。", "cancelled"),
        ("至截止时间无供应商报价。", "cancelled"),
        ("因需求变化，采购任务取消。", "cancelled"),
        ("更正事项：采购结果\n中标人现更正为：白鹭市政有限公司", "change"),
    ],
)
def test_a_result_may_be_a_failure_or_a_correction(text, stage):
    assert read_tender(f"{PARTIES}\n{text}", f"{ROAD}结果公告").stage == stage


BID = "供应商名称：青禾建设有限公司\n投标报价：120万元\n"


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        (BID, "award"),
        (f"{BID}公示期：三天", "candidates"),
        (BID + BID.replace("青禾", "白鹭"), "other"),
    ],
)
def test_prices_with_no_word_of_a_stage_make_no_call(text, stage):
    assert read_tender(f"{PARTIES}\n{text}", ROAD).stage == stage


@pytest.mark.parametrize(
    ("title", "stage"),
    [
        ("关于撤销课桌采购项目招标公告的通知", "cancelled"),
        ("关于终止课桌采购项目招标的公告", "cancelled"),
        ("关于课桌采购项目招标公告作废的通知", "cancelled"),
        ("关于暂停课桌采购项目招标公告的通知", "change"),
        ("课桌采购项目恢复招标公告", "change"),
        ("课桌采购项目未成交公告", "cancelled"),
    ],
)
def test_a_title_that_withdraws_a_notice_names_its_own_stage(title, stage):
    tender = read_tender("", title)
    assert (tender.stage, tender.project) == (stage, "课桌采购项目")


def test_a_project_that_removes_something_is_no_cancellation():
    assert read_tender("", "关于取消省界收费站工程施工招标公告").stage == "call"


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("报名供应商不足三家，现延长报名时间至2024年4月2日。", "change"),
        ("开标地点改在三楼会议室，其他内容不变。", "change"),
        ("本项目因故暂停，后续安排另行通知。", "change"),
        ("因故取消本次采购。", "cancelled"),
        ("采购人有权取消本次采购。", "call"),
        ("验收结果：合格", "contract"),
        ("拟采用单一来源方式，现予公示。", "intent"),
    ],
)
def test_a_short_notice_under_its_project_s_name_has_the_stage_that_it_states(text, stage):
    labels = "项目编号：QH-2024-017\n预算金额：120万元\n"
    assert read_tender(labels + text, "青禾一中课桌采购项目").stage == stage
