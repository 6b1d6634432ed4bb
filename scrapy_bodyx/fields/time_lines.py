"""The time that a line shows, and whether that line is a byline."""

import re
from dataclasses import dataclass
from itertools import islice

from scrapy_bodyx.fields.sign_off import is_sentence
from scrapy_bodyx.fields.times import Moment, moments
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Block
from scrapy_bodyx.words import byline_words, date_words

# A byline is one short line; a longer text that mentions a date is prose.
MAX_BYLINE_CHARS = 200
NEAR_LINES = 6  # a byline stands this near to the headline or to an end of the body
MAX_TIMED_LINES = 30
MAX_DATELINE_CHARS = 70
LABEL_CHARS = 30  # this much of what stands before a date may be its label
_DIGIT = re.compile(r"\d\d|年")
_PLACE = re.compile(r"(?:[A-ZÀ-Ý][\w./-]+(?: [A-Z][\w.]+){0,2}(?:, ?\(?| \(| [-–—] ))?")
_STOP = re.compile(r"\)?(?:[.:]| ?[-–—]) \W?[A-ZÀ-Ý]")
_COUNTRY = re.compile(r"//[^/]*\.([a-z]{2}(?<!us|ca|cn|ph|io|co|ai|tv|me|fm))(?:[:/]|$)")
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, slots=True)
class ShownTime:
    moment: Moment
    share: float  # of its line that is time expressions
    labelled: bool  # as the publish time
    update: bool  # labelled as the time of a later change


def language_of(document: Document) -> str:
    """It tells the names of the months, and whether 05/03 is in March, as in most countries."""
    language = document.root.get("lang") or document.root.get("xml:lang") or ""
    if language.lower() in ("", "en") and (country := _COUNTRY.search(document.url)):
        return f"en-{country[1]}"
    return language


def time_in(block: Block, document: Document) -> ShownTime | None:
    """The time in a line that is most likely the publish time. A deadline or a clock is none."""
    if len(block.text) > MAX_BYLINE_CHARS:
        return None
    text = block.text
    if not _DIGIT.search(text) and not any(e.tag == "time" for e in block.inlines):
        return None
    language = language_of(document)
    found = list(moments(text, language))
    if len(block.pieces) > 1 and len(found) < len(_YEAR.findall(text)) + (not found):
        spaced = " ".join(" ".join(block.pieces).split())  # tags alone may part a date from a word
        if len(more := list(moments(spaced, language))) > len(found):
            text, found = spaced, more
    share = sum(moment.end - moment.start for moment in found) / len(text)
    times = []
    for moment in found:
        label = text[max(0, moment.start - LABEL_CHARS) : moment.start]
        if not date_words.OTHER_TIME_LABEL.search(label):
            labelled = date_words.PUBLISH_LABEL.search(label) is not None
            update = not labelled and date_words.UPDATE_LABEL.search(label) is not None
            times.append(ShownTime(moment, share, labelled, update))
    if not found:  # "3 hours ago"
        stamps = " ".join(e.get("datetime", "") for e in block.inlines if e.tag == "time")
        times = [ShownTime(moment, 1.0, False, False) for moment in moments(stamps)]
    return max(times, key=lambda time: (time.labelled, not time.update), default=None)


def best_time(lines: list[Block], document: Document) -> tuple[Block | None, ShownTime | None]:
    """The publish time among a few lines. Past the first of them, only a labelled one counts."""
    times = [
        (block, time)
        for number, block in enumerate(lines[:MAX_TIMED_LINES])
        if (time := time_in(block, document)) and (number < NEAR_LINES or time.labelled)
    ]
    return max(times, key=lambda t: (t[1].labelled, not t[1].update), default=(None, None))


def labelled_time(body: list[Block], document: Document) -> tuple[Block | None, ShownTime | None]:
    """A publish time that is labelled as such, in the first or last lines of a body."""
    ends = (*body[:2], *body[-NEAR_LINES:])
    times = ((line, time_in(line, document)) for line in ends if _YEAR.search(line.text))
    return next(((line, time) for line, time in times if time and time.labelled), (None, None))


def dateline_time(body: list[Block], document: Document) -> str | None:
    """The day that opens the text, as in Karlsruhe (12.11.2021). or 06.11.23 - ."""
    for line in body[:2]:
        opening = line.text[:MAX_DATELINE_CHARS]
        for moment in islice(moments(opening, language_of(document)), 1):
            if _PLACE.fullmatch(opening, 0, moment.start) and _STOP.match(opening, moment.end):
                return moment.iso
    return None


def posted_time(lines: list[Block], document: Document) -> str | None:
    """The day in a closing line such as This entry was posted on 5 March 2024."""
    closing = (line.text[:MAX_BYLINE_CHARS] for line in lines)
    said = filter(date_words.POSTED_ON.match, closing)
    return next((m.iso for text in said for m in moments(text, language_of(document))), None)


def is_dated_byline(text: str, time: ShownTime) -> bool:
    """Whether a line is a byline, and not a first sentence that names the day."""
    if is_sentence(text):
        return False
    return time.labelled or time.share > 0.5 or bool(byline_words.BYLINE_LABEL.search(text))
