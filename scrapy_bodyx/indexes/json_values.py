"""The values in JSON or JSONP, each under a path such as `result.records.0.title`."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from typing import Any

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.page.document import UnreadablePage

MAX_JSON_CHARS = 10_000_000
MAX_JSON_DEPTH = 64

_TOO_DEEP = Reason("list.json_too_deep", limit=MAX_JSON_DEPTH)
# What may stand before the value: a callback, an assignment, or a guard against being run.
_OPENING = re.compile(
    r"""[\ufeff\s]*+(?:/\*\*/\s*+)?(?:\)\]\}',?|while\(1\);|for ?\(;;\);"""
    r"""|(?:try ?\{\s*)?(?:[^\n<{\["()]{1,200}&& ?)?[\w$.]{0,100}\s*\("""
    r"""|(?:var )?[\w$.]{1,100} ?=)?\s*+(?=[{\[]|"[{\[])"""
)
_XML_STRING = re.compile(r"[\ufeff\s]*+(?:<\?xml[^>]*+>\s*+)?<string\b[^>]*+>")  # as ASMX sends it
_CLOSING = re.compile(r"[\s);]*+(?:\}\s*catch.{0,50})?", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True, slots=True)
class Json:
    """A reply. The JSON in its strings has been parsed too."""

    value: Any


def parse_json(text: str) -> Json | None:
    """None for a text that is no JSON. One past a limit raises UnreadablePage."""
    if wrapped := _XML_STRING.match(text):
        text = unescape(text[wrapped.end() :].rstrip().removesuffix("</string>"))
    if not (opening := _OPENING.match(text)):
        return None
    if len(text) > MAX_JSON_CHARS:
        raise UnreadablePage(Reason("list.json_too_large", limit=MAX_JSON_CHARS))
    try:
        value, end = _DECODER.raw_decode(text, opening.end())
    except RecursionError:
        raise UnreadablePage(_TOO_DEEP) from None
    except ValueError:
        return None
    return Json(_unwrapped(value, 0)) if _CLOSING.fullmatch(text, end) else None


def nested_json(text: str) -> dict[str, Any] | list[Any] | None:
    """The object or array that a string holds."""
    if text.lstrip()[:1] not in ("{", "["):
        return None
    try:
        value: dict[str, Any] | list[Any] = _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return value


def _unwrapped(value: Any, depth: int) -> Any:
    if depth > MAX_JSON_DEPTH:
        raise UnreadablePage(_TOO_DEEP)
    if isinstance(value, str):
        if (inner := nested_json(value)) is None:
            return value.encode(errors="replace").decode()  # a title may be cut inside an emoji
        value = inner
    if isinstance(value, dict):
        return {key: _unwrapped(member, depth + 1) for key, member in value.items()}
    if isinstance(value, list):
        return [_unwrapped(member, depth + 1) for member in value]
    return value


def members(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    """The members of an object or an array, each with its path."""
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    return ((f"{path}.{key}" if path else str(key), member) for key, member in pairs)


def leaves(value: Any, path: str = "", width: int | None = None) -> Iterator[tuple[str, str]]:
    """Each string, number and truth value as text. Only `width` members of an array count."""
    if isinstance(value, dict | list):
        for inner, member in members(value[:width] if isinstance(value, list) else value, path):
            yield from leaves(member, inner, width)
    elif value is not None and value != "":
        is_whole = isinstance(value, float) and value.is_integer()
        yield (
            path,
            value if isinstance(value, str) else json.dumps(int(value) if is_whole else value),
        )


def name_of(path: str) -> str:
    """The last key in a path that is no number."""
    return next((key for key in reversed(path.split(".")) if not key.isdecimal()), "")
