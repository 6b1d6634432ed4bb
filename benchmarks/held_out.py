"""Using the models that training made with no sight of some train sites."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from benchmarks.corpus import FOLDS, Record, fold_of
from scrapy_bodyx.search import fitted


def add_corpus_arguments(parser: ArgumentParser, split: str = "test") -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "train"], default=split)
    parser.add_argument(
        "--held-out",
        type=Path,
        metavar="FOLDER",
        help="from `python -m models.train`: score train sites by models that never saw them",
    )


def fold_folder(models: Path, fold: int) -> Path:
    return models / f"without-{fold}"


def classifier_file(models: Path, fold: int) -> Path:
    """Training a classifier is slow, so each is held out from two folds."""
    return models / f"blocks-{fold // 2}.onnx"


def using_models(models: Path, fold: int) -> AbstractContextManager[object]:
    """The models that never saw a fold replace the shipped ones."""

    def model_file(file_name: str) -> bytes:
        small = fold_folder(models, fold) / file_name
        return (classifier_file(models, fold) if file_name == "blocks.onnx" else small).read_bytes()

    model, weights = cache(fitted.model.__wrapped__), cache(fitted.weights.__wrapped__)
    return patch.multiple(fitted, model_file=model_file, model=model, weights=weights)


def unseen(pages: list[Record], models: Path | None) -> Iterator[list[Record]]:
    """Each fold's pages, while the models that never saw them are in use.

    With no models, it is all the pages at once, for the shipped ones.
    """
    if models is None:
        yield pages
        return
    for fold in range(FOLDS):
        with using_models(models, fold):
            yield [page for page in pages if fold_of(page) == fold]
