"""`bodyx items` on a large SQLite table of made-up notices."""

import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime, timedelta
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tables import print_table
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import Row, make_row

BATCH, REPEATS, DAYS = 2_000, 3, 730
TEXT = "本项目资金来源为财政资金，现已具备招标条件，欢迎符合条件的供应商参加投标。\n" * 25
FILTERS = [
    "--help",
    "--since 7d",
    "--seen-since 24h",
    "--host site7.test",
    "--stage call",
    "--buyer 第77区",
    "--min-budget 100万 --max-budget 500万",
    "--open",
    "--open --unique",
    "--project QC-777",
    "第777批",
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rows", type=int, default=200_000)


def run(args: Namespace) -> None:
    with TemporaryDirectory() as folder:
        url, random = f"sqlite:///{folder}/items.db", Random(0)
        table = ItemTable(url)
        for first in range(0, args.rows, BATCH):
            table.upsert([_row(n, random) for n in range(first, min(first + BATCH, args.rows))])
        table.database.close()
        rows = {
            text: {"seconds": min(_time(url, text) for _ in range(REPEATS))} for text in FILTERS
        }
    print_table(f"{args.rows:,} rows", rows, digits=2)


def _row(n: int, random: Random) -> Row:
    when = datetime.now(UTC) - timedelta(DAYS * random.random())
    tender = {
        "stage": random.choice(["call", "call", "award", "change"]),
        "number": f"QC-{n // 3}",
        "project": f"第{n // 3}批设备",
        "buyer": f"第{n // 3 % 5_000}区教育局",
        "budget": round(10 ** random.uniform(4, 8)),
        "deadline": f"{when + timedelta(20):%Y-%m-%dT%H:%M}",
    }
    fields = {"title": f"第{n}批设备公告", "published": f"{when:%Y-%m-%d}", "body": f"{n}{TEXT}"}
    row = make_row(f"http://site{n % 500}.test/{n}", "bodyx", fields | {"tender": tender}, {})
    return row | {"crawled_at": when.isoformat()}


def _time(url: str, text: str) -> float:
    command = [sys.executable, "-m", "scrapy_bodyx", "items", "--database", url, *text.split()]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began
