"""The guard alone, with made-up names and look-ups. No request is sent."""

import asyncio
from ipaddress import ip_address

import pytest
from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from scrapy_bodyx.crawl import guard

ADDRESSES = {"public.test": "1.2.3.4", "cdn.test": "1.2.3.5", "office.test": "10.0.0.8"}
ADDRESSES |= {"wiki.test": "10.0.0.9", "mapped.test": "::ffff:127.0.0.1"}


@pytest.fixture(autouse=True)
def _made_up_names(monkeypatch):
    async def at_once(work, *arguments):
        return work(*arguments)

    monkeypatch.setattr(guard, "in_thread", at_once)
    monkeypatch.setattr(guard.socket, "getaddrinfo", lambda n, *_, **__: [(0, (ADDRESSES[n], 0))])


def led(url, by):
    return Request(url, meta={guard.LED_BY: f"http://{by}/"})


@pytest.mark.parametrize("url", ["http://office.test/", "http://mapped.test/", "ftp://cdn.test/a"])
def test_a_public_page_leads_to_no_private_address_or_other_scheme(url):
    with pytest.raises(IgnoreRequest, match=r"private address|only HTTP"):
        asyncio.run(guard.Guard().process_request(led(url, "public.test")))


@pytest.mark.parametrize(
    ("name", "by"), [("cdn.test", "public.test"), ("wiki.test", "office.test")]
)
def test_other_links_pass(name, by):
    assert asyncio.run(guard.Guard().process_request(led(f"http://{name}/", by))) is None


def test_an_answer_from_a_private_address_is_refused_whatever_the_look_up_said():
    response = Response("http://cdn.test/", ip_address=ip_address("10.0.0.8"))
    with pytest.raises(IgnoreRequest, match="private address"):
        asyncio.run(guard.Guard().process_response(led(response.url, "public.test"), response))
