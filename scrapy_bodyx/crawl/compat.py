"""Everything in which the Scrapy versions that we run on differ.

Components also take an optional `spider` argument, which 2.13 passes.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

import scrapy
from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.core.engine import ExecutionEngine
from scrapy.http import Response
from scrapy.settings import Settings
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.task import LoopingCall
from twisted.internet.threads import deferToThread

P = ParamSpec("P")
T = TypeVar("T")

HAS_ASYNC_API = scrapy.version_info >= (2, 14)
HAS_THREAD_API = scrapy.version_info >= (2, 15)


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    if not HAS_THREAD_API:
        return await maybe_deferred_to_future(deferToThread(work, *args, **kwargs))
    from scrapy.utils.asyncio import run_in_thread

    return await run_in_thread(work, *args, **kwargs)


async def download(engine: ExecutionEngine, request: Request) -> Response:
    """Not through the scheduler: a pipeline that waits for that can deadlock the crawl."""
    if HAS_ASYNC_API:
        return await engine.download_async(request)
    return await maybe_deferred_to_future(engine.download(request))


async def side_by_side(
    work: Callable[[T], Awaitable[None]], things: Iterable[T], at_once: int
) -> None:
    """Under any reactor. After an error no more work is begun, and the error is raised."""
    waiting = deque(things)
    errors: list[Exception] = []

    async def worker() -> None:
        try:
            while waiting and not errors:
                await work(waiting.popleft())
        except Exception as error:
            errors.append(error)

    for running in [deferred_from_coro(worker()) for _ in range(min(at_once, len(waiting)))]:
        await maybe_deferred_to_future(running)
    if errors:
        raise errors[0]


def close_spider(engine: ExecutionEngine, reason: str) -> None:
    if HAS_ASYNC_API:
        deferred_from_coro(engine.close_spider_async(reason=reason))
    elif engine.spider:
        engine.close_spider(engine.spider, reason)


def looping_call(tick: Callable[[], None]) -> Any:
    if not HAS_ASYNC_API:
        return LoopingCall(tick)
    from scrapy.utils.asyncio import create_looping_call

    return create_looping_call(tick)


def crawler_process(settings: Settings, own_log: bool) -> Any:
    """With `own_log`, Scrapy installs no log handler."""
    from scrapy import crawler

    asyncio = "asyncio" in (settings["TWISTED_REACTOR"] or "")
    asyncio |= not settings.getbool("TWISTED_REACTOR_ENABLED", True)
    kind = crawler.AsyncCrawlerProcess if asyncio and HAS_ASYNC_API else crawler.CrawlerProcess
    if "LOG_INSTALL_ROOT_HANDLER" not in settings:
        return kind(settings, install_root_handler=not own_log)
    if own_log:
        settings.set("LOG_INSTALL_ROOT_HANDLER", False, "cmdline")
    return kind(settings)


class WrappedHttpHandler(HTTP11DownloadHandler):
    """A subclass's `around` is called for each request, with the download that it is to make."""

    async def around(
        self, request: Request, download: Callable[[], Awaitable[Response]]
    ) -> Response:
        return await download()

    if HAS_ASYNC_API or TYPE_CHECKING:

        async def download_request(self, request: Request) -> Response:
            return await self.around(request, partial(super().download_request, request))

    else:

        def download_request(self, request, spider):
            download = partial(super().download_request, request, spider)

            async def awaited():
                return await maybe_deferred_to_future(download())

            return deferred_from_coro(self.around(request, awaited))


def is_parsed(response: Response) -> bool:
    """Whether someone has built the page's tree. Scrapy has no public way to ask."""
    return getattr(response, "_cached_selector", True) is not None
