"""A recipe's and a browser's requests, sent as the crawl's own: robots.txt, delays and the guard
hold for them all."""

import re
from typing import Any

from scrapy import Request
from scrapy.http import HtmlResponse, Response
from scrapy.settings import BaseSettings

from scrapy_bodyx.browser.traffic import Answer
from scrapy_bodyx.crawl.guard import LED_BY
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.crawl.requests import Refusal
from scrapy_bodyx.crawl.responses import as_html
from scrapy_bodyx.documents.kinds import looks_like_document
from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.indexes.reading import text_of
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.list_source import Stopped
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.recipes.credentials import bare_url
from scrapy_bodyx.recipes.replies import Exchange

MAX_REPLY_BYTES = 50 * 2**20
MADE_PAGE, UNMADE = "bodyx_made_page", "bodyx_unmade"  # in meta: a notice's HTML, or why not
_QUERY = re.compile(r"\?\S+")
_SET_BY_SCRAPY = ("user-agent", "accept-encoding", "content-length", "host", "connection")


class DiscreetRequest(Request):
    """Scrapy logs requests, and the query of one that was pasted may hold a token."""

    def __repr__(self) -> str:
        return f"<{self.method} {bare_url(self.url)}>"


class Caller:
    """Those of one start URL."""

    def __init__(self, start: Start, courier: Courier) -> None:
        self._start, self._courier = start, courier

    def request(self, call: Call, method: str | None = None, **meta: Any) -> Request:
        """Raises ValueError for a bad URL."""
        headers = {k: v for k, v in call.headers.items() if k not in _SET_BY_SCRAPY and k[0] != ":"}
        meta = {LED_BY: self._start.url, "dont_cache": True} | meta
        if self._start.login:
            meta["cookiejar"] = self._start.key
        if headers.get("cookie"):  # Scrapy would put its own in place of these
            meta["dont_merge_cookies"] = True
        body = (call.body or "").encode(errors="surrogateescape")
        method = method or ("GET" if call.body is None else "POST")
        return DiscreetRequest(call.url, method=method, headers=headers, body=body, meta=meta)

    async def fetch(self, call: Call) -> Exchange:
        return exchange_of(call, await self._send(call))

    async def relay(self, call: Call, method: str, follow: bool) -> Answer:
        """For the browser, which keeps its own cookies and takes any status."""
        statuses = [status for status in range(300, 600) if status >= 400 or not follow]
        meta = {"dont_merge_cookies": True, "dont_redirect": not follow}
        try:
            response = await self._send(call, method, handle_httpstatus_list=statuses, **meta)
        except Stopped:
            raise Failure(Reason("remark.stopped")) from None
        headers = {
            name.decode("latin-1").lower(): b"\n".join(values).decode("latin-1")
            for name, values in response.headers.items()
        }
        return Answer(exchange_of(call, response), response.status, headers, response.body)

    async def _send(self, call: Call, method: str | None = None, **meta: Any) -> Response:
        try:
            request = self.request(call, method, bodyx=False, **meta)
        except ValueError:
            raise Failure(Reason("refused.scheme")) from None
        request.meta["download_maxsize"] = MAX_REPLY_BYTES
        try:
            return await self._courier.fetch(request)
        except Failure as failure:
            if failure.reason.code != "fetch.other":
                raise
            error = _QUERY.sub("", failure.reason.values["error"])  # Scrapy's may quote the URL
            raise Failure(Reason("fetch.other", error=error)) from None


def exchange_of(call: Call, response: Response) -> Exchange:
    text = "" if looks_like_document(response.body) else text_of(as_html(response))
    pairs = (
        line.decode("latin-1").partition(";")[0] for line in response.headers.getlist("Set-Cookie")
    )
    cookies = {name.strip(): value for name, _, value in (pair.partition("=") for pair in pairs)}
    return Exchange(call, response.url, text or "", cookies)


class MadePages:
    """A downloader middleware. It answers for a notice that was made of JSON, or in a browser."""

    def process_request(self, request: Request, spider: object = None) -> Response | None:
        if UNMADE in request.meta:
            raise Refusal(Reason.load(request.meta[UNMADE]))
        if MADE_PAGE not in request.meta:
            return None
        body = request.meta[MADE_PAGE].encode(errors="replace")
        return HtmlResponse(request.url, body=body, encoding="utf-8", request=request)


def add_made_pages(settings: BaseSettings) -> None:
    """Before robots.txt and the offsite check, since nothing is fetched."""
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", MadePages, 40)
