"""Every host's learner in one crawl, and the way of a response through it."""

import logging
from functools import partial

from scrapy.crawler import Crawler
from scrapy.http import Response

from scrapy_bodyx.api import failure
from scrapy_bodyx.crawl.learning.announcing import announce, announce_end, count
from scrapy_bodyx.crawl.learning.reteaching import retaught
from scrapy_bodyx.crawl.learning.sample_keeper import SampleKeeper
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.requests import RequestContext
from scrapy_bodyx.crawl.responses import LIGHT_TAGS, is_heavy, off_reactor, open_response
from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.page.document import UnreadablePage
from scrapy_bodyx.site.apply.extraction import Extraction
from scrapy_bodyx.site.watch.learner import HostLearner, judge
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.store import SHARED
from scrapy_bodyx.urls import host_of

logger = logging.getLogger("scrapy_bodyx")


class Learners:
    def __init__(self, crawler: Crawler, options: Options, sync: StoreSync) -> None:
        self.options = options
        self.by_host: dict[str, HostLearner] = {}
        self.keeper = SampleKeeper(sync)
        self._crawler, self._sync = crawler, sync
        self._busy: set[str] = set()  # the hosts that are being judged
        self._retaught: set[str] = set()
        self._taught: set[str] = set()
        sync.follow(lambda revision: self.of(revision.host).adopt(revision))
        for spider in (SHARED, sync.spider) if sync.store else ():
            for site, lesson in (
                sync.store.pages.lessons(spider=spider) if sync.store else {}
            ).items():
                self.of(site.host).lesson = lesson

    def of(self, host: str) -> HostLearner:
        if host not in self.by_host:
            options = self.options
            self.by_host[host] = HostLearner(host, options.standard, options.pins_for(host))
        return self.by_host[host]

    def count(self, name: str, by: int = 1) -> None:
        count(self._crawler, name, by)

    async def read(self, response: Response, learn: bool = True) -> Outcome:
        """Extract a response, and learn from it. No page makes this raise."""
        learner = self.of(host_of(response.url))
        try:
            await self._prepare(learner)
            reading = await off_reactor(
                is_heavy(response), lambda: learner.examine(open_response(response))
            )
        except Exception as error:
            self.count("pages/unreadable" if isinstance(error, UnreadablePage) else "pages/failed")
            return Outcome(response.url, failure(error, response.url))
        same_wall = tuple(learner.screen(reading))
        if reading.blocked:
            self.count("pages/blocked")
        elif learn:
            await self._learn(learner, reading, response)
        return Outcome(
            response.url, reading.article, reading.document, reading.has_headline, same_wall
        )

    async def close(self) -> None:
        for learner in list(self.by_host.values()):
            if learner.is_undecided:
                await self._judge(learner)
            announce_end(learner, self._crawler)
        self.keeper.save()

    async def _prepare(self, learner: HostLearner) -> None:
        await self.keeper.restore(learner)
        if learner.host not in self._taught and learner.is_untaught:
            self._taught.add(learner.host)
            await self._judge(learner, inline=True)  # no page should go by before it

    async def _learn(self, learner: HostLearner, reading: Extraction, response: Response) -> None:
        if any(attempt.audit for attempt in reading.attempts):
            self.count("pages/audited")
        latest = learner.samples[-1:]
        self._publish(learner.record(reading))
        if learner.samples[-1:] != latest:
            self.count("pages/sampled")
        if learner.doubts_lesson and learner.host not in self._retaught:
            await self._reteach(learner, response)
        if learner.is_due:
            await self._judge(learner)
        self.keeper.note(learner)

    async def _reteach(self, learner: HostLearner, response: Response) -> None:
        """Once in a crawl. No template is learned meanwhile, since it would lack the examples."""
        self._retaught.add(learner.host)
        self._busy.add(learner.host)
        try:
            lesson = await retaught(
                learner, RequestContext.of(response, self._crawler), self._crawler
            )
        finally:
            self._busy.discard(learner.host)
        if lesson != learner.lesson:
            learner.lesson, site = lesson, self._sync.site(learner.host)
            self._sync.save(lambda store: store.teach({site: (lesson, [])}))

    async def _judge(self, learner: HostLearner, inline: bool = False) -> None:
        if learner.host in self._busy:
            return
        self._busy.add(learner.host)
        samples = list(learner.samples)
        pages = [*samples, *(example.page for example in learner.lesson.examples)]
        heavy = not inline and sum(page.tags for page in pages) > LIGHT_TAGS
        try:
            results = await off_reactor(
                heavy, partial(judge, samples, learner.lesson, learner.standard)
            )
        except Exception:
            logger.exception("Could not learn from the samples of %s", learner.host)
            learner.samples, results = [], []
        finally:
            self._busy.discard(learner.host)
        self._publish(learner.conclude(results))
        self.keeper.note(learner)

    def _publish(self, revisions: list[Revision]) -> None:
        if revisions:
            self._sync.save(lambda store: store.add(self._sync.spider, revisions))
        for revision in revisions:
            announce(revision, self._crawler)
