"""The words of a search: OR, NOT, brackets and quoted phrases, with AND between the rest."""

import re
from collections import deque
from dataclasses import dataclass
from typing import Literal, TypeAlias

MAX_TOKENS, MAX_DEPTH = 400, 10
_TOKEN = re.compile(r'["“”][^"“”]*["“”]|[()（）"“”]|[^\s()（）"“”]+')
_BRACKETS = {"（": "(", "）": ")"}


@dataclass(frozen=True, slots=True)
class Clause:
    operator: Literal["AND", "OR", "NOT"]
    parts: tuple["Words", ...]


Words: TypeAlias = str | Clause


def parse_words(text: str) -> Words | None:
    """None if there are none. Raises ValueError, which says what is wrong."""
    tokens = deque(_BRACKETS.get(token, token) for token in _TOKEN.findall(text))
    if len(tokens) > MAX_TOKENS:
        raise ValueError(f"there are more than {MAX_TOKENS} words and operators")
    words = _any_of(tokens, 0) if tokens else None
    if tokens:
        raise ValueError("a ) has no ( before it")
    return words


def _any_of(tokens: deque[str], depth: int) -> Words:
    parts = [_all_of(tokens, depth)]
    while _takes(tokens, "OR"):
        parts.append(_all_of(tokens, depth))
    return parts[0] if len(parts) == 1 else Clause("OR", tuple(parts))


def _all_of(tokens: deque[str], depth: int) -> Words:
    parts = [_one(tokens, depth)]
    while _takes(tokens, "AND") or (tokens and tokens[0] not in ("OR", ")")):
        parts.append(_one(tokens, depth))
    return parts[0] if len(parts) == 1 else Clause("AND", tuple(parts))


def _one(tokens: deque[str], depth: int) -> Words:
    if depth > MAX_DEPTH:
        raise ValueError(f"brackets and NOT are nested more than {MAX_DEPTH} deep")
    if not tokens or tokens[0] in ("AND", "OR", ")"):
        raise ValueError(f"a word is missing {f'before {tokens[0]}' if tokens else 'at the end'}")
    if _takes(tokens, "NOT"):
        return Clause("NOT", (_one(tokens, depth + 1),))
    if _takes(tokens, "("):
        words = _any_of(tokens, depth + 1)
        if not _takes(tokens, ")"):
            raise ValueError("a ( is not closed")
        return words
    return _word(tokens.popleft())


def _word(token: str) -> str:
    if token in ("or", "not", "Or", "Not", "|", "||"):  # as a word it would match almost nothing
        raise ValueError(f'write OR and NOT in capitals, or put "{token}" in quotes to look for it')
    if not (word := " ".join(token.strip('"“”').split())):
        raise ValueError("a quoted phrase is empty, or is not closed")
    return word


def _takes(tokens: deque[str], token: str) -> bool:
    return bool(tokens and tokens[0] == token and tokens.popleft())
