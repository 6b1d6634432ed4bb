"""The fitted models, which ship as files: ONNX, or a logistic regression's weights in JSON."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np

from scrapy_bodyx.search.letters import Array

# Figures by name, each with a value for every row, or one value for all rows.
Clues: TypeAlias = Mapping[str, Array | float]

MAX_LOGIT = 30


def run(name: str, inputs: Mapping[str, Array]) -> Array:
    taken = {known.name: inputs[known.name] for known in model(name).get_inputs()}
    logits: Array = model(name).run(["logits"], taken)[0]
    return logits.astype(np.float64).clip(-MAX_LOGIT, MAX_LOGIT)


def probabilities(name: str, table: Array) -> Array:
    """What a model of boosted trees makes of each row of clues."""
    chances: Array = 1 / (1 + np.exp(-run(name, {"clues": table})[:, 0]))
    return chances


def chance(name: str, clues: Iterable[float]) -> float:
    """What a logistic regression makes of one row of clues. Its last weight is the constant."""
    logit = sum(weight * clue for weight, clue in zip(weights(name), (*clues, 1), strict=True))
    return 1 / (1 + math.exp(-max(logit, -MAX_LOGIT)))


def tabulate(clues: Clues, rows: int) -> Array:
    table = np.empty((rows, len(clues)), np.float32)
    for column, values in enumerate(clues.values()):
        table[:, column] = values
    return table


def log_odds(probability: Array) -> Array:
    logits: Array = np.log((probability + 1e-9) / (1 - probability + 1e-9))
    return logits


def model_file(file_name: str) -> bytes:
    return files("scrapy_bodyx.models").joinpath(file_name).read_bytes()


@cache
def weights(name: str) -> tuple[float, ...]:
    return tuple(json.loads(model_file(f"{name}.json")))


@cache
def model(name: str) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more threads would spin between pages
    options.enable_cpu_mem_arena = False  # an arena keeps the largest page's memory for good
    options.enable_mem_pattern = False
    graph = model_file(f"{name}.onnx")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
