"""Waiting for a blocking call, but not for ever."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")

MAX_ABANDONED = 3


class Deadline:
    """No driver's own timeout covers every way in which a server can freeze. This does."""

    def __init__(self) -> None:
        self._abandoned: list[Thread] = []

    @property
    def is_stuck(self) -> bool:
        """Whether a call that was given up on has still not come back."""
        return any(thread.is_alive() for thread in self._abandoned)

    def run(self, work: Callable[[], T], seconds: float | None) -> T:
        """Raises TimeoutError, and leaves the call to a thread that cannot keep Python alive."""
        self._abandoned = [thread for thread in self._abandoned if thread.is_alive()]
        if len(self._abandoned) >= MAX_ABANDONED:
            raise TimeoutError
        result: Future[T] = Future()

        def call() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

        thread = Thread(target=call, daemon=True)
        thread.start()
        thread.join(seconds)
        if thread.is_alive():
            self._abandoned.append(thread)
            raise TimeoutError
        return result.result()
