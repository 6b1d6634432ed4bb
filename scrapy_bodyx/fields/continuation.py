"""Where a body goes on: in a frame, or on the next numbered page."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import parse_qsl, urldefrag, urlsplit

from scrapy_bodyx.page.body import Body, is_icon_sized, names_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import is_hidden, is_shown, text_in
from scrapy_bodyx.words import file_words, page_words, paging_words

SHELL_CHARS = 100  # a body with less, and with no sentence, may be the shell around a frame
MAX_FRAMES = 3
MAX_PAGER_LINKS, MAX_PAGER_CHARS = 300, 20
PAGER_LEVELS = 3  # a pager is this close to the body
_SENTENCE_END = re.compile(r"[。！.!]$", re.MULTILINE)
_NUMBERED = re.compile(r"(.*?)(?:[_-]p?|/page/|/)(\d{1,2})(\.\w+)?")
_PAGE_KEY = re.compile(r"(?:c|cur|current_?)?p(?:age_?(?:no|num|index|d)?|n|g)?", re.IGNORECASE)
_PAGE_MARK = re.compile(
    r"[(（\[【]\s*(?:\d+|[一二三四五六七八九十])(?:/\d+)?\s*[)）\]】]"
    r"|第\s*\w{1,2}\s*[页頁]|page\s*\d+(?: of \d+)?|\W",
    re.IGNORECASE,
)
_PAGER_CLUE = re.compile(r"[页頁»›>]|next|^\W*\d\d?\W*$", re.IGNORECASE)


def is_shell(body: Body) -> bool:
    return len(body.text) < SHELL_CHARS and not _SENTENCE_END.search(body.text)


def frame_urls(body: Body, document: Document) -> list[str]:
    """The frames in the body or, if it has hardly any text, any outside the site's own areas."""
    urls = []
    shell = is_shell(body)
    for frame in document.root.iter("iframe", "frame"):
        around = list(frame.iterancestors())
        if any(container in around or container is frame for container in body.containers):
            wanted = body.omitted.isdisjoint([frame, *around]) or shell
        else:
            names = " ".join(map(names_of, [frame, *around[:1]]))
            wanted = shell and not page_words.SITE_AREA.search(names)
        url = wanted and document.resolve(frame.get("src") or frame.get("data-src"))
        if url and is_shown(around[0]) and _is_content(frame, url):
            urls.append(url)
    return list(dict.fromkeys(urls))[:MAX_FRAMES]


def _is_content(frame: Element, url: str) -> bool:
    names = f"{names_of(frame)} {frame.get('name', '')} {urlsplit(url).path}"
    return not (
        is_hidden(frame)
        or is_icon_sized(frame)
        or file_words.DECORATION.search(names)
        or file_words.SITE_FRAME.search(names)
        or file_words.FILE_TYPE.search(url)
    )


def next_page_url(body: Body, document: Document, first_url: str, number: int) -> str | None:
    """The link to page `number` of the article that starts at `first_url`."""
    if not body.containers or (
        number == 2 and _split_number(first_url)[1] > 1 and _looks_paged(first_url)
    ):
        return None
    last = body.containers[-1]
    area = [last, *islice(last.iterancestors(), PAGER_LEVELS)][-1]
    numbered, onward = [], []
    for link, text in list(_pager_links(area))[-MAX_PAGER_LINKS:]:
        url = document.resolve(link.get("href"))
        if url and urldefrag(url).url != document.url:
            if text.strip("[]第页頁 ") == str(number):
                numbered.append(url)
            elif paging_words.NEXT_PAGE.fullmatch(text):
                onward.append(url)
    both = set(numbered) & set(onward)
    for url in dict.fromkeys([*numbered, *onward]):
        follows = _follows(first_url, url) and _split_number(url)[1] in (number - 1, number)
        if follows or url in both:
            return urldefrag(url).url
    return None


def _pager_links(area: Element) -> Iterator[tuple[Element, str]]:
    for link in area.iter("a"):
        text = text_in(link).strip()
        if len(text) < MAX_PAGER_CHARS and _PAGER_CLUE.search(text):
            yield link, text


def is_same_article(first_url: str, first_title: str | None, url: str, title: str | None) -> bool:
    """A page whose URL is the first one's plus a number is. Any other must have the same title."""
    if _split_number(url)[0] == _unnumbered(first_url):
        return True
    return not title or _PAGE_MARK.sub("", title) == _PAGE_MARK.sub("", first_title or "")


def is_later_page(first_url: str, url: str) -> bool:
    """Whether a URL is another one with a page number added."""
    stem, number = _split_number(url)
    return number > 0 and stem == _unnumbered(first_url)


def _follows(first_url: str, url: str) -> bool:
    first_stem, first_number = _split_number(first_url)
    return is_later_page(first_url, url) or (
        first_number <= 1 and _split_number(url)[0] == first_stem
    )


def _looks_paged(url: str) -> bool:
    return any(
        _PAGE_KEY.fullmatch(key) and len(key) > 1 for key, _ in parse_qsl(urlsplit(url).query)
    )


def _unnumbered(url: str) -> tuple[str, frozenset[tuple[str, str]]]:
    parts = urlsplit(url)
    path = re.sub(r"\.\w+$", "", parts.path.rstrip("/"))
    return path, frozenset(parse_qsl(parts.query))


def _split_number(url: str) -> tuple[tuple[str, frozenset[tuple[str, str]]], int]:
    """A URL without its page number, and that number; 0 if it has none."""
    path, query = _unnumbered(url)
    for key, value in sorted(query):
        if _PAGE_KEY.fullmatch(key) and value.isdecimal() and len(value) < 3:
            return (path, query - {(key, value)}), int(value)
    if match := _NUMBERED.fullmatch(path):
        return (match[1], query), int(match[2])
    return (path, query), 0
