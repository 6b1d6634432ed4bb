"""An item as a row of text, and the typed values that are worked out from that."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from hashlib import sha256
from typing import Any, TypeAlias

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.storage.columns import JSON_COLUMNS, MAX_NAME_CHARS, TENDER_NAMES, TEXT_COLUMNS
from scrapy_bodyx.urls import host_of

Row: TypeAlias = dict[str, str | None]  # JSON can hold it, so it can wait in a file

MAX_YUAN = 10**15
MIN_TELLING_LETTERS = 200  # many notices share a shorter body, such as "see the attachment"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def make_row(
    url: str | None, spider: str, fields: Mapping[str, Any], extra: Mapping[str, Any]
) -> Row:
    """An item with no URL of its own is keyed by its content."""
    row = {name: _text(fields.get(name)) for name in TEXT_COLUMNS}
    row |= {name: to_json(fields[name]) if name in fields else None for name in JSON_COLUMNS}
    row |= {"url": _text(url), "spider": spider, "extra": to_json(extra)}
    content = {name: value for name, value in row.items() if name != "tender"}  # as in version 1
    row["url_hash"] = sha256((row["url"] or to_json(content)).encode()).hexdigest()
    return row | {"crawled_at": datetime.now(UTC).isoformat(timespec="microseconds")}


def typed_values(row: Mapping[Any, Any]) -> dict[str, Any]:
    """A value that cannot be read as its type, as a spider's own may not, gives NULL."""
    tender = from_json(row.get("tender"))
    day = next(moments((row["published"] or "")[:100]), None)
    winners = tender.get("winners")
    return {
        "host": host_of(row["url"] or "")[:MAX_NAME_CHARS] or None,
        "published_day": day and date.fromisoformat(day.day),
        "first_seen": _utc(row["crawled_at"]),
        "fingerprint": _fingerprint(row["title"] or "", row["body"] or ""),
        **{name: (_text(tender.get(name)) or "")[:MAX_NAME_CHARS] or None for name in TENDER_NAMES},
        **{name: _yuan(tender.get(name)) for name in ("budget", "amount")},
        "deadline": _deadline(tender.get("deadline")),
        "winners": to_json(winners) if winners else None,
    }


def to_json(value: Any) -> str:
    return _UNSTORABLE.sub("\ufffd", json.dumps(_plain(value), ensure_ascii=False))


def from_json(text: str | None) -> dict[str, Any]:
    """The object that a column holds, or an empty one."""
    with suppress(ValueError):
        if isinstance(value := json.loads(text or "{}"), dict):
            return value
    return {}


def _fingerprint(title: str, body: str) -> str | None:
    letters = letters_of(body)
    if len(letters) < MIN_TELLING_LETTERS:
        letters += letters_of(title)
    return sha256(letters.encode()).hexdigest()[:32] if letters else None


def _utc(text: str | None) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text or "").astimezone(UTC).replace(tzinfo=None)
    return None


def _yuan(amount: Any) -> Decimal | None:
    fits = isinstance(amount, int | float) and abs(amount) < MAX_YUAN
    return Decimal(str(amount)) if fits else None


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
