"""Whether a notice is about a tender, and at which stage."""

import re
from collections.abc import Sequence

from scrapy_bodyx.tenders import sentences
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
MIN_TEXT_CHARS = 80  # less is a link to a file, or a picture's caption

_NO_FIELD = {Kind.OTHER, Kind.SECTION, Kind.LOT, Kind.NAME, Kind.RANK, Kind.ANY_NUMBER}
_NOTICE_WORD = re.compile("公[告示]|函|书|文件|纪要")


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
    return signs >= MIN_SIGNS or bool(signs and is_backed)


def read_stage(title: NoticeTitle, notice: NoticeText, results: Results) -> Stage:
    """What the notice calls itself, unless what it holds says otherwise."""
    named = _named_stage(title, notice)
    if named not in (title.stage, "intent") and _is_plain_call(notice, results):
        return "call"
    if named not in (None, "call", "candidates", "award"):
        return named
    if named == "call" and title.stage:  # a call may name past winners, but not their prices
        return "award" if results.names_winner and results.names_price else "call"
    if results.names_winner or (results.names_candidate and named != "call"):
        return "candidates" if _only_proposes(named, title, notice, results) else "award"
    if named == "call" or (named is None and sentences.INVITES.search(notice.text)):
        return "call"
    if not results.mentions and sentences.FAILURE.search(notice.text):
        return "cancelled"
    return named or "call"


def _is_plain_call(notice: NoticeText, results: Results) -> bool:
    """Whether the text invites bids, and shows no other stage below its first lines."""
    if results.mentions or not sentences.CALLS.search(notice.text):
        return False
    return not sentences.AFTER_CALL.search(notice.text, MIN_TEXT_CHARS, OPENING_CHARS)


def _named_stage(title: NoticeTitle, notice: NoticeText) -> Stage | None:
    """A call's title is often kept for the notices that follow it, so their headings count."""
    if title.stage not in (None, "call"):
        return title.stage
    heading = _heading_stage(notice)
    if title.stage:
        is_bare = heading == "other" and not _NOTICE_WORD.search(title.text[-3:])
        follows = heading in ("change", "candidates", "award", "cancelled")
        return heading if follows or is_bare else "call"
    if heading not in (None, "call"):
        return heading
    opening = notice.text[:OPENING_CHARS]
    return next((s for s, words in sentences.STAGES.items() if words.search(opening)), heading)


def _only_proposes(
    named: Stage | None, title: NoticeTitle, notice: NoticeText, results: Results
) -> bool:
    if named == "candidates":
        return not (title.text.endswith("评审结果公告") and results.names_winner)
    called = title.text if title.stage else notice.text[:HEADING_CHARS]
    if not results.names_winner:
        return named is None or "公示" in called or "候选人公示" in notice.text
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
        if _NOTICE_WORD.search(kind[0]) and (kind.end() in gaps or text[kind.end()] in "(一")
    ]
    named = [k[0] for k in kinds if k.start() not in gaps and text[k.start() - 1] not in ">:"]
    # 更正公告 may stand under the heading of the call that it corrects.
    stage = stage_of(" ".join(named))
    return stage if stage not in (None, "call") else stage_of(" ".join(kind[0] for kind in kinds))
