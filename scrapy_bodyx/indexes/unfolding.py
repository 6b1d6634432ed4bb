"""Entries that a page keeps in its scripts, put where a browser would show them."""

import re
from dataclasses import replace

from lxml import etree

from scrapy_bodyx.indexes.scripts import (
    MAX_SCRIPT_CHARS,
    SUM,
    evaluate,
    variables,
    without_comments,
)
from scrapy_bodyx.page.document import Document, open_page

MIN_WRITTEN_LINKS = 3  # fewer are a badge or a counter, and not worth a second parse
_SCRIPT = re.compile(r"<script\b[^<>]*+>((?:[^<]++|<(?!/?script))*+)</script\s*>", re.IGNORECASE)
_STORE = re.compile(r"(?:<xml\b[^<>]*+>\s*+)?<datastore>.*?(?:</datastore>(?:\s*</xml>)?|\Z)", re.S)
_RECORD = re.compile(r"<record>\s*+<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_NEXT_GROUP = re.compile(r"<nextgroup>\s*+<!\[CDATA\[\s*+<a (href=[^<>]*+)>")
_TOTAL = re.compile(r"totalrecord\W{1,3}(\d{1,9})", re.IGNORECASE)
_WRITE = re.compile(rf"document\.write(?:ln)?\s*+\(\s*+({SUM})\s*+\)")
_ELSE = re.compile(r"\belse\b")


def unfold(document: Document, markup: str | None = None) -> Document:
    """The document itself, or a copy in which its stored and written entries are plain markup."""
    scripts = [script.text or "" for script in document.root.iter("script")]
    stores = next(document.root.iter("datastore"), None) is not None or any(
        "<datastore>" in script for script in scripts
    )
    written_links = sum(_written(script).count("<a ") for script in scripts)
    if not stores and written_links < MIN_WRITTEN_LINKS:
        return document
    markup = markup or etree.tostring(document.root, encoding="unicode", method="html")
    total = max(map(int, _TOTAL.findall(markup)), default=None)
    markup = _SCRIPT.sub(_in_place_of_script, markup)
    markup = _STORE.sub(lambda store: _records(store[0], total), markup)
    return replace(document, root=open_page(markup).root)


def _in_place_of_script(script: re.Match[str]) -> str:
    return script[1] if "<datastore>" in script[1] else _written(script[1]) + script[0]


def _written(script: str) -> str:
    """What a script writes. Of two branches, which both write an entry's link, the last counts."""
    if "document.write" not in script or "<a " not in script or len(script) > MAX_SCRIPT_CHARS:
        return ""
    code = without_comments(script)
    if "function" in code or "page" in code.lower().partition("document.write")[0]:
        return ""  # a pager, or code that may never be called
    known = variables(code, {})
    writes = _WRITE.findall(_ELSE.split(code)[-1]) or _WRITE.findall(code)
    return "".join(evaluate(expression, known) or "" for expression in writes)


def _records(store: str, total: int | None) -> str:
    """Hanweb's jpage keeps its rows as CDATA, with a link to the next group of them."""
    records = _RECORD.findall(store)
    rows = "".join(f"<section>{record}</section>" for record in records)
    more = (
        _NEXT_GROUP.search(store) if records and (total is None or total > len(records)) else None
    )
    pager = f"<a {more[1]}>next page</a>" if more else ""
    return f"<div>{rows}</div>{pager}"
