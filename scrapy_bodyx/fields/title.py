"""The headline."""

import re

from scrapy_bodyx import vocabulary
from scrapy_bodyx.fields.field import Context, Field, Finding, Survey, join_lines
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.tags import HEADING_TAGS

MAX_TITLE_CHARS = 300
MAX_TITLE_LINES = 3
MIN_PROBABILITY = 0.1
DECLARED_CHARS = 10  # <title> may cut a headline short, so only its start is looked for
HEADLINE_REACH = 6  # lines between a headline and its body
_SEPARATOR = re.compile(
    r"\s[-–—·»:]+\s|\s?[|｜_]\s?|(?<=[\u4e00-\u9fff])\s?[-—]+\s?(?=[\u4e00-\u9fff])"
)


class Title(Field):
    expected = True

    def propose(self, survey: Survey) -> Finding:
        """The line that the classifier takes for the headline, or else the declared title."""
        declared = declared_title(survey.document)
        numbers = _declared_line(survey, declared) or _likeliest_lines(survey, declared)
        if not numbers:
            return Finding(declared)
        lines = survey.outline.blocks[numbers.start : numbers.stop]
        score = float(survey.likelihood[self.name][numbers.start : numbers.stop].max())
        return Finding(
            join_lines(lines), tuple(lines), shown=True, score=score, apart=True, suspect=True
        )

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        lines = lines if len(lines) <= MAX_TITLE_LINES else lines[:1]
        title = join_lines(lines)
        if len(title) > MAX_TITLE_CHARS:
            return None
        manner = "as declared" if title[:DECLARED_CHARS] in context.document.metadata.title else ""
        return Finding(title, tuple(lines), shown=True, manner=manner)

    def guess(self, near: list[Block], context: Context) -> Finding:
        declared = declared_title(context.document)
        same = (line for line in near if self.agree(line.text, declared))
        headings = (line for line in near if line.opener[1].tag == "h1")
        line = next(same, None) or next(headings, None)
        return (line and self.read([line], context)) or Finding(declared)

    def is_apart(self, line: Block, document: Document) -> bool:
        return True


def _is_doubtful(survey: Survey, number: int) -> bool:
    unlikely = survey.likelihood["title"][number] < MIN_PROBABILITY
    return unlikely or len(survey.outline.blocks[number].text) > MAX_TITLE_CHARS


def _declared_line(survey: Survey, declared: str | None) -> range:
    """The line above the body that says the declared title, if the classifier's pick is poor."""
    blocks, body = survey.outline.blocks, survey.body
    number = int(survey.likelihood["title"].argmax())
    doubtful = _is_doubtful(survey, number)
    if not body or (not doubtful and _are_alike(blocks[number].text, declared)):
        return range(0)
    above = range(body[0], max(-1, body[0] - 1 - HEADLINE_REACH), -1)
    line = next((n for n in above if blocks[n].text == declared), None)
    if line is None or body == [line] or (not doubtful and line - 3 < number <= body[0] + 1):
        return range(0)
    return range(line, line + 1)


def _likeliest_lines(survey: Survey, declared: str | None) -> range:
    """The classifier's pick, with the other lines of a heading that is broken over several."""
    outline, number = survey.outline, int(survey.likelihood["title"].argmax())
    if _is_doubtful(survey, number) or survey.body == [number]:
        return range(0)
    node = outline.holder(number, number)
    if node.end - node.start <= MAX_TITLE_LINES and not node.children:
        whole = join_lines(outline.blocks[node.start : node.end]).replace(" ", "")
        if node.element.tag in HEADING_TAGS or whole in (declared or "").replace(" ", ""):
            return range(node.start, node.end)
    return range(number, number + 1)


def _are_alike(text: str, declared: str | None) -> bool:
    """A headline is often reworded for <title>, but keeps a good part of its runs of letters."""
    runs = [text[start : start + 4].lower() for start in range(len(text) - 3)]
    return not declared or 4 * sum(run in declared.lower() for run in runs) > len(runs)


def declared_title(document: Document) -> str | None:
    """The title in the page's metadata, less the site's name."""
    metadata = document.metadata
    titles = [
        *metadata.tagged(vocabulary.TITLE_METAS),
        *metadata.linked("headline"),
        metadata.title,
    ]
    title = next((title for title in titles if isinstance(title, str) and title), "")
    return max(_SEPARATOR.split(title[: 2 * MAX_TITLE_CHARS]), key=len).strip() or None
