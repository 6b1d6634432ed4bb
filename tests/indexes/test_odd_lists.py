"""Lists and feeds as sites really write them. Each line of odd_lists.jsonl is one kind."""

import json
from pathlib import Path

import pytest

from scrapy_bodyx import read_index

LINES = Path(__file__).with_name("odd_lists.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_an_odd_list_is_read_whole(case):
    index = read_index(case["index"], case["url"])
    assert index.next == case.get("next", index.next)
    for right, entry in zip(case["entries"], index.entries, strict=True):
        published = entry.published and entry.published[: len(right.get("published") or "?")]
        assert (
            right.items()
            <= {"url": entry.url, "title": entry.title, "published": published}.items()
        )
