"""Fit all the models on a corpus's train split."""

import logging
from argparse import ArgumentParser
from pathlib import Path
from random import Random

from benchmarks.corpus import FOLDS, SETS, Record, fold_of, read_set
from benchmarks.held_out import classifier_file
from models.train import classifier, stages
from models.train.classifier import DRAWS, LAST_DRAWS

FIRST_EPOCHS, FURTHER_EPOCHS = 12, 20


def main() -> None:
    parser = ArgumentParser(prog="python -m models.train", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "held_out", type=Path, help="a folder for the models that never saw some of the sites"
    )
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1])
    parser.add_argument(
        "--keep-classifier", action="store_true", help="fit only the small models again"
    )
    args = parser.parse_args()
    logging.basicConfig(level="INFO", format="%(asctime)s %(message)s")
    folds = read_folds(args.corpus)
    if not args.keep_classifier:
        train_classifier(folds, args.held_out, args.output)
    labelled = [stages.label(fold, args.held_out, number) for number, fold in enumerate(folds)]
    for stage in stages.STAGES:
        logging.info("fitting %s", stage.file)
        stages.fit(stage, labelled, args.held_out, args.output)


def read_folds(corpus: Path) -> list[dict[str, list[Record]]]:
    sets = {name: read_set(corpus, name, "train") for name in (*SETS, "indexes", "bid-texts")}
    return [
        {name: [page for page in pages if fold_of(page) == fold] for name, pages in sets.items()}
        for fold in range(FOLDS)
    ]


def train_classifier(folds: list[dict[str, list[Record]]], held_out: Path, output: Path) -> None:
    """One classifier for each half of the sites, and then the last of those goes on with all."""
    examples = [classifier.prepare(fold, Random(number)) for number, fold in enumerate(folds)]
    held_out.mkdir(parents=True, exist_ok=True)
    for unseen, seen in ((2, examples[:2]), (0, examples[2:])):
        network = classifier.new_network()
        classifier.train(network, seen, DRAWS, FIRST_EPOCHS, classifier_file(held_out, unseen))
    classifier.train(network, examples, LAST_DRAWS, FURTHER_EPOCHS, output / "blocks.onnx")


if __name__ == "__main__":
    main()
