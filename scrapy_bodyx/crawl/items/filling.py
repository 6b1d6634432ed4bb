"""Putting an article's fields into a spider's item."""

import inspect
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from itemadapter import ItemAdapter

from scrapy_bodyx.crawl.options import Options


def open_fields(item: Any, options: Options, own: Iterable[str] = ()) -> dict[str, str]:
    """The fields to fill, from our name to the item's: those it takes and the spider left unset.

    `own` are the names of the user's own fields.
    """
    if not ItemAdapter.is_item(item):
        return {}
    names = {name: name for name in own}
    if isinstance(item, dict):
        names |= options.dict_fields
        return {ours: theirs for ours, theirs in names.items() if theirs not in item}
    declared = ItemAdapter(item).field_names()
    return {
        ours: theirs
        for ours, theirs in (names | options.fields).items()
        if theirs in declared and not _is_set(item, theirs)
    }


def url_of(item: Any) -> str | None:
    """The item's own `url`. An ItemLoader's default processors put it in a list."""
    url = ItemAdapter(item).get("url") if ItemAdapter.is_item(item) else None
    if isinstance(url, list | tuple):
        url = next(iter(url), None)
    return str(url) if url else None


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
