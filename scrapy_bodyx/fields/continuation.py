"""Where a body goes on: in a frame, or on the next numbered page."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import urldefrag, urlsplit

from scrapy_bodyx.page.body import Body, is_icon_sized, names_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.page_numbers import page_number, stem_of
from scrapy_bodyx.page.tags import is_hidden, is_shown, text_in
from scrapy_bodyx.words import file_words, page_words, paging_words

SHELL_CHARS = 100  # a body with less, and with no sentence, may be the shell around a frame
MAX_FRAMES = 3
MAX_PAGER_LINKS, MAX_PAGER_CHARS = 300, 20
MAX_PAGE_NUMBER = 99  # a larger number in a URL is an id
PAGER_LEVELS = 3  # a pager is this close to the body
_SENTENCE_END = re.compile(r"[。！.!]$", re.MULTILINE)
_PAGE_MARK = re.compile(
    r"[(（\[【]\s*(?:\d+|[一二三四五六七八九十])(?:/\d+)?\s*[)）\]】]"
    r"|第\s*\w{1,2}\s*[页頁]|page\s*\d+(?: of \d+)?|\W",
    re.IGNORECASE,
)
_ONWARD = (paging_words.NEXT_PAGE, paging_words.NEXT_ARROW, paging_words.FAR_ARROW)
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
    first = page_number(first_url)
    if not body.containers or (number == 2 and first.named and 1 < first.number <= MAX_PAGE_NUMBER):
        return None
    last = body.containers[-1]
    area = [last, *islice(last.iterancestors(), PAGER_LEVELS)][-1]
    numbered, onward = [], []
    for link, text in list(_pager_links(area))[-MAX_PAGER_LINKS:]:
        url = document.resolve(link.get("href"))
        if url and urldefrag(url).url != document.url:
            if text.strip("[]第页頁 ") == str(number):
                numbered.append(url)
            elif any(words.fullmatch(text) for words in _ONWARD):
                onward.append(url)
    both = set(numbered) & set(onward)
    for url in dict.fromkeys([*numbered, *onward]):
        follows = _follows(first_url, url) and page_number(url).number in (number - 1, number)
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
    if page_number(url).stem == stem_of(first_url):
        return True
    return not title or _PAGE_MARK.sub("", title) == _PAGE_MARK.sub("", first_title or "")


def is_later_page(first_url: str, url: str) -> bool:
    """Whether a URL is another one with a page number added."""
    page = page_number(url)
    return 0 < page.number <= MAX_PAGE_NUMBER and page.stem == stem_of(first_url)


def _follows(first_url: str, url: str) -> bool:
    first = page_number(first_url)
    return is_later_page(first_url, url) or (
        first.number <= 1 and page_number(url).stem == first.stem
    )
