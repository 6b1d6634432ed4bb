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
FOLDS = 4  # the train sites are dealt into folds, for cross-validation


def read_set(folder: Path, name: str, split: str) -> list[Record]:
    """The pages of "train" or "test"."""
    with lzma.open(folder / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        pages = map(json.loads, lines)
        return [page for page in pages if page.get("split", "train") == split]


def fold_of(page: Record) -> int:
    """A text that has no site goes by its own words."""
    return crc32((page.get("site") or page["text"]).encode()) % FOLDS


def by_site(pages: Iterable[Record]) -> dict[str, list[Record]]:
    sites = defaultdict(list)
    for page in pages:
        sites[page["site"]].append(page)
    return sites
