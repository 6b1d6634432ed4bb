"""The fields that every page is read for, and the names that a user's own may have."""

import difflib

from scrapy_bodyx.fields.author import Author
from scrapy_bodyx.fields.field import Field
from scrapy_bodyx.fields.published import Published
from scrapy_bodyx.fields.source import Source
from scrapy_bodyx.fields.title import Title

# In the order in which they are found: each may use those before it.
FIELDS = {
    field.name: field
    for field in (Title("title"), Published("published"), Source("source"), Author("author"))
}
_TAKEN = frozenset(
    "url body_html body_markdown attachments images tender bodyx file_urls files".split()
)
_TYPO_LIKENESS = 0.88
_NO_TYPOS = frozenset({"publisher"})


def field_named(name: str) -> Field:
    return FIELDS.get(name) or Field(name)


def check_name(name: object, known: tuple[str, ...]) -> None:
    """Raises ValueError unless a name is one of ours, or can be that of a user's own field."""
    if name in known or name in FIELDS or name in _NO_TYPOS:
        return
    if not (isinstance(name, str) and name.isidentifier()):
        raise ValueError(f"{name!r} cannot name a field: use letters, digits and _")
    if name in _TAKEN:
        raise ValueError(f"{name!r} is worked out from the body, and cannot be given")
    for ours in (*known, *FIELDS):
        likeness = difflib.SequenceMatcher(None, name.lower(), ours).ratio()
        if likeness >= _TYPO_LIKENESS or sorted(name) == sorted(ours):
            raise ValueError(f"there is no field {name!r}; did you mean {ours!r}?")
