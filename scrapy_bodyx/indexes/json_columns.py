"""Which of a JSON row's values are its title, publish time, link and id, by how they look."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from html import unescape
from itertools import pairwise
from statistics import fmean, median
from urllib.parse import unquote

from w3lib.html import remove_tags

from scrapy_bodyx.fields.partial_days import Calendar
from scrapy_bodyx.indexes.json_values import name_of
from scrapy_bodyx.indexes.layout import size
from scrapy_bodyx.indexes.ranking import FULL_TITLE_SIZE
from scrapy_bodyx.indexes.row_dates import (
    MAX_DATE_CHARS,
    date_in,
    machine_time,
    trusted,
)
from scrapy_bodyx.indexes.scripts import evaluate, navigations
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.words import file_words, index_words, json_words

ROWS_JUDGED = 20
MAX_VALUE_CHARS = 2_000  # a longer value is a body
LONG_TITLE_SIZE = 200  # a longer text is more likely an excerpt
MAX_ID_CHARS = 100
MIN_LINK_SCORE = 0.4  # which the address of an author, a picture or an API does not reach
NESTING_FACTOR = 0.85  # for each level: a row's own values go before its author's or its files'

_ANCHOR = re.compile(r"<a\s[^<>]*+>", re.IGNORECASE)
_ATTRIBUTE = r"""\s{}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))"""
_ADDRESS = re.compile(
    r"(?:https?://|\.{0,2}/(?!Date\()|\?\w+=)[^<>\n]+|[\w./%-]+\.[a-z]{2,6}(?:[?#]\S*)?"
    r"|[\w./-]+\?\w+=\S*|[\w.-]+/[^<>\n:]+\.(?:pdf|docx?|s?html?)|[a-z][a-z_-]+/[\w/-]*\d[\w/-]*"
)
_PAGE_OR_FOLDER = re.compile(r"[/?]|\.(?:[sjx]?html?|aspx?|jspx?|php|do|action)$")
_ASSET = re.compile(r"\.(?:jpe?g|png|gif|webp|svg|bmp|ico|mp[34]|css|js)(?:$|[?!@])", re.IGNORECASE)
_DATA = re.compile(r"\.(?:json|xml|rss)(?:$|\?)")
_ZONE_NAME = re.compile(r"(?<=GMT[+-]\d{4}) \(.*")  # as JavaScript writes it
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")


@dataclass(frozen=True, slots=True)
class Columns:
    """The paths of a row's values."""

    title: str
    published: str | None = None
    link: str | None = None
    id: str | None = None


def choose_columns(rows: list[dict[str, str]]) -> Columns | None:
    rows = rows[:ROWS_JUDGED]
    keys = dict.fromkeys(key for row in rows for key in row)
    columns = {key: [row.get(key, "")[:MAX_VALUE_CHARS] for row in rows] for key in keys}
    if (title := _best(columns, _title_score)) is None:
        return None
    link = title if any(map(_ANCHOR.search, columns[title])) else _best(columns, _link_score)
    return Columns(title, _best(columns, _time_score), link, _best(columns, _id_score))


def title_in(value: str) -> str:
    """Without its markup. A link's `title` attribute has the whole of a title that was cut."""
    shown, whole = plain_text(value), plain_text(_anchor_attribute(value, "title") or "")
    return whole if whole.startswith(index_words.CUT_MARK.sub("", shown)) else shown


def plain_text(value: str) -> str:
    return tidy(unescape(remove_tags(value) if _TAG.search(value) else value))


def link_in(value: str) -> str | None:
    value = _anchor_attribute(value, "href") or value.strip()
    if value.lower().startswith(("http%3a", "https%3a")):
        value = unquote(value)
    elif "&#" in value or "&amp;" in value:  # a bare &copy=1 is no entity
        value = unescape(value)
    elif value.startswith(("javascript:", "window.", "location")):
        value = next(filter(None, (evaluate(to, {}) for to in navigations(value))), value)
    value = value.replace("\\", "/")
    return value if _ADDRESS.fullmatch(value) and _PAGE_OR_FOLDER.search(value) else None


def time_in(value: str, in_chinese: bool = False) -> str | None:
    value = _ZONE_NAME.sub("", plain_text(value))
    if len(value) > MAX_DATE_CHARS + len("+00:00"):
        return None
    if published := machine_time(value, in_chinese):
        return published
    calendar = Calendar(datetime.now())
    return None if value.replace(".", "", 1).isdecimal() else date_in([value], "", calendar)


