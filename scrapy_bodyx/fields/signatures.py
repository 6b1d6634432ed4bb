"""The author's name in one line: after a label, in a reporter's credit, or marked up as one."""

import re
from functools import lru_cache
from itertools import islice, takewhile

from scrapy_bodyx.fields.labels import divided, is_caption, value_after
from scrapy_bodyx.fields.names import is_person, names_in
from scrapy_bodyx.fields.time_lines import MAX_BYLINE_CHARS
from scrapy_bodyx.fields.times import without_times
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Element
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.page.reader import tidy
from scrapy_bodyx.words import byline_words, date_words

MAX_SMALL_WORDS = 6  # a line with more words in lower case is prose
MAX_CREDIT_CHARS = 60  # a credit is this short, or this near to an end of its paragraph
MAX_MARKS = 4
MAX_HAN_CHARS = 3  # a longer word is taken for a name only straight after its label
MARK_LEVELS = 3  # a line's element and those around it, whose class may call it the author
_NAMING = frozenset({"class", "id", "rel", "itemprop"})
_SMALL_WORD = re.compile(r"(?<!\S)[a-zà-ÿа-я]{3,}\b")
_HAN_NAME = r"[\u4e00-\u9fff]{2,4}?(?:·[\u4e00-\u9fff]{1,6})?"
_NAME_EDGE = r"(?=[\s|、,，╱／/）)】〕\]]|[报報][道導]|$)"
_FURTHER_NAME = re.compile(rf"[\s|、,，]+({_HAN_NAME}){_NAME_EDGE}(?![\s|]*[:：])")
_CREDIT = re.compile(rf"{byline_words.CREDIT_LABEL.pattern}({_HAN_NAME}){_NAME_EDGE}")
_PICTURE_CREDIT = re.compile(r"[\s|╱／/]*[摄攝图圖](?![/／]?文)")
_BRACKETED = re.compile(r"[(（【〔\[][^()（）【】〔〕\[\]]{4,60}[)）】〕\]]")
_CHINESE_CLUE = re.compile(r"者|[文写寫稿笔筆]人?\s?[:：／/丨｜]")


def labelled_author(line: Block) -> str | None:
    """The names after "By" or 作者, or in a reporter's credit."""
    if not line.text.isascii() and _CHINESE_CLUE.search(line.text):
        name = _after_chinese_label(line) or _reporters(line)
    elif len(line.text) <= MAX_BYLINE_CHARS and byline_words.BY.search(" ".join(line.pieces)):
        name = _after_by(line)
    else:
        return None
    return name if name and not is_caption(line) and not _is_beside(line) else None


def marked_author(line: Block) -> str | None:
    """The names in a line that its markup calls the author's."""
    if len(line.text) > MAX_BYLINE_CHARS or line.text[-1] == "。" or line.opener[1].tag == "h1":
        return None
    marked = [element for element in line.inlines if _is_marked(element)]
    if not (marked or _is_in_author_box(line)) or _is_prose(line.text):
        return None
    if byline_words.OTHER_CREDIT.search(line.text) or is_caption(line) or _is_beside(line):
        return None
    for element in marked[:MAX_MARKS]:
        if names := _names_from(element, line):
            return ", ".join(names)
    return bare_author(line)


def bare_author(line: Block) -> str | None:
    """The names that a line starts with, its time aside."""
    names = names_in(without_times(divided(line)).lstrip(" |/·•,–—-"))
    return ", ".join(names) if names and _is_a_writer(names[0]) else None


def _is_a_writer(name: str) -> bool:
    is_chinese = re.fullmatch(r"[\u4e00-\u9fff]+", name) is not None
    return len(name) <= MAX_HAN_CHARS and _is_han_name(name) if is_chinese else is_person(name)


