"""The day with which a notice is signed."""

import re
from itertools import pairwise

from scrapy_bodyx.fields.times import moments
from scrapy_bodyx.words import date_words

MAX_SIGNER_CHARS = 40
SIGN_OFF_LINES = 12  # the names of attachments may follow a signature
MAX_SENTENCE_CHARS = 30  # a longer line that ends with a full stop is a sentence
_DIGIT = re.compile(r"\d\d|年")


def signed_time(lines: list[str]) -> str | None:
    """The date under or after a signer's name, at the end of a notice."""
    for above, text in reversed(list(pairwise(lines[-SIGN_OFF_LINES:]))):
        if len(text) > MAX_SENTENCE_CHARS + MAX_SIGNER_CHARS or not _DIGIT.search(text):
            continue
        if is_sentence(text):
            return None
        text = "".join(text.split()) if "年" in text else text
        for moment in moments(text):
            signer = text[: moment.start].strip()
            if not signer or date_words.DATE_LABEL.fullmatch(signer):
                signer = above
            if not text[moment.end :].strip(" .。") and _is_signer(signer):
                return moment.iso
    return None


def _is_signer(text: str) -> bool:
    return len(text) <= MAX_SIGNER_CHARS and date_words.SIGNER.search(text) is not None


def is_sentence(text: str) -> bool:
    return text.endswith("。") and len(text) > MAX_SENTENCE_CHARS
