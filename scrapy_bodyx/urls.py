"""Hosts and URLs: what counts as one site, the shape of a URL, and one that a user may give."""

import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from scrapy_bodyx.errors import BodyxError

_VARYING = re.compile(r"[\w%-]*\d[\w%-]*|\w+(?:-\w+){2,}")
_STEM = re.compile(r"[a-zA-Z]{3,}[_-]?(?=\d[\d_-]*$)")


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
