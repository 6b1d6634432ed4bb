"""Running a coroutine now and then, under any reactor or none."""

from collections.abc import Callable, Coroutine
from typing import Any

from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.defer import Deferred

from scrapy_bodyx.crawl.compat import looping_call


class Timer:
    """A tick is skipped while the one before it is still running."""

    def __init__(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._seconds, self._work = seconds, work
        self._busy = False
        self._waiting: list[Deferred[None]] = []
        self._loop: Any = None

    def start(self) -> None:
        self._loop = looping_call(self._tick)
        self._loop.start(self._seconds, now=False)

    def stop(self) -> None:
        if self._loop and self._loop.running:
            self._loop.stop()

    async def idle(self) -> None:
        """Wait for the tick that is running, if one is."""
        if self._busy:
            self._waiting.append(ended := Deferred[None]())
            await maybe_deferred_to_future(ended)

    def _tick(self) -> None:
        if not self._busy:
            self._busy = True
            deferred_from_coro(self._run())

    async def _run(self) -> None:
        try:
            await self._work()
        finally:
            self._busy = False
            while self._waiting:
                self._waiting.pop().callback(None)
