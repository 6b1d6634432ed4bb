"""The process that reads files, one at a time, until its input closes."""

import faulthandler
import os
import signal
import sys
from contextlib import suppress

from scrapy_bodyx.documents import wire
from scrapy_bodyx.documents.file_text import read_file


def main(seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # after Ctrl-C a crawl finishes its items
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no answer
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            data = wire.receive(sys.stdin.buffer)
            # If the parent is killed while this hangs, nobody else would end it.
            faulthandler.dump_traceback_later(2 * seconds, exit=True)
            content = read_file(data)
            faulthandler.cancel_dump_traceback_later()
            wire.send(answers, wire.encode(content))


if __name__ == "__main__":
    main(float(sys.argv[1]))
