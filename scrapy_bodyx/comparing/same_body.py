"""Whether a spider's body is ours, and if not, which lines make the difference."""

import re
from itertools import zip_longest

from scrapy_bodyx.comparing.comparison import ValuePair
from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.reader import outline_of

CHARS_BEFORE, CHARS_AFTER = 20, 80  # that are shown, around the place where two bodies part
MAX_NAMED_LINES = 15  # in one command
MAX_SCANNED = 50_000_000  # lines times letters, since each line is looked for in the whole body
_LETTER = re.compile(r"[^\W_]")


def without_code(text: str, document: Document) -> str:
    """`//text()` also gives the scripts and style sheets that stand in the body."""
    for element in document.root.iter("script", "style"):
        code = (element.text or "").strip()
        if "{" in code or "(" in code or "=" in code:
            text = text.replace(code, "").replace(" ".join(code.split()), "")
    return text


def body_difference(url: str, theirs: str, ours: str, document: Document | None) -> ValuePair:
    pairs = zip_longest(_LETTER.finditer(theirs), _LETTER.finditer(ours))
    parting = (p for p in pairs if not all(p) or letters_of(p[0][0]) != letters_of(p[1][0]))
    in_theirs, in_ours = next(parting, (None, None))
    page = [line.text for line in outline_of(document).blocks] if document else []
    keep, drop = _differing_lines(letters_of(theirs), ours.split("\n"), page)
    return ValuePair(url, _excerpt(theirs, in_theirs), _excerpt(ours, in_ours), keep, drop)


def _excerpt(text: str, letter: re.Match[str] | None) -> str:
    at = letter.start() if letter else len(text)
    before, after = (re.sub(r"\s+", " ", part) for part in (text[:at], text[at:]))
    head, tail = "…" * (len(before) > CHARS_BEFORE), "…" * (len(after) > CHARS_AFTER)
    return f"{head}{before[-CHARS_BEFORE:]}{after[:CHARS_AFTER]}{tail}".strip()


def _differing_lines(
    theirs: str, body: list[str], page: list[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those to keep and to drop. None of either, unless they account for every letter."""
    if (len(body) + len(page)) * len(theirs) > MAX_SCANNED:
        return (), ()
    theirs, _, drop = _take_out(body, theirs)
    theirs, keep, _ = _take_out(page, theirs)
    if theirs.strip() or len(keep) + len(drop) > MAX_NAMED_LINES:
        return (), ()
    return tuple(sorted(keep, key=page.index)), tuple(sorted(drop, key=body.index))


def _take_out(lines: list[str], letters: str) -> tuple[str, set[str], set[str]]:
    """What is left of the letters, the lines that were in them, and those that were not."""
    found, missing = set(), set()
    for line in sorted(lines, key=len, reverse=True):  # a short line may be part of a longer one
        if (wanted := letters_of(line)) not in letters:
            missing.add(line)
        elif wanted:
            letters = " ".join(letters.rsplit(wanted, 1))  # the first may be in the headline
            found.add(line)
    return letters, found, missing
