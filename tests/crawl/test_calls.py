import asyncio

import pytest
from scrapy.http import Response

from scrapy_bodyx.crawl.guard import LED_BY
from scrapy_bodyx.crawl.monitor.calls import Caller
from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.monitoring.starts import Start

START = Start("https://a.example/list")
CALL = Call("https://b.example/api?token=SECRET", "page=1")


@pytest.mark.parametrize(
    "send", [Caller.fetch, lambda caller, call: caller.relay(call, "POST", True)]
)
def test_a_recipes_and_a_browsers_requests_are_guarded_and_logged_without_their_query(send):
    sent = []

    class Courier:
        async def fetch(self, request):
            sent.append(request)
            return Response(request.url)

    asyncio.run(send(Caller(START, Courier()), CALL))
    assert (sent[0].meta[LED_BY], repr(sent[0])) == (START.url, "<POST https://b.example/api>")
