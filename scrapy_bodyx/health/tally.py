"""Counting what one host's pages give in one crawl."""

import json
from collections import Counter

from scrapy_bodyx.comparing.comparison import Comparison
from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.storage.health import Health

# A host that has given bodies in this crawl has stopped after this many blocked pages running, or
# this many items with no body. Indexes give those too, so it takes far more.
BLOCKED_RUN, EMPTY_RUN = 5, 50


class Tally:
    def __init__(self, health: Health) -> None:
        self.health = health
        self.leads = 0  # requests that its pages gave
        self._empty = self._blocked = 0  # since the last body
        self._missed_pins: Counter[str] = Counter()
        self._causes: Counter[object] = Counter()

    def page(self, url: str) -> None:
        self.health.pages += 1
        self.health.url = self.health.url or url

    def failure(self, url: str, reason: Reason) -> None:
        self.health.failed += 1
        self.blame(url, reason)

    def blame(self, url: str, reason: Reason) -> None:
        """The commonest cause is kept, so that one missing page does not hide many refusals."""
        self._causes[reason.gist] += 1
        if self._causes.most_common(1)[0][0] == reason.gist:
            self.health.reason, self.health.url = reason, url

    def item(self, outcome: Outcome) -> None:
        if outcome.by_spider or outcome.file:
            self.health.files += bool(outcome.file)
            self.health.other += 1
        elif outcome.article.method == "none":
            self._empty_item(outcome)
        else:
            self._body(outcome)

    def compare(self, fields: dict[str, Comparison]) -> None:
        """It makes a new dict, since the old one may be on its way to the store."""
        known = self.health.compared or {}
        sums = {name: known.get(name, Comparison()) + one for name, one in fields.items()}
        self.health.compared = known | sums

    def close(self, is_finished: bool) -> None:
        health = self.health
        if not health.bodies and (health.items or (is_finished and self._is_dead_end())):
            health.silent = not health.monitored

    def _body(self, outcome: Outcome) -> None:
        health, article = self.health, outcome.article
        health.site += article.method == "site"
        health.search += article.method == "search"
        health.newest = max(health.newest or "", (article.published or "")[:10]) or None
        health.silent, self._empty, self._blocked = False, 0, 0
        health.url = health.url if health.reason else outcome.url
        if article.why and article.why.code == "body.pin_missed":
            self._missed_pins.update(article.why.values["fields"])
            health.missed_pins, health.missed_url = json.dumps(self._missed_pins), outcome.url

    def _empty_item(self, outcome: Outcome) -> None:
        self.health.none += 1
        self.health.blocked += outcome.is_wall
        self._empty, self._blocked = self._empty + 1, self._blocked + outcome.is_wall
        if outcome.why:
            self.blame(outcome.url, outcome.why)
        if self._blocked >= BLOCKED_RUN or self._empty >= EMPTY_RUN:
            self.health.silent = not self.health.monitored

    def _is_dead_end(self) -> bool:
        """Whether a host with no items was crawled to its end, and not merely passed through."""
        health = self.health
        # Requests that never came back went to another host or worker, or were filtered as seen.
        is_passed_on = self.leads >= health.pages and not health.failed
        return not (health.other or health.known or health.problem or is_passed_on)
