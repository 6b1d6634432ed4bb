"""How each host is doing in this crawl, and the alarm for one that gives no bodies."""

import json
import logging
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime

from scrapy.crawler import Crawler

from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.learning.learners import Learners
from scrapy_bodyx.crawl.signals import site_silent
from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.urls import host_of

logger = logging.getLogger("scrapy_bodyx")

# A host that has given bodies in this crawl has stopped after this many blocked pages running, or
# this many items with no body. Indexes give those too, so it takes far more.
BLOCKED_RUN, EMPTY_RUN = 5, 50


class HealthWatch:
    def __init__(self, crawler: Crawler, learners: Learners, sync: StoreSync) -> None:
        self._crawler, self._learners, self._sync = crawler, learners, sync
        self._began = datetime.now(UTC).isoformat(timespec="microseconds")
        self._last_bodies = sync.store.health.last_bodies(sync.name) if sync.store else {}
        self._hosts: dict[str, Health] = {}
        self._changed: set[str] = set()
        self._leads: Counter[str] = Counter()  # requests that a host's pages gave
        self._excused: set[str] = set()
        self._empty: Counter[str] = Counter()
        self._blocked: Counter[str] = Counter()
        self._missed: dict[str, Counter[str]] = defaultdict(Counter)  # pins, by host and field
        self._warned: set[str] = set()

    def of(self, host: str) -> Health:
        """The host's record, to be changed."""
        self._changed.add(host)
        if host not in self._hosts:
            options = self._learners.options
            entry = options.overrides_for(host)
            self._hosts[host] = Health(
                self._began,
                pins=json.dumps(entry, ensure_ascii=False, default=dict) if entry else None,
                min_samples=options.standard.min_samples,
                confidence=options.standard.confidence,
                shared=options.share_sites,
            )
        return self._hosts[host]

    def page(self, url: str) -> None:
        health = self.of(host_of(url))
        health.pages, health.url = health.pages + 1, health.url or url

    def failure(self, url: str, reason: str) -> None:
        health = self.of(host_of(url))
        health.failed, health.reason, health.url = health.failed + 1, reason, url

    def listed(self, host: str, known: int, days: list[str | None]) -> None:
        """An index of the host has been read, and so many of its entries were delivered before."""
        health = self.of(host)
        health.known += known
        health.newest = max(filter(None, (health.newest, *days)), default="")[:10] or None

    def index_problem(self, url: str, problem: str) -> None:
        health, text = self.of(host := host_of(url)), f"{url}: {problem}"
        health.problem = f"{health.problem}\n{text}" if health.problem else text
        self._crawler.signals.send_catch_log(
            site_silent, host=host, reason=text, spider=self._crawler.spider
        )

    def leads(self, host: str, requests: int) -> None:
        self._leads[host] += requests

    def excuse(self, host: str) -> None:
        """The host has given something that is none of ours, such as the items of a listing."""
        self._excused.add(host)

    def item(self, url: str, article: Article, blocked: bool) -> None:
        health = self.of(host := host_of(url))
        setattr(health, article.method, getattr(health, article.method) + 1)
        if article.method != "none":
            days = (health.newest, article.published and article.published[:10])
            health.newest, health.silent = max(filter(None, days), default=None), False
            del self._empty[host], self._blocked[host]
            health.url = health.url if health.reason else url
            if article.why and article.why.code == "body.pin_missed":
                self._missed[host].update(article.why.values["fields"])
                health.missed_pins, health.missed_url = json.dumps(self._missed[host]), url
            return
        health.blocked, health.reason, health.url = health.blocked + blocked, article.reason, url
        self._empty[host] += 1
        self._blocked[host] += blocked
        if self._blocked[host] >= BLOCKED_RUN or self._empty[host] >= EMPTY_RUN:
            self._alarm(host)

    def save(self) -> None:
        for host in self._changed:
            if learner := self._learners.by_host.get(host):
                self._hosts[host].needed = learner.pages_needed
        if rows := {host: replace(self._hosts[host]) for host in sorted(self._changed)}:
            self._sync.save(lambda store: store.health.write(self._sync.name, rows))
        self._changed.clear()

    def close(self, finished: bool) -> None:
        for host, health in list(self._hosts.items()):
            self._changed.add(host)
            if not health.bodies and (health.items or (finished and self._is_dead_end(host))):
                self._alarm(host)
        self.save()
        self._sync.save(lambda store: store.health.trim(self._sync.name))

    def _is_dead_end(self, host: str) -> bool:
        """Whether a host with no items was crawled to its end, and not merely passed through."""
        health = self._hosts[host]
        # Requests that never came back went to another host or worker, or were filtered as seen.
        passed_on = self._leads[host] >= health.pages + health.failed and not health.failed
        return not (host in self._excused or health.known or health.problem or passed_on)

    def _alarm(self, host: str) -> None:
        health = self.of(host)
        health.silent = True
        health.reason = health.reason or "its pages led to no item"
        if host in self._warned:
            return
        self._warned.add(host)
        learner, last = self._learners.by_host.get(host), self._last_bodies.get(host)
        if health.bodies or (not last and learner and learner.watched):
            past = "has stopped giving bodies"
        else:
            past = (
                f"gives no bodies, though it did on {last[:10]}"
                if last
                else "has never given a body"
            )
        logger.warning("%s %s: %s.", host, past, health.reason)
        count(self._crawler, "sites/silent")
        self._crawler.signals.send_catch_log(
            site_silent, host=host, reason=health.reason, spider=self._crawler.spider
        )
