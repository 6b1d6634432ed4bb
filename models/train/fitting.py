"""The training loop and its losses."""

import logging
from random import Random

import torch
from torch import Tensor
from torch.nn import functional as F

from models.train.examples import Example
from models.train.network import INPUTS, Network
from scrapy_bodyx.search.features import CHAR_IDS, GRAM_IDS

PAGES_A_STEP = 6
LEARNING_RATE = 2.5e-3
WEIGHT_DECAY = 0.1
AVERAGE_DECAY = 0.998
FIELD_WEIGHT, GROUP_WEIGHT = 0.1, 0.05
# Sites that we have not seen use other words, so training often hides the ones it knows.
HIDE_ALL_WORDS, HIDE_WORD, HIDE_GRAM = 0.12, 0.18, 0.3
FOREIGN_SCRIPT = 0.1


def fit(sets: list[tuple[list[Example], int]], epochs: int, seed: int) -> Network:
    """Train on a fresh draw of the stated size from each set in each epoch."""
    torch.manual_seed(seed)
    random, network = Random(seed), Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    steps = epochs * (sum(size for _, size in sets) // PAGES_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    average = torch.optim.swa_utils.AveragedModel(
        network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(AVERAGE_DECAY)
    )
    for epoch in range(epochs):
        draw = [e for pages, size in sets for e in _draw(pages, size, random)]
        random.shuffle(draw)
        total = 0.0
        for number, example in enumerate(draw, start=1):
            loss = _loss(example, *network(*_disguised(example, random)))
            loss.backward()
            total += loss.item()
            if number % PAGES_A_STEP == 0:
                torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0, foreach=True)
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
                average.update_parameters(network)
        logging.info("epoch %d of %d: loss %.4f", epoch + 1, epochs, total / len(draw))
    trained: Network = average.module.eval()
    return trained


def tensors(example: Example) -> dict[str, Tensor]:
    arrays = {name: torch.from_numpy(example.inputs[name]) for name in INPUTS}
    return {name: a if a.is_floating_point() else a.long() for name, a in arrays.items()}


def _draw(pages: list[Example], size: int, random: Random) -> list[Example]:
    return pages * (size // len(pages)) + random.sample(pages, size % len(pages))


def _disguised(example: Example, random: Random) -> list[Tensor]:
    inputs = tensors(example)
    inputs["grams"] *= torch.rand(inputs["grams"].shape) > HIDE_GRAM
    if random.random() < FOREIGN_SCRIPT:  # other letters, as in a language that the corpus lacks
        for name, ids in (("chars", CHAR_IDS), ("grams", GRAM_IDS)):
            plain = inputs[name] <= (ord("A") if name == "chars" else 0)
            shifted = (inputs[name] + random.randrange(ids)) % (ids - 1) + 1
            inputs[name] = torch.where(plain, inputs[name], shifted)
    share = 0.9 if random.random() < HIDE_ALL_WORDS else HIDE_WORD
    shown = torch.rand(1 << 13) > share  # by id, so that a word vanishes from the whole page
    for name in ("words", "group_words"):
        keep = shown[inputs[name]]
        keep[:, 0] = True  # the tag
        inputs[name] *= keep
    return list(inputs.values())


def _loss(example: Example, logits: Tensor, choices: Tensor) -> Tensor:
    loss = logits.sum() * 0
    if example.body is not None:
        body, tokens = torch.from_numpy(example.body), torch.from_numpy(example.tokens)
        # A block counts by its share of the body, as it does in F1, and short ones a little more.
        weights = (tokens**0.75 + 1) * (tokens > 0)
        scale = (weights * body).sum() * 0.9 + weights.sum() * 0.1 + 5
        errors = F.binary_cross_entropy_with_logits(logits[:, 0], body, reduction="none")
        # The logarithm keeps one wrongly labelled page from steering a whole step.
        loss = torch.log1p((errors * weights).sum() / scale)
        if (body * tokens).sum() > 0:
            loss = loss + GROUP_WEIGHT * _group_loss(example, body, tokens, choices)
    for column, label in ((1, example.title), (2, example.time)):
        if label is not None:
            loss = loss + FIELD_WEIGHT * _choice_loss(logits[:, column], torch.from_numpy(label))
    return loss


def _group_loss(example: Example, body: Tensor, tokens: Tensor, choices: Tensor) -> Tensor:
    """Teach the choice of group to find the one that is nearest to the body."""
    start, end = torch.from_numpy(example.inputs["spans"]).long().T
    running = F.pad(torch.stack([body * tokens, tokens]).cumsum(1), (1, 0))
    hits, sizes = running[:, end] - running[:, start]
    f1 = 2 * hits / (sizes + running[0, -1])
    return -choices.log_softmax(1)[:, f1 >= f1.max() - 0.01].logsumexp(1).mean()


def _choice_loss(logits: Tensor, right: Tensor) -> Tensor:
    """One block or none has the field; "none" has the fixed logit 0."""
    every = F.pad(logits, (0, 1)).logsumexp(0)
    return every - logits[right].logsumexp(0) if right.any() else every
