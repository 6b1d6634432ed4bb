"""The training loop and its losses."""

import logging
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models.train.batches import Batch, make_batch
from models.train.examples import Example
from models.train.network import Network

PAGES_A_STEP = 12
LAYER_RATE, LAYER_DECAY = 3e-3, 0.1
TABLE_RATE, TABLE_DECAY, TABLE_EPSILON = 3e-3, 0.1, 1e-8
WARM_UP = 0.05  # the share of the steps over which the rate rises. It then falls to nothing
F1_WEIGHT, FIELD_WEIGHT, GROUP_WEIGHT = 0.5, 0.1, 0.05


def fit(network: Network, sets: list[tuple[list[Example], int]], epochs: int, seed: int) -> None:
    """Train on a fresh draw of the stated size from each set in each epoch."""
    random, noise = Random(seed), np.random.default_rng(seed)
    network.train()
    steps = sum(size for _, size in sets) // PAGES_A_STEP
    optimiser, every = _optimiser(network), epochs * steps
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * every), 1 - step / every)
    )
    for epoch in range(epochs):
        draw = [e for pages, size in sets for e in _draw(pages, size, random)]
        random.shuffle(draw)
        total = 0.0
        for step in range(steps):
            examples = draw[step * PAGES_A_STEP : (step + 1) * PAGES_A_STEP]
            batch = make_batch(examples, noise)
            loss = _batch_loss(examples, batch, *network(*batch.inputs))
            network.zero_grad()
            loss.backward()
            total += loss.item()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 4.0, foreach=True)
            optimiser.step()
            schedule.step()
        logging.info("epoch %d of %d: loss %.4f", epoch + 1, epochs, total / len(draw))
    network.eval()


def _optimiser(network: Network) -> torch.optim.Optimizer:
    tables = [weights for name, weights in network.named_parameters() if name.endswith("_ids")]
    layers = [weights for name, weights in network.named_parameters() if not name.endswith("_ids")]
    groups = [
        {"params": tables, "lr": TABLE_RATE, "weight_decay": TABLE_DECAY, "eps": TABLE_EPSILON},
        {"params": layers, "lr": LAYER_RATE, "weight_decay": LAYER_DECAY},
    ]
    return torch.optim.AdamW(groups, fused=True)


def _draw(pages: list[Example], size: int, random: Random) -> list[Example]:
    return pages * (size // len(pages)) + random.sample(pages, size % len(pages))


def _batch_loss(examples: list[Example], batch: Batch, logits: Tensor, choices: Tensor) -> Tensor:
    """Each label is a table, with a row for each page and a column for each block."""
    body, tokens, title, time, own = np.zeros((5, len(examples), len(logits)), np.float32)
    best = np.zeros(choices.shape[1:], np.float32)
    for row, (example, blocks) in enumerate(zip(examples, batch.blocks, strict=True)):
        own[row, blocks] = 1
        for table, label in ((title, example.title), (time, example.time)):
            table[row, blocks] = 0 if label is None else label
        if example.body is not None:
            body[row, blocks], tokens[row, blocks] = example.body, example.tokens
            best[row, batch.groups[row]] = _best_groups(example)
    loss = _body_loss(logits[:, 0], torch.from_numpy(body), torch.from_numpy(tokens))
    chosen = (choices.softmax(2) * torch.from_numpy(best)).sum(2)[:, best.any(1)]
    loss = loss - GROUP_WEIGHT * (chosen + 1e-8).log().mean(0).sum()
    for column, table, name in ((1, title, "title"), (2, time, "time")):
        known = [getattr(example, name) is not None for example in examples]
        tables = (torch.from_numpy(part[known]) for part in (own, table))
        loss = loss + FIELD_WEIGHT * _choice_loss(logits[:, column], *tables)
    return loss


def _body_loss(logits: Tensor, body: Tensor, tokens: Tensor) -> Tensor:
    # A block counts by its share of the body, as it does in F1, and short ones a little more.
    weights = (tokens**0.75 + 1) * (tokens > 0)
    scale = (weights * body).sum(1) * 0.9 + weights.sum(1) * 0.1 + 5
    errors = F.binary_cross_entropy_with_logits(logits, body.sum(0), reduction="none")
    wanted, found = body * tokens, logits.sigmoid()
    f1 = (2 * wanted @ found + 20) / (wanted.sum(1) + tokens @ found + 20)
    # The logarithm keeps one wrongly labelled page from steering a whole step.
    return (torch.log1p(weights @ errors / scale) + F1_WEIGHT * (1 - f1)).sum()


def _best_groups(example: Example) -> np.ndarray:
    """The groups that are nearest to the body, which the network is taught to choose."""
    start, end = example.inputs["spans"].T
    running = np.zeros((2, len(example.tokens) + 1))
    running[:, 1:] = np.cumsum([example.body * example.tokens, example.tokens], axis=1)
    hits, sizes = running[:, end] - running[:, start]
    f1 = 2 * hits / (sizes + running[0, -1] + 1e-6)
    best: np.ndarray = (f1 >= f1.max() - 0.01) & (f1 > 0)
    return best


def _choice_loss(logits: Tensor, own: Tensor, right: Tensor) -> Tensor:
    """One block of a page has the field, or none; "none" has the fixed logit 0."""
    odds = logits.clamp(-30, 30).exp()
    return ((own @ odds + 1).log() - (right @ odds + (right.sum(1) == 0)).log()).sum()
