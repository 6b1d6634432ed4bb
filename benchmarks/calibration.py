"""Fit the curve in search/confidence.py, with a model that has not seen the validation sites."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from benchmarks.ours import validation_searches
from benchmarks.scoring import CLEAN_F1, body_f1
from scrapy_bodyx.search.confidence import clues

NEWTON_STEPS = 30


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("model", type=Path, help="from `python -m models.train --hold-out`")


def run(args: Namespace) -> None:
    rows = []
    for page, found in validation_searches(args.corpus, args.model):
        if found.kept:
            clean = body_f1(page, found.body.text) >= CLEAN_F1
            rows.append((*clues(found.kept, found.verdict), clean))
    inputs, labels = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    weights = np.zeros(inputs.shape[1])
    for _ in range(NEWTON_STEPS):  # logistic regression
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs
        weights += np.linalg.solve(curvature, inputs.T @ (labels - fitted))
    print(f"WEIGHTS = {tuple(weights.round(2).tolist())}  # from {len(rows)} pages")