def _anchor_attribute(value: str, name: str) -> str | None:
    anchor = _ANCHOR.search(value)
    match = anchor and re.search(_ATTRIBUTE.format(name), anchor[0], re.IGNORECASE)
    return unescape(match[match.lastindex or 0]) if match else None


def _best(columns: Mapping[str, list[str]], score: Callable[[str, list[str]], float]) -> str | None:
    scores = {
        key: score(key, values) * NESTING_FACTOR ** key.count(".")
        for key, values in columns.items()
    }
    return max((key for key in scores if scores[key] > 0), key=scores.__getitem__, default=None)


def _hint(name: str, factors: Mapping[re.Pattern[str], float]) -> float:
    """The factor of the first kind of name that this is."""
    return next((factor for words, factor in factors.items() if words.search(name)), 1.0)


def _distinct(values: list[str]) -> float:
    return len(set(filter(None, values))) / len(values)


def _title_score(key: str, values: list[str]) -> float:
    texts = [text if _is_wording(text := title_in(value)) else "" for value in values]
    if not any(texts):
        return 0
    usual = median(size(text) for text in texts if text)
    length = min(1, usual / FULL_TITLE_SIZE, (LONG_TITLE_SIZE / usual) ** 2)
    uncut = 1 - fmean(bool(index_words.CUT_MARK.search(text)) for text in texts) / 2
    name = name_of(key.removesuffix(".rendered"))
    kinds = {
        json_words.PLAIN_TITLE: 3.2,
        json_words.TITLE: 3,
        json_words.EXCERPT: 0.4,
        json_words.BODY: 0.4,
        json_words.NAME: 1.5,
    }
    whose = {json_words.NOT_TITLE: 0.3, json_words.NOTICE: 1.1}
    return float(_distinct(texts) * length**0.5 * uncut * _hint(name, kinds) * _hint(key, whose))


def _is_wording(text: str) -> bool:
    is_code = text.isascii() and " " not in text
    letters = sum(map(str.isalpha, text))
    return not is_code and letters > len(text) / 4 and not link_in(text) and not time_in(text)


def _time_score(key: str, values: list[str]) -> float:
    name, now = name_of(key), datetime.now()
    times = [time for value in values if value and (time := time_in(value))]
    is_number = all(value.isdecimal() for value in values if value)
    if (
        not times
        or json_words.OTHER_TIME.search(name)
        or (is_number and json_words.ID.search(name))
    ):
        return 0
    past = sum(trusted(time, now) is not None for time in times) / len(values)
    in_order = fmean([a >= b for a, b in pairwise(times)] or [1])
    kinds = {
        json_words.UPDATED: 0.7,
        json_words.PUBLISHED: 3,
        json_words.PLAIN_TIME: 2,
        json_words.CREATED: 1.5,
        json_words.START_TIME: 0.7,
    }
    hint = _hint(name, kinds) * (0.3 if is_number and not json_words.TIME.search(name) else 1)
    return past**2 * (1 + in_order**4) * hint if past > 0.5 else 0


def _link_score(key: str, values: list[str]) -> float:
    links = [
        link if (link := link_in(value)) and not _ASSET.search(link) else "" for value in values
    ]
    links = [link if not time_in(link) or "//" in link or "." in link else "" for link in links]
    share = _distinct(links)
    if share <= 0.5 and len(set(filter(None, links))) < max(2, sum(map(bool, links))):
        return 0  # the same prefix in each row
    name = name_of(key)
    hint = _hint(name, {json_words.PLAIN_LINK: 3, json_words.LINK: 2})
    is_file = any(map(file_words.FILE_TYPE.search, links))
    whose = _hint(key, {json_words.NOT_LINK: 0.1, json_words.SECOND_LINK: 0.3})
    is_data = any(map(_DATA.search, links))
    score = share * hint * whose * (0.5 if is_data else 0.8 if is_file else 1)
    return score if score > MIN_LINK_SCORE else 0


def _id_score(key: str, values: list[str]) -> float:
    """Only an id that says so: a row's number or a project's code would hide another notice."""
    is_id = "." not in key and json_words.PLAIN_ID.search(key) and _distinct(values) == 1
    counts = all(map(str.isdecimal, values)) and max(map(len, values)) < MAX_ID_CHARS
    is_rank = counts and all(int(b) - int(a) == 1 for a, b in pairwise(values))
    return float(bool(is_id) and not is_rank and max(map(len, values)) <= MAX_ID_CHARS)
