"""Reading files in a child process, so that a hang or a crash costs only that file."""

import os
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib.util import find_spec
from threading import Event, Lock

from scrapy_bodyx.documents import wire
from scrapy_bodyx.documents.content import (
    MAX_BYTES,
    MAX_MEMORY,
    MAX_SECONDS,
    MEGABYTE,
    TOO_LARGE,
    FileContent,
)
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.messages.reason import Reason

CHECK_SECONDS = 0.05
CLOSED = Reason("file_reader.closed")

_LIBRARIES = ("filetype", "office_oxide", "olefile", "openpyxl", "psutil", "pypdfium2", "xlrd")


def require_documents() -> None:
    """Raise unless the libraries that read files are installed."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise BodyxError(Reason("file.needs_extra", missing=missing))


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None


class DocumentReader:
    """Any thread may call it. Files are read one at a time, by a process that starts on demand."""

    # multiprocessing would import the program's __main__ again, or fork its threads.
    command = (sys.executable, "-P", "-m", "scrapy_bodyx.documents.worker")

    def __init__(self, seconds: float = MAX_SECONDS, memory: int = MAX_MEMORY) -> None:
        require_documents()
        self.seconds, self.memory = seconds, memory
        self._lock, self._closed = Lock(), Event()
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, data: bytes) -> FileContent:
        """A file's text, or why it has none. No file makes this raise."""
        if len(data) > MAX_BYTES:
            return FileContent(error=TOO_LARGE)
        with self._lock:
            if self._closed.is_set():
                return FileContent(error=CLOSED)
            try:
                process = self._running()
            except OSError as error:
                return FileContent(error=Reason("file_reader.not_started", error=str(error)))
            return self._read_in(process, data)

    def close(self) -> None:
        """End the process. A file that is being read, or waits to be, gets an error."""
        self._closed.set()
        with self._lock:
            self._stop()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = subprocess.Popen(
                [*self.command, str(self.seconds)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            )
        return self._process

    def _read_in(self, process: subprocess.Popen[bytes], data: bytes) -> FileContent:
        # A pipe has no time limit on Windows, so a thread waits on it while this one watches.
        with ThreadPoolExecutor(1) as thread:
            answer = thread.submit(_ask, process, data)
            cause = None
            try:
                cause = self._watch(answer, process.pid)
            finally:
                if cause or not answer.done():
                    process.kill()
        if not cause and not answer.exception():
            return answer.result()
        self._stop()
        return FileContent(error=cause or Reason("file.crashed", status=process.returncode))

    def _watch(self, answer: Future[FileContent], pid: int) -> Reason | None:
        """Wait for the answer, or else say why it cannot be waited for."""
        end = time.monotonic() + self.seconds
        while not wait([answer], CHECK_SECONDS).done:
            if self._closed.is_set():
                return CLOSED
            if time.monotonic() > end:
                return Reason("file.too_slow", limit=self.seconds)
            if _memory_of(pid) > self.memory:
                return Reason("file.too_much_memory", limit=self.memory // MEGABYTE)
        return None

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # closes the pipes, which may hold unsent bytes
                pass
            process.wait()


def _ask(process: subprocess.Popen[bytes], data: bytes) -> FileContent:
    assert process.stdin
    assert process.stdout
    wire.send(process.stdin, data)
    return wire.decode(wire.receive(process.stdout))


def _memory_of(pid: int) -> int:
    """On Windows, a virtual environment's Python is a launcher, and the reader is its child."""
    import psutil

    try:
        process = psutil.Process(pid)
        return sum(one.memory_info().rss for one in (process, *process.children()))
    except psutil.Error:
        return 0
