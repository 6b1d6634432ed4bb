"""Who won, and for how much."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from scrapy_bodyx.tenders.facts import Fact, lot_of
from scrapy_bodyx.tenders.money import read_money
from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.organisations import begins_with_name, read_names
from scrapy_bodyx.tenders.record import Winner, Yuan
from scrapy_bodyx.tenders.table_heads import rank_in
from scrapy_bodyx.words.label_kinds import Kind

_SUPPLIERS = {Kind.WINNER, Kind.CANDIDATE, Kind.RANKED, Kind.BIDDER, Kind.RESULTS, Kind.NAME}
# 一标段：某公司，中标价…
_LOT_S_SUPPLIER = re.compile(r"[^\s,，:：]{4,30}公司[,，\s]*(?:$|[(（¥￥]*[\d.,]+\s?万?元)")
_PRICED_LINE = re.compile(
    r"(?m)^(?:\d{1,2}[.、．)）]\s*)?([^\s,，:：]{4,30}公司)[\s,，:：]+([¥￥]?[\d.,]+\s?万?元)"
)
_NEXT_IN_LIST = re.compile(r"[;；]?\n\s*\d{1,2}[.、．]")


@dataclass(slots=True)
class Mention:
    """One place where a notice names a supplier, with what it says of it there."""

    names: list[str]
    standing: Kind  # WINNER, CANDIDATE or BIDDER
    lot: str | None
    rank: int | None
    in_results: bool  # under a heading such as 中标信息
    prices: dict[Kind, Decimal | None] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return "、".join(self.names)

    @property
    def leader(self) -> str:
        """What stays the same however a consortium is written."""
        return squeeze(self.names[0]).partition("、")[0]

    @property
    def is_awarded(self) -> bool:
        return self.standing is Kind.BIDDER and Kind.AWARDED in self.prices


class Results:
    """The suppliers and prices that a notice states, read in its order."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.mentions: list[Mention] = []
        self.total: Decimal | None = None
        self.loose_price: Decimal | None = (
            None  # an awarded price that stands apart from its winner
        )
        self._lot: str | None = None
        self._in_results = self._has_price = False
        self._heading: Fact | None = None  # a label such as 第一名 that awaits its name
        self._current: Mention | None = None
        self._last_of_lot: dict[str | None, Mention] = {}
        for fact in sorted(facts, key=lambda fact: fact.start):
            self._take(fact)

    @property
    def names_winner(self) -> bool:
        return any(m.standing is Kind.WINNER or m.is_awarded for m in self.mentions)

    @property
    def names_candidate(self) -> bool:
        return any(m.standing is Kind.CANDIDATE for m in self.mentions)

    @property
    def names_price(self) -> bool:
        return any(mention.prices for mention in self.mentions)

    def winners(self, *, proposed: bool) -> tuple[tuple[Winner, ...], Yuan | None]:
        """The winners and the total. `proposed` says that the notice only ranks candidates."""
        by_name = defaultdict(list)
        for mention in self.mentions:
            by_name[mention.leader].append(mention)
        chosen = defaultdict(list)
        for mention in self._chosen(proposed):
            chosen[mention.leader].append(mention)
        amounts: dict[str, Decimal | None] = {}
        for key, wins in chosen.items():
            amount = _amount(wins) or _amount(_same_lots(by_name[key], wins)[:1])
            is_list = not (amount or wins[0].rank or wins[0].standing is Kind.CANDIDATE)
            for name in wins[0].names if is_list else [wins[0].name]:
                amounts[name] = amount or amounts.get(name)
        if len(amounts) == 1 and not any(amounts.values()):
            amounts = dict.fromkeys(amounts, self.total or self.loose_price)
        stated = [amount for amount in amounts.values() if amount]
        total = self.total or (sum(stated, Decimal()) if len(stated) == len(amounts) else None)
        winners = tuple(Winner(name, Yuan.of(amount)) for name, amount in amounts.items())
        return winners, Yuan.of(total or (None if amounts else self.loose_price))

    def _chosen(self, proposed: bool) -> list[Mention]:
        """The mentions of the best kind that the notice has."""
        leading = [m for m in self.mentions if m.rank in (None, 1)]
        named = [m for m in leading if m.standing is Kind.WINNER]
        awarded = [m for m in leading if m.standing is Kind.WINNER or m.is_awarded]
        listed = [m for m in leading if m.in_results and m.standing is Kind.BIDDER]
        return (
            (named if proposed else awarded)
            or _priced_if_any([m for m in leading if m.rank])
            or _first_of_each_lot([m for m in leading if m.standing is Kind.CANDIDATE] or awarded)
            or (_first_of_each_lot(listed) if proposed else listed)
            or (leading if self._has_no_rivals else [])
        )

    @property
    def _has_no_rivals(self) -> bool:
        """Whether the notice names one supplier, or one with a price for each lot."""
        lots = {mention.lot for mention in self.mentions if mention.prices} - {None}
        return len({m.name for m in self.mentions}) == 1 or len(lots) == len(self.mentions)

    def _take(self, fact: Fact) -> None:
        if fact.kind is Kind.SECTION:
            self._lot, self._in_results, self._heading = None, False, None
        elif fact.kind is Kind.LOT:
            self._lot = lot_of(fact) or self._lot
            if self._lot and self._current and self._current.lot:  # prices listed after the names
                self._current = self._last_of_lot.get(self._lot, self._current)
            if fact.sure and not self._heading and _LOT_S_SUPPLIER.match(fact.value):
                self._take_supplier(replace(fact, kind=Kind.BIDDER))
        elif fact.kind is Kind.WINNER and len(lines := _PRICED_LINE.findall(fact.value)) > 1:
            for line in lines:
                self._take_supplier(replace(fact, value=" ".join(line)))
        elif fact.kind in _SUPPLIERS:
            self._take_supplier(fact)
        elif fact.kind is Kind.RANK:
            self._take_rank(fact)
        elif fact.kind in (Kind.AWARDED, Kind.OFFERED):
            self._take_price(fact)
        elif fact.kind is Kind.TOTAL:
            self.total = self.total or read_money(fact.value, fact.label)
        elif fact.kind in (Kind.BUYER, Kind.AGENCY, Kind.OWNER):
            self._heading = None
        elif fact.label.startswith(
            ("未", "业绩")
        ):  # the next prices are a loser's, or of past work
            self._current = Mention([], Kind.BIDDER, None, None, False)

    def _take_supplier(self, fact: Fact) -> None:
        heading = self._heading
        self._in_results |= fact.kind is Kind.RESULTS
        if fact.kind is Kind.NAME and not heading:
            return
        if fact.kind is Kind.RESULTS and not begins_with_name(fact.value):
            return
        may_be_person = fact.sure and fact.kind in (Kind.WINNER, Kind.RANKED)
        value = _NEXT_IN_LIST.sub("、", fact.value) if fact.kind is Kind.WINNER else fact.value
        if names := read_names(value, sure=may_be_person):
            rank = _rank(fact) or (heading and _rank(heading)) or None
            standing = _standing(heading if heading and not _says_standing(fact) else fact)
            self._current = Mention(names, standing, self._lot, rank, self._in_results)
            self.mentions.append(self._current)
            self._last_of_lot[self._lot] = self._current
            self._heading = None
            if price := _price_after(names[-1], fact):
                self._current.prices[Kind.OFFERED] = price
        elif _says_standing(fact) and fact.kind is not Kind.RESULTS and _is_heading(fact):
            outlasts = heading and _outlasts(heading, fact)
            self._heading = replace(heading, end=fact.end) if heading and outlasts else fact

    def _take_rank(self, fact: Fact) -> None:
        first = re.match(r"[^\s,，;；。]*", fact.value)
        if not fact.sure:
            return
        if not (first and (rank := rank_in(first[0]))):  # the heading of a ranking
            self._heading = self._heading or replace(fact, kind=Kind.CANDIDATE)
        elif self._current and self._current.rank is None:
            self._current.rank = rank
        else:
            self._heading = Fact(Kind.RANKED, f"第{rank}名", fact.start, fact.end, value=fact.value)

    def _take_price(self, fact: Fact) -> None:
        price = read_money(fact.value, fact.label)
        if self._current and not self._current.prices.get(fact.kind):
            if price or fact.sure:
                self._current.prices[fact.kind] = price
        elif fact.kind is Kind.AWARDED and "总" in fact.label:
            self.total = self.total or (price if self._lot is None and self._current else None)
        is_first, self._has_price = not self._has_price, self._has_price or price is not None
        if fact.kind is Kind.AWARDED and (not self._current or (is_first and self._current.rank)):
            self.loose_price = self.loose_price or price


