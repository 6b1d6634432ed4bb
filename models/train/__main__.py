"""Train the classifier on a corpus's train split, and export it as ONNX."""

import argparse
import logging
import warnings
from collections.abc import Iterable
from multiprocessing import Pool
from pathlib import Path
from random import Random

import torch

from benchmarks.corpus import SETS, Record, is_validation, read_set
from models.train.composed import composed_pages
from models.train.examples import Example, make_example
from models.train.fitting import fit, tensors
from models.train.network import INPUTS, Network
from models.train.reworked import reworked_pages

# Pages drawn in each epoch. A site gives at most PAGES_A_SITE, so that none dominates.
DRAWS = {
    "notices-zh": 200,
    "news-zh": 300,
    "news-world": 300,
    "articles": 1200,
    "dates": 150,
    "reworked": 500,
    "composed": 1100,
}
PAGES_A_SITE = 45
REWORKED, COMPOSED = 4000, 12000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "blocks.onnx")
    parser.add_argument("--epochs", type=int, default=22)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hold-out", action="store_true", help="leave out the validation sites")
    args = parser.parse_args()
    logging.basicConfig(level="INFO", format="%(asctime)s %(message)s")
    torch.set_num_threads(1)  # a page's matrices are too small to share out
    sets = prepare(args.corpus, args.seed, args.hold_out)
    network = fit([(sets[name], size) for name, size in DRAWS.items()], args.epochs, args.seed)
    export(network, sets["articles"][0], args.output)


def prepare(corpus: Path, seed: int, hold_out: bool) -> dict[str, list[Example]]:
    random = Random(seed)
    pages = {
        name: _capped(
            p for p in read_set(corpus, name, "train") if not (hold_out and is_validation(p))
        )
        for name in SETS
    }
    bids = read_set(corpus, "bid-texts", "train")
    real = dict(pages)
    pages["reworked"] = reworked_pages(real, bids, REWORKED, random)
    pages["composed"] = composed_pages(real, bids, COMPOSED, random)
    with Pool(2) as pool:
        made = {name: pool.map(make_example, group, 20) for name, group in pages.items()}
    return {name: [example for example in group if example] for name, group in made.items()}


def export(network: Network, example: Example, output: Path) -> None:
    by_group = ("group_words", "group_figures", "spans", "ancestors")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            tuple(tensors(example).values()),
            output,
            input_names=list(INPUTS),
            output_names=["logits", "choices"],
            dynamic_axes={name: {0: "groups" if name in by_group else "blocks"} for name in INPUTS},
            opset_version=17,
            dynamo=False,
        )


def _capped(pages: Iterable[Record]) -> list[Record]:
    kept: dict[tuple[str, str], list[Record]] = {}
    for page in pages:
        kept.setdefault((page["site"], page["kind"]), []).append(page)
    return [page for group in kept.values() for page in group[:PAGES_A_SITE]]


if __name__ == "__main__":
    main()
