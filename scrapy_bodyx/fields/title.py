"""The headline."""

import re
from itertools import chain, islice, takewhile

from scrapy_bodyx.fields.field import Context, Field, Finding, SearchedPage, join_lines, letters_of
from scrapy_bodyx.fields.site_names import TITLE_SEPARATOR, is_site_name
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.page.tags import HEADING_TAGS
from scrapy_bodyx.words import byline_words, date_words, page_words

MAX_TITLE_CHARS = 300
MAX_TITLE_LINES = 3
SLIGHT_PROBABILITY, MIN_PROBABILITY, SURE_PROBABILITY = 0.01, 0.1, 0.6
DECLARED_CHARS = 10  # <title> may cut a headline short, so only its start is looked for
HEADLINE_REACH = 6  # lines between a headline and its body
H1_REACH = 16  # an <h1> says what it is, so it is trusted from further off
MIN_TITLE_CHARS, MIN_HEADLINE_WORDS, MAX_PIECES = 4, 4, 12
_TRAIL_MARK = re.compile(r"[>＞〉»›→]+")
_BULLET = re.compile(r"^[》〉»›>■□◆◇●▶►◎\s]+(?!.*[«‹<])")


class Title(Field):
    expected = True

    def propose(self, page: SearchedPage) -> Finding:
        """The line that the classifier takes for the headline, or else the declared title."""
        declared = declared_title(page.document)
        numbers = _declared_line(page, declared) or _likeliest_lines(page, declared)
        numbers = _main_heading(page, numbers, declared) or numbers or _title_row(page)
        numbers = _declared_heading(page, numbers, declared) or numbers
        numbers = _lone_heading(page, numbers, declared) or numbers
        numbers = numbers or _line_over_byline(page)
        if not numbers:
            return Finding(declared)
        lines = page.outline.blocks[numbers.start : numbers.stop]
        lines = _headline_of(lines)
        score = float(page.likelihood[self.name][numbers.start : numbers.stop].max())
        return Finding(
            _text_of(lines), tuple(lines), shown=True, score=score, apart=True, suspect=True
        )

    def read(self, lines: list[Block], context: Context) -> Finding | None:
        lines = _headline_of(lines if len(lines) <= MAX_TITLE_LINES else lines[:1])
        title = _text_of(lines)
        if not 0 < len(title) <= MAX_TITLE_CHARS:
            return None
        shown_as = (
            "as declared" if title[:DECLARED_CHARS] in context.document.metadata.title else ""
        )
        return Finding(title, tuple(lines), shown=True, shown_as=shown_as)

    def guess(self, near: list[Block], context: Context) -> Finding:
        declared = declared_title(context.document)
        same = (line for line in near if self.agree(line.text, declared))
        headings = (line for line in near if line.opener[1].tag == "h1")
        line = next(same, None) or next(headings, None)
        return (line and self.read([line], context)) or Finding(declared)

    def is_apart(self, line: Block, document: Document) -> bool:
        return True


def _headline_of(lines: list[Block]) -> list[Block]:
    """A heading's lines, less a byline or a button that the same element holds."""

    def goes_on(line: Block) -> bool:
        return not _is_byline(line.text) and line.opener[1].tag != "button"

    return lines[:1] + list(takewhile(goes_on, lines[1:]))


def _text_of(lines: list[Block]) -> str:
    if cell := byline_words.TITLE_CELL.search(lines[0].text):
        return cell[1].strip()
    if _is_trail(lines[0]):
        return _TRAIL_MARK.split(lines[0].text)[-1].strip()
    return _BULLET.sub("", join_lines(lines)).removesuffix(byline_in(lines[-1])).rstrip(" ¶")


def _is_trail(line: Block) -> bool:
    """Whether a line is a breadcrumb trail: links from the home page down, with arrows between."""
    arrows = (piece for piece in line.pieces[1:] if _TRAIL_MARK.match(piece.lstrip()))
    has_links = line.link_chars > 0 and next(arrows, None) is not None
    return has_links or page_words.TRAIL_LABEL.match(line.text) is not None


def _is_record_row(text: str) -> bool:
    """Whether a line is a table's row of labels and values, none of which is the title."""
    has_labels = ":\t" in text or "：\t" in text or text.count("\t") > 2
    return has_labels and not byline_words.TITLE_CELL.search(text)


