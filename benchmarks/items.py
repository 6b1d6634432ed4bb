"""`bodyx items` and the daily job's saved searches, on a large SQLite table of made-up notices."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tables import print_table
from scrapy_bodyx.daily.diary import open_diary
from scrapy_bodyx.daily.job import read_job
from scrapy_bodyx.daily.morning import Morning
from scrapy_bodyx.storage.columns import batches
from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.rows import Row, make_row

REPEATS, DAYS = 3, 730
ROWS_A_DAY, ROWS_OF_ONE_NUMBER = 1_000, 4_000
GOODS = "服务器 交换机 电脑 救护车 电梯 空调 图书 家具 GPU 物业 食材 路灯".split()
TEXT = "本项目资金来源为财政资金，现已具备招标条件，欢迎符合条件的供应商参加投标。\n" * 25
FILTERS = [
    "--help",
    "--since 7d",
    "--seen-since 24h",
    "--host site7.test",
    "--stage call",
    "--buyer 第77区",
    "--min-budget 100万 --max-budget 500万",
    "--where region=R7",
    "--where region=nowhere",
    "--open",
    "--open --unique",
    "--project QC-777",
    "第777批",
    "电梯 OR gpu",
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--file", type=Path, help="Keep the table here, or use the one that is.")


def run(args: Namespace) -> None:
    with TemporaryDirectory() as name:
        folder, random = Path(name), Random(0)
        file = (args.file or folder / "items.db").absolute()
        if not file.exists():
            ages = [DAYS * random.random() for _ in range(args.rows // 3 + 1)]
            _store(file, (_row(n, ages[n // 3], random) for n in range(args.rows)))
        seconds = {text: min(_time(file, text) for _ in range(REPEATS)) for text in FILTERS}
        seconds |= _time_unique(folder, random) | _time_searches(file, args.rows, folder, random)
    rows = {text: {"CPU seconds": figure} for text, figure in seconds.items()}
    print_table(f"{args.rows:,} rows", rows, digits=2)


def _row(n: int, days_ago: float, random: Random, number: str | None = None) -> Row:
    """Each three are a project's call, and two later notices."""
    when = datetime.now(UTC) - timedelta(max(0, days_ago - n % 3 * 12))
    name = f"第{n // 3}批{GOODS[n // 3 % len(GOODS)]}"
    tender = {
        "stage": ("call", "change", "award")[n % 3],
        "number": number or f"QC-{n // 3}",
        "project": name,
        "buyer": f"第{n // 3 % 5_000}区教育局",
        "budget": round(10 ** random.uniform(4, 8)),
        "deadline": f"{when + timedelta(20):%Y-%m-%dT%H:%M}",
    }
    if days_ago < n % 3 * 12:  # that notice is yet to come, so this is another call
        tender |= {"stage": "call", "number": number or f"QD-{n}", "project": f"{name}{n}"}
        when = datetime.now(UTC) - timedelta(days_ago)
    fields = {"title": f"{name}公告", "published": f"{when:%Y-%m-%d}", "body": f"{n}{TEXT}"}
    columns = {"name": f"网站{n // 3 % 500}", "region": f"R{n // 3 % 31}"}
    url = f"http://site{n // 3 % 500}.test/{n}"
    row = make_row(url, "bodyx", fields | {"tender": tender}, columns)
    return row | {"crawled_at": when.isoformat()}


def _store(file: Path, rows: Iterable[Row]) -> None:
    table = ItemTable(f"sqlite:///{file}")
    for batch in batches(rows):
        table.upsert(batch)
    table.database.close()


def _time(file: Path, text: str) -> float:
    command = ["-m", "scrapy_bodyx", "items", "--database", f"sqlite:///{file}", *text.split()]
    before = os.times()
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def _time_unique(folder: Path, random: Random) -> dict[str, float]:
    seconds = {}
    for count in (ROWS_OF_ONE_NUMBER, 2 * ROWS_OF_ONE_NUMBER):
        file = folder / f"{count}.db"
        _store(file, (_row(3 * n, 1, random, number="QC-2026-0001") for n in range(count)))
        label = f"--unique, all of {count:,} rows that share a number"
        seconds[label] = min(_time(file, "--unique --format jsonl") for _ in range(REPEATS))
    return seconds


def _time_searches(file: Path, rows: int, folder: Path, random: Random) -> dict[str, float]:
    """All that a daily run does with its searches: the rechecks, the news and the workbook."""
    searches = (
        f'[[search]]\nwords = "({word} OR 第{n}批) NOT 监理"\nmin_budget = "50万"\n'
        for n, word in enumerate(GOODS[:10])
    )
    (folder / "sites.csv").touch()
    settings = f"sites = 'sites.csv'\ndatabase = 'sqlite:///{file}'\n{''.join(searches)}"
    (folder / "bodyx.toml").write_text(settings, encoding="utf-8")

    def morning() -> float:
        began = time.process_time()
        with open_diary(folder / "diary.db") as diary:
            today = Morning(read_job(folder / "bodyx.toml"), diary, datetime.now().astimezone())
            today.pages_to_recheck()
            today.search()
            today.write_workbook([])
        return time.process_time() - began

    seconds = {"ten saved searches, in a first run": morning()}
    _store(file, (_row(3 * n, 0, random) for n in range(rows, rows + ROWS_A_DAY)))
    return seconds | {f"ten saved searches, after {ROWS_A_DAY:,} new rows": morning()}