def _after_by(line: Block) -> str | None:
    if _is_prose(line.text):
        return None
    text = divided(line)
    for label in byline_words.BY.finditer(text):
        before, after = text[: label.start()], text[label.end() :]
        if not byline_words.BEFORE_BY.search(before) or _credits_another(before):
            continue
        if names := names_in(after, handles=after.lstrip(" :").startswith("|")):
            return ", ".join(names)
    return None


def _credits_another(before: str) -> bool:
    last_words = " ".join(before.replace("|", " ").split()[-2:])
    return byline_words.OTHER_CREDIT.search(f"{last_words} by") is not None


def _after_chinese_label(line: Block) -> str | None:
    name = value_after(byline_words.AUTHOR_LABEL, line)
    if not name or not any(map(str.isalpha, name)):
        return None
    text = divided(line)
    if "记者" in name or "記者" in name:
        return _credited(text) or name
    start = text.find(name, max(0, text.find("者")))
    return " ".join([name, *_further_names(text, start + len(name))]) if start >= 0 else name


def _reporters(line: Block) -> str | None:
    """A credit has a short line to itself, or is in brackets at an end of a paragraph."""
    text = line.text
    if len(text) <= MAX_CREDIT_CHARS and not re.search("[。？！“]", text):
        return _credited(divided(line))
    ends = (text[:MAX_CREDIT_CHARS], text[-MAX_CREDIT_CHARS:])
    brackets = (bracket for end in ends for bracket in _BRACKETED.findall(end))
    return next(filter(None, map(_credited, brackets)), None)


def _credited(text: str) -> str | None:
    for credit in _CREDIT.finditer(text):
        if _is_han_name(credit[1]) and not _PICTURE_CREDIT.match(text, credit.end()):
            return " ".join([credit[1], *_further_names(text, credit.end())])
    return None


def _further_names(text: str, start: int) -> list[str]:
    names = []
    while match := _FURTHER_NAME.match(text, start):
        names.append(match[1])
        start = match.end()
    return list(takewhile(lambda name: len(name) <= MAX_HAN_CHARS and _is_han_name(name), names))


def _is_han_name(word: str) -> bool:
    return word[0] in byline_words.SURNAMES and not (
        byline_words.BYLINE_LABEL.match(word) or byline_words.NO_HAN_NAME.search(word)
    )


def _names_from(element: Element, line: Block) -> list[str]:
    """The name in an element, and those that the line goes on to list."""
    opening = tidy(next(filter(str.strip, map(str, element.itertext())), ""))
    text = divided(line)
    if not opening or opening not in text:
        return []
    is_exact = element.tag == "a" or "name" in element.get("class", "").lower()
    names = names_in(text[text.index(opening) :], handles=is_exact)
    is_handle = names and is_exact and not byline_words.ROLE_OR_EMPLOYER.search(names[0])
    return names if is_handle or any(map(_is_a_writer, names[:1])) else []


def _is_marked(element: Element) -> bool:
    for name, value in element.items():
        if name in _NAMING and _names_the_author(value[:MAX_BYLINE_CHARS]):
            return True
        if name == "href" and byline_words.AUTHOR_PAGE.search(value):
            return True
    return False


@lru_cache(maxsize=1024)  # a site's pages repeat their classes
def _names_the_author(value: str) -> bool:
    return byline_words.AUTHOR_NAME.search(value) is not None


def _is_in_author_box(line: Block) -> bool:
    event, element = line.opener
    around = islice((element, *element.iterancestors()), event != "start", MARK_LEVELS)
    return any(e.tag not in ("article", "body", "main") for e in filter(_is_marked, around))


def _is_beside(line: Block) -> bool:
    """Whether a line is in a comment or a teaser, which has an author of its own."""
    element = line.opener[1]
    around = islice((element, *element.iterancestors()), MARK_LEVELS + 1)
    return date_words.BESIDE_ARTICLE.search(" ".join(map(names_of, around))) is not None


def _is_prose(text: str) -> bool:
    return len(_SMALL_WORD.findall(text)) > MAX_SMALL_WORDS
