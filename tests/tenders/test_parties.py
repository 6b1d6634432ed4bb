import pytest

from scrapy_bodyx import Winner, read_tender

CENTRE, FIRM, OTHER = "青川市政府采购中心", "青禾建设有限公司", "远山路桥有限公司"


@pytest.mark.parametrize(
    ("text", "agency"),
    [
        (f"特此公告\n{CENTRE}\n2026年3月1日", CENTRE),
        (f"特此公告\n{CENTRE}（盖章）", CENTRE),
        (f"特此公告。{CENTRE}2026年3月1日", CENTRE),
        (f"联系单位：{CENTRE}", CENTRE),
        (f"经批准，{CENTRE}就该院所需设备进行招标。", CENTRE),
        (f"开标地点：\n{CENTRE}", None),
    ],
)
def test_a_purchasing_centre_that_acts_for_a_named_buyer_is_the_agency(text, agency):
    tender = read_tender(f"采购人：青川医院\n{text}", "网络改造项目招标公告")
    assert (tender.buyer, tender.agency) == ("青川医院", agency)


@pytest.mark.parametrize(
    ("text", "winners"),
    [
        (f"包1：{FIRM} 100万元\n包2：{OTHER} 20万元", [(FIRM, 10**6), (OTHER, 200_000)]),
        (
            f"中标单位及金额：\n1、{FIRM}：9万元\n2、{OTHER}：2万元",
            [(FIRM, 90_000), (OTHER, 20_000)],
        ),
        (f"中标人：{FIRM}\n中标金额：9万元（包1）、2万元（包2）", [(FIRM, 110_000)]),
        (f"本项目最终由{FIRM}承建，合同价9万元。", [(FIRM, 90_000)]),
        (f"{FIRM}：\n你方的投标已被接受。", [(FIRM, None)]),
        (f"参加的有：{FIRM}，{OTHER}。", []),
        (f"采购人：{FIRM}\n结果见附件。", []),
    ],
)
def test_winners_that_have_no_label_of_their_own(text, winners):
    tender = read_tender(text, "网络改造项目中标公告")
    assert tender.winners == tuple(Winner(*winner) for winner in winners)
