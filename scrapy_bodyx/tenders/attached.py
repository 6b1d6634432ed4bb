"""The fields that a page lacks, from the main one of its attached documents."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from scrapy_bodyx.tenders.notice import squeeze
from scrapy_bodyx.tenders.plain import write_text
from scrapy_bodyx.tenders.read_tender import read_lines
from scrapy_bodyx.tenders.record import Tender
from scrapy_bodyx.tenders.titles import read_title
from scrapy_bodyx.words import tender_words

# A document states its facts in its invitation and the table after it.
MAX_CHARS = 30_000
COVER_CHARS = 300
MODEL_NAME_CHARS = 40
MAX_TRIED = 3
# Before this much text, a chapter's heading is a line of the contents.
MIN_CHAPTER_CHARS = 200

_CHAPTER = re.compile(
    r"^[ \t]*(?:第 ?\w{1,2} ?(?:章|部分|篇|卷)|附件 ?[\d一二三四五六七八九十:：])[^\n]{0,60}$",
    re.MULTILINE,
)
_SAME_WINNERS = {
    ("award", "contract"),
    ("contract", "award"),
    ("award", "candidates"),
    ("candidates", "award"),
}
_IN_CONTENTS = re.compile(r"[\t.…·] ?\d+\s*$")


def complete_tender(
    tender: Tender | None,
    title: str | None,
    documents: Iterable[tuple[str, str | None]],
    published: str | None = None,
) -> Tender | None:
    """A page's record, with its empty fields filled. `documents` are names and their texts."""
    for text in _best_first(documents, tender):
        lines = write_text(without_forms(text))
        if tender is None:
            return read_lines(lines, title, published)
        if (found := read_lines(lines, None, published)) and not _is_another(found, tender):
            return _filled(tender, found)
    return tender


def without_forms(text: str) -> str:
    """A document's opening, without the chapters that are sample contracts and forms to fill in."""
    kept, start, keeping = [], 0, True
    for heading in _CHAPTER.finditer(text):
        if not _IN_CONTENTS.search(heading[0]):
            if keeping or heading.start() - start < MIN_CHAPTER_CHARS:
                kept.append(text[start : heading.start()])
            start, keeping = heading.start(), not _names_a_form(squeeze(heading[0]))
    return "".join([*kept, text[start:] if keeping else ""])[:MAX_CHARS]


def _names_a_form(heading: str) -> bool:
    return bool(tender_words.FORM.search(heading) or tender_words.MODEL_FORM.search(heading))


def _best_first(documents: Iterable[tuple[str, str | None]], tender: Tender | None) -> list[str]:
    """The texts that could be the main document, by what their names and covers call them."""
    ranked = []
    for name, text in documents:
        name = re.sub(r"\.\w{2,4}$", "", squeeze(name[:COVER_CHARS]))
        cover = squeeze((text or "").lstrip()[:COVER_CHARS])
        is_own = tender is not None and read_title(name).stage == tender.stage
        is_contract = is_own and tender and tender.stage == "contract"
        if text and (is_contract or not _is_form(name, cover, text)):
            is_main = tender_words.MAIN_DOCUMENT.search(name + cover) is not None
            ranked.append(((is_own, is_main, len(text)), text))
    return [text for _, text in sorted(ranked, reverse=True)[:MAX_TRIED]]


def _is_form(name: str, cover: str, text: str) -> bool:
    """A document that names its model form is blank unless its cover is filled in."""
    if tender_words.FORM.search(name) or tender_words.FORM_COVER.match(cover):
        return True
    if not tender_words.MODEL_FORM.search(f"{name} {cover[:MODEL_NAME_CHARS]}"):
        return False
    filled = read_lines(text[: 2 * COVER_CHARS], "招标文件")
    return not (filled and (filled.number or (filled.project and filled.buyer)))


def _is_another(found: Tender, tender: Tender) -> bool:
    """Whether a document is of another project, as a sample from an earlier year is."""
    if not (found.number and tender.number and found.project and tender.project):
        return False
    pairs = (found.number, tender.number), (found.project, tender.project)
    return not any(squeeze(a) in squeeze(b) or squeeze(b) in squeeze(a) for a, b in pairs)


def _filled(tender: Tender, found: Tender) -> Tender:
    """A call's document has no winners for an award, and a change has outdated its deadline."""
    if found.stage != tender.stage:
        found = replace(found, deadline=None)
        if (found.stage, tender.stage) not in _SAME_WINNERS:
            found = replace(found, winners=(), amount=None)
    lacking = [field.name for field in fields(Tender) if not getattr(tender, field.name)]
    values: dict[str, Any] = {name: getattr(found, name) for name in lacking}
    if tender.winners and [w.name for w in tender.winners] != [w.name for w in found.winners]:
        values.pop("amount", None)
    elif tender.winners and not any(winner.amount for winner in tender.winners):
        values["winners"] = found.winners
    return replace(tender, **values)
