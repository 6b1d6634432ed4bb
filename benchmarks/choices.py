"""Compare the formulas that the two methods leave open, on the validation sites."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from types import ModuleType
from unittest.mock import patch

from benchmarks.corpus import BODY_SETS, Record, read_set
from benchmarks.ours import using_model
from benchmarks.scoring import body_f1
from benchmarks.tables import print_table
from scrapy_bodyx.page.document import UnreadablePage, open_page
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search import descent, rules
from scrapy_bodyx.search.analysis import search
from scrapy_bodyx.search.classifier import Verdict
from scrapy_bodyx.site import candidates

Variant = tuple[ModuleType, str, object]
METHOD_A: dict[str, Variant] = {
    **{f"K = {k}": (candidates, "K", k) for k in (3, 5, 10, 20)},
    "pair score: minimum": (candidates, "pair_score", min),
    "pair score: mean": (candidates, "pair_score", lambda one, other: (one + other) / 2),
}
METHOD_B: dict[str, Variant] = {
    **{f"length ratio {r}": (rules, "MIN_LENGTH_RATIO", r) for r in (0.7, 0.8, 0.9, 0.95)},
    **{f"link share {share}": (rules, "MAX_LINK_SHARE", share) for share in (0.3, 0.5, 0.7)},
    "node score: product": (descent, "combine", lambda shares: shares[0] * shares[1] * shares[2]),
    "node score: maximum": (descent, "combine", max),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path, help="from `python -m models.train --hold-out`")


def run(args: Namespace) -> None:
    pages = []
    with using_model(args.model):
        for page in (p for name in BODY_SETS for p in read_set(args.corpus, name, "validation")):
            with suppress(UnreadablePage):
                if page.get("body"):
                    pages.append((page, search(open_page(page["html"])).verdict))
    _compare("method A's node", METHOD_A, lambda v: candidates.body_candidate(v)[0], pages)
    _compare("method B's node", METHOD_B, rules.best_node, pages)


def _compare(
    title: str,
    variants: dict[str, Variant],
    choose: Callable[[Verdict], Node],
    pages: list[tuple[Record, Verdict]],
) -> None:
    def f1(page: Record, verdict: Verdict) -> float:
        node = choose(verdict)
        return body_f1(
            page, "\n".join(b.text for b in verdict.outline.blocks[node.start : node.end])
        )

    rows = {}
    for name, (module, attribute, value) in variants.items():
        with patch.object(module, attribute, value):
            rows[name] = {"F1": fmean(f1(*pair) for pair in pages)}
    print_table(f"{title}, {len(pages)} pages", rows)
