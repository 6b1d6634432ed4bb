"""Running a coroutine now and then, under any reactor or none."""

from collections.abc import Callable, Coroutine
from typing import Any

from scrapy.utils.defer import deferred_from_coro

from scrapy_bodyx.crawl.compat import looping_call


class Timer:
    """A tick is skipped while the one before it is still running."""

    def __init__(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._seconds, self._work = seconds, work
        self._busy = False
        self._loop: Any = None

    def start(self) -> None:
        self._loop = looping_call(self._tick)
        self._loop.start(self._seconds, now=False)

    def stop(self) -> None:
        if self._loop and self._loop.running:
            self._loop.stop()

    def _tick(self) -> None:
        if not self._busy:
            self._busy = True
            deferred_from_coro(self._run())

    async def _run(self) -> None:
        try:
            await self._work()
        finally:
            self._busy = False
