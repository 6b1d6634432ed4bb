"""Fitting the small models that follow the classifier: boosted trees, and logistic regressions."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import onnx
from onnx import helper, numpy_helper

from scrapy_bodyx.search.letters import Array

RIDGE, NEWTON_STEPS = 2.0, 20
_SETTINGS = {
    "objective": "cross_entropy",
    "learning_rate": 0.05,
    "min_sum_hessian_in_leaf": 10,
    "lambda_l2": 30,
    "feature_fraction": 0.4,
    "max_bin": 31,
    "use_missing": False,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass(frozen=True, slots=True)
class Rows:
    clues: Array
    labels: Array
    weights: Array

    @classmethod
    def joined(cls, parts: list["Rows"]) -> "Rows":
        columns = zip(*((part.clues, part.labels, part.weights) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


def fit_trees(rows: Rows, output: Path, trust: float, trees: int, leaves: int) -> None:
    """Boosted trees that correct the first clue, a logit, after it is scaled by `trust`."""
    data = lightgbm.Dataset(
        rows.clues, rows.labels, weight=rows.weights, init_score=trust * rows.clues[:, 0]
    )
    booster = lightgbm.train(_SETTINGS | {"num_leaves": leaves}, data, trees)
    slopes = np.zeros(rows.clues.shape[1])
    slopes[0] = trust
    forest = helper.make_node(
        "TreeEnsembleRegressor", ["clues"], ["offset"], domain="ai.onnx.ml", **_forest(booster)
    )
    _save(slopes, forest, output)


def fit_curve(rows: Rows, output: Path) -> None:
    """Logistic regression by Newton's method. Each weight is drawn a little towards 0."""
    middle, spread = rows.clues.mean(axis=0), rows.clues.std(axis=0) + 1e-6
    clues = np.column_stack([(rows.clues - middle) / spread, np.ones(len(rows.clues))])
    weights = np.zeros(clues.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-clues @ weights))
        slope = clues.T @ (rows.weights * (chances - rows.labels)) + RIDGE * weights
        curvature = clues.T * (rows.weights * chances * (1 - chances)) @ clues
        weights -= np.linalg.solve(curvature + RIDGE * np.eye(len(weights)), slope)
    weights[:-1] /= spread
    weights[-1] -= weights[:-1] @ middle
    output.write_text(json.dumps(weights.round(4).tolist()) + "\n", encoding="ascii")


def _forest(booster: lightgbm.Booster) -> dict[str, Any]:
    """The attributes of ONNX's TreeEnsembleRegressor."""
    nodes: list[tuple[object, ...]] = []
    leaves = []
    for tree, info in enumerate(booster.dump_model()["tree_info"]):
        parts = list(_parts(info["tree_structure"]))
        numbers = {id(part): number for number, part in enumerate(parts)}
        for number, part in enumerate(parts):
            if "leaf_value" in part:
                nodes.append((tree, number, 0, "LEAF", 0.0, 0, 0))
                leaves.append((tree, number, 0, float(part["leaf_value"])))
            else:
                test = part["split_feature"], "BRANCH_LEQ", float(part["threshold"])
                sides = (numbers[id(part[side])] for side in ("left_child", "right_child"))
                nodes.append((tree, number, *test, *sides))
    of_nodes = "treeids nodeids featureids modes values truenodeids falsenodeids".split()
    of_leaves = "treeids nodeids ids weights".split()
    return {
        "n_targets": 1,
        **{f"nodes_{name}": [node[n] for node in nodes] for n, name in enumerate(of_nodes)},
        **{f"target_{name}": [leaf[n] for leaf in leaves] for n, name in enumerate(of_leaves)},
    }


def _parts(tree: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield tree
    if "leaf_value" not in tree:
        yield from _parts(tree["left_child"])
        yield from _parts(tree["right_child"])


def _save(slopes: Array, offset: Any, output: Path) -> None:
    """A model that gives `clues @ slopes + offset`."""
    graph = helper.make_graph(
        [
            offset,
            helper.make_node("MatMul", ["clues", "slopes"], ["linear"]),
            helper.make_node("Add", ["linear", "offset"], ["logits"]),
        ],
        output.stem,
        [helper.make_tensor_value_info("clues", onnx.TensorProto.FLOAT, [None, len(slopes)])],
        [helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, [None, 1])],
        [numpy_helper.from_array(slopes.astype(np.float32)[:, None], "slopes")],
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=8), output)
