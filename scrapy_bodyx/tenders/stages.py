"""Whether a notice is about a tender, and at which stage."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.bid_deadline import read_deadline
from scrapy_bodyx.tenders.facts import Fact
from scrapy_bodyx.tenders.notice import NoticeText
from scrapy_bodyx.tenders.record import Stage
from scrapy_bodyx.tenders.titles import NoticeTitle, stage_of
from scrapy_bodyx.tenders.winners import Results
from scrapy_bodyx.words import tender_words
from scrapy_bodyx.words.label_kinds import Kind

# Where a body's own heading stands, if it has one.
HEADING_CHARS = 200
# Further on, a tender document speaks of every stage.
OPENING_CHARS = 1500
# Any one label or phrase may stand in a news item, or in a notice of another kind.
MIN_SIGNS = 2
CONDITION_CHARS = 40  # from 如 or 若 to what would then follow
MIN_TEXT_CHARS = 80  # less is a link to a file, or a picture's caption

_NO_FIELD = {Kind.OTHER, Kind.SECTION, Kind.LOT, Kind.NAME, Kind.RANK, Kind.ANY_NUMBER}
_NOTICE_WORD = re.compile("公[告示]|函|书|文件|纪要")
_AFTER_HEADING = re.compile("[(一·]|(?:项目|招标|采购)(?:编号|名称):")


class PageSigns(NamedTuple):
    """What is known of a notice from the page around it."""

    published: str | None = None
    filed_under: Callable[[], Stage | None] = lambda: None  # takes another read of the page


def is_tender(title: NoticeTitle, notice: NoticeText, facts: Sequence[Fact]) -> bool:
    """News speaks of tenders too, but it has neither their titles nor their labels."""
    labels = [fact for fact in facts if _is_field(fact, notice)]
    own = {fact.kind for fact in labels if tender_words.PROCUREMENT.search(fact.label)}
    if sentences.OTHER_SUBJECT.search(title.text) and not sentences.BUYING.search(title.text):
        return Kind.BUYER in own and len(own) >= MIN_SIGNS
    if title.stage and sentences.TENDER_TITLE.search(title.text):
        return True
    is_only_title = title.project and len(notice.text) < MIN_TEXT_CHARS
    if is_only_title and title.stage and sentences.PROJECT_NOTICE.search(title.text):
        return True
    signs = len(own) + sum(sign.search(notice.text) is not None for sign in sentences.SIGNS)
    kinds = len({fact.kind for fact in labels})
    is_called_so = _heading_stage(notice) or tender_words.PROCUREMENT.search(title.text)
    if not (kinds or title.stage or _heading_stage(notice)):  # a report of a tender's meeting
        return signs > MIN_SIGNS
    is_backed = title.stage or kinds >= MIN_SIGNS or (is_called_so and kinds)
    is_labelled = tender_words.PROCUREMENT.search(title.text) and kinds >= MIN_SIGNS
    return signs >= MIN_SIGNS or bool(is_labelled or (signs and is_backed))


def read_stage(title: NoticeTitle, notice: NoticeText, results: Results, page: PageSigns) -> Stage:
    """What the notice calls itself, unless what it holds says otherwise."""
    named = _named_stage(title, notice, page)
    if named not in (title.stage, "intent") and _is_plain_call(notice, results):
        return "call"
    if named not in (None, "call", "candidates", "award"):
        return named
    if named == "call" and title.stage:  # a call may name past winners, but not their prices
        is_named = results.names_winner or results.names_candidate
        if is_named and (results.names_price or not _calls(notice, page)):
            return "candidates" if _only_proposes(None, NoticeTitle(), notice, results) else "award"
    elif results.names_winner or (results.names_candidate and named != "call"):
        return "candidates" if _only_proposes(named, title, notice, results) else "award"
    if named == "call" or (named is None and sentences.INVITES.search(notice.text)):
        return "cancelled" if _has_failed(notice, results) and not _calls(notice, page) else "call"
    if _has_failed(notice, results):
        return "cancelled"
    if named is None and (results.names_price or results.loose_price or results.total):
        return "call" if _calls(notice, page) else _stage_of_prices(notice, results)
    return named or "call"


def _stage_of_prices(notice: NoticeText, results: Results) -> Stage:
    """Prices with no word of who won: bids on show, all that were opened, or the result."""
    if "公示" in notice.text:
        return "candidates"
    return "other" if len(results.mentions) > 1 and not results.total else "award"


def _has_failed(notice: NoticeText, results: Results) -> bool:
    return not results.mentions and _states(sentences.FAILURE, notice.text)


def _states(words: re.Pattern[str], text: str) -> bool:
    """Whether a text says so as a fact, and not as a rule for what may happen."""
    leads = (text[max(0, m.start() - CONDITION_CHARS) : m.start()] for m in words.finditer(text))
    return not all(map(sentences.CONDITION.search, leads))


def _calls(notice: NoticeText, page: PageSigns) -> bool:
    """Whether a text asks for bids, or gives a time for them that is still to come."""
    return bool(_invites(notice) or read_deadline(notice, page.published))


def _invites(notice: NoticeText) -> bool:
    return bool(sentences.CALLS.search(notice.text) or sentences.WELCOMES.search(notice.text))


def _is_plain_call(notice: NoticeText, results: Results) -> bool:
    """Whether the text invites bids, and shows no other stage below its first lines."""
    if results.mentions or not sentences.CALLS.search(notice.text):
        return False
    return not sentences.AFTER_CALL.search(notice.text, MIN_TEXT_CHARS, OPENING_CHARS)


def _named_stage(title: NoticeTitle, notice: NoticeText, page: PageSigns) -> Stage | None:
    """A call's title is often kept for the notices that follow it, so other signs count too."""
    if title.stage not in (None, "call"):
        is_result = title.stage in ("award", "candidates")
        corrects = is_result and sentences.CORRECTS.search(notice.text, 0, OPENING_CHARS)
        return "change" if corrects else title.stage
    heading = _labelled_stage(notice) or _heading_stage(notice)
    if heading not in (None, "call"):
        is_bare = not (title.stage and _NOTICE_WORD.search(title.text[-3:]))
        follows = heading in ("change", "candidates", "award", "cancelled")
        return heading if follows or is_bare or not _calls(notice, page) else "call"
    opening = notice.text[:OPENING_CHARS]
    shown = next((s for s, words in sentences.STAGES.items() if _states(words, opening)), None)
    if shown == "change":
        return "call" if title.stage and _invites(notice) else shown
    if shown and not title.stage and shown != "other":
        return shown
    if _invites(notice):
        return title.stage or heading
    if shown == "other":  # a record of the opening has its time
        return shown
    if not (shown or heading) and not (title.stage and _calls(notice, page)):
        shown = page.filed_under()
    is_outweighed = shown in (None, "call") or (shown != "change" and _calls(notice, page))
    return (title.stage or heading) if is_outweighed else shown


