"""The values of a request: in its path, query, form, JSON and headers, and in JSON within these."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypeAlias
from urllib.parse import quote, unquote_plus

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.indexes.json_values import MAX_JSON_DEPTH, members, nested_json

Change: TypeAlias = Callable[[str, str], str]  # from a slot and its value to its new value

_URL = re.compile(r"([^/?#]*//[^/?#]*)?([^?#]*)(?:\?([^#]*))?")
_INTEGER = re.compile(r"-?(?:0|[1-9]\d{0,24})")
_PATH_NUMBER = re.compile(r"%\w\w|(\d+)")
_FORM_PART = re.compile(r'(name="([^"\r\n]*)"\r?\n\r?\n)(.*?)(?=\r?\n--)', re.DOTALL)


def values_of(call: Call) -> dict[str, str]:
    """By slot. `path` is the whole path, and `path.0` the first number in it."""
    values: dict[str, str] = {}
    _rewritten(call, lambda slot, value: values.setdefault(slot, value) and value)
    return values


def with_values(call: Call, values: Mapping[str, str]) -> Call:
    """All else stays byte for byte."""
    return _rewritten(call, values.get) if values else call


def with_parameter(call: Call, name: str, value: str) -> tuple[Call, str]:
    """The request with one more value where it has its others, and the new slot."""
    pair = f"{name}={quote(value, safe='')}"
    if call.body is None:
        url = call.url.partition("#")[0]
        return replace(call, url=f"{url}{'&' if '?' in url else '?'}{pair}"), f"query.{name}"
    data = nested_json(call.body)
    if isinstance(data, dict):
        body = _dumped(data | {name: int(value) if _INTEGER.fullmatch(value) else value})
    else:
        body = f"{call.body}&{pair}".lstrip("&")
    return replace(call, body=body), f"body.{name}"


def is_number(value: str) -> bool:
    return bool(_INTEGER.fullmatch(value))


def _rewritten(call: Call, change: Change) -> Call:
    origin, path, query = _URL.findall(call.url)[0]
    numbers = count()
    path = _PATH_NUMBER.sub(
        lambda m: change(f"path.{next(numbers)}", m[1]) if m[1] else m[0], change("path", path)
    )
    url = origin + path + (f"?{_pairs(query, 'query', change)}" if query else "")
    headers = {name: change(f"header.{name}", value) for name, value in call.headers.items()}
    return Call(url, call.body and _body(call.body, change), headers)


def _body(body: str, change: Change) -> str:
    if nested_json(body) is not None:
        return _text(body, "body", change)
    if body.startswith("--"):
        return _FORM_PART.sub(lambda m: m[1] + _text(m[3], f"body.{m[2]}", change), body)
    return _pairs(body, "body", change)


def _pairs(text: str, where: str, change: Change) -> str:
    pairs, seen = [], set()
    for number, pair in enumerate(text.split("&")):
        name, _, value = pair.partition("=")
        slot, value = f"{where}.{unquote_plus(name)}", unquote_plus(value)
        new = _text(value, f"{slot}.{number}" if name in seen else slot, change)
        pairs.append(pair if new == value else f"{name}={quote(new, safe='')}")
        seen.add(name)
    return "&".join(pairs)


def _text(text: str, slot: str, change: Change) -> str:
    if (data := nested_json(text)) is None:
        return change(slot, text)
    new = _json(data, slot, change)
    return text if new == data else _dumped(new)


def _json(value: Any, slot: str, change: Change) -> Any:
    if isinstance(value, str):
        return _text(value, slot, change)
    if slot.count(".") > MAX_JSON_DEPTH:
        return value
    if isinstance(value, dict | list):
        inner = [_json(member, path, change) for path, member in members(value, slot)]
        return dict(zip(value, inner, strict=True)) if isinstance(value, dict) else inner
    old = "" if value is None else json.dumps(value)
    new = change(slot, old)
    return value if new == old else int(new) if is_number(new) else new


def _dumped(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
