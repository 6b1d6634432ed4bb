"""A start URL's browser, which is opened only when it is needed, and only a few at a time."""

import asyncio

from scrapy.crawler import Crawler

from scrapy_bodyx.browser.installed import find_browser
from scrapy_bodyx.browser.traffic import Relay
from scrapy_bodyx.browser.window import Window
from scrapy_bodyx.crawl.learning.announcing import count
from scrapy_bodyx.crawl.monitor.courier import Courier
from scrapy_bodyx.messages.reason import Failure, Reason
from scrapy_bodyx.monitoring.list_source import Stopped

BROWSERS_AT_ONCE = 3  # each takes some hundreds of megabytes


class BrowserSeat:
    """Each site has a browser of its own, so that one which hangs or crashes costs no other."""

    def __init__(self, crawler: Crawler, courier: Courier, relay: Relay) -> None:
        self._crawler, self._courier, self._relay = crawler, courier, relay
        self._seats: asyncio.Semaphore = vars(crawler).setdefault(
            "bodyx_browser_seats", asyncio.Semaphore(BROWSERS_AT_ONCE)
        )
        self._window: Window | None = None
        self._opening = asyncio.Lock()

    async def window(self) -> Window:
        """Raises Failure."""
        find_browser()
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            raise Failure(Reason("browser.reactor")) from None
        async with self._opening:
            if self._window is None:
                await self._seats.acquire()
                self._window = Window(self._relay)
                count(self._crawler, "monitor/browsers")
            if self._courier.is_stopped:
                raise Stopped
            return self._window

    async def leave(self) -> None:
        if window := self._window:
            self._window = None
            try:
                await window.close()
            finally:
                self._seats.release()
