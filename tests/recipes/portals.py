"""Portals that answer plain requests in this process, and ways to read them."""

import asyncio
import json
from urllib.parse import parse_qsl, urlsplit

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.recipes.hints import Hints, recipe_from
from scrapy_bodyx.recipes.replay import Replay
from scrapy_bodyx.recipes.replies import Exchange
from tests.indexes.pages import SITE, title

PAGE = f"{SITE}/jyxx/list.html"
API = f"{SITE}/api/list"
COUNT = 25


def body(n):
    return "".join(
        f"<p>第{n}标段的第{k}项要求：投标人须具有独立承担民事责任的能力。</p>" for k in range(5)
    )


def row(n, **values):
    return {"title": title(n), "date": f"2024-03-{n:02}", "url": f"/n/{n}.html"} | values


def newest(skip, size=10, count=COUNT):
    return list(range(count, 0, -1))[max(skip, 0) : max(skip + size, 0)]


def query(call):
    return dict(parse_qsl(urlsplit(call.url).query))


class Portal:
    """`api` takes a request, and gives something for JSON, a text, or an HTTP status."""

    def __init__(self, api):
        self.api, self.calls = api, []

    async def fetch(self, call):
        self.calls.append(call)
        path = urlsplit(call.url).path
        if path.startswith("/n/"):
            n = int(path[3:-5])
            return Exchange(call, call.url, f"<h1>{title(n)}</h1>{body(n)}")
        answer = self.api(call) if path.startswith("/api/") else "<div id=app></div>"
        if isinstance(answer, int):
            raise Failure(Reason("fetch.status", status=answer))
        return Exchange(call, call.url, answer if isinstance(answer, str) else json.dumps(answer))

    def teach(self, request, entry=None, notice=None):
        request = Call(request) if isinstance(request, str) else request
        return asyncio.run(recipe_from(PAGE, Hints(entry, request, notice), self.fetch))

    def entries(self, recipe):
        replay, found, position = Replay(PAGE, recipe, self.fetch), [], None
        while position or not found:
            index = asyncio.run(replay.read(position))
            found, position = [*found, *index.entries], index.next
        return found

    def titles(self, recipe):
        return [entry.title for entry in self.entries(recipe)]


ALL_TITLES = [title(n) for n in newest(0, COUNT)]
