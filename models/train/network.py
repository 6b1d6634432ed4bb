"""The convolutional classifier: along each block's characters, then along the blocks."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from scrapy_bodyx.search.features import BLOCK_FIGURES
from scrapy_bodyx.search.groups import GROUP_FIGURES, WORD_IDS
from scrapy_bodyx.search.letters import CHAR_IDS, GRAM_IDS, TERM_IDS
from scrapy_bodyx.search.siblings import GROUP_REPEAT_FIGURES, REPEAT_FIGURES

CHAR_WIDTH, TEXT_WIDTH, TERM_WIDTH, WORD_WIDTH, WIDTH = 16, 32, 12, 24, 64
DROPOUT = 0.1


class Inputs(NamedTuple):
    """From `encode` and `repeat_inputs`. Training sets pages end to end, and adds the last two."""

    chars: Tensor
    grams: Tensor
    terms: Tensor
    term_ends: Tensor
    figures: Tensor
    sizes: Tensor
    words: Tensor
    owners: Tensor
    group_words: Tensor
    group_figures: Tensor
    spans: Tensor
    ancestors: Tensor
    repeats: Tensor
    group_repeats: Tensor
    present: Tensor | None = None  # 0 for the blank blocks between pages
    pages: Tensor | None = None  # a row for each page, with 1 for its own groups


INPUTS = Inputs._fields[:-2]


class SequenceConvolution(nn.Module):
    """Lets each block see its neighbours, `reach` blocks away."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(WIDTH)
        self.kernel = nn.Linear(3 * WIDTH, WIDTH)

    def forward(self, blocks: Tensor, present: Tensor | None) -> Tensor:
        centre = self.norm(blocks) if present is None else self.norm(blocks) * present
        padded = F.pad(centre, (0, 0, self.reach, self.reach))
        window = torch.cat([padded[: -2 * self.reach], centre, padded[2 * self.reach :]], dim=1)
        return blocks + F.relu(self.kernel(window))


class TreeExchange(nn.Module):
    """Sums blocks up into their groups, picks the body's group, and tells the blocks."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.up = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU())
        self.among = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.ReLU())
        self.choice = nn.Linear(WIDTH, 1)
        self.down = nn.Linear(3 * WIDTH + 1, WIDTH)
        self.mix = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))

    def forward(self, blocks: Tensor, groups: Tensor, x: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        normal = self.norm(blocks)
        weights = (x.sizes + 0.3)[:, None]
        running = F.pad(torch.cat([normal * weights, weights], dim=1).cumsum(0), (0, 0, 1, 0))
        sums = _rows(running, x.spans[:, 1]) - _rows(running, x.spans[:, 0])
        groups = groups + self.up(torch.cat([sums[:, :-1] / sums[:, -1:], groups], dim=1))
        parent, *above = (_rows(groups, x.ancestors[:, level]) for level in (1, 2, 3, 4))
        groups = groups + self.among(torch.cat([groups, parent, sum(above) / len(above)], dim=1))
        choice = self.choice(groups).T
        if x.pages is None:
            chosen = choice.softmax(1)
            page = chosen @ groups
        else:
            choice = choice + x.pages.log()
            chosen = choice.softmax(1)
            page = x.pages.T @ (chosen @ groups)
        is_new = F.pad(x.ancestors[:, 1:] != x.ancestors[:, :-1], (1, 0), value=1)  # roots repeat
        inside = (_rows(chosen.sum(0)[:, None], x.ancestors)[:, :, 0] * is_new).sum(1, keepdim=True)
        message = self.down(torch.cat([groups, groups - page, page * inside, inside * 4], dim=1))
        update = self.mix(normal + _rows(message, x.owners))
        return blocks + _dropout(update, self.training), groups, choice


class Network(nn.Module):
    """Gives each block three logits: it is body, it is the title, it shows the publish time."""

    def __init__(self) -> None:
        super().__init__()
        self.char_ids = _table(CHAR_IDS, CHAR_WIDTH)
        self.gram_ids = _table(GRAM_IDS, CHAR_WIDTH)
        self.term_ids = _table(TERM_IDS, TERM_WIDTH)
        self.word_ids = _table(WORD_IDS, WORD_WIDTH)
        self.text = nn.Linear(2 * CHAR_WIDTH, TEXT_WIDTH, bias=False)
        self.block = _two_layers(
            TEXT_WIDTH + TERM_WIDTH + WORD_WIDTH + BLOCK_FIGURES + REPEAT_FIGURES
        )
        self.group = _two_layers(WORD_WIDTH + GROUP_FIGURES + GROUP_REPEAT_FIGURES)
        self.sequences = nn.ModuleList(map(SequenceConvolution, (1, 2, 1, 4, 2, 1)))
        self.exchanges = nn.ModuleList([TreeExchange(), TreeExchange()])
        self.verdict = nn.Sequential(nn.LayerNorm(WIDTH), _two_layers(WIDTH, 3))

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        x = Inputs(*inputs)
        text = _dropout(torch.cat([self.read_ends(x), self.read_terms(x)], dim=1), self.training)
        words, group_words = self.read_words(x.words), self.read_words(x.group_words)
        blocks = self.block(torch.cat([text, words, x.figures, x.repeats], dim=1))
        groups = self.group(torch.cat([group_words, x.group_figures, x.group_repeats], dim=1))
        choices: list[Tensor] = []
        for number, sequence in enumerate(self.sequences):
            if number in (2, 4):
                blocks, groups, choice = self.exchanges[len(choices)](blocks, groups, x)
                choices.append(choice)
            blocks = sequence(blocks, x.present)
        return self.verdict(blocks), torch.stack(choices)

    def read_ends(self, x: Inputs) -> Tensor:
        """A convolution over characters and the runs that they end, then each filter's maximum."""
        letters = _rows(self.char_ids, x.chars) + _rows(self.gram_ids, x.grams)
        filtered = self.text(letters.reshape(-1, 2 * CHAR_WIDTH)).reshape(-1, 16, TEXT_WIDTH)
        return filtered.max(1).values if self.training else filtered.amax(1)  # each is quicker so

    def read_terms(self, x: Inputs) -> Tensor:
        """The sum of each block's terms, over the root of their number."""
        running = _rows(_rows(self.term_ids, x.terms).cumsum(0), x.term_ends)
        counts = (x.term_ends[1:] - x.term_ends[:-1]).float()
        return (running[1:] - running[:-1]) / (counts[:, None] + 4).sqrt()

    def read_words(self, words: Tensor) -> Tensor:
        return _rows(self.word_ids, words).sum(1)


def _table(ids: int, width: int) -> nn.Parameter:
    """Near zero, so that an id which training never met says nothing."""
    return nn.Parameter(torch.randn(ids, width) * 0.02)


def _rows(table: Tensor, ids: Tensor) -> Tensor:
    """`table[ids]`, in a form whose gradient is quick."""
    if torch.jit.is_tracing():
        return F.embedding(ids, table)
    return table.index_select(0, ids.reshape(-1)).reshape(*ids.shape, -1)


def _dropout(values: Tensor, training: bool) -> Tensor:
    return F.dropout(values, DROPOUT, training)


def _two_layers(inputs: int, outputs: int = WIDTH) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))
