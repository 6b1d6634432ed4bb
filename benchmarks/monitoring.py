"""A pass of `bodyx monitor` over many loopback sites with nothing new, on Linux."""

import os
import sqlite3
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from benchmarks.tables import print_table
from example_project.demo_sites import bids
from example_project.demo_sites.server import serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--sites", type=int, default=500)
    parser.add_argument("--remembered", type=int, default=1_000_000)


def run(args: Namespace) -> None:
    with TemporaryDirectory() as name, ExitStack() as servers:
        folder, pages = Path(name), bids.pages()
        urls = [servers.enter_context(serve(pages)) for _ in range(args.sites)]
        (folder / "sites.txt").write_text("\n".join(urls))
        _pass(folder, "-s", "AUTOTHROTTLE_ENABLED=False", "-s", "DOWNLOAD_DELAY=0")
        rows = {"its own pages": _pass(folder)}
        _remember(folder / ".scrapy" / "bodyx.db", args.remembered)
        rows[f"{args.remembered:,} more"] = _pass(folder)
        print_table(f"{args.sites} sites, remembering", rows, digits=1)


def _pass(folder: Path, *settings: str) -> dict[str, float]:
    command = [sys.executable, "-m", "scrapy_bodyx", "monitor", "--sites", "sites.txt", *settings]
    began = time.perf_counter()
    process = subprocess.Popen([*command, "-o", "new.jsonl"], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"the pass failed with status {status}")
    return {
        "items so far": (folder / "new.jsonl").read_bytes().count(b"\n"),
        "seconds": time.perf_counter() - began,
        "CPU seconds": usage.ru_utime + usage.ru_stime,
        "MB": usage.ru_maxrss / 1024,
    }


def _remember(store: Path, count: int) -> None:
    with closing(sqlite3.connect(store)) as db, db:
        keys = ((uuid4().hex,) for _ in range(count))
        db.executemany("INSERT INTO bodyx_seen (spider, page) VALUES ('bodyx', ?)", keys)