def _title_row(page: SearchedPage) -> range:
    """The line at the head of a notice that is labelled as its title."""
    first = page.body[0] if page.body else 0
    for number in range(max(0, first - H1_REACH), first):
        if byline_words.TITLE_CELL.search(page.outline.blocks[number].text):
            return range(number, number + 1)
    return range(0)


def _line_over_byline(page: SearchedPage) -> range:
    """The line that the classifier likes best, however little, if a byline follows it."""
    blocks, number = page.outline.blocks, int(page.likelihood["title"].argmax())
    if not (page.body and page.body[0] - HEADLINE_REACH <= number <= page.body[0]):
        return range(0)
    below = blocks[number + 1 : number + 3]
    is_plain = not (blocks[number].link_chars or _is_other_line(blocks[number]))
    has_byline = any(_is_byline(line.text) for line in below)
    is_headline = is_plain and has_byline and not _is_logo(page, number)
    return range(number, number + is_headline)


def byline_in(line: Block) -> str:
    """The end of a headline's line, if tags set it apart as the time, source or author."""
    for number in range(1, min(len(line.pieces), MAX_PIECES)):
        rest = tidy("".join(line.pieces[number:]))
        if rest and rest != line.text and _is_byline(rest):
            head = line.text.removesuffix(rest).strip()
            timed = ":" in rest or "：" in rest
            named = any(date_words.TIME_NAME.search(names_of(e)) for e in line.inlines)
            if len(head) > MIN_TITLE_CHARS and (timed or named):
                return rest
    return ""


def _is_byline(text: str) -> bool:
    """Whether a text starts with a label such as 来源：, or is a time and such labels' values."""
    text = text.lstrip("([（【|·-–— ")
    if byline_words.BYLINE_OPENING.match(text):
        return True
    moment = next(moments(text), None)
    if moment is None or moment.start:
        return False
    rest = text[moment.end :].strip(")]）】|· ")
    return not rest or byline_words.BYLINE_LABEL.match(rest) is not None


def _main_heading(page: SearchedPage, picked: range, declared: str | None) -> range:
    """The <h1> that leads the body, unless the line that was picked has the better claim."""
    blocks, body = page.outline.blocks, page.body
    if not body:
        return range(0)
    above = range(min(body[0] + 1, len(blocks) - 1), max(-1, body[0] - H1_REACH), -1)
    headings = (n for n in above if _is_h1(blocks[n]))
    number = next((n for n in headings if n in picked or not _is_logo(page, n)), None)
    if number is None or number in picked or body == [number]:
        return range(0)
    if picked:
        if not _outranks(page, number, picked.start, declared):
            return range(0)
    elif body[0] - number > HEADLINE_REACH and not _are_alike(blocks[number].text, declared):
        return range(0)
    node = page.outline.holder(number, number)
    whole = node.element.tag == "h1" and node.end - node.start <= MAX_TITLE_LINES
    return range(node.start, node.end) if whole else range(number, number + 1)


def _declared_heading(page: SearchedPage, picked: range, declared: str | None) -> range:
    """The <h1> that says the declared title, where the pick says something else.

    A short one may be the name of the site or of a column, so the classifier must give it a chance.
    """
    blocks, letters = page.outline.blocks, letters_of(declared or "")
    if not (picked and letters and declared):
        return range(0)
    if letters_of(_text_of(blocks[picked.start : picked.stop])) == letters:
        return range(0)
    is_long = len(declared.split()) >= MIN_HEADLINE_WORDS
    for number, line in enumerate(blocks):
        if _is_h1(line) and letters_of(line.text) == letters and not _is_logo(page, number):
            is_likely = is_long or page.likelihood["title"][number] > SLIGHT_PROBABILITY
            return range(number, number + 1) if is_likely else range(0)
    return range(0)


def _lone_heading(page: SearchedPage, picked: range, declared: str | None) -> range:
    """The page's one <h1>, if <title> holds it, where the pick is weak or there is none."""
    blocks = page.outline.blocks
    for pick in picked[:1]:
        if not _is_weak(page, pick) or _are_alike(blocks[pick].text, declared):
            return range(0)
    headings = [n for n, line in enumerate(blocks) if _is_h1(line) and not _is_logo(page, n)]
    if len(headings) != 1 or headings == page.body:
        return range(0)
    is_declared = letters_of(blocks[headings[0]].text) in letters_of(page.document.metadata.title)
    return range(headings[0], headings[0] + 1) if is_declared else range(0)


