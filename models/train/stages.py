"""The small models that follow the classifier.

Each learns from what the steps before it make of sites that they were not trained on.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from benchmarks.corpus import BODY_SETS, FOLDS, Record, by_site
from benchmarks.held_out import fold_folder, using_models
from benchmarks.scoring import CLEAN_F1, body_f1, has_body
from models.train.composed import composed_pages
from models.train.examples import line_labels
from models.train.reworked import cluttered_page
from models.train.trees import Rows, fit_curve, fit_trees
from scrapy_bodyx.page.document import Document, UnreadablePage, open_page
from scrapy_bodyx.page.reader import outline_of
from scrapy_bodyx.page.scripted import with_streamed_parts
from scrapy_bodyx.search import analysis, confidence, referee
from scrapy_bodyx.search.analysis import Analysis, analyse
from scrapy_bodyx.search.classifier import Prediction, classify
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.method_nodes import MethodNodes
from scrapy_bodyx.search.siblings import MIN_PAGES, Siblings
from scrapy_bodyx.site.apply import body_traits
from scrapy_bodyx.site.apply.extractor import Misfit, apply_template
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.learn.learning import learn_site
from scrapy_bodyx.site.learn.sample import can_be_sample
from scrapy_bodyx.site.template import Template

COMPOSED, COMPOSED_WEIGHT = 300, 0.25  # for each fold. They show the referee pages with no body
PAGES_A_SITE = 10  # a site with more pages counts as this many
SAMPLES, STANDARD = 6, Standard(min_samples=MIN_PAGES)  # many train sites have few pages
CLUTTERED_WEIGHT = 0.15
PAGE_WEIGHT, MAX_LINE_SHARE = 30, 0.3


@dataclass(frozen=True, slots=True)
class Labelled:
    record: Record
    document: Document
    prediction: Prediction
    body: Array  # the share of each line that is body
    weight: float
    weights: Array  # what each line counts for, in a page of weight 1


@dataclass(frozen=True, slots=True)
class Fold:
    alone: list[Labelled]
    batches: list[list[Labelled]]  # of one site's pages, each classified with the others known

    @property
    def pages(self) -> list[Labelled]:
        return [*self.alone, *(page for batch in self.batches for page in batch)]


@dataclass(frozen=True, slots=True)
class Stage:
    file: str
    rows_of: Callable[[Fold], Iterator[Rows]]
    fit: Callable[[Rows, Path], None]


def label(fold: dict[str, list[Record]], models: Path, number: int) -> Fold:
    sites = by_site(page for name in BODY_SETS for page in fold[name]).values()
    made = composed_pages(fold, fold["bid-texts"], COMPOSED, Random(FOLDS + number))
    with using_models(models, number):
        real = [list(_labelled(pages, min(1, PAGES_A_SITE / len(pages)))) for pages in sites]
        alone = [page for pages in (*real, _labelled(made, COMPOSED_WEIGHT)) for page in pages]
        return Fold(alone, [batch for pages in real for batch in _batches(pages)])


def fit(stage: Stage, folds: list[Fold], models: Path, output: Path) -> None:
    """One model from all the folds, and one without each."""
    rows, file = [], stage.file
    for number, fold in enumerate(folds):
        with using_models(models, number):
            rows.append(Rows.joined(list(stage.rows_of(fold))))
    stage.fit(Rows.joined(rows), output / file)
    for number in range(len(folds)):
        folder = fold_folder(models, number)
        folder.mkdir(exist_ok=True)
        stage.fit(Rows.joined(rows[:number] + rows[number + 1 :]), folder / file)


def _labelled(pages: list[Record], weight: float) -> Iterator[Labelled]:
    for page in pages:
        with suppress(UnreadablePage):
            document = with_streamed_parts(open_page(page["html"], page.get("url")))
            outline = outline_of(document)
            body, tokens = line_labels(page, outline)
            if body is not None and len(body):
                # A line counts by its share of the body, as it does in F1.
                shares = tokens / (body @ tokens + 0.1 * tokens.sum() * (not body.any()) + 20)
                weights = np.minimum(shares, MAX_LINE_SHARE) * PAGE_WEIGHT
                yield Labelled(page, document, classify(document, outline), body, weight, weights)


def _batches(site: list[Labelled]) -> Iterator[list[Labelled]]:
    """A site's pages, in batches as large as those that it is usually learned from."""
    pages = [page for page in site if has_body(page.record)]
    count = -(-len(pages) // PAGES_A_SITE)
    for batch in (pages[start::count] for start in range(count)):
        siblings = Siblings.of([page.prediction.outline for page in batch])
        if siblings.keys:
            yield [
                replace(page, prediction=classify(page.document, page.prediction.outline, siblings))
                for page in batch
            ]


def _referee_rows(fold: Fold) -> Iterator[Rows]:
    for page in fold.pages:
        methods = MethodNodes.of(page.prediction)
        lines = referee.contested_lines(page.prediction, methods)
        clues = referee.clue_table(page.prediction, methods)
        yield Rows(clues[lines], page.body[lines], page.weight * page.weights[lines])


def _searched(pages: list[Labelled]) -> Iterator[tuple[Labelled, Analysis]]:
    """The real pages that have a body, and on which the search finds one."""
    for page in pages:
        if "site" in page.record and page.record.get("body"):
            with patch.object(analysis, "confidence", lambda *_: 1.0):  # it may not be fitted yet
                found = analyse(page.document, page.prediction)
            if found.kept:
                yield page, found


def _confidence_rows(fold: Fold) -> Iterator[Rows]:
    for page, found in _searched(fold.pages):
        clean = body_f1(page.record, found.body.text) >= CLEAN_F1
        clues = confidence.clues(found.kept, found.prediction, found.methods)
        yield Rows(np.array([clues]), np.array([clean]), np.ones(1))


def _learned_rows(fold: Fold) -> Iterator[Rows]:
    """Each site is learned from some of its pages, and read on all, as they are and cluttered."""
    random = Random(0)
    for batch in fold.batches:
        made = filter(None, (cluttered_page(page.record, random) for page in batch))
        pages = [(page.record, page.document, 1.0) for page in batch]
        pages += [(page, open_page(page["html"]), CLUTTERED_WEIGHT) for page in made]
        with patch.object(body_traits, "chance", lambda *_: 1.0):  # not fitted yet
            samples = [analyse(page.document, page.prediction) for page in batch[:SAMPLES]]
            layouts, _ = learn_site(list(filter(can_be_sample, samples)))
            for layout in (layout for layout in layouts if not layout.pages_needed(STANDARD)):
                yield from _template_rows(layout.template, pages)


def _template_rows(
    template: Template, pages: list[tuple[Record, Document, float]]
) -> Iterator[Rows]:
    for page, document, weight in pages:
        with suppress(Misfit):
            fit = apply_template(template, document)
            if not (fit.doubt or fit.strange):  # or else the search has a say
                traits = body_traits.BodyTraits.of(fit.body, template.norms.siblings)
                clean = body_f1(page, fit.body.text) >= CLEAN_F1
                clues = np.array([body_traits.clues(traits, template)])
                yield Rows(clues, np.array([clean]), np.array([weight]))


STAGES = (
    Stage("referee.onnx", _referee_rows, partial(fit_trees, trust=0.6, trees=200, leaves=16)),
    Stage("confidence.json", _confidence_rows, fit_curve),
    Stage("learned.json", _learned_rows, fit_curve),
)
