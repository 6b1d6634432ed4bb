"""What the components of one crawl share."""

from collections.abc import Awaitable, Callable

from scrapy import signals
from scrapy.crawler import Crawler

from scrapy_bodyx.crawl.deliveries import Deliveries
from scrapy_bodyx.crawl.health_watch import HealthWatch
from scrapy_bodyx.crawl.items.outcomes import Outcomes
from scrapy_bodyx.crawl.items.pairing import Pairing
from scrapy_bodyx.crawl.learning.learners import Learners
from scrapy_bodyx.crawl.learning.sampler import Sampler
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.crawl.timer import Timer

SAVE_SECONDS = 30.0  # for samples and health, which are larger and less urgent than templates


class CrawlState:
    def __init__(self, crawler: Crawler) -> None:
        self.options = Options.from_settings(crawler.settings)
        self.sync = StoreSync(self.options, crawler)
        self.learners = Learners(crawler, self.options, self.sync)
        self.health = HealthWatch(crawler, self.learners, self.sync)
        self.sampler = Sampler(crawler, self.learners)
        self.pairing = Pairing(crawler, self.options)
        self.outcomes = Outcomes(crawler, self.learners)
        self.deliveries = Deliveries(crawler, self.sync)
        self.before_close: list[Callable[[], Awaitable[None]]] = []
        self._timer = Timer(SAVE_SECONDS, self._save)
        crawler.signals.connect(self._timer.start, signals.spider_opened)
        crawler.signals.connect(self._close, signals.spider_closed)
        crawler.signals.connect(self._stopped, signals.engine_stopped)

    @classmethod
    def of(cls, crawler: Crawler) -> "CrawlState":
        state: CrawlState | None = vars(crawler).get("bodyx_state")
        if state is None:
            state = vars(crawler)["bodyx_state"] = cls(crawler)
        return state

    async def _save(self) -> None:
        self.learners.keeper.save()
        self.health.save()

    async def _close(self, reason: str) -> None:
        self._timer.stop()
        for call in self.before_close:
            await call()
        await self.learners.close()
        self.health.close(is_finished=reason == "finished")

    async def _stopped(self) -> None:
        """Feeds and the database have been closed by now, so their items are safe."""
        await self.deliveries.close()
        await self.sync.close()
