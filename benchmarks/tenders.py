"""Tender fields against their labels, what is wrongly taken for a tender, and the time."""

import re
import statistics
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.corpus import Record, read_set
from benchmarks.tables import print_table
from scrapy_bodyx import extract, read_tender
from scrapy_bodyx.tenders.record import Tender

FIELDS = "stage number project buyer agency budget deadline winners amount".split()
MONEY = ("budget", "amount")
UNIT = 10_000
REPEATS = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["train", "test"], default="train")


def run(args: Namespace) -> None:
    notices = read_set(args.corpus, "tenders-zh", args.split)
    pages = [notice for notice in notices if "html" in notice]
    rows = {
        f"{len(notices)} texts": score(notices, from_text),
        f"{len(pages)} pages": score(pages, from_page),
    }
    print_table(f"F1, {len({notice['site'] for notice in notices})} sites", rows)
    print_table(
        "Not tenders", {name: _none_share(args, name) for name in ("news-zh", "notices-zh")}
    )
    print_table("CPU time", {"ms a text": _times(notices)}, digits=2)


def from_text(notice: Record) -> Tender | None:
    return read_tender(notice["text"], notice["title"])


def from_page(page: Record) -> Tender | None:
    return extract(page["html"], page["url"]).tender


def score(notices: list[Record], read: Callable[[Record], Tender | None]) -> dict[str, float]:
    right, given, wanted = Counter[str](), Counter[str](), Counter[str]()
    wrong_units = 0
    for notice in notices:
        record = tender.as_dict() if (tender := read(notice)) else {}
        for field, label in notice["tender"].items():
            counts = _tally(field, label, record.get(field))
            for counter, count in zip((right, given, wanted), counts, strict=True):
                counter[field] += count
            wrong_units += field in MONEY and _is_out_by_unit(label, record.get(field))
    f1 = {field: 2 * right[field] / (given[field] + wanted[field] or 1) for field in FIELDS}
    precision = right.total() / (given.total() or 1)
    return f1 | {
        "mean": statistics.fmean(f1.values()),
        "precision": precision,
        "wrong units": wrong_units,
    }


def _tally(field: str, label: Any, value: Any) -> tuple[int, int, int]:
    """How many values are right, given and wanted. A list of labels holds equally right ones."""
    if field == "winners":
        want, got = set(map(_plain, label)), {_plain(winner["name"]) for winner in value or ()}
        return len(want & got), len(got), len(want)
    accepted = label if isinstance(label, list) else [label]
    if value is None:
        return 0, 0, int(None not in accepted)
    if any(one is not None and _agrees(field, one, value) for one in accepted):
        return 1, 1, 1
    return 0, 1, int(None not in accepted)


def _agrees(field: str, label: Any, value: Any) -> bool:
    if field in MONEY:
        return bool(abs(label - value) < 1)
    return bool(value.startswith(label)) if field == "deadline" else _plain(label) == _plain(value)


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def _is_out_by_unit(label: Any, value: float | None) -> bool:
    accepted = filter(None, label if isinstance(label, list) else [label])
    return value is not None and any(round(max(a / value, value / a)) == UNIT for a in accepted)


def _none_share(args: Namespace, name: str) -> dict[str, float]:
    pages = [
        p for p in read_set(args.corpus, name, args.split) if p["kind"] in ("article", "notice")
    ]
    return {"pages": len(pages), "None": statistics.fmean(not from_page(page) for page in pages)}


def _times(notices: list[Record]) -> dict[str, float]:
    times = sorted(min(_milliseconds(notice) for _ in range(REPEATS)) for notice in notices)
    return {"median": statistics.median(times), "mean": statistics.fmean(times), "most": times[-1]}


def _milliseconds(notice: Record) -> float:
    start = time.process_time()
    from_text(notice)
    return 1000 * (time.process_time() - start)
