"""Several examples end to end, disguised so that the network cannot learn their sites by heart."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from models.train.examples import Example
from models.train.network import INPUTS
from models.train.repeats import drawn_shares
from scrapy_bodyx.search.groups import WORD_IDS
from scrapy_bodyx.search.letters import CHAR_IDS, GRAM_IDS, Array
from scrapy_bodyx.search.siblings import repeat_inputs

GAP = 4  # blank blocks after each page: as many as a convolution reaches
# Sites that we have not seen use other words, so training often hides the ones it knows.
HIDE_ALL_WORDS, HIDE_WORD, HIDE_GRAM, HIDE_TERM = 0.25, 0.3, 0.5, 0.6
FOREIGN_SCRIPT = 0.3
_BY_BLOCK = ("chars", "grams", "figures", "sizes", "words", "owners", "repeats")


@dataclass(frozen=True, slots=True)
class Batch:
    inputs: list[Tensor]
    blocks: list[slice]  # where each example's are
    groups: list[slice]


def make_batch(examples: list[Example], random: np.random.Generator) -> Batch:
    pages, blocks, groups = [], [], []
    first_block = first_group = first_term = 0
    for example in examples:
        page = _disguised(example.inputs, random)
        page |= repeat_inputs(drawn_shares(example, random), page)
        blocks.append(slice(first_block, first_block + len(page["sizes"])))
        groups.append(slice(first_group, first_group + len(page["spans"])))
        page["spans"] += first_block
        page["owners"] += first_group
        page["ancestors"] += first_group
        ends = page["term_ends"] + first_term  # a page's first term is a blank, and goes to a gap
        page["term_ends"] = np.append(ends, [ends[-1]] * (GAP - 1))
        page["present"] = np.ones((len(page["sizes"]), 1), np.float32)
        for name in (*_BY_BLOCK, "present"):
            blank = np.zeros((GAP, *page[name].shape[1:]), page[name].dtype)
            page[name] = np.concatenate([page[name], blank])
        pages.append(page)
        first_block, first_group = blocks[-1].stop + GAP, groups[-1].stop
        first_term += len(page["terms"])
    joined = {name: np.concatenate([page[name] for page in pages]) for name in (*INPUTS, "present")}
    joined["term_ends"] = np.append(joined["term_ends"], first_term - 1)
    counts = [span.stop - span.start for span in groups]
    joined["pages"] = np.eye(len(pages), dtype=np.float32).repeat(counts, axis=1)
    return Batch([torch.from_numpy(array) for array in joined.values()], blocks, groups)


def _disguised(inputs: dict[str, Array], random: np.random.Generator) -> dict[str, Array]:
    page = {k: v.astype(np.int64) if v.dtype.kind == "i" else v for k, v in inputs.items()}
    page["grams"] *= random.random(page["grams"].shape, np.float32) > HIDE_GRAM
    foreign = random.random() < FOREIGN_SCRIPT  # as in a language that the corpus lacks
    if foreign:
        for name, ids, plain in (("chars", CHAR_IDS, ord("A")), ("grams", GRAM_IDS, 0)):
            shifted = (page[name] + random.integers(ids)) % (ids - 1) + 1
            page[name] = np.where(page[name] <= plain, page[name], shifted)
    page["terms"] *= random.random(len(page["terms"])) > (1 if foreign else HIDE_TERM)
    share = 0.9 if random.random() < HIDE_ALL_WORDS else HIDE_WORD
    shown = random.random(WORD_IDS) > share  # by id, so that a word vanishes from the whole page
    for name in ("words", "group_words"):
        page[name][:, 1:] *= shown[page[name][:, 1:]]  # the first is the tag
    return page
