"""Whether a spider's value for a field, in whatever form it has, is ours."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial

from scrapy_bodyx.comparing.comparison import BODY_FIELDS, URL_FIELDS, Comparison, ValuePair
from scrapy_bodyx.comparing.same_body import body_difference, without_code
from scrapy_bodyx.comparing.spider_values import addresses_in, is_markup, pieces_of, visible_text
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.fields.place import with_iso_days
from scrapy_bodyx.fields.standard import FIELDS, field_named
from scrapy_bodyx.fields.time_lines import language_of
from scrapy_bodyx.fields.times import stamp_moments
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.site.teach.occurrences import DAY_ORDERS, as_in_an_item, is_exactly

MAX_VALUE_CHARS, MAX_FORM_CHARS = 300, 60  # that are kept of a value, to show it
_SEPARATORS = " |｜·•/,，;；-–—"  # that a text node shares with the next part of its byline
_LABEL = re.compile(r"^[^:：\d]{1,20}[:：]")
_LINK_TARGET = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|(?<=\])\([^()]*\)")  # in Markdown


def compare_field(name: str, given: object, outcome: Outcome) -> Comparison:
    """A page on which neither finds anything at all, such as a login page, proves nothing."""
    if outcome.article.method == "none" and not "".join(pieces_of(given)).strip():
        return Comparison()
    if difference := _DIFFERENCES.get(name, _in_line)(name, given, outcome):
        return Comparison(differ=1, difference=difference)
    return Comparison(agree=1, other_form=_other_form(name, given, outcome))


def _in_body(name: str, given: object, outcome: Outcome) -> ValuePair | None:
    """Every letter and digit counts. Spacing and punctuation are the reader's own."""
    document, ours, theirs = outcome.document, outcome.article.body, "\n".join(pieces_of(given))
    if name == "body_markdown":
        theirs = _LINK_TARGET.sub("", theirs)
    elif document:
        theirs = without_code(theirs, document)
    if letters_of(ours) in (letters_of(theirs), letters_of(theirs := visible_text(theirs))):
        return None
    return body_difference(outcome.url, theirs, ours, document)


def _in_urls(name: str, given: object, outcome: Outcome) -> ValuePair | None:
    theirs, ours = (addresses_in(v, outcome.document) for v in (given, outcome.value(name)))
    if theirs == ours:
        return None
    return _pair(outcome, " ".join(sorted(theirs - ours)), " ".join(sorted(ours - theirs)))


def _in_line(name: str, given: object, outcome: Outcome) -> ValuePair | None:
    field, ours, pieces = field_named(name), outcome.value(name), pieces_of(given)
    # A selector often matches twice, where a page has a copy for phones.
    once = _one_line(dict.fromkeys(map(str.strip, pieces)))
    bare = once.strip(_SEPARATORS)
    if name not in FIELDS:
        bare = _LABEL.sub("", bare).strip()
    elif outcome.document:
        bare = as_in_an_item(field, bare, outcome.document) or ""
    is_same = field.agree if name == "author" else partial(is_exactly, field)
    if any(is_same(ours, reading) for reading in (_one_line(pieces), once, bare)):
        return None
    return _pair(outcome, bare, ours)


def _in_time(name: str, given: object, outcome: Outcome) -> ValuePair | None:
    ours, pieces = outcome.value(name), pieces_of(given)
    times, text = list(_times(pieces, ours, outcome)), _one_line(pieces)
    if not (ours or text) or any(is_exactly(FIELDS[name], ours, time) for time in times):
        return None
    return _pair(outcome, times[0] if times else text, ours)


_DIFFERENCES = {
    "published": _in_time,
    **dict.fromkeys(BODY_FIELDS, _in_body),
    **dict.fromkeys(URL_FIELDS, _in_urls),
}


def _one_line(pieces: Iterable[str]) -> str:
    return " ".join(visible_text(" ".join(pieces)).split())


def _pair(outcome: Outcome, theirs: str, ours: str | None) -> ValuePair:
    return ValuePair(outcome.url, theirs[:MAX_VALUE_CHARS], (ours or "")[:MAX_VALUE_CHARS])


def _times(pieces: list[str], ours: str | None, outcome: Outcome) -> Iterator[str]:
    """Each time that the spider's value can mean, as it would be written in our zone."""
    language = language_of(outcome.document) if outcome.document else ""
    text, raw = _one_line(pieces), "".join(pieces).strip()
    spellings = [text, raw, re.sub(r"\.\d*$", "", raw)]  # the last for `timestamp()`
    spellings += [with_iso_days(text, order) for order in DAY_ORDERS]
    for spelling in spellings:
        if moment := next(stamp_moments(spelling, language), None):
            yield moment.iso
            if (theirs := datetime.fromisoformat(moment.iso)).tzinfo and ours:
                yield theirs.astimezone(datetime.fromisoformat(ours).tzinfo).isoformat()
            if moment.swappable:
                year, month, day = moment.day.split("-")
                yield f"{year}-{day}-{month}{moment.iso[10:]}"
            return


def _other_form(name: str, given: object, outcome: Outcome) -> ValuePair | None:
    """Code that reads the item would notice, though a person would not."""
    if not (given and (ours := outcome.value(name))):
        return None
    if isinstance(given, str) and name in BODY_FIELDS:
        is_alike = is_markup(given) == is_markup(ours)
    elif isinstance(given, str) and isinstance(ours, str):
        is_alike = given.split() == ours.split()
    else:
        is_alike = given == ours
    return None if is_alike else ValuePair(outcome.url, _shown(given), _shown(ours))


def _shown(value: object) -> str:
    text = repr(value)
    return text[:MAX_FORM_CHARS] + "…" * (len(text) > MAX_FORM_CHARS)
