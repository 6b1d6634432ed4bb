"""The source (来源): whom the page credits."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from scrapy_bodyx.fields.field import EDGE_LINES, Context, Field, Finding, SearchedPage, join_lines
from scrapy_bodyx.fields.labels import NOBODY, divided, is_caption, value_after
from scrapy_bodyx.fields.sign_off import is_sentence
from scrapy_bodyx.fields.time_lines import MAX_BYLINE_CHARS, NEAR_LINES
from scrapy_bodyx.fields.time_node import SURE_SCORE
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block, Outline
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words import byline_words, date_words

MAX_BARE_NAME_CHARS = 20
MAX_BARE_LINE_CHARS = 15  # of a line beside the time's that may be a name with no label
MAX_CREDIT_LINE_CHARS = 80
CLOSING_LINES = 3  # a credit under the body is this near to it
# Far quicker than the labels' own patterns.
_LABEL_CLUE = re.compile(
    r"[来來稿]\s?[源自]|出[处處]|[发發][布佈文]|供稿|[摘转轉载載]自|[a-zα-ώа-я처]\s?:"
)
_DATELINE = re.compile(
    r"[\d\s.:/apm-]{0,30}[【〔（(]([^╱／/】〕）)]{2,12}?)\s?(?:[╱／/]|[记記]者)[^】〕）)]*"
    r"(?:[记記]者|編譯|[报報][道導]|[电電讯訊])"
)
# Its last word, as in 記者某某╱台北報導, ends as a publisher's name does, but says where or how.
_REPORTERS_CREDIT = re.compile(
    r"[记記]者[^【〔（(]{0,30}?[报報][道導]|(?:[╱／/]\s?\w{2,6}|即[时時]|[综綜]合)[报報][道導]"
)


class Source(Field):
    def propose(self, page: SearchedPage) -> Finding:
        anchor = _anchor(page)
        line, name = (None, "") if anchor is None else source_node(page, anchor)
        if line is None:
            return Finding(declared_source(page.document))
        number = page.outline.blocks.index(line)
        return Finding(
            name or declared_source(page.document),
            (line,),
            shown=bool(name),
            apart=page.may_leave_out(number) and self.is_apart(line, page.document),
        )

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        """At the source's own place a name needs no label, unless that place is in the body."""
        in_body = {line.text for line in context.body[:EDGE_LINES]}
        bare = [line for line in lines[:2] if line.text not in in_body]
        line, name = first_source(lines[:EDGE_LINES], bare, [])
        if line is None:
            return None
        return Finding(name or declared_source(context.document), (line,), shown=bool(name))

    def guess(self, near: list[Block], context: Context) -> Finding:
        line, name = first_source(near, near[:1], context.body)
        value = name or declared_source(context.document)
        return Finding(value, (line,) if line else (), shown=bool(name))

    def parse(self, lines: list[Block], document: Document) -> str | None:
        labelled = (name for name in map(labelled_source, lines) if name is not None)
        return next(labelled, join_lines(lines)) or None

    def is_apart(self, line: Block, document: Document) -> bool:
        text = line.text
        dateline = "記者" in text or "记者" in text
        return len(text) <= MAX_CREDIT_LINE_CHARS and not (dateline or is_sentence(text))


def _anchor(page: SearchedPage) -> int | None:
    """The time's line if it can be trusted, or else the headline's or the body's first."""
    anchor = next(iter(page.numbers("title")[-1:] + page.body[:1]), None)
    for line in page.numbers("published"):
        near = anchor is not None and 0 < line - anchor <= NEAR_LINES
        if near or page.found["published"].score >= SURE_SCORE:
            return line
    return anchor


def source_node(page: SearchedPage, anchor: int) -> tuple[Block | None, str]:
    """Look for a source in the time node, then upward as far as its common path with the body."""
    outline, body = page.outline, page.body
    blocks, in_body = outline.blocks, set(body)
    if len(blocks[anchor].text) <= MAX_CREDIT_LINE_CHARS:
        in_body.discard(anchor)
    outward = [n for n in dict.fromkeys(_outward(outline, anchor, body)) if n not in in_body]
    beside = [
        n
        for n in (anchor, anchor + 1, anchor - 1)
        if n in outward and (n == anchor or _is_short_sibling(outline, n, anchor))
    ]
    around, beside_time, text = ([blocks[n] for n in part] for part in (outward, beside, body))
    after = blocks[body[-1] + 1 : body[-1] + 1 + CLOSING_LINES] if body else []
    return first_source(around, beside_time, text, after)


def _outward(outline: Outline, anchor: int, body: list[int]) -> Iterator[int]:
    """The lines of a node, then those that each ancestor adds, nearest first."""
    yield anchor
    ends = [anchor, *body[:1], *body[-1:]]
    limit = outline.holder(min(ends), max(ends))
    lowest, highest = min(ends) - NEAR_LINES * 2, max(ends) + NEAR_LINES + 1
    start, end = anchor, anchor + 1
    for node in outline.holder(anchor, anchor).lineage():
        added = [*range(max(lowest, node.start), start), *range(end, min(highest, node.end))]
        yield from sorted(added, key=lambda line: abs(line - anchor))
        start, end = node.start, node.end
        if node is limit and end - start > 1:
            break


