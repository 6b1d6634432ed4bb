"""The plugin's own requests, which go as the spider's did."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.spidermiddlewares.httperror import HttpError
from scrapy.spidermiddlewares.referer import RefererMiddleware, ReferrerPolicy

from scrapy_bodyx.crawl.compat import download
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.urls import host_of

# Plain values in `meta`, so that a request survives JOBDIR and scrapy-redis.
PURPOSE, HOST, OWN_CONTEXT = "bodyx_purpose", "bodyx_host", "bodyx_own_context"
SAMPLE, PART, FILE = "sample", "part", "file"
_ROUTE_META = ("bindaddress", "proxy", "_auth_proxy", "download_timeout", "cookiejar")
_SITE_META = ("download_slot", "dont_merge_cookies", "referrer_policy", "impersonate")
_BROWSER_META = ("playwright", "playwright_context", "playwright_context_kwargs")
# These say something of one request only. Of the rest, only the harmless go to another host.
_PER_REQUEST = (b"content-", b"if-", b"range", b"host", b"referer", b"origin", b"x-requested-with")
_HARMLESS = (b"user-agent", b"accept-language", b"proxy-authorization")
# A header with no value is not sent, and DEFAULT_REQUEST_HEADERS do not fill it in.
_NO_SECRETS: dict[bytes, Any] = {b"Cookie": [], b"Authorization": []}


class Refusal(IgnoreRequest, Failure):
    """A request that we will not send, or a response that we will not take."""


@dataclass(frozen=True, slots=True)
class RequestContext:
    """How the spider reached one page."""

    url: str
    meta: dict[str, Any]
    headers: dict[bytes, list[bytes]]
    policy: ReferrerPolicy | None

    @classmethod
    def of(cls, response: Response, crawler: Crawler) -> "RequestContext":
        request = response.request or Request(response.url)
        carried = (*_ROUTE_META, *_SITE_META, *_BROWSER_META)
        meta = {key: request.meta[key] for key in carried if key in request.meta}
        if _has_closed_its_context(request):
            meta[OWN_CONTEXT] = True
        policy = None
        if crawler.settings.getbool("REFERER_ENABLED"):
            policy = RefererMiddleware(crawler.settings).policy(response, request)
        headers = {name: request.headers.getlist(name) for name in request.headers}
        return cls(response.url, meta, headers, policy)

    def request(self, url: str, purpose: str) -> Request:
        meta = self._meta(url, purpose) | {PURPOSE: purpose, HOST: host_of(url)}
        if purpose == SAMPLE:
            meta["dont_retry"] = True  # another link will do
        # A filtered request would use up its fingerprint, and the spider would miss the page.
        return Request(url, headers=self.headers_for(url), meta=meta, dont_filter=True, priority=1)

    def _meta(self, url: str, purpose: str) -> dict[str, Any]:
        meta = dict(self.meta)
        if host_of(url) != host_of(self.url):
            meta.pop("download_slot", None)
        if purpose == FILE:  # a browser would not hand a file over
            return {k: v for k, v in meta.items() if k not in (*_BROWSER_META, OWN_CONTEXT)}
        if meta.get(OWN_CONTEXT):
            meta |= {"playwright_context": f"bodyx-{uuid4().hex}", "playwright_include_page": True}
        return meta

    def headers_for(self, url: str) -> dict[bytes, Any]:
        downgraded = urlsplit(self.url).scheme == "https" and urlsplit(url).scheme != "https"
        trusted = host_of(url) == host_of(self.url) and not downgraded
        headers: dict[bytes, Any] = {
            name: values
            for name, values in self.headers.items()
            if (trusted and not name.lower().startswith(_PER_REQUEST)) or name.lower() in _HARMLESS
        }
        headers |= {} if trusted else _NO_SECRETS
        if referrer := self.policy.referrer(self.url, url) if self.policy else None:
            headers[b"Referer"] = referrer
        elif trusted and b"Referer" in self.headers:  # no policy sent it, so it is the spider's own
            headers[b"Referer"] = self.headers[b"Referer"]
        return headers


async def fetch(crawler: Crawler, request: Request) -> Response:
    """Raises Failure."""
    assert crawler.engine
    try:
        response = await download(crawler.engine, request)
    except Exception as error:
        raise Failure(Reason("part.unfetched", url=request.url, cause=reason_of(error))) from None
    if response.status >= 300:
        cause = Reason("fetch.status", status=response.status)
        raise Failure(Reason("part.unfetched", url=request.url, cause=cause))
    return response


def keep_secrets_at_home(request: Request) -> None:
    """On a redirect to another host, Scrapy drops cookies and passwords, but not tokens."""
    earlier = request.meta.get("redirect_urls")
    if earlier and host_of(earlier[-1]) != host_of(request.url):
        for name in list(request.headers):
            if name.lower() not in (*_HARMLESS, b"referer"):
                del request.headers[name]
        request.headers.update(_NO_SECRETS)


def reason_of(error: BaseException) -> Reason:
    """Why a request failed. Scrapy tells two of the causes by their words alone."""
    if isinstance(error, Failure):
        return error.reason
    if isinstance(error, HttpError):
        return Reason("fetch.status", status=error.response.status)
    text = " ".join(str(error).split())
    if isinstance(error, IgnoreRequest) and "robots.txt" in text:
        return Reason("refused.robots")
    if "max size" in text or "DOWNLOAD_MAXSIZE" in text:
        return Reason("refused.too_large")
    return Reason("fetch.other", error=text[:200] or type(error).__name__)


async def close_own_context(request: Request) -> None:
    """A browser context that was opened for this one request would otherwise stay open."""
    if request.meta.get(OWN_CONTEXT) and (page := request.meta.pop("playwright_page", None)):
        await page.close()
        await page.context.close()


def _has_closed_its_context(request: Request) -> bool:
    """With scrapy-playwright, a callback may close the browser context that its page came in."""
    context = getattr(request.meta.get("playwright_page"), "context", None)
    browser = getattr(context, "browser", None)
    return browser is not None and context not in browser.contexts
