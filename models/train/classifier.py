"""Preparing the classifier's examples, training it, and exporting it as ONNX."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
import torch

from benchmarks.corpus import Record
from models.train.composed import composed_pages
from models.train.crowded import crowded_pages, emptied_pages
from models.train.examples import Example, make_example
from models.train.fitting import fit
from models.train.network import INPUTS, Network
from models.train.repeats import with_siblings
from models.train.reworked import inset_pages, reworked_pages
from scrapy_bodyx.search.siblings import repeat_inputs

Sets: TypeAlias = dict[str, list[Example]]

# Pages drawn in each epoch. A site gives at most PAGES_A_SITE, so that none dominates.
DRAWS = {
    "notices-zh": 150,
    "news-zh": 250,
    "news-world": 300,
    "articles": 1000,
    "dates": 100,
    "inset": 350,
    "reworked": 300,
    "crowded": 350,
    "composed": 1000,
}
# Pages with no body teach the small models little, so only the shipped classifier sees these.
LAST_DRAWS = DRAWS | {"indexes": 100, "emptied": 150}
PAGES_A_SITE = 45
REWORKED, CROWDED, COMPOSED, EMPTIED = 500, 500, 2500, 80  # made from each fold
_NARROW_INPUTS = ("chars", "grams", "terms", "words", "group_words")


def prepare(fold: dict[str, list[Record]], random: Random) -> Sets:
    """The examples of one fold's real pages, and of the pages that are made from them alone."""
    bids = fold["bid-texts"]
    real = {name: _capped(pages) for name, pages in fold.items() if name in LAST_DRAWS}
    made = {
        "inset": inset_pages(real, random),
        "reworked": reworked_pages(real, bids, REWORKED, random),
        "crowded": crowded_pages(real, CROWDED, random),
        "composed": composed_pages(real, bids, COMPOSED, random),
    }
    made["emptied"] = emptied(real, bids)
    return {name: with_siblings(pages) for name, pages in real.items()} | {
        name: [*filter(None, map(make_example, pages))] for name, pages in made.items()
    }


def emptied(real: dict[str, list[Record]], bids: list[Record]) -> list[Record]:
    """Real and made-up pages in equal parts."""
    random = Random(0)
    news = real["notices-zh"] + real["news-zh"] + real["news-world"]
    sources = news, composed_pages(real, bids, 2 * EMPTIED, random)
    return [page for pages in sources for page in emptied_pages(pages, EMPTIED, random)]


def new_network() -> Network:
    torch.set_num_threads(1)  # the matrices are too small to share out
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    return Network()


def train(
    network: Network, folds: list[Sets], draws: dict[str, int], epochs: int, output: Path
) -> None:
    sets = [([e for fold in folds for e in fold[name]], size) for name, size in draws.items()]
    fit(network, sets, epochs, seed=len(folds))
    export(network, folds[0]["articles"][0], output)


def export(network: Network, example: Example, output: Path) -> None:
    inputs, alone = [], repeat_inputs(np.zeros(len(example.tokens)), example.inputs)
    for name in INPUTS:
        values = torch.from_numpy((example.inputs | alone)[name])
        whole = torch.int32 if name in _NARROW_INPUTS else torch.int64
        inputs.append(values if values.is_floating_point() else values.to(whole))
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            tuple(inputs),
            output,
            input_names=list(INPUTS),
            output_names=["logits", "choices"],
            dynamic_axes={name: {0: f"{name}_rows"} for name in INPUTS},
            opset_version=17,
            dynamo=False,
        )


def _capped(pages: Iterable[Record]) -> list[Record]:
    kept: dict[tuple[str, str], list[Record]] = {}
    for page in pages:
        kept.setdefault((page["site"], page["kind"]), []).append(page)
    return [page for group in kept.values() for page in group[:PAGES_A_SITE]]
