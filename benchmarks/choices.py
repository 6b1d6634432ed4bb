"""Compare the formulas that the two methods leave open, on the validation sites."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from types import ModuleType
from unittest.mock import patch

from benchmarks.corpus import Record
from benchmarks.ours import validation_searches
from benchmarks.scoring import body_f1
from benchmarks.tables import print_table
from scrapy_bodyx.page.outline import Node
from scrapy_bodyx.search import descent, rules
from scrapy_bodyx.search.classifier import Verdict
from scrapy_bodyx.site import candidates

Variant = tuple[ModuleType, str, object]
METHOD_A: dict[str, Variant] = {
    **{f"K = {k}": (candidates, "K", k) for k in (2, 3, 5, 10, 20)},
    "pair score: geometric": (candidates, "pair_score", lambda one, other: (one * other) ** 0.5),
    "pair score: mean": (candidates, "pair_score", lambda one, other: (one + other) / 2),
}
METHOD_B: dict[str, Variant] = {
    **{f"length ratio {r}": (rules, "MIN_LENGTH_RATIO", r) for r in (0.5, 0.6, 0.7, 0.8, 0.9)},
    **{f"link share {share}": (rules, "MAX_LINK_SHARE", share) for share in (0.1, 0.3, 0.5, 0.7)},
    "node score: product": (descent, "combine", lambda shares: shares[0] * shares[1] * shares[2]),
    "node score: maximum": (descent, "combine", max),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path, help="from `python -m models.train --hold-out`")


def run(args: Namespace) -> None:
    pages = [(page, found.verdict) for page, found in validation_searches(args.corpus, args.model)]
    _compare("method A's node", METHOD_A, lambda v: candidates.body_candidate(v)[0], pages)
    _compare("method B's node", METHOD_B, rules.best_node, pages)


def _compare(
    title: str,
    variants: dict[str, Variant],
    choose: Callable[[Verdict], Node],
    pages: list[tuple[Record, Verdict]],
) -> None:
    def f1(page: Record, verdict: Verdict, pruned: bool) -> float:
        node = choose(verdict)
        whole = range(node.start, node.end)
        lines = rules.prune(rules.join_siblings(node, verdict), verdict) if pruned else whole
        return body_f1(page, "\n".join(verdict.outline.blocks[n].text for n in lines))

    rows = {}
    for name, (module, attribute, value) in variants.items():
        with patch.object(module, attribute, value):
            rows[name] = {
                "alone": fmean(f1(*pair, pruned=False) for pair in pages),
                "joined and pruned": fmean(f1(*pair, pruned=True) for pair in pages),
            }
    print_table(f"{title}, {len(pages)} pages", rows)
