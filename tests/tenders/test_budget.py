import pytest

from scrapy_bodyx import read_tender

HEAD = "项目编号：QC-1234\n项目名称：网络改造项目\n"


def budget(text, kind="招标公告"):
    yuan = read_tender(HEAD + text, f"网络改造项目{kind}").budget
    return yuan and yuan / 10_000


@pytest.mark.parametrize(
    "text",
    [
        "预算金额：100万元（包1）、200万元（包2）",
        "预算金额（元）：1000000,2000000",
        "预算金额：包1：100万元；包2：200万元",
        "标段一：预算150万元\n标段二：预算75万元\n标段三：预算75万元",
        "包1预算：50万元\n包2预算：200万元\n合计：300万元",
        "第一包：电脑，预算50万元。\n第二包：桌椅，预算200万元。\n本项目预算金额为300万元。",
        "合同包一采购网线，预算5万元。\n合同包二采购机柜，预算合计9万元。\n四、预算金额：300万元",
        "内容包一预算金额：100万元；包二预算金额：200万元",
        "招标范围：\n一标段：道路\n二标段：桥梁\n预算金额：300万元",
        "预算金额：300（单位：万元）",
    ],
)
def test_the_budget_is_the_stated_total_or_the_sum_of_all_lots(text):
    assert budget(text) == 300


def test_the_only_year_that_is_named_has_the_whole_budget():
    assert budget("2026年预算50万元") == 50


def test_a_total_among_the_lots_is_not_added_to_them():
    assert budget("序号\t名称\t预算（万元）\n1\t网络改造\t300\n2\t网线\t100\n3\t机柜\t200") == 300


@pytest.mark.parametrize(
    "text",
    [
        "预算金额：包1：100万元；包2：据实结算",
        "预算金额：包1：100万元；包2：20万美元",
        "包1预算100万元，包2预算200万元，包3详见附件",
        "预算金额：100万元（包1）、20万美元（包2）",
        "预算金额/最高限价：120万元/110万元",
        "本项目分两个包，每包预算60万元",
        "上年度预算120万元",
        "招标代理费预算：1万元",
        "其中设备预算50万元，安装预算70万元",
        "2026年预算50万元，2027年预算70万元",
        "预算金额：5万元（设计）、110万元（施工）",
        "设计费最高限价：12万元，施工最高限价：100万元",
    ],
)
def test_a_part_of_the_budget_is_none(text):
    assert budget(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "更正前：预算金额：90万元\n更正后：预算金额：190万元",
        "更正后：预算金额：190万元\n更正前：预算金额：90万元",
        "原预算金额：90万元\n现更正为：预算金额：190万元",
        "预算金额由90万元更正为190万元，保证金由1万元调整为2万元",
        "预算金额190万元（原为90万元）",
        "预算金额及最高限价由90万元变更为190万元",
        "最高限价：90万元 → 190万元",
        "预算由90万提高至190万",
        "预算从290万元降至190万元",
        "预算金额应为190万元，而非90万元",
        "预算金额误写为90万元，实际为190万元",
        "错误内容：预算金额90万元\n正确内容：预算金额190万元",
        "序号\t更正项\t更正前内容\t更正后内容\n1\t预算金额\t90万元\t190万元",
        "序号\n更正项\n更正前内容\n更正后内容\n1\n预算金额（元）\n900000\n1900000",
        "原内容：\n一、基本情况\n预算金额：90万元\n现更正为：\n一、基本情况\n预算金额：190万元",
        "一、更正内容\n预算金额更正为190万元\n四、预算金额：90万元",
        "预算金额：190万元\n投标保证金由1万元更正为2万元",
        "预算金额：190万元\n最高限价由90万元调整为80万元",
    ],
)
def test_a_correction_gives_its_new_budget(text):
    assert budget(text, "更正公告") == 190


@pytest.mark.parametrize(
    "text",
    [
        "包1预算由90万元更正为190万元",
        "删除“预算金额：90万元”",
        "预算金额：90万元，现更正为详见附件",
        "预算金额：90万元\n预算金额：190万元",
    ],
)
def test_a_correction_that_leaves_the_total_unknown_gives_none(text):
    assert budget(text, "更正公告") is None


def test_a_document_s_table_of_key_terms_gives_its_labels_values():
    rows = "序号\t内容\t要求\n1\t采购方式\t公开招标\n2\t预算金额\t300万元\n3\t投标有效期\t90天"
    assert budget(rows) == 300