def _outlasts(heading: Fact, label: Fact) -> bool:
    """Whether a rank still holds after a label: one with no rank, or the next in a row of heads."""
    in_row = heading.end == label.start and heading.label[-1:] == label.label[-1:]
    return heading.kind is Kind.RANKED and (label.kind is not Kind.RANKED or in_row)


def _is_heading(fact: Fact) -> bool:
    return fact.sure or fact.kind is Kind.RANKED or not fact.value


def _says_standing(fact: Fact) -> bool:
    return fact.kind not in (Kind.NAME, Kind.BIDDER)


def _standing(fact: Fact) -> Kind:
    return {Kind.RANKED: Kind.CANDIDATE, Kind.RESULTS: Kind.WINNER}.get(fact.kind, fact.kind)


def _rank(fact: Fact) -> int | None:
    if fact.kind is not Kind.RANKED:
        return None
    return 1 if re.search("[一1首]", fact.label.partition("(")[0]) else 2


def _price_after(name: str, fact: Fact) -> Decimal | None:
    """A price with no label of its own: 第一名：某公司（12万元）."""
    rest = fact.value.partition(name)[2].lstrip(" \t,，;；")
    return read_money(rest) if re.match(r"[^\n]{0,24}[元万]|[(（]?[¥￥]", rest) else None


