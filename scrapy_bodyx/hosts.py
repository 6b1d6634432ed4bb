"""What counts as one site, and as a URL that a user may give."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from scrapy_bodyx.errors import BodyxError


def host_of(url: str) -> str:
    """The host's name, with the port if it is not the usual one."""
    with suppress(ValueError):
        netloc = urlsplit(url).netloc.rpartition("@")[2].lower()
        return netloc.removesuffix(":80").removesuffix(":443")
    return ""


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
