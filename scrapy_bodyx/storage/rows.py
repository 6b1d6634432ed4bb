"""An item as a row of text, and the typed values that are worked out from that."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time
from hashlib import sha256
from typing import Any, TypeAlias

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.storage.columns import (
    JSON_COLUMNS,
    MAX_NAME_CHARS,
    TENDER_NAMES,
    TEXT_COLUMNS,
    from_json,
    list_from_json,
)
from scrapy_bodyx.storage.keys import keys_of
from scrapy_bodyx.tenders.titles import stage_of
from scrapy_bodyx.urls import host_of

Row: TypeAlias = dict[str, Any]  # of JSON's types, so that it can wait in a file

MAX_YUAN = 10**15
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def make_row(
    url: str | None,
    spider: str,
    fields: Mapping[str, Any],
    extra: Mapping[str, Any],
    reuse: int = 0,
) -> Row:
    """`reuse` counts the other notices that had this URL. An item with no URL is its own key."""
    extra = {k: v for k, v in fields.items() if k not in (*TEXT_COLUMNS, *JSON_COLUMNS)} | {**extra}
    row = {name: _text(fields.get(name)) for name in TEXT_COLUMNS}
    row |= {name: to_json(fields[name]) if name in fields else None for name in JSON_COLUMNS}
    row |= {"url": _text(url), "spider": spider, "extra": to_json(extra)}
    content = {name: value for name, value in row.items() if name != "tender"}  # as in version 1
    identity = (row["url"] or to_json(content)) + (f"\n{reuse}" if reuse else "")
    row["url_hash"] = sha256(identity.encode()).hexdigest()
    return row | {"crawled_at": datetime.now(UTC).isoformat(timespec="microseconds")}


def typed_values(row: Mapping[Any, Any]) -> dict[str, Any]:
    """A value that cannot be read as its type, as a spider's own may not, gives NULL."""
    tender = from_json(row.get("tender")) or _from_title(row)
    day = next(moments((row["published"] or "")[:100]), None)
    winners = tender.get("winners")
    files = [file for file in list_from_json(row["attachments"]) if isinstance(file, dict)]
    texts = [str(file[key]) for file in files for key in ("name", "text") if file.get(key)]
    values = {
        "host": host_of(row["url"] or "")[:MAX_NAME_CHARS] or None,
        "published_day": day and date.fromisoformat(day.day),
        "first_seen": _utc(row["crawled_at"]),
        "updated": _utc(row.get("loaded_at") or row["crawled_at"]),
        "attachment_text": "\n".join(texts) or None,
        **{name: (_text(tender.get(name)) or "")[:MAX_NAME_CHARS] or None for name in TENDER_NAMES},
        **{name: _yuan(tender.get(name)) for name in ("budget", "amount")},
        "deadline": _deadline(tender.get("deadline")),
        "winners": to_json(winners) if winners else None,
    }
    return values | keys_of(row["title"] or "", row["body"] or "", files, values)


def to_json(value: Any) -> str:
    return _UNSTORABLE.sub("\ufffd", json.dumps(_plain(value), ensure_ascii=False))


def _from_title(row: Mapping[Any, Any]) -> dict[str, Any]:
    """A tender notice that could not be read is a call, unless its title says otherwise."""
    if row.get("tender") is None or not from_json(row["bodyx"]).get("incomplete"):
        return {}
    return {"stage": stage_of(row["title"] or "") or "call"}


def _utc(text: str | None) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text or "").astimezone(UTC).replace(tzinfo=None)
    return None


def _yuan(amount: Any) -> float | None:
    fits = isinstance(amount, int | float) and abs(amount) < MAX_YUAN
    return round(float(amount), 2) if fits else None


def _deadline(text: Any) -> datetime | None:
    """On the notice's own clock. One that is only a day lasts until that day's end."""
    with suppress(ValueError, TypeError):
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
        return moment if "T" in text else datetime.combine(moment, time(23, 59, 59))
    return None


def _text(value: Any) -> str | None:
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        value = value[0]  # as an ItemLoader's default processors leave it
    if isinstance(value, list | tuple | dict):
        return to_json(value)
    return None if value is None else _UNSTORABLE.sub("\ufffd", str(_plain(value)))


def _plain(value: Any) -> Any:
    """A spider's value as something that JSON can hold."""
    if isinstance(value, Mapping):
        return {str(key): _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(member) for member in value]
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)
