"""Publish times that are in a page's markup, and not in its text."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from scrapy_bodyx.fields.time_lines import LABEL_CHARS, MAX_BYLINE_CHARS, language_of
from scrapy_bodyx.fields.times import stamp_moments
from scrapy_bodyx.page.body import names_of
from scrapy_bodyx.page.document import Document, Element
from scrapy_bodyx.page.tags import text_in
from scrapy_bodyx.words import date_words

MAX_WRITER_CHARS = 600  # a script that writes a date into a byline is a few statements
MAX_TIME_TAGS = 50
# A blog's permalink. Other dates in URLs are often when a file was made, not published.
_PERMALINK = re.compile(
    r"/((?:19|20)\d\d)[/-]([01]\d)[/-]([0-3]\d)[/-](?:(?:[\w/]*/)?[\w%]+-(?:\d+-)?[a-z%]|[a-z]+/$)"
)
_QUOTE = r"""(?:\\?["']|&quot;)"""
_SCRIPTED = re.compile(rf"{_QUOTE}?\s?[:=]\s?{_QUOTE}((?:19|20)\d\d[-/年][^\"'\\&]{{3,30}})")


def declared_times(document: Document) -> Iterator[str]:
    yield from _parsed(document.metadata.linked("datePublished"), document)
    yield from _parsed(document.metadata.tagged(date_words.TIME_METAS), document)


def stamped_times(document: Document) -> Iterator[str]:
    """What attributes and scripts say is the publish time."""
    scripts = [script for script in document.root.iter("script") if script.text]
    yield from _parsed(_written(scripts), document)
    yield from _parsed(_marked(document), document)
    yield from _parsed(_metas_like(date_words.PUBLISH_META, document), document)
    of_others = [thing.get("datePublished") for thing in document.metadata.things]  # a comment's
    assigned = (stamp for stamp in _assigned(scripts) if stamp not in of_others)
    yield from _only_day(_parsed(assigned, document))


def hinted_times(document: Document) -> Iterator[str]:
    """What is likely the publish time, though nothing says so."""
    metadata = document.metadata
    for address in (document.url, *metadata.tagged(("og:url",))):
        yield from _parsed(map("-".join, _PERMALINK.findall(address)), document)
    yield from _parsed(metadata.linked("dateCreated"), document)
    yield from _only_day(_parsed(_time_tags(document), document))
    yield from _parsed(metadata.tagged(date_words.UPDATE_METAS), document)
    yield from _parsed(metadata.linked("dateModified"), document)
    yield from _parsed(_metas_like(date_words.UPDATE_META, document), document)


def _metas_like(words: re.Pattern[str], document: Document) -> Iterator[str]:
    return (values[0] for name, values in document.metadata.tags.items() if words.search(name))


def _written(scripts: list[Element]) -> Iterator[str]:
    """The text of each script that stands where a byline would have its date."""
    for script in scripts:
        text, parent = script.text or "", script.getparent()
        if len(text) <= MAX_WRITER_CHARS and parent is not None and parent.tag != "head":
            label = _text_before(script)
            named = date_words.TIME_NAME.search(names_of(parent)) and not label
            if (
                named
                or date_words.PUBLISH_LABEL.search(label)
                or date_words.DATE_LABEL.search(label)
            ):
                yield from re.findall(r"""["']([^"'\n]{8,40})["']""", text)


def _text_before(script: Element) -> str:
    """The last words before a script, in its own element or the one around that."""
    for element in islice((script, *script.iterancestors()), 2):
        previous, parent = element.getprevious(), element.getparent()
        if previous is not None:
            shown = isinstance(previous.tag, str) and previous.tag != "script" and len(previous) < 3
            text = (previous.tail or "").strip() or (text_in(previous) if shown else "")
        else:
            text = "" if parent is None else parent.text or ""
        if text.strip():
            return text.strip()[-LABEL_CHARS:]
    return ""


def _marked(document: Document) -> Iterator[str]:
    for element in document.root.iter("time", "abbr", "span"):
        if element.get("itemprop") == "datePublished" or (
            element.tag != "span"
            and (element.get("pubdate") is not None or element.get("class") == "published")
        ):
            stamp = element.get("content") or element.get("datetime") or element.get("title")
            yield stamp or text_in(element)


def _assigned(scripts: list[Element]) -> Iterator[str]:
    """The dates that scripts keep under a name such as `publishedAt`."""
    for text in (script.text or "" for script in scripts):
        if "ubl" in text or "pub" in text or "reate" in text:
            for match in _SCRIPTED.finditer(text):
                name = text[max(0, match.start() - LABEL_CHARS) : match.start()]
                if date_words.TIME_VARIABLE.search(name):
                    yield match[1]


def _time_tags(document: Document) -> Iterator[str]:
    for tag in islice(document.root.iter("time"), MAX_TIME_TAGS):
        around = " ".join(map(names_of, islice(tag.iterancestors(), 6)))
        if not date_words.BESIDE_ARTICLE.search(around):
            yield tag.get("datetime", "")


def _only_day(times: Iterator[str]) -> list[str]:
    """Where there are several days, the page is listing other pages."""
    first = next(times, None)
    return [first] if first and all(time[:10] == first[:10] for time in times) else []


def _parsed(values: Iterable[Any], document: Document) -> Iterator[str]:
    for value in values:
        stamp = str(value).strip()[:MAX_BYLINE_CHARS]
        yield from (moment.iso for moment in stamp_moments(stamp, language_of(document)))
