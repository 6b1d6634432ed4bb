"""Compare the formulas that the two methods leave open, by the F1 of each method's node alone."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from contextlib import suppress
from statistics import fmean
from unittest.mock import patch

from benchmarks.ablation import Cut
from benchmarks.corpus import BODY_SETS, Record, read_set
from benchmarks.held_out import add_corpus_arguments, unseen
from benchmarks.scoring import body_f1, has_body
from benchmarks.tables import print_table
from scrapy_bodyx.page.document import UnreadablePage, open_page
from scrapy_bodyx.search import candidates, descent
from scrapy_bodyx.search.analysis import read_and_classify
from scrapy_bodyx.search.method_nodes import MethodNodes

METHOD_A: dict[str, Cut] = {
    **{f"A: K = {k}": (candidates, "K", k) for k in (2, 3, 5, 10)},
    "A: geometric pair score": (candidates, "pair_score", lambda one, other: (one * other) ** 0.5),
    "A: mean pair score": (candidates, "pair_score", lambda one, other: (one + other) / 2),
}
METHOD_B: dict[str, Cut] = {
    **{f"B: length ratio {r}": (descent, "MIN_LENGTH_RATIO", r) for r in (0.6, 0.7, 0.8, 0.9)},
    **{f"B: link share {share}": (descent, "FEW_LINKS", share) for share in (0.1, 0.5, 0.7)},
    "B: product node score": (descent, "combine", lambda shares: shares[0] * shares[1] * shares[2]),
    "B: maximum node score": (descent, "combine", max),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser, split="train")


def run(args: Namespace) -> None:
    labelled = [p for n in BODY_SETS for p in read_set(args.corpus, n, args.split) if has_body(p)]
    scores: dict[str, list[float]] = defaultdict(list)
    for pages in unseen(labelled, args.held_out):
        for page in pages:
            with suppress(UnreadablePage):
                for name, f1 in _scores(page).items():
                    scores[name].append(f1)
    rows = {name: {"f1": fmean(values), "pages": len(values)} for name, values in scores.items()}
    print_table("the node alone", rows)


def _scores(page: Record) -> dict[str, float]:
    _, prediction = read_and_classify(open_page(page["html"], page["url"]))
    scores = {}
    for method, variants in enumerate((METHOD_A, METHOD_B)):
        for name, variant in variants.items():
            with patch.object(*variant):
                node = MethodNodes.of(prediction).nodes[method]
            lines = prediction.outline.blocks[node.start : node.end]
            scores[name] = body_f1(page, "\n".join(line.text for line in lines))
    return scores
