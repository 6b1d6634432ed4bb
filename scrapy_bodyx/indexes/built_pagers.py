"""Pagers that a script draws, read from the numbers and names that the script is given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from scrapy_bodyx.indexes.scripts import (
    Scripts,
    calls,
    evaluate,
    navigations,
    terms,
    variables,
    without_comments,
)
from scrapy_bodyx.words import paging_words

NAME_REACH = 500  # characters before a call, in which its arguments may be given their values
_EXTENSION = r"[sjx]?html?|jsp|aspx?|php"
_FILE_TYPE = re.compile(rf"\.?(?:{_EXTENSION})")
_MENTIONS_PAGES = re.compile("[pP]ag(?:e|ing|inat)")
_PAGER_CALL = re.compile(r"(?<![\w$])\w{0,12}[pP]age\w{0,8}\s*\([^(){};]{1,200}\)")
_NUMBER = re.compile(r"""(?<![\w$])(\w{3,20}+)["']?\s*+[=:]\s*+(?:parseInt\()?["']?(\d{1,9})\b""")
_AFFIXES = re.compile(rf"""prefix\s*:\s*["']([\w-]+)["']\s*,\s*suffix\s*:\s*["']({_EXTENSION})""")
# "index" + "_" + nextPage + "." + "html", once the literals are joined.
_NUMBERED_FILE = re.compile(
    rf"""(?<![\w-])([\w-]{{1,40}})_["']\s*\+[^"';]{{1,40}}\+\s*["']\.({_EXTENSION})"""
)
_DEFAULT_FILES = re.compile(rf"/(index)(?:_\d+)?\.({_EXTENSION})$")
_JOINT = re.compile(r"""["']\s*\+\s*["']""")


@dataclass(frozen=True, slots=True)
class BuiltPager:
    next: str | None  # as a link would give it
    has_more: bool


def built_pagers(scripts: Scripts, url: str) -> Iterator[BuiltPager]:
    sources = [without_comments(s) for s in scripts.sources if _MENTIONS_PAGES.search(s)]
    for code in sources:
        yield from _from_call(code, url)
    for code in sources:
        yield from _from_settings(code, url)


def _from_call(code: str, url: str) -> Iterator[BuiltPager]:
    """createPageHTML(pages, current, "index", "html"), which may have more before and after."""
    for call in _PAGER_CALL.finditer(code):
        for name, values in calls(call[0], variables(code[: call.start()][-NAME_REACH:], {})):
            given = [value or "" for value in values]
            if len(given) == 2 and name == "createPageHTML":  # the names are in the function
                given += ["index", url.rpartition(".")[2] if url.endswith("htm") else "html"]
            yield from _from_arguments(given, url)


def _from_arguments(given: list[str], url: str) -> Iterator[BuiltPager]:
    for pages, current, stem, extension in zip(*(given[n:] for n in range(4)), strict=False):
        if _is_count(pages) and _is_count(current) and _FILE_TYPE.fullmatch(extension):
            # The form that first names the pager's element counts from 1. TRS counts from 0.
            first = 0 if given[0].isdecimal() else 1
            yield _numbered_files(stem, extension, int(pages), int(current), first, url)


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _from_settings(code: str, url: str) -> Iterator[BuiltPager]:
    """The same numbers as variables or options, beside the code that makes an address of them."""
    numbers = [(name, int(value)) for name, value in _NUMBER.findall(code)]
    affixes = _AFFIXES.search(code)
    pages = _page_count(numbers) or (dict(numbers).get("size") if affixes else None)
    if not pages:
        return
    current = next((n for name, n in numbers if paging_words.SCRIPT_CURRENT.fullmatch(name)), None)
    files = affixes or _NUMBERED_FILE.search(_JOINT.sub("", code))
    if not files and "countPage" in dict(numbers):  # TRS, with the drawing code in a file
        files = _DEFAULT_FILES.search(f"{url}index.html" if url.endswith("/") else url)
    if files and current is not None:
        yield _numbered_files(files[1], files[2], pages, current, 0, url)
    elif pattern := next(_address_patterns(code), None):
        before, after = map(re.escape, (pattern[0].lstrip("."), pattern[1]))
        shown = re.search(rf"{before or '/'}(\d{{1,6}}){after}$", url)
        number = int(shown[1]) if shown else 1
        yield BuiltPager(str(number + 1).join(pattern) if number < pages else None, number < pages)
    else:
        yield BuiltPager(None, (current or 1) < pages)


def _page_count(numbers: list[tuple[str, int]]) -> int | None:
    total = _setting(numbers, paging_words.SCRIPT_TOTAL)
    page_size = _setting(numbers, paging_words.SCRIPT_PAGE_SIZE)
    derived = ceil(total / page_size) if total and page_size else None
    return _setting(numbers, paging_words.SCRIPT_PAGES) or derived


def _setting(numbers: list[tuple[str, int]], names: re.Pattern[str]) -> int | None:
    return max((value for name, value in numbers if names.fullmatch(name)), default=None)


def _address_patterns(code: str) -> Iterator[tuple[str, str]]:
    """What stands before and after the page's number, where the script goes to another page."""
    known = {name: value for name, value in variables(code, {}).items() if not value.isdecimal()}
    for expression in navigations(code):
        parts = terms(expression)
        values = [evaluate(part, known) for part in parts]
        if values.count(None) == 1 and len(values) > 1 and "-" not in parts[values.index(None)]:
            at = values.index(None)
            yield "".join(filter(None, values[:at])), "".join(filter(None, values[at:]))


def _numbered_files(
    stem: str, extension: str, pages: int, current: int, first: int, url: str
) -> BuiltPager:
    """index.html is followed by index_1.html if pages count from 0, and index_2.html if from 1."""
    shown = re.search(rf"/{re.escape(stem)}_(\d{{1,6}})\.\w+(?:[?#]|$)", url)
    number = int(shown[1]) if shown else current
    if current == 0:
        first = 0
    elif url and (not shown or current > number):
        first = 1
    has_more = max(current, number) - first + 1 < pages
    return BuiltPager(
        f"{stem}_{number + 1}.{extension.lstrip('.')}" if has_more else None, has_more
    )
