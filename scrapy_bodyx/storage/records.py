"""A typed record as the JSON in one column."""

import json
from hashlib import sha256
from typing import TypeVar

import msgspec

from scrapy_bodyx.storage.database import Database

T = TypeVar("T")


def text_digest(text: str) -> str:
    """A key that fits an index, however long the text is."""
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def encode(record: object) -> str:
    """As ASCII, since crawled text may hold what a database refuses."""
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":"))


def decode(text: str, kind: type[T], database: Database) -> T:
    try:
        return msgspec.convert(json.loads(text), kind)
    except (msgspec.MsgspecError, ValueError) as error:
        raise database.error(f"is damaged: a stored {kind.__name__}: {error}") from None
