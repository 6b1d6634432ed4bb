"""Hosts and URLs: what counts as one site or one page, and the shape of a URL."""

import re
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urlsplit

from scrapy_bodyx.errors import BodyxError

_VARYING = re.compile(r"[\w%-]*\d[\w%-]*|\w+(?:-\w+){2,}")
_STEM = re.compile(r"[a-zA-Z]{3,}[_-]?(?=\d[\d_-]*$)")
# The session ids of web frameworks, and the parameters of analytics. None of them names a page.
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*|/\((?:[A-Z]\(\w+\))+\)", re.IGNORECASE)
_NOISE = re.compile(
    r"jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|_?csrf_?token|utm_\w+|mtm_\w+|spm"
    r"|[gd]clid|fbclid|msclkid|yclid|mc_[ce]id|_ga|_gl|igshid|mkt_tok|_hsenc|_hsmi|isappinstalled",
    re.IGNORECASE,
)


def host_of(url: str) -> str:
    """The host's name, with the port if it is not the usual one."""
    with suppress(ValueError):
        netloc = urlsplit(url).netloc.rpartition("@")[2].lower()
        return netloc.removesuffix(":80").removesuffix(":443")
    return ""


def site_of(url: str) -> str:
    """A host is one site with or without `www.`."""
    return host_of(url).removeprefix("www.")


def host_named(name: str) -> str:
    """The host that a person means, whether they typed its name or a URL on it."""
    name = name.strip()
    return host_of(name if "//" in name else f"//{name}")


def checked_url(url: str) -> str:
    url = url.strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        valid = False
    if not (valid and parts.hostname and not re.search(r"\s", parts.netloc)):
        raise BodyxError(f"{url} is not a URL such as https://example.com/news/")
    return url


def parts_of(url: str) -> tuple[str, list[tuple[str, str]], str]:
    """The path, the sorted query and the fragment, without what never names a page."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url, [], ""
    path = unquote(_SESSION_IN_PATH.sub("", parts.path), errors="surrogateescape") or "/"
    query = parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")
    return path, sorted(pair for pair in query if not _NOISE.fullmatch(pair[0])), parts.fragment


def is_same_page(one: str, other: str) -> bool:
    """Whether two URLs surely fetch one page. Their fragments may name different parts of it."""
    return one == other or (host_of(one), parts_of(one)[:2]) == (
        host_of(other),
        parts_of(other)[:2],
    )


def url_shape(url: str) -> str:
    """`/news/2024/a81.html?id=3` has the shape `/news/*/*.html?id`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    path = _VARYING.sub(_wildcard, parts.path[:300])
    keys = sorted({key for key, _ in parse_qsl(parts.query)})
    return f"{path}?{'&'.join(keys)}" if keys else path


def _wildcard(match: re.Match[str]) -> str:
    stem = _STEM.match(match[0])  # index_2 and content_81 are different kinds of page
    return f"{stem[0]}*" if stem else "*"
