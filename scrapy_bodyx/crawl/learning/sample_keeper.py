"""Where each host's samples are: in memory while there is room, and in the store between crawls."""

from collections import Counter, OrderedDict
from functools import partial

from scrapy_bodyx.crawl.store_sync import StoreSync
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.watch.learner import HostLearner
from scrapy_bodyx.storage.pages import Waiting
from scrapy_bodyx.storage.site_rows import SiteKey
from scrapy_bodyx.storage.store import Store

MAX_SAMPLE_BYTES = 40_000_000  # packed, over all hosts


class SampleKeeper:
    def __init__(self, sync: StoreSync) -> None:
        self._sync = sync
        self._stored = sync.store.pages.waiting_hosts(sync.spider) if sync.store else set()
        self._held: OrderedDict[HostLearner, int] = OrderedDict()  # quietest first
        self._bytes = 0
        self._changed: dict[HostLearner, None] = {}

    async def restore(self, learner: HostLearner) -> None:
        """Give a host the samples that an earlier crawl left."""
        if learner.host not in self._stored:
            return
        waiting = await self._sync.ask(lambda s: s.pages.waiting(self._sync.site(learner.host)))
        if learner.host in self._stored:  # another page may have come meanwhile
            self._stored.remove(learner.host)
            learner.samples = [*(waiting.samples if waiting else ()), *learner.samples]
            for watched in learner.watched if waiting else ():
                watched.misses = Counter(
                    waiting.misses.get(watched.template.body) if waiting else {}
                )

    def note(self, learner: HostLearner) -> None:
        """Past the limit, the host that has been quiet longest gives its samples to the store."""
        if not (learner.samples or learner.used or learner in self._held):
            return
        self._changed[learner] = None
        size = sum(len(sample.page) for sample in (*learner.samples, *learner.used))
        self._bytes += size - self._held.pop(learner, 0)
        if size:
            self._held[learner] = size
        while self._bytes > MAX_SAMPLE_BYTES and len(self._held) > 1:
            quiet, size = self._held.popitem(last=False)
            self._save(quiet)
            self._stored.add(quiet.host)
            self._bytes, quiet.samples = self._bytes - size, []

    def save(self) -> None:
        for learner in list(self._changed):
            self._save(learner)

    def _save(self, learner: HostLearner) -> None:
        self._changed.pop(learner, None)
        misses = {w.template.body: dict(+w.misses) for w in learner.watched if +w.misses}
        waiting, site = Waiting(list(learner.samples), misses), self._sync.site(learner.host)
        self._sync.save(partial(_keep, site, waiting, learner.used))
        learner.used = []


def _keep(site: SiteKey, waiting: Waiting, used: list[Sample], store: Store) -> None:
    store.pages.keep(site, waiting, used)
