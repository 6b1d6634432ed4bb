"""When two URLs are surely one page, and which rows of a list are one entry.

In doubt they are kept apart. Both are then fetched, and their content decides.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from scrapy_bodyx.indexes.index import Entry
from scrapy_bodyx.storage.records import text_digest
from scrapy_bodyx.urls import host_of, parts_of


def digest(*parts: object) -> str:
    return text_digest(repr(parts))


def page_key(url: str, signed: Collection[str] = ()) -> str:
    """The same whatever the scheme, the session, the tracking or the order of the query.

    `signed` are further parameters to drop, which one list is known to make afresh at each visit.
    """
    path, query, fragment = parts_of(url)
    return digest(host_of(url), path, [pair for pair in query if pair[0] not in signed], fragment)


def request_key(url: str, body: bytes) -> str:
    return digest(page_key(url), body) if body else page_key(url)


def differing_parameters(one: str, other: str) -> frozenset[str]:
    """The names of the query's parameters in which two URLs differ, if nothing else does."""
    (path, query, fragment), (other_path, other_query, other_fragment) = map(parts_of, (one, other))
    if (host_of(one), path, fragment) != (host_of(other), other_path, other_fragment):
        return frozenset()
    return frozenset(name for name, _ in set(query) ^ set(other_query))


def entry_keys(entries: Sequence[Entry], signed: Collection[str] = ()) -> dict[str, Entry]:
    """Each entry of a list's page once, by a key that lasts from one pass to the next.

    That is its guid if it has one of its own, and else its page. Entries that share a page are
    told apart by their titles.
    """
    if not tells_apart(entries, signed):
        signed = ()
    pages = [page_key(entry.url, signed) for entry in entries]
    titles, guids = defaultdict(set), defaultdict(set)
    for page, entry in zip(pages, entries, strict=True):
        titles[page].add(entry.title)
        guids[entry.guid].add((page, entry.title))
    keyed: dict[str, Entry] = {}
    for page, entry in zip(pages, entries, strict=True):
        if entry.guid and len(guids[entry.guid]) == 1:
            keyed.setdefault(digest("guid", entry.guid), entry)
        else:
            keyed.setdefault(digest(page, entry.title) if len(titles[page]) > 1 else page, entry)
    return keyed


def tells_apart(entries: Sequence[Entry], dropped: Collection[str]) -> bool:
    """Whether the entries' URLs stay as distinct as they are without these parameters."""
    return not dropped or len({page_key(entry.url, dropped) for entry in entries}) == len(
        {page_key(entry.url) for entry in entries}
    )
