"""How often a site's other pages repeat each line: from real siblings, or else from made ones."""

from dataclasses import replace

import numpy as np

from benchmarks.corpus import Record, by_site
from benchmarks.scoring import has_body
from models.train.examples import Example, make_example
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.siblings import MIN_REPEATED_LINES

MAX_SIBLINGS = 12
# How often a page is shown with each kind of siblings. Otherwise it is alone.
WITH_REAL, WITH_MADE = 0.5, 0.3
# A box outside the body repeats as the box around it does, unless it draws a share of its own.
OWN_SHARE, ODD_LINE = 0.4, 0.08
NEAR_LINES, NEAR_REPEATED = 3, 0.35  # a caption or a byline is more often the page's own
# Notices repeat their legal wording in the body, and some articles a closing line.
WORDED_ALIKE, CHINESE_WORDED_ALIKE, MOST_ALIKE, STRAY_LINE = 0.12, 0.45, 0.97, 0.01
COPIED = 0.04  # one sibling is another version of the same text


def with_siblings(pages: list[Record]) -> list[Example]:
    """The pages' examples, each with the lines that the other pages of its site share with it."""
    examples = []
    for site in by_site(pages).values():
        made = [(page, example) for page in site if (example := make_example(page))]
        for page, example in made:
            others = [e for p, e in made if has_body(p) and p["body"] != page.get("body")]
            rows = np.array([np.isin(example.keys, other.page_keys) for other in others])
            is_shared = rows.any(axis=0).sum() >= MIN_REPEATED_LINES
            examples.append(replace(example, siblings=rows) if is_shared else example)
    return examples


def drawn_shares(example: Example, random: np.random.Generator) -> Array:
    """For each line, the share of some siblings that have it. Each draw has other siblings."""
    count = random.integers(2, MAX_SIBLINGS + 1)
    if example.siblings is not None and random.random() < WITH_REAL:
        shares: Array = random.permutation(example.siblings)[:count].mean(axis=0)
    elif example.siblings is None and example.body is not None and random.random() < WITH_MADE:
        shares = random.binomial(count, _made_chances(example, example.body > 0.5, random)) / count
        if random.random() < COPIED:
            shares = np.maximum(shares, (random.random(len(shares)) < MOST_ALIKE) / count)
    else:
        shares = np.zeros(len(example.tokens))
    return shares


def _made_chances(example: Example, body: Array, random: np.random.Generator) -> Array:
    """For each line, the chance that another page of a made-up site has it."""
    ancestors, lines = example.inputs["ancestors"].astype(int), len(body)
    draws = random.random(len(ancestors)) < OWN_SHARE
    deciding = ancestors[np.arange(len(ancestors)), draws[ancestors].argmax(axis=1)]
    chances = _chances(len(ancestors), random)[deciding][example.inputs["owners"]]
    chances = np.where(random.random(lines) < ODD_LINE, _chances(lines, random), chances)
    near = np.convolve(body, np.ones(2 * NEAR_LINES + 1))[NEAR_LINES:-NEAR_LINES] > 0
    chances = np.where(near, random.random(lines) < NEAR_REPEATED, chances)
    is_alike = random.random() < (CHINESE_WORDED_ALIKE if example.chinese else WORDED_ALIKE)
    alike = random.random(lines) < (random.uniform(0, MOST_ALIKE) if is_alike else STRAY_LINE)
    chances = np.where(body, alike * random.uniform(0, 3, lines).clip(0, 1), chances)
    for own in (example.title, example.time):
        chances = chances if own is None else chances * ~own
    return chances


def _chances(count: int, random: np.random.Generator) -> Array:
    """Most boxes are on every page, a quarter are the page's own, and the rest lie between."""
    chances: Array = random.uniform(-1, 3, count).clip(0, 1)
    return chances
