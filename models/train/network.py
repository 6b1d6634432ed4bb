"""The convolutional classifier: along each block's characters, then along the blocks."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from scrapy_bodyx.search import features

CHAR_WIDTH, TEXT_WIDTH, WORD_WIDTH, WIDTH = 16, 40, 24, 64
DROPOUT = 0.1
INPUTS = (
    "chars",
    "grams",
    "figures",
    "sizes",
    "words",
    "owners",
    "group_words",
    "group_figures",
    "spans",
    "ancestors",
)


class SequenceConvolution(nn.Module):
    """Lets each block see its neighbours, `reach` blocks away."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(WIDTH)
        self.kernel = nn.Linear(3 * WIDTH, WIDTH)

    def forward(self, blocks: Tensor) -> Tensor:
        centre = self.norm(blocks)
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

    def forward(
        self, blocks: Tensor, groups: Tensor, sizes: Tensor, spans: Tensor, ancestors: Tensor,
        owners: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:  # fmt: skip
        normal = self.norm(blocks)
        weights = (sizes + 0.3)[:, None]
        running = F.pad(torch.cat([normal * weights, weights], dim=1).cumsum(0), (0, 0, 1, 0))
        sums = F.embedding(spans[:, 1], running) - F.embedding(spans[:, 0], running)
        groups = groups + self.up(torch.cat([sums[:, :-1] / sums[:, -1:], groups], dim=1))
        above = F.embedding(ancestors[:, 1:6], groups)
        groups = groups + self.among(torch.cat([groups, above[:, 0], above.amax(1)], dim=1))
        choice = self.choice(groups)[:, 0]
        chosen = choice.softmax(0)
        inside = (chosen[ancestors] * (ancestors > 0)).sum(1, keepdim=True) + chosen[0]
        page = (chosen[None] @ groups).expand_as(groups)
        message = self.down(torch.cat([groups, groups - page, page * inside, inside * 4], dim=1))
        update = self.mix(normal + F.embedding(owners, message))
        return blocks + F.dropout(update, DROPOUT, self.training), groups, choice


class Network(nn.Module):
    """Gives each block three logits: it is body, it is the title, it shows the publish time."""

    def __init__(self) -> None:
        super().__init__()
        self.char_ids = nn.Embedding(features.CHAR_IDS, CHAR_WIDTH, padding_idx=0)
        self.gram_ids = nn.Embedding(features.GRAM_IDS, CHAR_WIDTH, padding_idx=0)
        self.word_ids = nn.Embedding(features.WORD_IDS, WORD_WIDTH, padding_idx=0)
        for table in (self.char_ids, self.gram_ids, self.word_ids):
            # Near zero, so that an id which training never met says nothing.
            nn.init.normal_(table.weight[1:], std=0.02)
        self.text = nn.Linear(4 * CHAR_WIDTH, TEXT_WIDTH)
        self.block = _two_layers(TEXT_WIDTH + WORD_WIDTH + features.BLOCK_FIGURES)
        self.group = _two_layers(WORD_WIDTH + features.GROUP_FIGURES)
        self.sequences = nn.ModuleList(
            nn.Sequential(*map(SequenceConvolution, reaches))
            for reaches in ((1, 2), (1, 4), (2, 1))
        )
        self.exchanges = nn.ModuleList([TreeExchange(), TreeExchange()])
        self.verdict = nn.Sequential(nn.LayerNorm(WIDTH), _two_layers(WIDTH, 3))

    def forward(
        self, chars: Tensor, grams: Tensor, figures: Tensor, sizes: Tensor, words: Tensor,
        owners: Tensor, group_words: Tensor, group_figures: Tensor, spans: Tensor,
        ancestors: Tensor,
    ) -> tuple[Tensor, Tensor]:  # fmt: skip
        # A convolution four characters wide with a stride of two, then the maximum of each filter.
        pairs = (self.char_ids(chars) + self.gram_ids(grams)).reshape(-1, 16, 2 * CHAR_WIDTH)
        text = F.relu(self.text(torch.cat([pairs[:, :-1], pairs[:, 1:]], dim=2)).amax(1))
        text = F.dropout(text, DROPOUT, self.training)
        blocks = self.block(torch.cat([text, self.word_ids(words).sum(1), figures], dim=1))
        groups = self.group(torch.cat([self.word_ids(group_words).sum(1), group_figures], dim=1))
        blocks = self.sequences[0](blocks)
        choices = []
        for exchange, sequence in zip(self.exchanges, self.sequences[1:], strict=True):
            blocks, groups, choice = exchange(blocks, groups, sizes, spans, ancestors, owners)
            blocks = sequence(blocks)
            choices.append(choice)
        return self.verdict(blocks), torch.stack(choices)


def _two_layers(inputs: int, outputs: int = WIDTH) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, outputs))
