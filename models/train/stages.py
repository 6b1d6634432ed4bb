"""The referee, the pooling and the confidence.

Each learns from what the steps before it make of sites that they were not trained on.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from benchmarks.corpus import BODY_SETS, Record
from benchmarks.held_out import fold_folder, using_models
from benchmarks.scoring import CLEAN_F1, body_f1
from models.train.composed import composed_pages
from models.train.examples import line_labels
from models.train.trees import Rows, fit_curve, fit_trees
from scrapy_bodyx.page.document import Document, UnreadablePage, open_page
from scrapy_bodyx.page.reader import outline_of
from scrapy_bodyx.search import analysis, confidence, referee
from scrapy_bodyx.search.analysis import Analysis, search
from scrapy_bodyx.search.classifier import classify
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.method_nodes import MethodNodes
from scrapy_bodyx.site.learn import pooling
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample

COMPOSED, COMPOSED_WEIGHT = 600, 0.25  # for each fold. They show the referee pages with no body
PAGES_A_SITE = 10  # a site with more pages counts as this many
FOR_BODY = (0, 1, 5, 6, 7)  # the columns of pooling's clues that say how likely a line is
PAGE_WEIGHT, MAX_LINE_SHARE = 30, 0.3


@dataclass(frozen=True, slots=True)
class Labelled:
    record: Record
    document: Document
    body: Array  # the share of each line that is body
    weight: float
    weights: Array  # what each line counts for


Fold = list[Labelled]


def label(fold: dict[str, list[Record]], random: Random) -> Fold:
    real = [page for name in BODY_SETS for page in fold[name]]
    sizes = Counter(page["site"] for page in real)
    weighted = [(page, min(1, PAGES_A_SITE / sizes[page["site"]])) for page in real]
    made = composed_pages(fold, fold["bid-texts"], COMPOSED, random)
    return [*_labelled(weighted), *_labelled([(page, COMPOSED_WEIGHT) for page in made])]


def fit_referee(folds: list[Fold], models: Path, output: Path) -> None:
    def fit(rows: Rows, folder: Path) -> None:
        fit_trees(rows, trust=0.6, trees=200, leaves=16, output=folder / "referee.onnx")

    _fit_stage(folds, _referee_rows, fit, models, output)


def fit_confidence(folds: list[Fold], models: Path, output: Path) -> None:
    def fit(rows: Rows, folder: Path) -> None:
        fit_curve(rows, folder / "confidence.onnx")

    _fit_stage(folds, _confidence_rows, fit, models, output)


def fit_pooling(folds: list[Fold], models: Path, output: Path) -> None:
    def fit(rows: Rows, folder: Path) -> None:
        fit_trees(
            rows, trust=0.6, trees=100, leaves=8, output=folder / "pooling.onnx", rising=FOR_BODY
        )

    _fit_stage(folds, _pooling_rows, fit, models, output)


def _fit_stage(
    folds: list[Fold],
    rows_of: Callable[[Fold], Iterator[Rows]],
    fit: Callable[[Rows, Path], None],
    models: Path,
    output: Path,
) -> None:
    """One model from all the folds, and one without each."""
    rows = []
    for number, fold in enumerate(folds):
        with using_models(fold_folder(models, number)):
            rows.append(Rows.joined(list(rows_of(fold))))
    fit(Rows.joined(rows), output)
    for number in range(len(folds)):
        fit(Rows.joined(rows[:number] + rows[number + 1 :]), fold_folder(models, number))


def _labelled(pages: list[tuple[Record, float]]) -> Iterator[Labelled]:
    for page, weight in pages:
        with suppress(UnreadablePage):
            document = open_page(page["html"], page.get("url"))
            body, tokens = line_labels(page, outline_of(document))
            if body is not None and len(body):
                # A line counts by its share of the body, as it does in F1.
                shares = tokens / (body @ tokens + 0.1 * tokens.sum() * (not body.any()) + 20)
                weights = np.minimum(shares, MAX_LINE_SHARE) * weight * PAGE_WEIGHT
                yield Labelled(page, document, body, weight, weights)


def _referee_rows(fold: Fold) -> Iterator[Rows]:
    for page in fold:
        prediction = classify(page.document, outline_of(page.document))
        methods = MethodNodes.of(prediction)
        lines = referee.contested_lines(prediction, methods)
        clues = referee.clue_table(prediction, methods)
        yield Rows(clues[lines], page.body[lines], page.weights[lines])


def _searched(fold: Fold) -> Iterator[tuple[Labelled, Analysis]]:
    """The real pages that have a body, and on which the search finds one."""
    for page in fold:
        if "site" in page.record and page.record.get("body"):
            with patch.object(analysis, "confidence", lambda *_: 1.0):  # it is not yet fitted
                found = search(page.document)
            if found.kept:
                yield page, found


def _confidence_rows(fold: Fold) -> Iterator[Rows]:
    for page, found in _searched(fold):
        clean = body_f1(page.record, found.body.text) >= CLEAN_F1
        clues = confidence.clue_table(found.kept, found.prediction, found.methods)
        yield Rows(clues, np.array([clean]), np.array([page.weight]))


def _pooling_rows(fold: Fold) -> Iterator[Rows]:
    """Each site's pages, in batches as large as those that it is usually learned from."""
    sites: dict[str, list[tuple[Labelled, ParsedSample]]] = {}
    for page, found in _searched(fold):
        if found.document is page.document:  # or else its lines are not those that were labelled
            sites.setdefault(page.record["site"], []).append((page, ParsedSample.of(found)))
    for pages in sites.values():
        count = -(-len(pages) // PAGES_A_SITE)
        for batch in (pages[start::count] for start in range(count)):
            tables = pooling.clue_tables([sample for _, sample in batch])
            for page, sample in batch:
                if sample in tables:
                    lines, clues = tables[sample]
                    yield Rows(clues, page.body[lines], page.weights[lines])
