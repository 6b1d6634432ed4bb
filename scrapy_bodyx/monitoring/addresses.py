"""When two URLs are one page."""

import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from urllib.parse import parse_qsl, unquote, urlsplit

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.urls import host_of

_PATH_SESSION = re.compile(r";(?:j?session_?id|sid)=[^/;]*|/\((?:[A-Z]\(\w+\))+\)", re.IGNORECASE)
_NOISE = re.compile(
    r"utm_\w+|\w*sess(?:ion)?_?id\w*|session|cfid|cftoken|spm|scm|[gd]clid|fbclid|msclkid|yclid"
    r"|mc_[ce]id|_ga|_gl|igshid|mkt_tok|_hs\w+|pk_\w+|mtm_\w+|isappinstalled|_t?|r(?:a?nd|andom)"
    r"|timestamp|nocache|csrf\w*|ref|referr?er|from|share_?(?:from|source|token)",
    re.IGNORECASE,
)
# These may name the page itself, so they go only if they look like a token and something else does.
_PERHAPS_NOISE = re.compile(r"s?sid|s|token|t|ts|r|v", re.IGNORECASE)
_TOKEN = re.compile(r"(?=.*[a-z])[\w-]{6,}|1\d{9}(?:\d{3})?|0\.\d+", re.IGNORECASE)


def page_key(url: str, strict: bool = False) -> str:
    """The same whatever the scheme, the session, the tracking or the order of the query."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return _digest(url)
    path = unquote(_PATH_SESSION.sub("", parts.path), errors="surrogateescape") or "/"
    query = sorted(parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape"))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""  # of a script's pages
    return _digest(repr((host_of(url), path, query if strict else _telling(path, query), route)))


def entry_keys(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Each entry once, by its key. Whatever alone tells two titles apart is no noise."""
    keys = [page_key(entry.url) for entry in entries]
    titles = defaultdict(set)
    for key, entry in zip(keys, entries, strict=True):
        titles[key].add(entry.title)
    keyed: dict[str, Entry] = {}
    for key, entry in zip(keys, entries, strict=True):
        keyed.setdefault(page_key(entry.url, strict=True) if len(titles[key]) > 1 else key, entry)
    return keyed


def _telling(path: str, query: list[tuple[str, str]]) -> list[tuple[str, str]]:
    kept = [(name, value) for name, value in query if not _NOISE.fullmatch(name)]
    sure = [(n, v) for n, v in kept if not (_PERHAPS_NOISE.fullmatch(n) and _TOKEN.fullmatch(v))]
    is_named = sure or re.search(r"\d|-.*-", path.rstrip("/").rpartition("/")[2])
    return sure if is_named else kept


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
