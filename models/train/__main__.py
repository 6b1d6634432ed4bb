"""Fit all four models on a corpus's train split, and write them as ONNX."""

import logging
from argparse import ArgumentParser
from pathlib import Path
from random import Random

from benchmarks.corpus import FOLDS, SETS, VALIDATION_FOLDS, Record, fold_of, read_set
from benchmarks.held_out import fold_folder
from models.train import classifier, stages

FIRST_EPOCHS, FURTHER_EPOCHS = 12, 16


def main() -> None:
    parser = ArgumentParser(prog="python -m models.train", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "held_out", type=Path, help="a folder for the models that never saw the validation sites"
    )
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1])
    parser.add_argument(
        "--keep-classifier", action="store_true", help="fit only the three small models again"
    )
    args = parser.parse_args()
    logging.basicConfig(level="INFO", format="%(asctime)s %(message)s")
    folds = read_folds(args.corpus)
    if not args.keep_classifier:
        train_classifier(folds, args.held_out, args.output)
    labelled = [
        stages.label(fold, Random(FOLDS + n)) for n, fold in enumerate(folds[:VALIDATION_FOLDS])
    ]
    for fit in (stages.fit_referee, stages.fit_confidence, stages.fit_pooling):
        logging.info(fit.__name__)
        fit(labelled, args.held_out, args.output)


def read_folds(corpus: Path) -> list[dict[str, list[Record]]]:
    sets = {name: read_set(corpus, name, "train") for name in (*SETS, "bid-texts")}
    return [
        {name: [page for page in pages if fold_of(page) == fold] for name, pages in sets.items()}
        for fold in range(FOLDS)
    ]


def train_classifier(folds: list[dict[str, list[Record]]], held_out: Path, output: Path) -> None:
    """First with no validation site, for the small models to learn from. Then on, with all."""
    examples = [classifier.prepare(fold, Random(number)) for number, fold in enumerate(folds)]
    network, first = classifier.new_network(), held_out / "blocks.onnx"
    for number in range(VALIDATION_FOLDS):
        fold_folder(held_out, number).mkdir(parents=True, exist_ok=True)
    classifier.train(network, examples[VALIDATION_FOLDS:], FIRST_EPOCHS, first)
    classifier.train(network, examples, FURTHER_EPOCHS, output / "blocks.onnx")


if __name__ == "__main__":
    main()
