"""What is wrong with a start URL's last pass, or with a host's last crawl."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from scrapy_bodyx.messages.reason import Reason
from scrapy_bodyx.storage.health import Health
from scrapy_bodyx.storage.passes import StartHealth

# Most urgent first, each with its tone. Those that are "bad" or "warn" need attention.
STATUSES = {
    "silent": "bad",
    "blocked": "bad",
    "pin broken": "bad",
    "redesigned": "bad",
    "partly redesigned": "bad",
    "overdue": "warn",
    "never confident": "warn",
    "learning": "good",
    "relearned": "good",
    "pinned": "good",
    "learned": "good",
    "only files": "good",
    "read": "good",
    "no notices": "idle",
    "not monitored": "idle",
}
REFUSALS = (401, 403, 407, 429)
# Fewer than these may be a dead link or two, or a few members-only notices.
MIN_FAILING_ENTRIES, MIN_FAILED_REQUESTS, MIN_BLOCKED = 2, 3, 5
HEALTHY_SHARE = 0.2  # of the pages asked for. With no more than this had, nearly all have failed


@dataclass(frozen=True, slots=True)
class Cause:
    status: str
    reason: Reason
    url: str | None = None  # of a page that shows it
    spider: str | None = None

    @property
    def needs_attention(self) -> bool:
        return STATUSES[self.status] in ("bad", "warn")

    @property
    def loses_notices(self) -> bool:
        """These give the exit status 3, a warning in the log, and the signal `site_silent`."""
        return self.status in ("silent", "blocked")


def judge_start(start: StartHealth) -> list[Cause]:
    if start.retired:
        return []
    causes = []
    if start.failing >= MIN_FAILING_ENTRIES and (entry := start.failure) and entry.reason:
        reason = Reason("cause.failing", count=start.failing, url=entry.url, cause=entry.reason)
        causes.append(Cause(_status(entry.reason), reason, entry.url))
    if start.problem:
        causes.append(Cause(_status(start.problem), start.problem, start.url))
    return causes


def remarks_on(start: StartHealth) -> list[Reason]:
    """All that the user should know of a start URL, the worst first."""
    remarks = [cause.reason for cause in judge_start(start)]
    if start.failed and start.failure and start.failing < MIN_FAILING_ENTRIES:
        example = {"url": start.failure.url, "cause": start.failure.reason}
        remarks.append(Reason("remark.failed", count=start.failed, **example))
    if start.given_up:
        remarks.append(Reason("remark.given_up", count=start.given_up))
    return remarks + start.notes


def judge_crawl(crawl: Health, last_body_at: str | None, is_learned: bool) -> Iterator[Cause]:
    """A monitored host's pages are judged with the start URLs that list them."""
    if crawl.problem:
        yield Cause(_status(crawl.problem), crawl.problem, crawl.url)
    if not crawl.monitored and (reason := _loss(crawl, last_body_at, is_learned)):
        is_walled = 2 * crawl.blocked > crawl.items
        yield Cause("blocked" if is_walled else _status(reason), reason, crawl.url)
    for name, count in json.loads(crawl.missed_pins or "{}").items():
        if 2 * count > crawl.bodies:  # not every notice has every field
            reason = Reason("cause.pin", name=name, count=count, bodies=crawl.bodies)
            yield Cause("pin broken", reason, crawl.missed_url)


def _loss(crawl: Health, last_body_at: str | None, is_learned: bool) -> Reason | None:
    had, cause = crawl.bodies + crawl.other, crawl.reason or Reason("cause.dead_end")
    if crawl.silent:
        code = "cause.empty_items" if crawl.items else "cause.no_items"
        return Reason(code, past=_past(crawl, last_body_at, is_learned), crawl=crawl, cause=cause)
    if crawl.failed >= MIN_FAILED_REQUESTS and had <= HEALTHY_SHARE * (had + crawl.failed):
        return Reason("cause.requests", crawl=crawl, cause=cause)
    if crawl.blocked >= MIN_BLOCKED and crawl.blocked > crawl.bodies:
        return Reason("cause.blocked", crawl=crawl)
    return None


def _past(crawl: Health, last_body_at: str | None, is_learned: bool) -> Reason:
    if crawl.bodies:
        return Reason("cause.stopped", crawl=crawl)
    if last_body_at:
        return Reason("cause.gone_silent", at=last_body_at)
    # Its templates may come from crawls whose health was not kept.
    return Reason("cause.no_bodies" if is_learned else "cause.never_a_body")


def _status(reason: Reason) -> str:
    root = reason.root
    is_refused = root.code == "fetch.resting" or root.values.get("status") in REFUSALS
    return "blocked" if is_refused or root.kind == "wall" else "silent"
