"""Every host of one crawl: their learners, and what is logged, counted and stored about them."""

import logging
from collections import OrderedDict
from collections.abc import Container

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.utils.asyncio import run_in_thread

from scrapy_bodyx.api import failure
from scrapy_bodyx.article import Article
from scrapy_bodyx.crawl.hosts import host_of
from scrapy_bodyx.crawl.memory import Memory
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.crawl.signals import site_redesigned
from scrapy_bodyx.page.document import Document, UnreadablePage, open_page
from scrapy_bodyx.site.learner import HostLearner, Outcome
from scrapy_bodyx.site.revision import Revision

logger = logging.getLogger("scrapy_bodyx")

LARGE_PAGE_BYTES = 300_000  # a larger page is read in a thread
MAX_SAMPLES = 5_000  # over all hosts; past it, the host that has been quiet longest loses its own


class Sites:
    def __init__(self, crawler: Crawler) -> None:
        self.options = Options.from_settings(crawler.settings)
        self.learners: dict[str, HostLearner] = {}
        self._crawler = crawler
        self._sampled: OrderedDict[str, int] = OrderedDict()  # how many samples each host holds
        self._samples = 0
        self._memory = Memory(self.options, crawler, lambda r: self.learner(r.host).adopt(r))
        crawler.signals.connect(self._close, signals.spider_closed)

    def learner(self, host: str) -> HostLearner:
        if host not in self.learners:
            self.learners[host] = HostLearner(host, self.options.standard)
        return self.learners[host]

    def count(self, name: str, by: int = 1) -> None:
        if stats := self._crawler.stats:
            stats.inc_value(f"bodyx/{name}", by)

    async def read(self, response: Response, learn: bool = True) -> tuple[Article, Document | None]:
        """Extract a response, and learn from it. No page makes this raise."""
        learner = self.learner(host_of(response.url))
        try:
            if len(response.body) > LARGE_PAGE_BYTES:
                outcome, document = await run_in_thread(self._examine, learner, response)
            else:
                outcome, document = self._examine(learner, response)
        except Exception as error:
            self.count("pages/unreadable" if isinstance(error, UnreadablePage) else "pages/failed")
            return failure(error, response.url), None
        if learn:
            try:
                self._learn(learner, outcome)
            except Exception:
                logger.exception("Could not learn from %s", response.url)
        return outcome.article, document

    def _examine(self, learner: HostLearner, response: Response) -> tuple[Outcome, Document]:
        if response.status >= 400:
            raise UnreadablePage(f"the response is an error page (HTTP {response.status})")
        document = open_page(response.text if _is_unparsed(response) else response, response.url)
        outcome = learner.examine(document)
        if overrides := self.options.overrides_for(learner.host):
            outcome.article = overrides.apply(outcome.article, document)
        return outcome, document

    def _learn(self, learner: HostLearner, outcome: Outcome) -> None:
        if outcome.analysis and (outcome.served or outcome.contradicted):
            self.count("pages/audited")
        in_use = {watched.template.key for watched in learner.watched if not watched.redesigned}
        self._announce(learner.record(outcome), in_use)
        if outcome.sample:
            self.count("pages/sampled")
            self._samples += len(learner.samples) - self._sampled.pop(learner.host, 0)
            if learner.samples:
                self._sampled[learner.host] = len(learner.samples)
            while self._samples > MAX_SAMPLES:
                host, held = self._sampled.popitem(last=False)
                self._samples -= held
                self._announce(self.learners[host].finish())

    def _announce(self, revisions: list[Revision], in_use: Container[object] = ()) -> None:
        for revision in revisions:
            self._memory.keep(revision)
            host, template = revision.host, revision.template
            if revision.event == "learned" and template.key in in_use:
                logger.debug("Widened %s's template %s", host, template.body)
            elif revision.event == "learned":
                self.count("templates/learned")
                logger.info(
                    "Learned %s from %d pages, with confidence %.2f: body %s, time %s, source %s",
                    *(host, template.agreement.pages, template.confidence),
                    *(template.body, template.published, template.source),
                )
            elif revision.event == "redesigned":
                self.count("redesigns")
                logger.warning(
                    "%s looks redesigned: %s no longer fits. Its pages go to the search "
                    "until it is learned again.",
                    *(host, template.body),
                )
                self._crawler.signals.send_catch_log(
                    site_redesigned, host=host, xpath=template.body, spider=self._crawler.spider
                )
            elif revision.event == "restored":
                logger.info("%s still serves the layout of %s too.", host, template.body)

    async def _close(self) -> None:
        for host, learner in self.learners.items():
            self._announce(learner.finish())
            if learner.is_learned:
                self.count("sites/learned")
            elif guess := learner.guess:
                self.count("sites/unsure")
                logger.info(
                    "Not sure about %s, so it stays on the search: %d of %d pages agree, "
                    "and it needs %d more that do.",
                    *(host, guess.agreement.agreeing, guess.agreement.pages, learner.pages_needed),
                )
        await self._memory.close()


def _is_unparsed(response: Response) -> bool:
    """Whether no one has built the page's tree. Then our own is quicker, and is freed at once.

    Scrapy's is in a reference cycle with the response, and waits for the garbage collector.
    """
    return isinstance(response, HtmlResponse) and getattr(response, "_cached_selector", 0) is None
