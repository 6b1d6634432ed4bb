"""For people to read and copy: an XPath that selects a field's value and nothing else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from scrapy_bodyx.fields.field import Field, join_lines, loosely
from scrapy_bodyx.fields.place import Place
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.paths import Condition, Step, select, xpath_of
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample

MAX_PAGES = 5  # that the candidates are tried on
MAX_SPLITS = 3  # of one text at the same mark
_OWN_LABEL = re.compile(r"\s*(?:[^\W\d][^\d:：]{0,18}[:：]|(?i:by)\s)?\s*")
_LAST_LABEL = re.compile(r"[^\W\d][^\d\s:：|]{0,7}\s?[:：]\s*$")


def with_lone_xpath(place: Place, field: Field, samples: Sequence[ParsedSample]) -> Place:
    """The same place. An element that holds only the value and its label needs no other XPath."""
    shown = [(s.analysis.document, text) for s in samples if (text := _shown(place, field, s))]
    del shown[MAX_PAGES:]
    whole = "//body" if place.path is None else xpath_of(place.path)
    suffices = _is_alone if place.label is None else _is_same
    crowded = next(((d, text) for d, text in shown if not suffices(text, _string(whole, d))), None)
    if crowded is None:
        return place
    counts = {
        xpath: sum(_is_same(text, _string(xpath, document)) for document, text in shown)
        for xpath in _candidates(whole, place.label, *crowded)
        if _is_same(crowded[1], _string(xpath, crowded[0]))
    }
    best = max(counts, key=lambda xpath: (counts[xpath], -len(xpath)), default=None)
    return replace(place, alone=best)


def _shown(place: Place, field: Field, sample: ParsedSample) -> str | None:
    """The value at a place, as the page spells it."""
    found = place.read(field, sample.context)
    if not (found and found.value and found.shown):
        return None
    text = join_lines(list(found.lines))
    span = field.locate(found.value, text, sample.analysis.document)
    return text[slice(*span)] if span else text


def _candidates(whole: str, label: str | None, document: Document, text: str) -> Iterator[str]:
    """Each node near the value, cut at what stands before and after it."""
    for node in _nodes(whole, label, document, text):
        # The same value may also stand before its label, as another field's.
        lead, own, rest = _partition(_string(node, document), label) if label else ("", "", "")
        before, found, after = _partition(rest if own else _string(node, document), text)
        before = lead + own + before if own else before
        if found and not (before + after).strip():
            yield node
        elif found:
            string = f"normalize-space({node})"
            heads = _heads(string, before, own) if before.strip() else [node]
            for head, tail in product(heads, _tails(after)):
                cut = f"substring-before({head}, {_quoted(tail)})" if tail else head
                yield f"normalize-space({cut})"


def _nodes(whole: str, label: str | None, document: Document, text: str) -> Iterator[str]:
    yield whole
    name = (label or "").rstrip(":：")
    if not name and (own := _LAST_LABEL.search(_partition(_string(whole, document), text)[0])):
        name = own[0].rstrip(":： ")
    if "text()" in whole or "/@" in whole:
        return
    if _string(whole, document).count(text) < 2:  # or else a position may be the other one's
        yield from (f"({whole}//text()[normalize-space()])[{n}]" for n in (1, 2, 3, 4, "last()"))
    if name:
        labelled = whole + Step("text()", Condition("has", ".", name), deep=True).xpath()
        yield labelled
        yield f"{labelled}/following::text()[normalize-space()][1]"
        yield f"{labelled}/ancestor::*[self::p or self::td or self::li or self::div][1]"


def _heads(string: str, before: str, own_label: str) -> Iterator[str]:
    """The string from the value on. A mark with no digits is likely on other pages too."""
    label = _LAST_LABEL.search(before)
    marks = [label[0].rstrip()] if label else [before.rstrip()[-n:] for n in (1, 2, 4)]
    marks = [own_label] if label and own_label and marks[0].endswith(own_label) else marks
    for mark in (*marks, before[-1]):
        if not re.search(r"\d", mark) and before.count(mark) <= MAX_SPLITS:
            head = string
            for _ in range(before.count(mark)):
                head = f"substring-after({head}, {_quoted(mark)})"
            yield head
            if label:
                return


def _tails(after: str) -> list[str]:
    if not after.strip():
        return [""]
    word = re.match(r"\s*([^\W\d]{1,8}|\D)?", after)
    return [mark for mark in (word and word[1], after[0]) if mark and not mark.isdigit()]


def _string(xpath: str, document: Document) -> str:
    return str(select(document.root, f"normalize-space({xpath})")[0])


def _partition(selected: str, text: str) -> tuple[str, str, str]:
    """As `str.partition`, whatever the spacing."""
    found = text if text in selected else (match := loosely(text).search(selected)) and match[0]
    return selected.partition(found) if found else (selected, "", "")


def _quoted(text: str) -> str:
    return f"'{text}'" if '"' in text and "'" not in text else '"' + text.replace('"', "") + '"'


def _is_same(text: str, selected: str) -> bool:
    return "".join(text.split()) == "".join(selected.split())


def _is_alone(text: str, selected: str) -> bool:
    """Whether nothing but its own label stands beside a value."""
    if _is_same(text, selected):
        return True
    before, found, after = _partition(selected, text)
    return bool(found and _OWN_LABEL.fullmatch(before) and not after.strip())