def _labelled_stage(notice: NoticeText) -> Stage | None:
    labelled = sentences.TYPE_LABEL.search(notice.text, 0, OPENING_CHARS)
    kind = labelled and tender_words.KIND_OF_NOTICE.match(notice.text, labelled.end())
    return stage_of(kind[0]) if kind else None


def _only_proposes(
    named: Stage | None, title: NoticeTitle, notice: NoticeText, results: Results
) -> bool:
    if named == "candidates":
        return not (title.text.endswith("评审结果公告") and results.names_winner)
    if results.names_winner and _states(sentences.SETTLED, notice.text):
        return False
    called = title.text if title.stage else notice.text[:HEADING_CHARS]
    if not results.names_winner:
        return not title.stage or "公示" in called or bool(sentences.ON_SHOW.search(notice.text))
    is_unsettled = "中标公示" in called or (
        "公示" in called and sentences.PROPOSED.search(notice.text)
    )
    if is_unsettled and results.names_candidate:
        return True
    if "公示" in called and len(sentences.PROPOSED.findall(notice.text)) >= len(results.mentions):
        return True
    return named != "award" and sentences.PROPOSES.search(notice.text) is not None


def _is_field(fact: Fact, notice: NoticeText) -> bool:
    is_cell = fact.start in notice.gaps and fact.end in notice.gaps
    return fact.kind not in _NO_FIELD and (fact.sure or is_cell)


def _heading_stage(notice: NoticeText) -> Stage | None:
    """A heading that names the project outranks a bare word, which may be a column's or a tab's."""
    text, gaps = notice.text, notice.gaps
    kinds = [
        kind
        for kind in tender_words.KIND_OF_NOTICE.finditer(text[:HEADING_CHARS])
        if _NOTICE_WORD.search(kind[0])
        and (kind.end() in gaps or not kind.start() or _AFTER_HEADING.match(text, kind.end()))
    ]
    named = [k[0] for k in kinds if k.start() not in gaps and text[k.start() - 1] not in ">:"]
    # 更正公告 may stand under the heading of the call that it corrects.
    stage = stage_of(" ".join(named))
    return stage if stage not in (None, "call") else stage_of(" ".join(kind[0] for kind in kinds))
