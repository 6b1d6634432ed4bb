"""Doing one job on many inputs, on every core and in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from scrapy_bodyx.errors import BodyxError

T = TypeVar("T")
R = TypeVar("R")

INPUTS_A_CORE = 32  # with fewer, starting a process costs more than it saves
BATCH, BATCHES_AHEAD = 8, 4

_job: Callable[[Any], Any]  # in a worker


def in_order(job: Callable[[T], R], inputs: Sequence[T]) -> Iterator[R]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(inputs) // INPUTS_A_CORE)
    if workers < 2:
        yield from map(job, inputs)
        return
    pool = ProcessPoolExecutor(workers, initializer=_begin, initargs=(job,))
    waiting: deque[Future[list[R]]] = deque()
    try:
        for start in range(0, len(inputs), BATCH):
            waiting.append(pool.submit(_do, inputs[start : start + BATCH]))
            if len(waiting) > BATCHES_AHEAD * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenProcessPool:
        raise BodyxError("a worker was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command itself ends the work


def _do(inputs: Sequence[Any]) -> list[Any]:
    return list(map(_job, inputs))
