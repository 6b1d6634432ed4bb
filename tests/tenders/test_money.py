import json
from decimal import Decimal
from operator import gt, lt, ne

import pytest
from cn2an import an2cn
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapy_bodyx import read_tender


def budget(line):
    return read_tender(
        f"项目编号：QH-2024-017\n{line}\n采购人：青禾县教育局", "课桌采购公告"
    ).budget


@pytest.mark.parametrize(
    "line",
    [
        "预算金额：128.5万元",
        "预算金额：￥1,285,000.00",
        "预算金额：１２８．５万元",
        "预算金额：人民币壹佰贰拾捌万伍仟元整",
        "预算金额：壹佰貳拾捌萬伍仟圓整",
        "预算金额：一百二十八点五万元",
        "预算金额（万元）：128.5",
        "预算金额（单位：万元）：128.5",
        "预算金额（人民币 万元）：128.50",
        "预算金额/万元：128.5",
        "预算（万元）：1285000元",
        "预算金额：128.5000000 万元（人民币）",
        "预算金额：128.5(万元)",
        "预算金额：__128.5__万元",
        "预算金额：【128.5】万元",
        "预算金额：128.5万元 1285000.00元",
        "预算金额：128.5万元 01088886666",
        "预算金额：\n128.5\n万元",
        "预算金额：0.01285亿元",
        "预算金额：1285千元",
        "预算金额：1285000",
        "预 算 金 额：RMB 1285000.00",
        "预算金额：128.5（大写：壹佰贰拾捌万伍仟元整）",
        "预算金额：大写：壹佰贰拾捌万伍仟元整（小写：1285000元）",
        "本项目采购预算为128.5万，超出的报价无效。",
        "本项目预算金额128.5万元。",
        "最高限价：120万元\n预算金额：128.5万元",
        "项目总投资：900万元\n招标控制价：1285000元\n投标保证金：2万元",
        "预算金额：包1：100万元；包2：28.5万元",
        "预算金额：第一标段100万元，第二标段28.5万元",
        "包1预算：100万元\n包2预算：28.5万元",
        "最高限价（元）：1000000；285000",
        "标项一\n预算金额（元）：1000000\n标项二\n预算金额（元）：285000",
        "第一包：课桌\n预算金额：100万元\n第二包：座椅\n预算金额：28.5万元",
        "预算金额：128.5万元，其中包1：100万元；包2：28.5万元",
        "包号\t名称\t预算（万元）\n1\t课桌\t100\n2\t座椅\t28.5",
        "单位：万元\n包号\t名称\t最高限价\n1\t课桌\t100\n2\t座椅\t28.5",
        "序号\t名称\t预算（元）\n1\t课桌\t1000000\n2\t座椅\t285000\n合计\t\t1285000",
        "包号 名称 数量 预算金额（万元）\n1 课桌 1批 100\n2 座椅 1批 28.5\n三、资格要求",
        "包号\n名称\n预算金额\n（万元）\n1\n课桌\n100\n2\n座椅\n28.5\n合同履行期限：30天",
    ],
)
def test_every_spelling_is_the_same_amount(line):
    assert budget(line) == 1_285_000


@pytest.mark.parametrize(
    "line",
    [
        "预算金额：128.5",
        "预算金额：60万元 68.5万元",
        "预算金额：0.000000 万元",
        "预算金额：详见附件2",
        "预算金额：2024年财政资金",
        "预算金额（万元）：2024年安排",
        "预算金额（万元）：1285000",
        "预算金额：12万美元",
        "最高限价：260元/吨",
        "最高限价：贰佰陆拾元整（260元/吨）",
        "最高限价（元/人）：260",
        "最高限价：95%",
        "单价最高限价：260元",
        "项目总投资：900万元",
    ],
)
def test_what_is_no_sure_sum_of_yuan_is_none(line):
    assert budget(line) is None


def test_an_amount_is_exact_and_compares_with_plain_numbers():
    tender = read_tender("预算金额：95.365455万元", "课桌采购公告")
    assert tender.budget == 953654.55 == tender.budget == Decimal("953654.55")
    assert 953654.55 <= tender.budget <= 953654.55
    assert not any(differs(tender.budget, 953654.55) for differs in (ne, lt, gt))
    assert '"budget": 953654.55,' in json.dumps(tender.as_dict())


def spellings(yuan):
    """The ways in which notices write an amount."""
    wan, rest = divmod(yuan, 10_000)
    yi, capitals = wan // 10_000, an2cn(f"{yuan:f}", "rmb")
    yield from (
        f"：{yuan:,}元",
        f"：￥{yuan}",
        f"（元）：{yuan}",
        f"：{yuan:,}元".replace(",", "，"),
    )
    yield from (f"：{yuan / 10_000:f}{unit}" for unit in ("万元", " 万", "（单位：万元）"))
    yield from (f"（万元）：{yuan / 10_000:f}", f"：人民币{yuan / 1000:f}千元")
    yield from (f"：{capitals}", f"：{capitals}（¥{yuan:,}）", f"：{yuan}元，大写：{capitals}")
    if rest >= 10:
        yield f"：{wan}万{rest}元"
    if yi and not rest and wan % 10_000:
        yield from (
            f"：{yi}亿{wan % 10_000}万元",
            f"：{wan / 10_000:f}亿元",
            f"：{an2cn(int(yuan))}元",
        )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(10**6, 10**11) | st.integers(1, 10**5).map(lambda wan: wan * 10**6))
def test_an_amount_is_read_back_from_each_spelling(cents):
    yuan = Decimal(cents) / 100
    for written in spellings(yuan):
        assert budget(f"预算金额{written}") == yuan, written


@pytest.mark.parametrize("value", ["12.85万元×10台", "100万元，28.5万元", "100万元；28.5万元"])
def test_the_first_term_of_a_product_or_a_list_is_not_the_budget(value):
    assert budget(f"预算金额：{value}") is None


@pytest.mark.parametrize(
    "line", ["每台最高限价：3500元", "最高限价：3500元（单价）", "具有工程概算1000万元及以上的业绩"]
)
def test_a_unit_price_or_a_bidder_s_record_is_not_the_budget(line):
    assert budget(line) is None
