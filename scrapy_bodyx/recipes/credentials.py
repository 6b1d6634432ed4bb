"""What a request holds of a person's login, which is kept only if needed and is never shown."""

from dataclasses import replace

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.recipes.slots import values_of, with_values
from scrapy_bodyx.urls import host_of
from scrapy_bodyx.words import json_words

# A browser's own headers. Its name above all is not ours to give.
_TRIVIA = (
    *(":", "sec-", "if-", "user-agent", "host", "content-length", "accept-encoding", "connection"),
    *("priority", "cache-control", "pragma", "dnt", "te", "upgrade-", "proxy-", "accept-language"),
)
_PUBLIC = frozenset({"accept", "content-type", "x-requested-with", "origin", "referer"})
MIN_SECRET_CHARS = 8


def without_trivia(call: Call) -> Call:
    """With the names of its headers in lower case."""
    headers = {name.lower(): value for name, value in call.headers.items()}
    kept = {name: value for name, value in headers.items() if not _is_trivial(name)}
    if "referer" in kept:
        kept["referer"] = kept["referer"].partition("?")[0].partition(";")[0]
    return replace(call, headers=kept)


def least_login_first(call: Call) -> list[Call]:
    """The request with only public headers, then with all but a login, and then whole."""
    public = {name: value for name, value in call.headers.items() if name in _PUBLIC}
    plain = {k: v for k, v in call.headers.items() if not json_words.SECRET.search(k)}
    choices = [replace(call, headers=headers) for headers in (public, plain, call.headers)]
    return [choice for n, choice in enumerate(choices) if choice not in choices[:n]]


def with_login(call: Call, recipe: Recipe) -> Call:
    """What the list's request needs goes with the others to its host, and with no others."""
    first = recipe.request
    if first is None or _origin(call.url) != _origin(first.url):
        return call
    login = {name: value for name, value in first.headers.items() if name not in _PUBLIC}
    return replace(call, headers=login | call.headers)


def for_export(recipe: Recipe) -> Recipe:
    """Without the values that could be a login."""
    paging, notice = recipe.paging, recipe.notice
    return replace(
        recipe,
        request=_public(recipe.request),
        paging=paging and replace(paging, request=_public(paging.request)),
        notice=replace(notice, request=_public(notice.request)),
    )


def bare_url(url: str) -> str:
    """To be shown: with no password, session or query."""
    scheme, _, rest = url.partition("?")[0].partition(";")[0].partition("//")
    host, slash, path = rest.partition("/")
    return f"{scheme}//{host.rpartition('@')[2]}{slash}{path}"


def _origin(url: str) -> tuple[str, str]:
    return url.partition(":")[0], host_of(url)


def _is_trivial(name: str) -> bool:
    return any(name == word or (word[-1] in ":-" and name.startswith(word)) for word in _TRIVIA)


def _public(call: Call | None) -> Call | None:
    """A header of the site's own may be a token under any name, and may be repeated elsewhere."""
    if call is None:
        return None
    private = " ".join(value for name, value in call.headers.items() if name not in _PUBLIC)
    secrets = [
        slot
        for slot, value in values_of(call).items()
        if any(map(json_words.SECRET.search, slot.split(".")[1:]))
        or (slot.startswith("header.") and slot.removeprefix("header.") not in _PUBLIC)
        or (len(value) >= MIN_SECRET_CHARS and value in private)
    ]
    call = with_values(call, dict.fromkeys(secrets, ""))
    _, mark, query = call.url.partition("?")
    return replace(call, url=bare_url(call.url) + mark + query)
