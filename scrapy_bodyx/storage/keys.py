"""The hashes by which a row's copies, and the other notices of its project, are looked up."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from scrapy_bodyx.fields.field import letters_of
from scrapy_bodyx.storage.columns import list_from_json
from scrapy_bodyx.tenders.titles import stage_of
from scrapy_bodyx.words import project_words, tender_words

MIN_TELLING_LETTERS = 200  # many notices share a shorter body, such as "see the attachment"
_TAGS = re.compile(r"\s*(?:[【\[［〔][^】\]］〕]{0,12}[】\]］〕]\s*)+")
_NUMERALS = str.maketrans("一二三四五六七八九", "123456789")


def keys_of(
    title: str, body: str, files: Sequence[Mapping[str, Any]], values: Mapping[str, Any]
) -> dict[str, str | None]:
    """`values` are the row's typed values.

    Rows with one `copy_key` are copies if they are on different hosts, or have one `text_key`.
    """
    text, number = letters_of(body), letters_of(values["number"] or "")
    name, buyer = project_letters(values["project"]), buyer_letters(values["buyer"])
    is_short = len(text) < MIN_TELLING_LETTERS
    contents = [_hash(letters_of(str(file.get("text") or ""))) for file in files]
    by_url = [content or file.get("url") for content, file in zip(contents, files, strict=True)]
    by_name = [content or file.get("name") for content, file in zip(contents, files, strict=True)]
    winners = [w.get("name") for w in list_from_json(values["winners"]) if isinstance(w, dict)]
    facts = [values[key] for key in ("stage", "budget", "deadline", "amount")]
    # Each site lays a tender's notice out in its own way, but a project may have many changes.
    wording = "" if number and values["stage"] != "change" else text
    attached = by_url if is_short and not number else by_name
    copy_key = _hash(_title_letters(title), number, wording, *facts, *winners, *attached)
    return {
        "fingerprint": _hash(text + letters_of(title) if is_short else text),
        "number_key": _hash(number),
        "name_key": _hash(name, buyer) if name and buyer else None,
        "copy_key": copy_key if text or number or files else None,
        "text_key": _hash(text, *by_url),
    }


def project_letters(project: str | None) -> str:
    """A project's name, less its lot and words such as 二次 that a later notice may add."""
    name = tender_words.LOT.sub("", unicodedata.normalize("NFKC", project or ""))
    return letters_of(project_words.ROUND.sub("", name))


def buyer_letters(buyer: str | None) -> str:
    return letters_of(buyer or "").removesuffix(project_words.HEAD_OFFICE)


def lots_in(title: str | None) -> frozenset[str]:
    """The numbers of the lots that a title names."""
    lots = tender_words.LOT.finditer(unicodedata.normalize("NFKC", title or ""))
    return frozenset(re.sub("[^0-9A-Z十]", "", lot[0].translate(_NUMERALS).upper()) for lot in lots)


def _title_letters(title: str) -> str:
    """A repost's tag, such as 【青川】, is left out. One that tells notices apart stays."""
    if not (tags := _TAGS.match(title)):
        return letters_of(title)
    rest, stage = title[tags.end() :], stage_of(tags[0])
    is_news = stage in ("change", "cancelled") and stage != stage_of(rest)
    is_telling = is_news or lots_in(tags[0]) or project_words.ROUND.search(tags[0])
    return letters_of(title if is_telling else rest)


def _hash(*parts: object) -> str | None:
    text = "\n".join(str(part or "") for part in parts)
    return sha256(text.encode(errors="replace")).hexdigest()[:32] if text.strip() else None
