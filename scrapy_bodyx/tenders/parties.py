"""The organisations that labels and sentences name: the buyer, the agency, and who won."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from scrapy_bodyx.tenders import sentences
from scrapy_bodyx.tenders.facts import Fact
from scrapy_bodyx.tenders.notice import NoticeText, fold, squeeze
from scrapy_bodyx.tenders.organisations import MAX_CHARS, read_name, read_names
from scrapy_bodyx.words import tender_words
from scrapy_bodyx.words.label_kinds import Kind

# A 名称 this many facts after a heading such as 采购人信息 is still under it.
HEADING_REACH = 8
OPENING_CHARS, CLOSING_CHARS = 300, 200
MIN_UNLABELLED_CHARS = 4
MAX_COMPANIES = 20

_PERSON = re.compile("[^某]{1,2}[^某局部厅委院署办]")
_AROUND_SIGNER = re.compile(rf"^.*[。!]|\([盖公]?章\)|{sentences.SIGNATURE.pattern}$")
_TITLE_NAME = re.compile(
    r"(?:[^\W\d]|[()（）]){2,24}?(?:公司|大学|学院|医院|中学|小学|人民政府|局(?!.{0,8}(?:集团|公司)))(?:[^\W\d]{0,8}?(?:分公司|医院|学院|[分支]行|局))*"
)


def read_parties(
    facts: Sequence[Fact], notice: NoticeText, project: str | None
) -> tuple[str | None, str | None]:
    """The buyer and the agency."""
    client, agent = _entrusted(notice)
    signers = list(_signers(notice))
    agency = _labelled(facts, Kind.AGENCY) or agent or _apposed(sentences.AGENCY_IS, notice)
    agency = agency or next(filter(tender_words.AGENT_NAME.search, signers), None)
    buyer = _labelled(facts, Kind.BUYER) or client or _labelled(facts, Kind.OWNER)
    agency = agency or next((name for name in _centres(notice) if name != buyer), None)
    if buyer:
        return buyer, agency
    unlabelled = (
        _apposed(sentences.BUYER_IS, notice),
        _subject(notice),
        *signers,
        _in_title(project),
    )
    others = (name for name in unlabelled if name and name != agency)
    return next((n for n in others if not tender_words.AGENT_NAME.search(n)), None), agency


def wins_in_sentences(notice: NoticeText) -> Iterator[Fact]:
    """What 确定某公司为中标人 says, as the facts that a label would give."""
    for said in sentences.WINS.finditer(notice.text):
        if name := _name_before(said.start(), notice):
            kind = (
                Kind.RANKED
                if said["rank"]
                else Kind.CANDIDATE
                if said["candidate"]
                else Kind.WINNER
            )
            if said["lot"]:
                yield Fact(Kind.LOT, said["lot"], *said.span())
            yield Fact(kind, said["rank"] or "", *said.span(), sure=False, value=name)
            if said["price"]:
                yield Fact(Kind.AWARDED, "", *said.span("price"), sure=False, value=said["price"])
    if glued := sentences.GLUED_ROW.search(notice.text):
        yield Fact(
            Kind.BIDDER, "", *glued.span(1), sure=False, value=notice.written(*glued.span(1))
        )


def sole_company(notice: NoticeText, parties: Sequence[str | None]) -> Iterator[Fact]:
    """In a result that labels no supplier, the one company that neither buys nor runs it."""
    known = squeeze(" ".join(filter(None, parties)))
    ends = list(islice(sentences.COMPANY_END.finditer(notice.text), MAX_COMPANIES))
    names = {_name_before(end.end(), notice): end for end in reversed(ends)}
    others = [name for name in names if not (name and squeeze(name) in known)]
    if len(others) == 1 and others[0] and not tender_words.AGENT_NAME.search(others[0]):
        yield Fact(Kind.WINNER, "", *names[others[0]].span(), sure=False, value=others[0])


def _labelled(facts: Sequence[Fact], kind: Kind) -> str | None:
    """The first name after such a label, by choice one that a colon shows to be a label."""
    for fact in sorted(_with_names_under(facts, kind), key=lambda fact: not fact.sure):
        names = read_names(fact.value, sure=fact.sure and not fact.label.endswith("联系方式"))
        if names and not _PERSON.fullmatch(names[0]):
            return "、".join(names) if kind is Kind.BUYER else names[0]
    return None


def _with_names_under(facts: Sequence[Fact], kind: Kind) -> Iterator[Fact]:
    reach = -1
    for n, fact in enumerate(facts):
        if fact.kind is kind or (fact.kind is Kind.NAME and n <= reach):
            yield fact
            is_heading = fact.kind is kind and (fact.label.endswith("信息") or not fact.value)
            reach = n + HEADING_REACH if is_heading and not fact.label.endswith("名称") else -1
        elif fact.kind is not Kind.LOT:
            reach = -1


def _entrusted(notice: NoticeText) -> tuple[str | None, str | None]:
    """The two names in 某公司受某局委托."""
    if not (said := sentences.ENTRUSTED.search(notice.text)):
        return _entrusts(notice)
    client = read_name(notice.written(*said.span("buyer")))
    agent = _name_before(said.start(), notice)
    if not agent and (
        after := re.match(r",([^,。]{4,40}?)(?:现|拟|将)?[对就]", notice.text[said.end() :][:60])
    ):
        agent = read_name(after[1])
    return client, agent


def _entrusts(notice: NoticeText) -> tuple[str | None, str | None]:
    """The two names in 某局委托某招标公司."""
    said = sentences.ENTRUSTS.search(notice.text, 0, OPENING_CHARS)
    if said and (agent := read_name(notice.written(*said.span("agency")))):
        return _name_before(said.start(), notice), agent
    return None, None


def _apposed(role: re.Pattern[str], notice: NoticeText) -> str | None:
    """The name in 招标人某公司, where nothing parts the two."""
    return next(filter(None, (read_name(said[1]) for said in role.finditer(notice.text))), None)


def _subject(notice: NoticeText) -> str | None:
    """The name in an opening such as 某公司现对某项目公开招标."""
    opening = sentences.BUYS.finditer(notice.text, 0, OPENING_CHARS)
    return next(filter(None, (_name_before(said.start(), notice) for said in opening)), None)


def _signers(notice: NoticeText) -> Iterator[str]:
    """The names that stand alone above a date that stands alone."""
    for date in sentences.SIGNATURE.finditer(notice.text):
        if date.start() in notice.gaps and "\n" in notice.gaps.get(date.end(), ""):
            lines = notice.written(max(0, date.start() - 2 * MAX_CHARS), date.start()).splitlines()
            yield from filter(None, map(_whole_name, lines[-2:]))


def _centres(notice: NoticeText) -> Iterator[str]:
    """The purchasing centres that sign the notice, or that it shows at work."""
    lines = [squeeze(line) for line in notice.source[-CLOSING_CHARS:].splitlines() if line.strip()]
    for above, line in pairwise(lines):
        name = _whole_name(_AROUND_SIGNER.sub("", line)) if "中心" in line else None
        is_place = re.search("(?::|地[点址]|[在到至])$", above)
        if name and not is_place and tender_words.PURCHASING_CENTRE.search(name):
            yield name
    if tender_words.PURCHASING_CENTRE.search(notice.text):
        yield from (
            said[1] or said[2] for said in sentences.CENTRE_ACTS.finditer(fold(notice.source))
        )


def _in_title(project: str | None) -> str | None:
    name = _TITLE_NAME.match(project or "")
    return name[0] if name else None


def _name_before(end: int, notice: NoticeText) -> str | None:
    """The name that ends here, and begins with its clause."""
    written = notice.written(max(0, end - MAX_CHARS), end)
    written = re.sub(r"[(（](?:以下|下称|简称)[^()（）]*[)）]$", "", written).rstrip()
    written = re.sub(r"(?<=有限)\s+|\s+(?=有限|责任|公?司)", "", written)
    clause = sentences.CLAUSE_START.match(fold(written))
    words = written[clause.end() if clause else 0 :].split()
    return _whole_name(words[-1]) if words else None


def _whole_name(text: str) -> str | None:
    name = read_name("".join(text.split()))
    is_whole = name and len(name) >= MIN_UNLABELLED_CHARS and squeeze(name) == squeeze(text)
    return name if is_whole else None
