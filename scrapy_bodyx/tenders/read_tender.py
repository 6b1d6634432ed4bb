"""A tender's record from a notice's text, or from its page."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.bid_deadline import read_deadline, read_new_deadline
from scrapy_bodyx.tenders.budget import read_budget
from scrapy_bodyx.tenders.changed_budget import read_new_budget
from scrapy_bodyx.tenders.facts import read_facts
from scrapy_bodyx.tenders.notice import NoticeText
from scrapy_bodyx.tenders.parties import read_parties, sole_company, wins_in_sentences
from scrapy_bodyx.tenders.plain import write_text
from scrapy_bodyx.tenders.project_name import read_number, read_project
from scrapy_bodyx.tenders.record import Stage, Tender, Yuan
from scrapy_bodyx.tenders.stages import PageSigns, is_tender, read_stage
from scrapy_bodyx.tenders.tabs import without_related, without_tabs
from scrapy_bodyx.tenders.titles import NoticeTitle, choose_title
from scrapy_bodyx.tenders.winners import Results

if TYPE_CHECKING:
    from scrapy_bodyx.page.body import Body
    from scrapy_bodyx.page.document import Document

_WITH_WINNERS = ("candidates", "award", "contract")


def read_tender(text: str, title: str | None = None) -> Tender | None:
    """The record of a tender notice, or None if the text is not one. Tabs may part table cells."""
    if not isinstance(text, str) or not isinstance(title, str | None):
        given = title if isinstance(text, str) else text
        raise TypeError(f"a notice's text and title are str, not {type(given).__name__}")
    return read_lines(write_text(text), title)


def read_page_tender(
    parts: Sequence[tuple["Body", "Document"]], title: str | None, published: str | None = None
) -> Tender | None:
    """The same from the parts of a page, by its tables' cells and with its summary table."""
    from scrapy_bodyx.tenders.filed_under import filed_under  # plain text needs no HTML parser
    from scrapy_bodyx.tenders.page_text import write_page

    page = PageSigns(published, lambda: filed_under(parts[0][1], title) if parts else None)
    tender = _read("\n".join(write_page(*part) for part in parts), title, page)
    # An index has no body either, but it has no byline, and its title names no one project.
    is_notice = parts or published or not sentences.COLUMN.search((tender and tender.project) or "")
    return tender if is_notice else None


def read_lines(lines: str, heading: str | None, published: str | None = None) -> Tender | None:
    """The record from a text whose tables are written out."""
    return _read(lines, heading, PageSigns(published))


def _read(lines: str, heading: str | None, page: PageSigns) -> Tender | None:
    notice = NoticeText(without_tabs(without_related(lines)))
    title = choose_title(heading, notice)
    facts = read_facts(notice)
    if not is_tender(title, notice, facts):
        return None
    results = Results([*facts, *wins_in_sentences(notice)])
    stage = read_stage(title, notice, results, page)
    project = read_project(facts, notice, title)
    buyer, agency = read_parties(facts, notice, project)
    if stage == "award" and not results.mentions:
        results = Results([*facts, *sole_company(notice, (buyer, agency, project))])
    winners, amount = (
        results.winners(proposed=stage == "candidates") if stage in _WITH_WINNERS else ((), None)
    )
    return Tender(
        stage,
        read_number(facts, notice, title),
        project,
        buyer,
        agency,
        Yuan.of(read_new_budget(facts, notice) if stage == "change" else read_budget(facts)),
        _deadline(stage, notice, title, page.published),
        winners,
        amount,
    )


def _deadline(
    stage: Stage, notice: NoticeText, title: NoticeTitle, published: str | None
) -> str | None:
    if stage == "change" and not re.search("中标|成交|结果", title.text):
        return read_new_deadline(notice, published)
    return read_deadline(notice, published) if stage == "call" else None
