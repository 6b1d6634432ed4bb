"""A public page must not lead the crawl to a private address."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from cachetools import TTLCache
from scrapy import Request
from scrapy.http import Response

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.requests import Refusal, keep_secrets_at_home
from scrapy_bodyx.messages.reason import Reason

LED_BY = "bodyx_led_by"  # in meta: the URL of the page that gave the link
MAX_NAMES, NAME_SECONDS = 10_000, 600


class Guard:
    """A downloader middleware that checks each hop of a request that has LED_BY."""

    def __init__(self) -> None:
        self._private: TTLCache[str, bool] = TTLCache(MAX_NAMES, NAME_SECONDS)

    async def process_request(self, request: Request, spider: object = None) -> None:
        if LED_BY not in request.meta:
            return
        keep_secrets_at_home(request)
        if urlsplit(request.url).scheme not in ("http", "https"):
            raise Refusal(Reason("refused.scheme"))
        name, origin = _name(request.url), _name(request.meta[LED_BY])
        if name != origin and await self._is_private(name) and not await self._is_private(origin):
            raise _refusal(request)

    async def process_response(
        self, request: Request, response: Response, spider: object = None
    ) -> Response:
        if LED_BY in request.meta:
            await self._check_response(request, response)
        # Where a page really came from says more than a later look-up of its name.
        if address := _reached(request, response):
            self._private[_name(request.url)] = _is_private(address)
        return response

    async def _check_response(self, request: Request, response: Response) -> None:
        """A name may give one address when we look it up, and another to the downloader."""
        origin, address = _name(request.meta[LED_BY]), _reached(request, response)
        elsewhere = address and _name(request.url) != origin and _is_private(address)
        if elsewhere and not await self._is_private(origin):
            raise _refusal(request)

    async def _is_private(self, name: str) -> bool:
        if (private := self._private.get(name)) is None:
            private = self._private[name] = await in_thread(_resolves_to_private, name)
        return private


def _name(url: str) -> str:
    return urlsplit(url).hostname or ""


def _reached(request: Request, response: Response) -> IPv4Address | IPv6Address | None:
    return None if request.meta.get("proxy") else response.ip_address


def _refusal(request: Request) -> Refusal:
    return Refusal(Reason("refused.private", host=_name(request.url)))


def _resolves_to_private(name: str) -> bool:
    """A name that is unknown here may be known to a proxy. If it is not, the download fails."""
    try:
        found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return name.rstrip(".").rpartition(".")[2] == "localhost"
    return any(_is_private(ip_address(str(address[0]).partition("%")[0])) for *_, address in found)


def _is_private(address: IPv4Address | IPv6Address) -> bool:
    return not (getattr(address, "ipv4_mapped", None) or address).is_global
