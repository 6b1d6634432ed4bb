"""How a word list becomes a regular expression."""

import re


def any_of(alternatives: str, form: str = "{}") -> re.Pattern[str]:
    """The alternatives are separated by white space, and stand where `form` has its braces."""
    return re.compile(form.format(f"(?:{'|'.join(alternatives.split())})"), re.IGNORECASE)
