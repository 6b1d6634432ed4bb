"""The whole project's budget, or else its ceiling."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from scrapy_bodyx.tenders.facts import Fact, lot_of
from scrapy_bodyx.tenders.money import read_money
from scrapy_bodyx.words.label_kinds import Kind

TOTAL_REACH = 60  # from the last lot's label to a word such as 合计

_LIMITS = (Kind.WHOLE_BUDGET, Kind.BUDGET, Kind.CEILING)
_OF_PROJECT = re.compile("项目总|总预算|预算总|^(?:本|采购)?项目")
_TOTAL_AFTER = re.compile(r"(?:^|[\s，,；;。])(?:合计|总计|共计)(?:金额|预算)?(?=[:：为\d¥￥人])")


def read_budget(facts: Sequence[Fact]) -> Decimal | None:
    return stated_budget(facts) or stated_ceiling(facts)


def stated_budget(facts: Sequence[Fact]) -> Decimal | None:
    """A stated total beats the sum of the lots, which may be only some of them."""
    whole, plain = _by_lot(facts, Kind.WHOLE_BUDGET), _by_lot(facts, Kind.BUDGET)
    total = whole.get(None) or plain.get(None)
    return total or _sum_of_lots(plain | whole, facts) or _sum_of_parts(facts, Kind.PART_BUDGET)


def stated_ceiling(facts: Sequence[Fact]) -> Decimal | None:
    first = next((fact for fact in facts if fact.kind in (Kind.CEILING, Kind.FEE_LIMIT)), None)
    if first and first.kind is Kind.FEE_LIMIT:  # the others are those of the other fees
        facts = [fact for fact in facts if fact.kind is not Kind.CEILING or "总" in fact.label]
    ceilings = _by_lot(facts, Kind.CEILING)
    total = ceilings.get(None) or _sum_of_lots(ceilings, facts)
    return total or _sum_of_parts(facts, Kind.PART_CEILING)


def _in_lots(facts: Sequence[Fact]) -> Iterator[tuple[Fact, str | None]]:
    """Each budget or ceiling with its lot. After the lots, 项目预算 is none of theirs."""
    labels: dict[str, str] = {}  # of each lot's first
    lot = None
    for fact in facts:
        if fact.kind in (Kind.LOT, Kind.SECTION):
            lot = lot_of(fact) if fact.kind is Kind.LOT else None
        elif fact.kind in _LIMITS:
            is_another = lot and labels.setdefault(lot, fact.label) != fact.label
            if is_another and len(labels) > 1 and _OF_PROJECT.search(fact.label):
                lot = None
            yield fact, lot


def _by_lot(facts: Sequence[Fact], kind: Kind) -> dict[str | None, Decimal]:
    """Each lot's first amount, and under None the first that is no lot's."""
    amounts: dict[str | None, Decimal] = {}
    for fact, lot in _in_lots(facts):
        if fact.kind is kind and (amount := read_money(fact.value, fact.label)):
            amounts.setdefault(lot, amount)
            word = _TOTAL_AFTER.search(fact.value, 0, TOTAL_REACH) if len(amounts) > 1 else None
            total = word and read_money(fact.value[word.end() :], fact.label)
            if total and total >= sum(amounts.values()):
                amounts.setdefault(None, total)
    return amounts


def _sum_of_lots(amounts: dict[str | None, Decimal], facts: Sequence[Fact]) -> Decimal | None:
    """None if the notice names a lot that has no amount.

    One amount that only stands somewhere below the lots is the whole project's.
    """
    named = {lot_of(fact) for fact in facts if fact.kind is Kind.LOT} - {None}
    follows_lot = any(
        lot.kind is Kind.LOT and fact.kind in _LIMITS and fact.start <= lot.end
        for lot, fact in pairwise(facts)
    )
    is_whole = named <= amounts.keys() or (len(amounts) == 1 and not follows_lot)
    return sum(amounts.values(), Decimal()) if amounts and is_whole else None


def _sum_of_parts(facts: Sequence[Fact], kind: Kind) -> Decimal | None:
    """The sum of the first list of parts. A later section may list them again."""
    parts: list[Decimal] = []
    label = None
    for fact in facts:
        if fact.kind is Kind.SECTION and parts:
            break
        is_part = fact.kind is kind and label in (None, fact.label)
        if is_part and (amount := read_money(fact.value, fact.label)):
            label = fact.label
            parts.append(amount)
    total = sum(parts, Decimal())
    holds_total = len(parts) > 2 and 2 * parts[0] == total  # the project's row, above its items
    return parts[0] if holds_total else total or None
