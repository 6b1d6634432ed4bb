"""A notice is written down as delivered only once its item is safe."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from scrapy import Spider
from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.deliveries import Deliveries, tables_of
from scrapy_bodyx.storage.ledger_tables import Notice
from scrapy_bodyx.storage.store import Store


@pytest.fixture
def store():
    with Store("sqlite://") as opened:
        yield opened


def close_with_a_notice(store, is_safe=True, stats=None):
    async def ask(read):
        return read(store)

    async def write():
        return is_safe

    crawler = Crawler(Spider)
    crawler.stats = SimpleNamespace(get_stats=lambda: stats or {})
    deliveries = Deliveries(crawler, SimpleNamespace(store=store, name="bids", ask=ask))
    deliveries.writers.append(write)
    deliveries.ledger.note_notice(Notice("page", "http://a.test/1", "", "", datetime.now(UTC)))
    asyncio.run(deliveries.close())


@pytest.mark.parametrize(
    ("trouble", "is_noted"),
    [
        ({}, True),
        ({"is_safe": False}, False),
        ({"stats": {"feedexport/failed_count/S3FeedStorage": 1}}, False),
    ],
)
def test_a_writer_or_a_feed_that_fails_leaves_it_to_come_again(store, trouble, is_noted):
    close_with_a_notice(store, **trouble)
    assert tables_of(store, "bids").has_delivered() == is_noted


def test_two_scrapyd_projects_keep_their_ledgers_apart(store, monkeypatch):
    monkeypatch.setenv("SCRAPY_PROJECT", "north")
    close_with_a_notice(store)
    assert tables_of(store, "bids").has_delivered()
    monkeypatch.setenv("SCRAPY_PROJECT", "south")
    assert not tables_of(store, "bids").has_delivered()
