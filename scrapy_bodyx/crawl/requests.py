"""The plugin's own requests."""

from typing import Any

from scrapy import Request
from scrapy.http import Response

from scrapy_bodyx.crawl.hosts import host_of

# Plain values in `meta`, so that a request survives JOBDIR and scrapy-redis.
PURPOSE, HOST = "bodyx_purpose", "bodyx_host"
SAMPLE, PART = "sample", "part"
# How the spider reaches a site is how we do.
_CARRIED_META = (
    "cookiejar",
    "download_slot",
    "playwright",
    "playwright_context",
    "proxy",
    "_auth_proxy",
)
_CARRIED_HEADERS = ("User-Agent", "Accept-Language", "Authorization", "Proxy-Authorization")


def manner_of(response: Response) -> dict[str, Any]:
    """The arguments that make a request look like the one that brought this response."""
    request = response.request or Request(response.url)
    meta = {key: request.meta[key] for key in _CARRIED_META if key in request.meta}
    headers = {name: request.headers[name] for name in _CARRIED_HEADERS if name in request.headers}
    return {"meta": meta, "headers": headers | {"Referer": response.url}}


def own_request(url: str, purpose: str, manner: dict[str, Any]) -> Request:
    meta = manner["meta"] | {PURPOSE: purpose, HOST: host_of(url)}
    headers = dict(manner["headers"])
    if url.startswith("http:") and headers["Referer"].startswith("https:"):
        headers = {
            name: headers[name] for name in headers if name not in ("Authorization", "Referer")
        }
    if purpose == SAMPLE:
        meta["dont_retry"] = True  # another link will do
    # A filtered request would use up its fingerprint, and the spider would miss the page.
    return Request(url, headers=headers, meta=meta, dont_filter=True, priority=1)
