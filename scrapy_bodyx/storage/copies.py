"""Whether a page that is crawled again may replace its stored row, or is a poorer copy."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, cast

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.site.apply.walls import MAX_WALL_BYTES
from scrapy_bodyx.storage.columns import from_json
from scrapy_bodyx.words import wall_words

Quality: TypeAlias = Literal["whole", "incomplete", "none"]
Copy: TypeAlias = Mapping[Any, Any]

RUN_BYTES = 12  # texts are compared in runs of four Chinese characters, or twelve letters
MAX_COMPARED_BYTES = 60_000
MOSTLY = 0.5  # of the stored text, which any ordinary correction keeps
RELATED = 0.2  # of a rewritten text, which it shares with the stored text and headline
MUCH_LONGER = 2
OPENING_CHARS = 30


def why_poorer(new: Copy, stored: Copy) -> str | None:
    """None if `new` may replace `stored`. An item that we did not fill always may."""
    quality, before = new.get("quality"), quality_of(stored)
    old_text, text = stored["body"] or "", new["body"] or ""
    if not quality or before == "none":
        return None
    if quality == "none":
        return from_json(new["bodyx"]).get("reason") or "the page has no body"
    has_less = before == "whole" or len(text) < len(old_text)
    if quality == "incomplete" and has_less and not (new.get("changed") and text):
        return "it is incomplete"
    if text == old_text or not old_text or new["body"] is None:
        lost_all = (stored["published"] and not new["published"]) and not _same_title(new, stored)
        return "it has another headline, and no time" if lost_all and not text else None
    return _why_text_is_poorer(new, stored) if text else "it has no text"


def quality_of(stored: Copy) -> Quality:
    details = from_json(stored["bodyx"])
    if stored.get("quality"):  # it came earlier in the same batch
        return cast(Quality, stored["quality"])
    if details.get("method") == "none" or not (details or stored["body"] or stored["title"]):
        return "none"
    return "incomplete" if details.get("incomplete") else "whole"


def _why_text_is_poorer(new: Copy, stored: Copy) -> str | None:
    old_text, text = stored["body"], new["body"]
    old_runs, runs = _runs(old_text), _runs(text)
    added = " ".join(set(text.split("\n")).difference(old_text.split("\n")))
    if len(text) < len(old_text) and (kind := wall_words.kind_in(added[:MAX_WALL_BYTES], True)):
        return f"it is shorter, and reads as {kind}"
    if len(old_runs & runs) >= MOSTLY * len(old_runs):
        return None
    if text[:OPENING_CHARS] == old_text[:OPENING_CHARS] and len(text) < MOSTLY * len(old_text):
        return "it is only the start of the text"
    if not (_same_title(new, stored) or new["published"]):
        return "it has another headline and text, and no time"
    related = len(runs & (old_runs | _runs(stored["title"] or ""))) >= RELATED * len(runs)
    longer = _same_title(new, stored) and len(text) >= MUCH_LONGER * len(old_text)
    corrects = _same_title(new, stored) and (
        new.get("changed") or wall_words.CORRECTION.search(text)
    )
    if related or longer or corrects or len(text.encode()) > MAX_WALL_BYTES:
        return None
    return "it is a short text that has nothing to do with the notice"


def _same_title(new: Copy, stored: Copy) -> bool:
    """A corrected headline often has a word added."""
    one, other = (letters_of(copy["title"] or "") for copy in (new, stored))
    return one == other or (bool(other) and other in one)


def _runs(text: str) -> set[bytes]:
    letters = letters_of(text[:MAX_COMPARED_BYTES]).encode()[:MAX_COMPARED_BYTES]
    return {letters[n : n + RUN_BYTES] for n in range(max(1, len(letters) - RUN_BYTES + 1))}
