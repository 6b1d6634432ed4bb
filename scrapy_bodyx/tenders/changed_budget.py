"""The budget in a change notice, which often states the old amount beside the new one."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.budget import stated_budget, stated_ceiling
from scrapy_bodyx.tenders.facts import Fact
from scrapy_bodyx.tenders.money import amounts_in
from scrapy_bodyx.tenders.notice import NoticeText
from scrapy_bodyx.words import tender_words

MAX_REACH = 120  # from a word such as 预算 to its amounts
MAX_MARK_REACH = 400  # from a word such as 更正前 to what it says it of
LOT_CHARS = 20

_SUBJECTS = (re.compile("预算|概算"), stated_budget), (re.compile("限价|控制价"), stated_ceiling)
_OTHER_SUM = re.compile(
    "预算|概算|限价|控制价|保证金|服务费|代理费|售价|暂[列估]|投资|注册资|业绩|[中成][标交]|报价|单价"
    "|其中|[一二三四五六七八九十]、"
)
# A heading that follows the mark at once is quoted from the old notice, and ends nothing.
_MARK = re.compile(
    rf"(?:(?P<new>{sentences.NEW.pattern})|(?P<old>{sentences.OLD.pattern}))"
    r"[^。;\d]{0,8}?(?:[一二三四五六七八九十]、|(?![^。;\d]{0,8}?[一二三四五六七八九十]、))"
    r"|[一二三四五六七八九十]、"
)
_REPLACED = re.compile(r"[^\d]{0,6}?(?:(?:更正|变更|[修更]?改|调整)[为成]|→)")


class _Statement(NamedTuple):
    yuan: Decimal
    age: str | None  # "old" or "new"
    of_lot: bool


def read_new_budget(facts: Sequence[Fact], notice: NoticeText) -> Decimal | None:
    """None where the notice changes only a lot's amount, or does not say which amount is new."""
    for subject, read_unchanged in _SUBJECTS:
        stated = list(_statements(subject, notice.text))
        new = [one for one in stated if one.age == "new"]
        if whole := [one.yuan for one in new if not one.of_lot]:
            return whole[-1]
        old = {one.yuan for one in stated if one.age == "old"}
        if new or old:  # as in 190万元(原为90万元), the new amount may have no mark
            others = {one.yuan for one in stated if not one.of_lot} - old
            return others.pop() if len(others) == 1 and not any(s.of_lot for s in stated) else None
        if unchanged := read_unchanged(facts):
            return unchanged if all(s.of_lot or s.yuan == unchanged for s in stated) else None
    return None


def _statements(subject: re.Pattern[str], text: str) -> Iterator[_Statement]:
    for word in subject.finditer(text):
        # In 预算金额及最高限价, both words have the same amounts.
        both = re.match(r"[^\d:]{0,9}(?:预算|限价|控制价)", text[word.end() : word.end() + 12])
        start = word.end() + (both.end() if both else 0)
        other = _OTHER_SUM.search(text, start, start + MAX_REACH)
        label = re.split(r"\d", text[start : start + 12])[0]
        end = other.start() if other else start + MAX_REACH
        lead = re.split("[。;元]", text[max(0, word.start() - LOT_CHARS) : word.start()])[-1]
        for place, amount in amounts_in(text, start, end, label):
            of_lot = tender_words.LOT.search(lead + text[word.start() : place]) is not None
            is_replaced = _REPLACED.match(text, amount.end)
            yield _Statement(amount.yuan, "old" if is_replaced else _age(text, place), of_lot)


def _age(text: str, place: int) -> str | None:
    marks = list(_MARK.finditer(text, max(0, place - MAX_MARK_REACH), place))
    return marks[-1].lastgroup if marks else None
