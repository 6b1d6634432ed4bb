"""A made-up site and a monitor over it, with no Scrapy and no network."""

from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

from scrapy_bodyx.article import Article
from scrapy_bodyx.documents.content import FileContent
from scrapy_bodyx.documents.notice_files import NoticeFiles, ReadFile
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.ledger import Ledger
from scrapy_bodyx.monitoring.list_source import Stopped
from scrapy_bodyx.monitoring.starts import Start
from scrapy_bodyx.monitoring.walk import Plan, Walk
from scrapy_bodyx.outcome import Outcome
from scrapy_bodyx.storage.ledger_tables import LedgerTables
from scrapy_bodyx.storage.passes import StartHealth
from scrapy_bodyx.storage.store import Store

PER_PAGE = 5
START = "http://a.test/list"


def status(code):
    return Reason("fetch.status", status=code)


def day(n):
    return str(date(2024, 3, 1) + timedelta(n))


def run(coroutine):
    """Nothing here really waits."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value


@dataclass
class Posted:
    number: int
    version: int = 0
    url: str = ""
    title: str = ""
    day: str | None = ""
    guid: str | None = None
    trouble: Reason | None = None  # with its page
    missing: Reason | None = None  # with a frame or a file
    file_text: str | None = None

    def __post_init__(self):
        self.url = self.url or f"http://a.test/n/{self.number}.html"
        self.title = self.title or f"Supply of lot {self.number}"
        self.day = day(self.number) if self.day == "" else self.day

    @property
    def body(self):
        return f"Lot {self.number} is for sale.\nBids close in {20 - self.version} days."

    def amend(self):
        self.version += 1
        self.title += " (corrected)"


class WatchedSite:
    """`rows` is its list. `pages` has what stands in a page's place: a Reason or an Index."""

    def __init__(self, numbers=(), store=None, start=START):
        self.rows, self.pages = [Posted(n) for n in numbers], {}
        self.store, self.start = store or Store("sqlite://"), Start(start)
        self.now = datetime(2024, 6, 1, tzinfo=UTC)
        self.unlisted, self.query, self.index_options = [], "", {}
        self.items, self.asked = [], []
        self.steps_left = self.is_disk_full = None

    def post(self, *numbers):
        self.rows[:0] = map(Posted, numbers)

    def row(self, number):
        return next(row for row in (*self.rows, *self.unlisted) if row.number == number)

    def monitor(self, cut=None, killed=False, days=1, **plan):
        """One pass, some days after the last. It is cut after so many steps."""
        self.now += timedelta(days=days)
        self.asked, self.steps_left, before = [], cut, len(self.items)
        self.ledger = Ledger(self._ask)
        self.health = StartHealth(self.start.url, self.now.isoformat())
        walk = Walk(self.start, Plan(**plan), self.health, self.ledger, self, lambda: self.now)
        with suppress(Stopped):
            run(walk.run())
        if not killed:
            self.commit()
        self.new = self.items[before:]
        return [self.number_of(item) for item in self.new]

    def commit(self):
        async def is_safe():
            return True

        run(self.ledger.write(is_safe))

    def number_of(self, item):
        return int(item.article.title.split()[3])

    async def index(self, position):
        number = int(position or 1) if (position or "1").isdecimal() else position
        self._step(f"page {number}")
        if isinstance(stand_in := self.pages.get(number), Reason):
            raise Failure(stand_in)
        return stand_in or self.page(number)

    def page(self, number):
        rows = self.rows[(number - 1) * PER_PAGE :][:PER_PAGE]
        entries = tuple(Entry(row.url + self.query, row.title, row.day, row.guid) for row in rows)
        onward = str(number + 1) if number * PER_PAGE < len(self.rows) else None
        return replace(Index(entries, onward), **self.index_options)

    @asynccontextmanager
    async def open(self, entry):
        at_url = [r for r in (*self.rows, *self.unlisted) if r.url == entry.url.partition("?s=")[0]]
        self._step(at_url[0].number)
        yield SimpleNamespace(outcome=self._outcome(at_url[0], entry.url), deliver=self._deliver)

    async def each(self, work, things):
        for thing in list(things):
            await work(thing)

    def _outcome(self, row, url):
        if row.trouble:
            return Outcome.failed(url, row.trouble)
        article = Article("search", title=row.title, published=row.day or day(row.number))
        vars(article).update(body=row.body, images=[], attachments=[])
        file = ReadFile(Attachment("Terms", url + ".pdf"), FileContent(row.file_text))
        files = NoticeFiles([file]) if row.file_text else None
        return Outcome(url, article, has_headline=True, files=files, missing=row.missing)

    async def _deliver(self, item):
        self._step(None)
        if self.is_disk_full:
            raise Failure(Reason("walk.unwritten", error="the disk is full"))
        self.items.append(item)
        return True

    def _step(self, request):
        if self.steps_left is not None:
            if self.steps_left % 3 == 1:  # as a crawl does, now and then
                self.commit()
            if self.steps_left == 0:
                raise Stopped
            self.steps_left -= 1
        if request is not None:
            self.asked.append(request)

    async def _ask(self, work):
        return work(LedgerTables(self.store.database, "bodyx", "bodyx"))
