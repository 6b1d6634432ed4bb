"""Keeping each host's and start URL's health in a crawl, and raising the judge's alarms."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.learning.learners import Learners
from scrapy_bodyx.crawl.signals import site_silent
from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.health.judge import Cause, judge_crawl, judge_start
from scrapy_bodyx.health.tally import Tally
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.urls import host_of

logger = logging.getLogger("scrapy_bodyx")


class HealthWatch:
    def __init__(self, crawler: Crawler, learners: Learners, sync: StoreSync) -> None:
        self.began = datetime.now(UTC).isoformat(timespec="microseconds")
        self.is_monitoring = False
        self._crawler, self._learners, self._sync = crawler, learners, sync
        self._last_bodies = sync.store.health.last_bodies(sync.name) if sync.store else {}
        self._tallies: dict[str, Tally] = {}
        self._changed: set[str] = set()
        self._alarmed: set[str] = set()

    def of(self, url: str) -> Tally:
        """The tally of a URL's host, to be added to."""
        self._changed.add(host := host_of(url))
        if host not in self._tallies:
            options = self._learners.options
            pins = options.overrides_for(host)
            self._tallies[host] = Tally(
                Health(
                    self.began,
                    pins=json.dumps(pins, ensure_ascii=False, default=dict) if pins else None,
                    min_samples=options.standard.min_samples,
                    confidence=options.standard.confidence,
                    shared=options.share_sites,
                    monitored=self.is_monitoring,
                )
            )
        return self._tallies[host]

    def item(self, outcome: Outcome) -> None:
        (tally := self.of(outcome.url)).item(outcome)
        if tally.health.silent:
            self._judge(host_of(outcome.url))

    def start_url(self, start: StartHealth) -> None:
        """A pass has done with a start URL."""
        health = self.of(start.url).health
        health.newest = max(health.newest or "", start.newest or "") or None
        self._sync.save(lambda store: store.passes.write(self._sync.name, [start]))
        if causes := judge_start(start):
            count(self._crawler, "monitor/problems")
            self._alarm(host_of(start.url), causes, f"{start.url}: ")

    def save(self) -> None:
        for host in self._changed:
            if learner := self._learners.by_host.get(host):
                self._tallies[host].health.needed = learner.pages_needed
        if rows := {host: replace(self._tallies[host].health) for host in sorted(self._changed)}:
            self._sync.save(lambda store: store.health.write(self._sync.name, rows))
        self._changed.clear()

    def close(self, is_finished: bool) -> None:
        for host, tally in list(self._tallies.items()):
            self._changed.add(host)
            tally.close(is_finished)
            self._judge(host)
        self.save()
        self._sync.save(lambda store: store.health.trim(self._sync.name))

    def _judge(self, host: str) -> None:
        learner, health = self._learners.by_host.get(host), self._tallies[host].health
        found = judge_crawl(health, self._last_bodies.get(host), bool(learner and learner.watched))
        causes = [cause for cause in found if cause.loses_notices]
        if causes and host not in self._alarmed:
            for cause in causes:
                if cause.reason is not health.problem:  # `bodyx crawl` ends with that one
                    logger.warning("%s: %s", host, cause.reason)
            self._alarm(host, causes)

    def _alarm(self, host: str, causes: Sequence[Cause], prefix: str = "") -> None:
        if host not in self._alarmed:
            self._alarmed.add(host)
            count(self._crawler, "sites/silent")
        for cause in causes:
            self._crawler.signals.send_catch_log(
                site_silent,
                host=host,
                reason=f"{prefix}{cause.reason}",
                spider=self._crawler.spider,
            )
