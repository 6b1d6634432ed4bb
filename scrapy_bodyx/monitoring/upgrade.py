"""Reading the memory that version 0.1 wrote.

Its keys are one-way hashes of URLs, so they cannot be migrated. They are made again here, as that
version made them, and looked up whenever the ledger does not know a page.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import parse_qsl, unquote, urldefrag, urlsplit

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.monitoring.identity import page_key
from scrapy_bodyx.monitoring.ledger import Ledger
from scrapy_bodyx.monitoring.likeness import name_of
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.storage.ledger_tables import Bookmark, Listing, Notice
from scrapy_bodyx.storage.records import text_digest
from scrapy_bodyx.urls import host_of, parts_of

_PATH_SESSION = re.compile(r";(?:j?session_?id|sid)=[^/;]*|/\((?:[A-Z]\(\w+\))+\)", re.IGNORECASE)
_NOISE = re.compile(
    r"utm_\w+|\w*sess(?:ion)?_?id\w*|session|cfid|cftoken|spm|scm|[gd]clid|fbclid|msclkid|yclid"
    r"|mc_[ce]id|_ga|_gl|igshid|mkt_tok|_hs\w+|pk_\w+|mtm_\w+|isappinstalled|_t?|r(?:a?nd|andom)"
    r"|timestamp|nocache|csrf\w*|ref|referr?er|from|share_?(?:from|source|token)",
    re.IGNORECASE,
)
_PERHAPS_NOISE = re.compile(r"s?sid|s|token|t|ts|r|v", re.IGNORECASE)
_TOKEN = re.compile(r"(?=.*[a-z])[\w-]{6,}|1\d{9}(?:\d{3})?|0\.\d+", re.IGNORECASE)


FINISHED = -1  # the number of all its finished walks


async def old_bookmark(
    start: Start, ledger: Ledger, note: Callable[[str, Listing], None]
) -> Bookmark:
    """Also note the entries that it was to try again."""
    old = await ledger.ask(lambda tables: tables.old_bookmark(old_key(start.url)))
    for retry in old.retries.values():
        listing = Listing(retry.entry, FINISHED, datetime.now(UTC), failures=max(retry.tries, 1))
        note(page_key(retry.entry.url), replace(listing, shown=retry.given))
    return Bookmark(since=old.since, frontier=tuple(old.frontier))


async def old_listings(
    start: Start, entries: Mapping[str, Entry], bookmark: Bookmark, ledger: Ledger, now: datetime
) -> dict[str, Listing]:
    """The listings of those entries that it dealt with."""
    if not entries or not await ledger.has_old_memory():
        return {}
    keys = old_keys(entries)
    seen = await ledger.ask(lambda t: t.old_pages([key for some in keys.values() for key in some]))
    found = {name: key for name, some in keys.items() for key in some if key in seen}
    notices = await ledger.notices([page_key(entries[name].url) for name in found])
    listings = {}
    for name, key in found.items():
        entry, page = entries[name], page_key(entries[name].url)
        # It may have seen an entry in a walk that was cut short, with unseen ones below it.
        walk = FINISHED if bookmark.walks or key in bookmark.frontier else bookmark.walks
        if seen[key]:
            listings[name] = Listing(entry, walk, now, "too old", day=seen[key])
        elif page not in notices:  # or else this version knows better what the page holds
            listings[name] = Listing(entry, walk, now, "done", page)
            title = name_of(entry.url, entry.title, entry.published)
            notice = Notice(page, entry.url, entry.title, title, now, link=entry.url)
            ledger.note_notice(replace(notice, start=start.key, key=name, walk=walk))
    return listings


async def was_delivered(url: str, body: bytes, ledger: Ledger) -> bool:
    """Whether it delivered the page of a spider's own request."""
    if not await ledger.has_old_memory():
        return False
    keys = old_keys_of(f"{urldefrag(url).url}#/{body.hex()}" if body else url)
    return None in (await ledger.ask(lambda tables: tables.old_pages(keys))).values()


def old_key(url: str, strict: bool = False) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return text_digest(url)
    path = unquote(_PATH_SESSION.sub("", parts.path), errors="surrogateescape") or "/"
    query = sorted(parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape"))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return text_digest(
        repr((host_of(url), path, query if strict else _telling(path, query), route))
    )


def old_keys(entries: Mapping[str, Entry]) -> dict[str, list[str]]:
    """For each entry, the keys that it may have been stored under.

    A key that several pages had in common stood for only one of them, so it counts for none.
    """
    pages = defaultdict(set)
    for entry in entries.values():
        for key in old_keys_of(entry.url):
            pages[key].add(page_key(entry.url))
    return {
        name: [key for key in old_keys_of(entry.url) if len(pages[key]) == 1]
        for name, entry in entries.items()
    }


def old_keys_of(url: str) -> list[str]:
    """The key that dropped parameters counts only if what it kept can name a page."""
    exact, loose = old_key(url, strict=True), old_key(url)
    if loose == exact:
        return [exact]
    path, query, _ = parts_of(url)
    kept = _telling(path, query)
    return [exact, loose] if kept or kept == query or _names_a_page(path) else [exact]


def _telling(path: str, query: list[tuple[str, str]]) -> list[tuple[str, str]]:
    kept = [(name, value) for name, value in query if not _NOISE.fullmatch(name)]
    sure = [(n, v) for n, v in kept if not (_PERHAPS_NOISE.fullmatch(n) and _TOKEN.fullmatch(v))]
    return sure if sure or _names_a_page(path) else kept


def _names_a_page(path: str) -> bool:
    return bool(re.search(r"\d|-.*-", path.rstrip("/").rpartition("/")[2]))
