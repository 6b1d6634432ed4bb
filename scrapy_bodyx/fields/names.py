"""People's names, told from the roles, employers and dates that stand beside them."""

import re
from collections.abc import Iterator

from scrapy_bodyx.fields.labels import NOBODY
from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.words import byline_words

MAX_WORDS, MAX_CHARS = 5, 50
_JOINT = re.compile(rf"(?:\|?\s?(?:[,;，、]|(?<![^\s|]){byline_words.AND}(?![^\s|]))[\s|]*)+", re.I)
# What follows one of these is a place, an employer or a time.
_AFTERWORD = re.compile(
    r"[|(（\[·•⋅/@]|\s[-–—]|[–—]|\s(?:on|in|at|from|am|für|le)(?:\s|$)|\s\d|\.\s?$(?<=\w{3}\.)"
    r"|(?<=\w\w)\s(?:MS|MD|RDN?|PhD)\b|\s[Ff]or\s|\s(?i:updated|published|posted)\b"
)
_NO_BREAK = re.compile(r"\w+ (?:for |\d)")  # as in "Centre for Law" and "May 5"
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’·\u0300-\u036f\u0900-\u0dff-])*")
_HANDLE = re.compile(r"[^\W\d_][^\W_]{2,}")


def names_in(text: str, handles: bool = False, listed: bool = False) -> list[str]:
    """The names that a text starts with. A bar in it is a tag's edge, or ends the list.

    With `handles`, the first may be one word in any case, as a blogger's is. With `listed`, the
    text is known to be a list of authors.
    """
    first, *others = _parts(text)
    if not (is_name(first) or (handles and _is_handle(first))):
        return []
    people = filter(is_person, others) if listed or _is_a_list(text) else ()
    return list(dict.fromkeys([first, *people]))


def is_name(text: str) -> bool:
    """Whether a text is written as a name is. It may be an agency's, or "Staff"."""
    words = text.split()
    if not 0 < len(words) <= MAX_WORDS or not 1 < len(text) <= MAX_CHARS or _is_no_name(text):
        return False
    if words[0][0].islower() or words[-1][0].islower():
        return False
    return all(
        _WORD.fullmatch(word) and (not word.islower() or word in byline_words.NAME_PARTICLES)
        for word in words
    )


def is_person(text: str) -> bool:
    """Whether a text can be taken for a person's name with nothing that says it is one."""
    whole = " " in text or not (text.isascii() or text[:1].isupper())
    return whole and is_name(text) and not byline_words.ROLE_OR_EMPLOYER.search(text)


def _is_handle(text: str) -> bool:
    return _HANDLE.fullmatch(text) is not None and not _is_no_name(text)


def _is_no_name(text: str) -> bool:
    return text.lower() in NOBODY or byline_words.BYLINE_FURNITURE.search(text) is not None


def _parts(text: str) -> Iterator[str]:
    """What commas and "and" divide, as far as the list goes."""
    text = text[: next((moment.start for moment in moments(text)), None)]
    for part in _JOINT.split(text.strip(" |:：")):
        name, *afterword = _AFTERWORD.split(part, maxsplit=1)
        yield part if _NO_BREAK.match(part) else name.strip()
        if afterword and not byline_words.ROLE_OR_EMPLOYER.search(afterword[0]):
            return


def _is_a_list(text: str) -> bool:
    """After a lone comma stands a place, a title or an employer as often as a second author."""
    joints = _JOINT.findall(text)
    return len(joints) > 1 or any(joint not in (", ", "|, ") for joint in joints)
