"""What counts as one site."""

from contextlib import suppress
from urllib.parse import urlsplit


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
