import pytest

from scrapy_bodyx import Tender, extract, read_tender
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