def _is_short_sibling(outline: Outline, line: int, anchor: int) -> bool:
    if len(outline.blocks[line].text) > MAX_BARE_LINE_CHARS:
        return False
    holder = outline.holder(min(line, anchor), max(line, anchor))
    return holder.end - holder.start <= NEAR_LINES and holder.parent is not None


def first_source(
    around: list[Block], beside_time: list[Block], body: list[Block], after: Sequence[Block] = ()
) -> tuple[Block | None, str]:
    """The page's credit and its line. The name is "" where the page has none or leaves it blank."""
    edges = dict.fromkeys([*body[:2], *body[-2:], *after])
    ends = [line for line in edges if len(line.text) <= MAX_CREDIT_LINE_CHARS]
    for block in around:
        if (name := labelled_source(block)) is not None:
            return block, name
    rules = (
        (dateline_credit, beside_time),
        (bare_credit, beside_time),
        (named_credit, beside_time),
        (_credit_at_end, ends),
        (dateline_credit, [*body[:3], *around[:EDGE_LINES], *body[-1:]]),
    )
    return next(
        ((b, name) for rule, lines in rules for b in lines if (name := rule(b))), (None, "")
    )


def labelled_source(block: Block) -> str | None:
    """The value after 来源 or 发布机构: "" if the label has none, None if there is no label."""
    if not _LABEL_CLUE.search(block.text):
        return None
    source = value_after(byline_words.SOURCE_LABEL, block)
    name = source or value_after(byline_words.ISSUER_LABEL, block) or _run_on(block) or source
    if name is None or _is_under_picture(block) or (not name and "http" in block.text[:12]):
        return None
    return name


def _credit_at_end(block: Block) -> str | None:
    """In a notice's text, 发布机构 and its like are part of what it says."""
    if not _LABEL_CLUE.search(block.text):
        return None
    name = value_after(byline_words.SOURCE_LABEL, block) or _run_on(block)
    return name if name and not _is_under_picture(block) else None


def _run_on(block: Block) -> str | None:
    if len(block.text) <= MAX_CREDIT_LINE_CHARS and "。" not in block.text:
        for match in byline_words.RUN_ON_SOURCE.finditer(divided(block)):
            if _is_publisher(match[1]) or date_words.SIGNER.search(match[1]):
                return match[1]
    return None


def _is_under_picture(block: Block) -> bool:
    event, element = block.opener
    previous = element.getprevious() if event == "start" else None
    follows = previous is not None and previous.tag in ("img", "picture")
    return is_caption(block) or (follows and next(moments(block.text), None) is None)


def _is_publisher(word: str) -> bool:
    return bool(byline_words.PUBLISHER.fullmatch(word)) and not byline_words.BUTTON.search(word)


def _is_button(word: str, block: Block) -> bool:
    scripted = (e for e in block.inlines if e.get("onclick") or "script:" in e.get("href", ""))
    return any(text_in(element).strip() == word for element in scripted)


def bare_credit(block: Block) -> str | None:
    """A publisher's name that stands beside the time with no label."""
    if len(block.text) > MAX_BYLINE_CHARS or block.text.isascii():
        return None
    line = _REPORTERS_CREDIT.sub("", divided(block))
    moment = next(moments(line), None)
    before, after = (line[: moment.start], line[moment.end :]) if moment else ("", line)
    for side, end in ((after, 0), (before, -1)):
        words = re.findall(r"[^\s|｜()（）\[\]【】／/╱]+", side)
        if words and _is_publisher(words[end]) and not _is_button(words[end], block):
            labelled = end == -1 and len(words) > 1 and words[-2].endswith((":", "："))
            address = end == -1 and words[end].isascii()  # the site's own
            if not (labelled or address or byline_words.BYLINE_LABEL.match(words[end])):
                return str(words[end])
    return None


def named_credit(block: Block) -> str | None:
    """A short name in an element whose class or id calls it the source."""
    for inline in block.inlines:
        if byline_words.CREDIT_NAME.search(names_of(inline)):
            words = text_in(inline).split()
            name = " ".join(
                takewhile(lambda word: not byline_words.BYLINE_LABEL.match(word), words)
            )
            if 1 < len(name) <= MAX_BARE_NAME_CHARS and not re.search(r"[:：]|\d{4}", name):
                return name
    return None


def dateline_credit(block: Block) -> str | None:
    """The name before the reporter's, as in 【某某報╱記者…】."""
    match = _DATELINE.match(block.text)
    return (
        match[1].strip() if match and byline_words.PUBLISHER.fullmatch(match[1].strip()) else None
    )


def declared_source(document: Document) -> str | None:
    source = next(document.metadata.tagged(byline_words.SOURCE_METAS), "")
    return None if source.lower() in NOBODY else source
