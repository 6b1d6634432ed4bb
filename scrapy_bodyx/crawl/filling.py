"""Putting an article's fields into a spider's item."""

import inspect
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any

from itemadapter import ItemAdapter

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.options import Options


def open_fields(item: Any, options: Options) -> dict[str, str]:
    """The fields to fill, from our name to the item's: those it takes and the spider left unset."""
    if isinstance(item, dict):
        return {ours: theirs for ours, theirs in options.dict_fields.items() if theirs not in item}
    declared = ItemAdapter(item).field_names()
    return {
        ours: theirs
        for ours, theirs in options.fields.items()
        if theirs in declared and not _is_set(item, theirs)
    }


def field_value(article: Article, name: str, incomplete: str | None = None) -> Any:
    if name == "attachments":
        return [asdict(attachment) for attachment in article.attachments]
    if name != "bodyx":
        return getattr(article, name)
    details = {key: getattr(article, key) for key in ("method", "confidence", "xpath", "reason")}
    return (
        details | {"incomplete": True, "reason": f"incomplete: {incomplete}"}
        if incomplete
        else details
    )


def _is_set(item: Any, name: str) -> bool:
    if isinstance(item, Mapping):
        return name in item
    if (given := getattr(item, "model_fields_set", None)) is not None:  # pydantic keeps track
        return name in given and getattr(item, name) is not None
    # A dataclass or attrs item has a value for every field, so an empty or default one is unset.
    value = getattr(item, name, None)
    return value not in (None, "", [], {}) and value != _defaults(type(item)).get(name)  # type: ignore[arg-type]


@cache
def _defaults(item_class: type) -> dict[str, Any]:
    return {name: p.default for name, p in inspect.signature(item_class).parameters.items()}
