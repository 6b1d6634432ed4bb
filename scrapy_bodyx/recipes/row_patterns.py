"""Texts that are made of a row's values, such as its notice's address."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from statistics import fmean
from urllib.parse import parse_qsl, quote

from scrapy_bodyx.indexes.index import Record
from scrapy_bodyx.indexes.json_columns import link_in, time_in
from scrapy_bodyx.indexes.json_values import name_of
from scrapy_bodyx.recipes.recipe import RowPattern, RowValue
from scrapy_bodyx.words import json_words

MAX_VALUE_CHARS = 500
MIN_TELLING_CHARS = 4  # a shorter value may be in an address by chance
MIN_FIT = 0.8  # of the examples. A few rows may link to other sites
EXAMPLES_TRIED = 3
_DAY_FORMS = "%Y%m%d %Y-%m-%d %Y/%m/%d %Y/%m%d %Y-%m/%d %Y%m %Y-%m %Y/%m %Y".split()
_ORIGIN = re.compile(r"(?:https?://[^/?#]*)?")


def filled(pattern: RowPattern, row: Mapping[str, str]) -> str | None:
    """None if the row lacks a value that it takes."""
    parts = [p if isinstance(p, str) else written(row.get(p.key, ""), p.form) for p in pattern]
    return "".join(parts) if all(parts) else None


def written(value: str, form: str) -> str:
    """A value as it is, `quoted`, in `base64`, as a day, or a link's `stem` or `?parameter`."""
    if form.startswith("%"):
        time = time_in(value, in_chinese=True)
        return datetime.fromisoformat(time).strftime(form) if time else ""
    if form.startswith("?"):
        return dict(parse_qsl(value.partition("?")[2])).get(form[1:], "")
    match form:
        case "quoted":
            return quote(value, safe="!'()*")  # as encodeURIComponent does
        case "base64":
            return b64encode(value.encode()).decode()
        case "quoted base64":
            return quote(b64encode(value.encode()), safe="")
        case "stem":
            return PurePosixPath(value.partition("?")[0]).stem
    return value


def keys_of(pattern: RowPattern) -> list[str]:
    return [part.key for part in pattern if isinstance(part, RowValue)]


def find_pattern(
    examples: Sequence[tuple[Record, str]], rows: Sequence[Record], is_url: bool = True
) -> RowPattern | None:
    """What makes each example's text of its row. It has one of the row's values at least."""
    for row, text in examples[:EXAMPLES_TRIED]:
        fits = {value: _fit(value, examples) for value in _values(row, is_url)}
        values = [value for value, fit in fits.items() if fit >= MIN_FIT]
        values = [value for value in values if _is_telling(value, row, text, rows, examples)]
        values.sort(key=lambda value: (*_worth(value, row, rows), fits[value]), reverse=True)
        pattern = _cut(text, values, row)
        made = sum(filled(pattern, other.values) == wanted for other, wanted in examples)
        if keys_of(pattern) and made >= MIN_FIT * len(examples):
            return pattern
    return None


def tells_rows_apart(patterns: Sequence[RowPattern], rows: Sequence[Record]) -> bool:
    made = {tuple(filled(pattern, row.values) for pattern in patterns) for row in rows}
    return len(made) >= MIN_FIT * len({row.title for row in rows})


def _values(row: Record, is_url: bool) -> Iterator[RowValue]:
    """Of forms that give the same text, the first is taken."""
    for key, value in row.values.items():
        if len(value) > MAX_VALUE_CHARS:
            continue
        forms = ["quoted", "", "quoted base64", "base64"] if is_url else ["", "base64"]
        if link_in(value):
            parameters = (f"?{name}" for name, _ in parse_qsl(value.partition("?")[2]))
            forms = ["", *forms, "stem", *parameters]
        elif time_in(value):
            forms += _DAY_FORMS
        yield from (RowValue(key, form) for form in forms)


def _text(value: RowValue, row: Record) -> str:
    return written(row.values.get(value.key, ""), value.form)


def _fit(value: RowValue, examples: Sequence[tuple[Record, str]]) -> float:
    return fmean(bool(_search(_text(value, row), text)) for row, text in examples)


def _search(part: str, text: str) -> re.Match[str] | None:
    """A number is not looked for inside a longer one, nor anything inside a host's name."""
    if not part or part not in text:
        return None
    whole = re.compile(f"(?<!{_same_kind(part[0])}){re.escape(part)}(?!{_same_kind(part[-1])})")
    return whole.search(text, 0 if part.startswith("http") else len(_ORIGIN.findall(text)[0]))


def _same_kind(edge: str) -> str:
    """The characters that would carry on a number or a word that has this one at its edge."""
    return "[0-9]" if edge.isdecimal() else "[a-zA-Z]" if edge.isalpha() else "(?!)"


def _variety(value: RowValue, rows: Sequence[Record]) -> float:
    return len({_text(value, row) for row in rows} - {""}) / len(rows)


def _is_telling(
    value: RowValue,
    row: Record,
    text: str,
    rows: Sequence[Record],
    examples: Sequence[tuple[Record, str]],
) -> bool:
    part, name = _text(value, row), name_of(value.key)
    if len(part) >= MIN_TELLING_CHARS or f"{name}={part}".lower() in text.lower():
        return True
    if len({_text(value, example) for example, _ in examples}) > 1:
        return True
    is_id = json_words.ID.search(name) or link_in(row.values[value.key]) or "argument" in name
    return bool(is_id) and _variety(value, rows) == 1


def _worth(value: RowValue, row: Record, rows: Sequence[Record]) -> tuple[int, bool, float]:
    name = name_of(value.key)
    is_id = bool(json_words.PLAIN_ID.search(name) or json_words.PUBLISHED.search(name))
    return len(_text(value, row)), is_id, _variety(value, rows)


def _cut(text: str, values: Sequence[RowValue], row: Record) -> RowPattern:
    for number, value in enumerate(values):
        if match := _search(_text(value, row), text):
            before, after = text[: match.start()], text[match.end() :]
            return (*_cut(before, values[number:], row), value, *_cut(after, values[number:], row))
    return (text,) if text else ()
