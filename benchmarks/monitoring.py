"""A pass of `bodyx monitor` over many loopback sites with nothing new, on Linux."""

import os
import sqlite3
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector
from tempfile import TemporaryDirectory
from threading import Thread
from uuid import uuid4

from benchmarks.tables import print_table
from example_project.demo_sites import bids
from example_project.demo_sites.server import server_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--sites", type=int, default=500)
    parser.add_argument("--remembered", type=int, default=1_000_000)


def run(args: Namespace) -> None:
    with TemporaryDirectory() as name:
        folder, urls = Path(name), _serve(bids.pages(), args.sites)
        (folder / "sites.txt").write_text("\n".join(urls))
        _pass(folder, "-s", "AUTOTHROTTLE_ENABLED=False", "-s", "DOWNLOAD_DELAY=0")
        rows = {"its own pages": _pass(folder)}
        with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts at its parent's
            apart.submit(_remember, folder / ".scrapy" / "bodyx.db", args.remembered).result()
        rows[f"{args.remembered:,} more"] = _pass(folder)
        print_table(f"{args.sites} sites, remembering", rows, digits=1)


def _serve(pages: dict[str, bytes], count: int) -> list[str]:
    """One thread listens for all. Hundreds that poll would take CPU time from the pass."""
    selector, servers = DefaultSelector(), [server_of(pages) for _ in range(count)]
    for server in servers:
        selector.register(server, EVENT_READ, server.handle_request)

    def listen() -> None:
        while True:
            for key, _ in selector.select():
                key.data()

    Thread(target=listen, daemon=True).start()
    return [f"http://127.0.0.1:{server.server_port}/" for server in servers]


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
    """Add so many entries to the ledger, over the same start URLs, each with its notice."""
    with closing(sqlite3.connect(store)) as db, db:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA cache_size = -1000000")
        for table, columns in (("listings", "entry"), ("notices", "page name item")):
            rows = list(map(dict, db.execute(f"SELECT * FROM bodyx_{table}")))
            some = islice(cycle(rows), count)
            copies = (row | {name: uuid4().hex for name in columns.split()} for row in some)
            values = ", ".join(f":{name}" for name in rows[0])
            db.executemany(f"INSERT INTO bodyx_{table} VALUES ({values})", copies)
