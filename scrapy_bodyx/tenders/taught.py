"""A tender's fields from the places that a user has taught."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, get_args

from scrapy_bodyx.tenders.bid_deadline import deadline_in
from scrapy_bodyx.tenders.money import read_money
from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.organisations import read_names
from scrapy_bodyx.tenders.record import Stage, Tender, Winner, Yuan
from scrapy_bodyx.tenders.titles import read_title, stage_of
from scrapy_bodyx.words import tender_words

TENDER_FIELDS = tuple(field.name for field in fields(Tender))
MAX_LABEL_CHARS = 16


def read_field(name: str, text: str, before: str = "", published: str | None = None) -> Any:
    """The typed value of a field, from its text on a page, or None.

    `before` is what stands before it, which may hold the unit. `published` gives a day its year.
    """
    text = " ".join(text.split())
    match name:
        case "budget" | "amount":
            label = (squeeze(before).rstrip(":").rpartition(":")[2])[-MAX_LABEL_CHARS:]
            return Yuan.of(read_money(text, label.rpartition("元,")[2]))
        case "deadline":
            return deadline_in(squeeze(text), published)
        case "stage":
            return text if text in get_args(Stage) else stage_of(squeeze(text))
        case "winners":
            return tuple(map(Winner, dict.fromkeys(read_names(text, sure=True)))) or None
    return text if text and not tender_words.NO_VALUE.match(squeeze(text)) else None


def corrected(tender: Tender | None, values: Mapping[str, Any], title: str | None) -> Tender | None:
    """A record with the values that `read_field` gave. They make a page a tender if it was none."""
    values = {name: value for name, value in values.items() if value is not None}
    if not values:
        return tender
    if tender is None:
        called = read_title(title or "")
        tender = Tender(called.stage or "other", called.number, called.project)
    prices = {winner.name: winner.amount for winner in tender.winners}
    winners = [Winner(w.name, prices.get(w.name)) for w in values.get("winners", tender.winners)]
    if len(winners) == 1 and "amount" in values:
        winners = [replace(winners[0], amount=values["amount"])]
    return replace(replace(tender, **values), winners=tuple(winners))