def _priced_if_any(firsts: list[Mention]) -> list[Mention]:
    """Beside the ranking that has the prices, a lot may have others, such as by one score."""
    priced = {mention.lot for mention in firsts if mention.prices}
    return [mention for mention in firsts if mention.prices or mention.lot not in priced]


def _first_of_each_lot(mentions: list[Mention]) -> list[Mention]:
    first: dict[str | None, Mention] = {}
    for mention in mentions:
        first.setdefault(mention.lot, mention)
    return list(first.values())


def _same_lots(mentions: list[Mention], wins: list[Mention]) -> list[Mention]:
    """The other places that give a winner's price."""
    lots = {win.lot for win in wins}
    priced = (m for m in mentions if any(m.prices.values()))
    return [m for m in priced if m.lot is None or None in lots or m.lot in lots]


def _amount(wins: list[Mention]) -> Decimal | None:
    """What one supplier won in all. A notice may state the same win several times."""
    for kind in (Kind.AWARDED, Kind.OFFERED):
        if priced := list(_distinct(wins, kind)):
            return sum(priced, Decimal())
    return None


def _distinct(wins: list[Mention], kind: Kind) -> Iterator[Decimal]:
    priced = [(win.lot, price) for win in wins if (price := win.prices.get(kind))]
    in_lots = [(lot, price) for lot, price in priced if lot] or priced
    if kind is Kind.OFFERED:  # a second offer for a lot is no second win
        in_lots = list(dict(reversed(in_lots)).items())
    return (price for _, price in dict.fromkeys(in_lots))
