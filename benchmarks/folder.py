"""`bodyx extract` on a folder of real pages, with one core and with all, on Linux."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpus import read_set
from benchmarks.tables import print_table

SETS = ("notices-zh", "news-zh", "news-world")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--copies", type=int, default=3, help="of each page")


def run(args: Namespace) -> None:
    pages = [page["html"] for name in SETS for page in read_set(args.corpus, name, "test")]
    cores = sorted(os.sched_getaffinity(0))
    with TemporaryDirectory() as folder:
        for n, html in enumerate(pages * args.copies):
            Path(folder, f"{n:05}.html").write_text(html, encoding="utf-8-sig")
        one, every = _time(folder, cores[:1]), _time(folder, cores)
    rows = {
        "1": {"seconds": one},
        str(len(cores)): {"seconds": every, "times as fast": one / every},
    }
    print_table(f"cores, for {len(pages) * args.copies:,} pages", rows, digits=2)


def _time(folder: str, cores: list[int]) -> float:
    os.sched_setaffinity(0, cores)
    began = time.perf_counter()
    command = [sys.executable, "-m", "scrapy_bodyx", "extract", folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began
