"""Fetching an item's files, and reading their text."""

from cachetools import LRUCache
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import DeferredSemaphore

from scrapy_bodyx.crawl.compat import in_thread
from scrapy_bodyx.crawl.guard import LED_BY
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.requests import FILE, RequestContext, fetch
from scrapy_bodyx.documents.child_process import DocumentReader, has_ocr
from scrapy_bodyx.documents.content import MAX_BYTES, NEEDS_OCR, TOO_LARGE, FileContent
from scrapy_bodyx.documents.notice_files import NoticeFiles, ReadFile
from scrapy_bodyx.fields.attachments import Attachment
from scrapy_bodyx.messages.reason import Failure, Reason

MAX_FILES = 10  # of one item
FILES_AT_ONCE = 4  # in memory, over the whole crawl
MAX_KEPT_CHARS = 5_000_000  # many notices offer the same form, which is then fetched once


class AttachmentReader:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler, self._reader = crawler, DocumentReader()
        self._turns = DeferredSemaphore(FILES_AT_ONCE)
        self._kept: LRUCache[str, FileContent] = LRUCache(
            MAX_KEPT_CHARS, lambda reading: min(1000 + len(reading.text or ""), MAX_KEPT_CHARS)
        )

    async def read_notice(
        self, files: list[Attachment], pictures: list[Attachment], page: Response
    ) -> NoticeFiles:
        """A notice's attachments, and its pictures if it has no text. No file makes this raise."""
        attached = await self.read(files, page)
        unread = [FileContent(error=NEEDS_OCR)] * len(pictures)
        pictured = await self.read(pictures, page) if pictures and has_ocr() else unread
        return NoticeFiles(
            list(map(ReadFile, files, attached)), list(map(ReadFile, pictures, pictured))
        )

    async def read(self, files: list[Attachment], page: Response) -> list[FileContent]:
        """One reading for each file. No file makes this raise."""
        readings = []
        for number, file in enumerate(files):
            if number >= MAX_FILES:
                reading = FileContent(error=Reason("file.too_many", limit=MAX_FILES))
            elif not file.url:
                reading = FileContent(error=Reason("file.no_address"))
            else:
                reading = self._kept.get(file.url) or await self._read(file.url, page)
            count(self._crawler, "attachments/unread" if reading.error else "attachments/read")
            readings.append(reading)
        return readings

    def close(self) -> None:
        self._reader.close()

    async def _read(self, url: str, page: Response) -> FileContent:
        await maybe_deferred_to_future(self._turns.acquire())
        try:
            content = page.body if url == page.url else await self._fetch(url, page)
            reading = await in_thread(self._reader.read, content)
        except ValueError:
            return FileContent(error=Reason("file.no_address"))
        except Failure as failure:
            cause = failure.reason.root
            return FileContent(error=TOO_LARGE if cause.code == "refused.too_large" else cause)
        finally:
            self._turns.release()
        if reading.text:
            self._kept[url] = reading
        return reading

    async def _fetch(self, url: str, page: Response) -> bytes:
        request = RequestContext.of(page, self._crawler).request(url, FILE)
        request.meta.update(
            {LED_BY: page.url, "download_maxsize": MAX_BYTES, "download_warnsize": 0}
        )
        return (await fetch(self._crawler, request)).body
