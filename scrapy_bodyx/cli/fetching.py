"""Fetching single pages, and their files, for a command that does not crawl."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

from scrapy import Request, Spider
from scrapy.http import Response
from scrapy.settings import Settings

from scrapy_bodyx.cli.project import run_spider
from scrapy_bodyx.crawl.guard import Guard
from scrapy_bodyx.crawl.items.attachment_reader import AttachmentReader
from scrapy_bodyx.crawl.logins import Login, default_login
from scrapy_bodyx.crawl.requests import reason_of
from scrapy_bodyx.documents.content import FileContent
from scrapy_bodyx.fields.attachments import Attachment

FilesOf = Callable[[Response], list[Attachment]]


@dataclass(slots=True)
class Fetched:
    pages: dict[str, Response] = field(default_factory=dict)  # by the name that was given
    readings: dict[str, FileContent] = field(default_factory=dict)  # by URL
    problems: list[str] = field(default_factory=list)


def fetch_pages(urls: dict[str, str], settings: Settings, files_of: FilesOf | None) -> Fetched:
    fetched = Fetched()
    if urls:
        settings = settings.copy()
        for name in ("ADDONS", "FEEDS", "ITEM_PIPELINES"):
            settings.set(name, "{}", "cmdline")
        settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", Guard, 45)
        run_spider(
            _Fetcher, settings, lambda _: None, urls=urls, fetched=fetched, files_of=files_of
        )
    return fetched


class _Fetcher(Spider):
    name = "bodyx"
    urls: dict[str, str]
    fetched: Fetched
    files_of: FilesOf | None
    _reader: AttachmentReader | None = None

    @property
    def logins(self) -> list[Login]:
        return [Login(url, default_login(self.settings)) for url in self.urls.values()]

    async def start(self) -> AsyncIterator[Request]:
        self._reader = AttachmentReader(self.crawler) if self.files_of else None
        for name, url in self.urls.items():
            yield Request(url, errback=self.failed, meta={"name": name}, dont_filter=True)

    async def parse(self, response: Response) -> None:
        self.fetched.pages[response.meta["name"]] = response
        if self._reader and self.files_of:
            files = self.files_of(response)
            readings = await self._reader.read(files, response)
            self.fetched.readings |= {f.url or "": r for f, r in zip(files, readings, strict=True)}

    def failed(self, failure: Any) -> None:
        name = failure.request.meta["name"]
        self.fetched.problems.append(f"cannot fetch {name}: {reason_of(failure.value)}")

    def closed(self, reason: str) -> None:
        if self._reader:
            self._reader.close()
