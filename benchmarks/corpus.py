"""Reading a corpus folder: one `NAME.jsonl.xz` a set, one labelled page a line."""

import json
import lzma
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

Record: TypeAlias = dict[str, Any]

BODY_SETS = ("notices-zh", "news-zh", "news-world", "articles")
SETS = (*BODY_SETS, "dates")
FOLDS, VALIDATION_FOLDS = 4, 2  # the train sites are dealt into folds; the first are for validation


def read_set(folder: Path, name: str, split: str) -> list[Record]:
    """The pages of "train" or "test", or of "validation", which is a part of "train"."""
    with lzma.open(folder / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        pages = [json.loads(line) for line in lines]
    if split == "validation":
        return [page for page in pages if page["split"] == "train" and is_validation(page)]
    return [page for page in pages if page.get("split", "train") == split]


def is_validation(page: Record) -> bool:
    return fold_of(page) < VALIDATION_FOLDS


def fold_of(page: Record) -> int:
    """A text that has no site goes by its own words."""
    return crc32((page.get("site") or page["text"]).encode()) % FOLDS


def by_site(pages: Iterable[Record]) -> dict[str, list[Record]]:
    sites = defaultdict(list)
    for page in pages:
        sites[page["site"]].append(page)
    return sites
