"""The corpus's measures: F1 over runs of four tokens for bodies, exact matches for fields."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from benchmarks.corpus import Record

RUN = 4
CLEAN_F1 = 0.95
_CJK = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_TOKEN = re.compile(rf"[{_CJK}]|[^\W{_CJK}]+")


def tokenise(text: str | None) -> list[str]:
    """Words, and Chinese or Japanese characters one by one."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text or "").casefold())


def has_body(page: Record) -> bool:
    return page["kind"] != "list" and bool(page.get("body"))


def body_f1(page: Record, body: str | None) -> float:
    optional = page.get("optional", ())
    return _f1(_runs(page["body"], optional), _runs(body, optional))


def field_matches(field: str, page: Record, value: str | None) -> bool:
    if field == "published":
        return bool(page[field][:10] == (value or "")[:10])
    return "".join(tokenise(page[field])) == "".join(tokenise(value))


def summarise(results: Sequence[tuple[Record, Record]]) -> dict[str, float]:
    """Each measure that has labels, over pairs of a page and what was extracted from it."""
    details = [(page, item) for page, item in results if page["kind"] != "list"]
    bodies = [(p, body_f1(p, item.get("body"))) for p, item in details if p.get("body") is not None]
    series: dict[str, Sequence[float]] = {
        "f1": [f1 for _, f1 in bodies],
        "bid_f1": [f1 for page, f1 in bodies if page["kind"] == "bid"],
        "clean": [f1 >= CLEAN_F1 for _, f1 in bodies],
        "indexes_empty": [not item.get("body") for page, item in results if page["kind"] == "list"],
    }
    for field in ("title", "published", "source", "author"):
        labelled = [(page, item) for page, item in details if page.get(field) is not None]
        series[field] = [field_matches(field, page, item.get(field)) for page, item in labelled]
    summary = {name: fmean(values) for name, values in series.items() if values}
    wanted: Counter[object] = Counter()
    found: Counter[object] = Counter()
    for page, item in details:
        if "attachments" in page:
            wanted.update((page["url"], *tokenise(name)) for name in page["attachments"])
            found.update((page["url"], *tokenise(a["name"])) for a in item.get("attachments", ()))
    return summary | {"attachments": _f1(wanted, found)} if wanted else summary


def _runs(text: str | None, optional: Sequence[str]) -> Counter[object]:
    spaced = " ".join(["", *tokenise(text), ""])
    for passage in optional:
        spaced = spaced.replace(" ".join(["", *tokenise(passage), ""]), " ", 1)
    words = spaced.split()
    if 0 < len(words) < RUN:
        return Counter([tuple(words)])
    return Counter(zip(*(words[shift:] for shift in range(RUN)), strict=False))


def _f1(wanted: Counter[object], found: Counter[object]) -> float:
    total = wanted.total() + found.total()
    return 2 * (wanted & found).total() / total if total else 1.0
