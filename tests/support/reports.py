"""Putting crawls and passes on record, and reading the report of them."""

from datetime import UTC, datetime, timedelta

from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.passes import StartHealth
from tests.support.pages import URL

HOST = "a.test"


def record(store, days_ago=0, spider="notices", **figures):
    at = (datetime.now(UTC) - timedelta(days=days_ago)).isoformat()
    health = Health(at, **{"min_samples": 5, "confidence": 0.8, "url": URL} | figures)
    store.health.write(spider, {HOST: health})


def monitored(store, *starts):
    """A pass over the start URLs /0/, /1/ and so on."""
    at = datetime.now(UTC).isoformat()
    record(store, spider="monitor", monitored=True)
    healths = [StartHealth(f"http://{HOST}/{n}/", at, **one) for n, one in enumerate(starts)]
    store.passes.write("monitor", healths)


def texts(page, selector):
    return page.css(selector).xpath("normalize-space()").getall()
