"""The browser's requests. It has no network of its own: the crawl makes each one for it."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeAlias
from urllib.parse import urljoin

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.replies import Exchange

MAX_REQUESTS = 300  # for one step, such as opening a page
QUIET_SECONDS, POLL_SECONDS = 0.25, 0.05
MAX_SETTLING_SECONDS = 60
MAX_REPEATS = 3  # a page that asks one thing more often is polling, and never comes to rest
_DATA = ("xhr", "fetch", "script", "document")
_FETCHED = (*_DATA, "stylesheet")  # pictures, fonts, films and beacons say nothing of a list
_OF_THE_WIRE = ("content-encoding", "content-length", "transfer-encoding", "connection")


@dataclass(frozen=True, slots=True)
class Answer:
    reply: Exchange
    status: int
    headers: dict[str, str]  # in lower case, with a line for each value
    body: bytes


# It takes a request, its method, and whether to follow redirects. It raises Failure.
Relay: TypeAlias = Callable[[Call, str, bool], Awaitable[Answer]]


@dataclass(slots=True)
class Activity:
    """What the browser asked for since it was last told to do something."""

    replies: list[Exchange] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)  # the addresses that it went to
    failures: list[Reason] = field(default_factory=list)  # of requests for pages and data
    asked: list[str] = field(default_factory=list)


class BrowserTraffic:
    def __init__(self, relay: Relay) -> None:
        self._relay, self.step = relay, Activity()
        self._kept: dict[str, Answer] = {}  # scripts and styles, for when a page is opened again
        self._waiting, self._last = 0, 0.0

    def begin(self) -> Activity:
        self.step, self._last = Activity(), monotonic()
        return self.step

    async def settle(self) -> None:
        start = self._last = monotonic()
        while self._waiting or monotonic() - self._last < QUIET_SECONDS:
            if monotonic() - start > MAX_SETTLING_SECONDS:
                return
            await asyncio.sleep(POLL_SECONDS)

    async def route(self, route: Any) -> None:
        request, step = route.request, self.step
        kind, name = request.resource_type, request.url.partition("?")[0]
        is_wanted = kind in _FETCHED and len(step.asked) < MAX_REQUESTS
        counts = is_wanted and step.asked.count(name) < MAX_REPEATS
        step.asked += [name] * is_wanted
        self._waiting += counts
        try:
            with suppress(Exception):  # Playwright's, when the page has closed meanwhile
                answer = await self._answer(request, step) if is_wanted else None
                await (route.fulfill(**_fulfilment(answer, kind)) if answer else route.abort())
        finally:
            self._waiting -= counts
            self._last = monotonic() if counts else self._last

    async def _answer(self, request: Any, step: Activity) -> Answer | None:
        kind, body = request.resource_type, request.post_data_buffer
        sent = (
            body.decode(errors="surrogateescape")
            if body
            else ""
            if request.method == "POST"
            else None
        )
        call = Call(request.url, sent, await request.all_headers())
        if kind == "document" and _is_top(request):
            step.pages.append(request.url)
        try:
            answer = self._kept.get(call.url) or await self._relay(
                call, request.method, kind != "document"
            )
        except Failure as failure:
            step.failures += [failure.reason] * (kind in _DATA)
            return None
        if answer.status >= 400 and kind in ("xhr", "fetch", "document"):
            step.failures.append(Reason("fetch.status", status=answer.status))
        elif kind in _DATA and answer.status < 300 and request.method in ("GET", "POST"):
            step.replies.append(answer.reply)
        if kind == "stylesheet" or (kind == "script" and call.url.endswith(".js")):
            self._kept[call.url] = answer
        return answer


def _is_top(request: Any) -> bool:
    """A new window's first request has no frame yet, and asking for that raises."""
    with suppress(Exception):
        return request.frame.parent_frame is None
    return True


def _fulfilment(answer: Answer, kind: str) -> dict[str, Any]:
    """The browser would follow a redirect by itself, unseen. So a script sends it on."""
    headers = {name: value for name, value in answer.headers.items() if name not in _OF_THE_WIRE}
    if kind == "document" and 300 <= answer.status < 400 and "location" in headers:
        target = json.dumps(urljoin(answer.reply.url, headers["location"])).replace("<", "\\u003c")
        headers = {"content-type": "text/html", "set-cookie": headers.get("set-cookie", "")}
        return {"headers": headers, "body": f"<script>location.replace({target})</script>"}
    return {"status": answer.status, "headers": headers, "body": answer.body}
