"""Using the models that training made with no sight of some validation sites."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.corpus import VALIDATION_FOLDS, Record, fold_of
from scrapy_bodyx.search import fitted


def add_corpus_arguments(parser: ArgumentParser, split: str = "test") -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "validation", "train"], default=split)
    parser.add_argument(
        "--held-out",
        type=Path,
        metavar="FOLDER",
        help="from `python -m models.train`: score validation sites by models that never saw it",
    )


def fold_folder(models: Path, fold: int) -> Path:
    return models / f"without-{fold}"


def using_models(folder: Path) -> AbstractContextManager[object]:
    """A fold's models, and the classifier that the folds share, replace the shipped ones."""

    @cache
    def model(name: str) -> Any:
        home = folder.parent if name == "blocks" else folder
        return fitted.open_session((home / f"{name}.onnx").read_bytes())

    return patch.object(fitted, "model", model)


def unseen(pages: list[Record], models: Path | None) -> Iterator[list[Record]]:
    """Each validation fold's pages, while the models that never saw them are in use.

    With no models, it is all the pages at once, for the shipped ones.
    """
    if models is None:
        yield pages
        return
    for fold in range(VALIDATION_FOLDS):
        with using_models(fold_folder(models, fold)):
            yield [page for page in pages if fold_of(page) == fold]
