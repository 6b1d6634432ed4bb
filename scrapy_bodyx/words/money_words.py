"""The words that stand with an amount. They are matched in half-width forms."""

from scrapy_bodyx.words.patterns import any_of

CURRENCY = any_of(
    r"""[美欧日港澳加韩][元金圆] [美港台日外]币 澳门[元币] 新台币 新加坡元 英镑 法郎 卢布 卢比 泰铢
    (?<![a-z])(?:USD|EUR|JPY|HKD|GBP|AUD|CAD|CHF|MOP|TWD|SGD)(?![a-z]) [$€£]"""
)
# What may stand between a label and its amount.
LEAD = any_of(
    r"""[\s:(),¥【\[] 人民币 RMB CNY [大小]写 金额 含税 总?报?价 为 即 约 共计? 合计 总计
    不超过 不高于 预算内资金 财政资金""",
    "{}*+",
)
# What shows, after an amount, that it is a rate, a unit price, in another currency or a range.
NO_SUM = any_of(
    rf"""[%‰折] [/每](?!\s*$|\s|[\d两二三四五]年|项|批)
    [(\[]?(?:单位:?|币种:?)?[百千]?[万亿]?{CURRENCY.pattern} [余多][万亿元] [及或]?以上
    以下(?=的|部分|.{{0,6}}[\d.]+%)
    \((?:每[年月台套件个人吨次份]|单价)\) [×*x]\s?\d
    (?:[-~—–]{{1,2}}|至|到)\s?¥?[\d.,]+\s?[万亿元]""",
    r" ?(?:\(?人民币\)?)? ?{}",
)
NO_SUM_LABEL = any_of(rf"{CURRENCY.pattern} 元/(?![%费]) 单价 ^[^元]*[%率][^元]*$")
# What shows a number with no 元 to be a date, a count, an item's number or the start of a range.
NOT_MONEY = any_of(
    r"""\s?[年月日天个家台套号次吨米亩余多] [^\S\n]?[名人项批包分标] \s?[平立]方
    (?<=\d)[-、.:)/a-z]\S [-~—至] \d"""
)