def _outranks(page: SearchedPage, h1: int, pick: int, declared: str | None) -> bool:
    """The classifier may pick the site's name, or a place or a caption under the headline."""
    heading, line = page.outline.blocks[h1], page.outline.blocks[pick]
    if pick < h1:  # an item of a list up there ends a breadcrumb trail
        return _is_logo(page, pick) or line.opener[1].tag == "li"
    if line.opener[1].tag in HEADING_TAGS or line.text == declared:
        return False
    return len(line.text) < len(heading.text) and (pick - h1 <= 2 or _is_weak(page, pick))


def _is_h1(line: Block) -> bool:
    event, element = line.opener
    is_heading = event == "start" and element.tag == "h1"
    return is_heading and len(line.text) <= MAX_TITLE_CHARS and not _is_trail(line)


def _is_logo(page: SearchedPage, number: int) -> bool:
    line, document = page.outline.blocks[number], page.document
    around = " ".join(map(names_of, islice((line.opener[1], *line.opener[1].iterancestors()), 2)))
    return page_words.LOGO.search(around) is not None or is_site_name(line.text, document)


def _is_doubtful(page: SearchedPage, number: int) -> bool:
    is_unlikely = page.likelihood["title"][number] < MIN_PROBABILITY
    return is_unlikely or _is_other_line(page.outline.blocks[number])


def _is_other_line(line: Block) -> bool:
    if len(line.text) > MAX_TITLE_CHARS:
        return True
    return _is_byline(line.text) or _is_trail(line) or _is_record_row(line.text)


def _declared_line(page: SearchedPage, declared: str | None) -> range:
    """The line above the body that says the declared title, if the classifier's pick is poor."""
    blocks, body = page.outline.blocks, page.body
    number = int(page.likelihood["title"].argmax())
    doubtful = _is_doubtful(page, number)
    if not body or (not doubtful and _are_alike(blocks[number].text, declared)):
        return range(0)
    above = range(body[0], max(-1, body[0] - 1 - HEADLINE_REACH), -1)
    line = next((n for n in above if _BULLET.sub("", blocks[n].text) == declared), None)
    if line is None or body == [line]:
        return range(0)
    is_rival = line - 3 < number <= body[0] + 1 and not (doubtful or _is_weak(page, number))
    return range(0) if is_rival else range(line, line + 1)


def _is_weak(page: SearchedPage, number: int) -> bool:
    """Whether a line is no heading, and the classifier is of two minds about it."""
    is_heading = page.outline.blocks[number].opener[1].tag in HEADING_TAGS
    return not is_heading and page.likelihood["title"][number] < SURE_PROBABILITY


def _likeliest_lines(page: SearchedPage, declared: str | None) -> range:
    """The classifier's pick, with the other lines of a heading that is broken over several."""
    outline, number = page.outline, int(page.likelihood["title"].argmax())
    if _is_doubtful(page, number) or page.body == [number]:
        return range(0)
    node = outline.holder(number, number)
    if node.end - node.start <= MAX_TITLE_LINES and not node.children:
        whole = join_lines(outline.blocks[node.start : node.end]).replace(" ", "")
        if node.element.tag in HEADING_TAGS or whole in (declared or "").replace(" ", ""):
            return range(node.start, node.end)
    return range(number, number + 1)


def _are_alike(text: str, declared: str | None) -> bool:
    """A headline is often reworded for <title>, but keeps a good part of its runs of letters."""
    text, declared = text.lower(), (declared or "").lower()
    if not declared or (len(text) > MIN_TITLE_CHARS and text in declared):
        return True
    runs = [text[start : start + 4] for start in range(len(text) - 3)]
    return 4 * sum(run in declared for run in runs) > len(runs)


def declared_title(document: Document) -> str | None:
    """The title in the page's metadata, less the site's name."""
    metadata = document.metadata
    titles = chain(
        metadata.tagged(byline_words.TITLE_METAS), metadata.linked("headline"), [metadata.title]
    )
    title = next((title for title in titles if isinstance(title, str) and title), "")
    return max(TITLE_SEPARATOR.split(title[: 2 * MAX_TITLE_CHARS]), key=len).strip() or None
