"""The whole project's budget, or else its ceiling."""

from collections.abc import Sequence
from decimal import Decimal

from scrapy_bodyx.tenders.facts import Fact, lot_of
from scrapy_bodyx.tenders.money import read_money
from scrapy_bodyx.words.label_kinds import Kind


def read_budget(facts: Sequence[Fact]) -> Decimal | None:
    return (
        _whole(facts, Kind.WHOLE_BUDGET)
        or _whole(facts, Kind.BUDGET)
        or _sum_of_parts(facts, Kind.PART_BUDGET)
        or _whole(facts, Kind.CEILING)
        or _sum_of_parts(facts, Kind.PART_CEILING)
    )


def _whole(facts: Sequence[Fact], kind: Kind) -> Decimal | None:
    """The first amount that is no lot's, or else the sum of the lots'."""
    by_lot: dict[str | None, Decimal] = {}
    lot = None
    for fact in facts:
        if fact.kind in (Kind.LOT, Kind.SECTION):
            lot = lot_of(fact) if fact.kind is Kind.LOT else None
        elif fact.kind is kind and (amount := read_money(fact.value, fact.label)):
            by_lot.setdefault(lot, amount)
    return by_lot.get(None) or _total(list(by_lot.values()))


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
    return _total(parts)


def _total(amounts: list[Decimal]) -> Decimal | None:
    total = sum(amounts, Decimal())
    holds_total = len(amounts) > 2 and 2 * amounts[0] == total
    return amounts[0] if holds_total else total or None
