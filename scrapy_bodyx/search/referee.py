"""Choosing between the classifier and the two methods, line by line."""

from dataclasses import replace

import numpy as np

from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.fitted import Clues, log_odds, probabilities, tabulate
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.method_nodes import MethodNodes, agreement, lines_in

# The referee is not asked if the classifier has less doubt than this, and both methods agree.
MAX_DOUBT, MIN_AGREEMENT = 0.03, 0.9
NO_CHANCE = 0.0025  # below this, a line that neither method holds is not reconsidered
MIN_TITLE_PROBABILITY = 0.3


def refereed(prediction: Prediction, methods: MethodNodes) -> Prediction:
    """The prediction, with each line's probability as boosted trees judge it from all three."""
    if prediction.doubt < MAX_DOUBT and min(methods.agreements(prediction)) > MIN_AGREEMENT:
        return prediction
    body, contested = prediction.body.copy(), contested_lines(prediction, methods)
    body[contested] = probabilities("referee", clue_table(prediction, methods)[contested])
    return replace(prediction, body=body, unrefereed=prediction.body)


def contested_lines(prediction: Prediction, methods: MethodNodes) -> Array:
    by_ratio, by_descent = (lines_in(node, prediction) for node in methods.nodes)
    contested: Array = by_ratio | by_descent | (prediction.body > NO_CHANCE)
    return contested


def clue_table(prediction: Prediction, methods: MethodNodes) -> Array:
    """A row for each line. Its first clue is the classifier's logit, which the trees correct."""
    parts = _own_clues(prediction), _company_clues(prediction), _method_clues(prediction, methods)
    return tabulate(
        {name: clue for part in parts for name, clue in part.items()}, len(prediction.body)
    )


def _own_clues(prediction: Prediction) -> Clues:
    """What the classifier made of the line, and of the page."""
    body, measures, headline = prediction.body, prediction.measures, prediction.title.argmax()
    link_share, total = measures.links / measures.chars, prediction.body_size
    has_headline = prediction.title[headline] > MIN_TITLE_PROBABILITY
    return {
        "logit": log_odds(body),
        "title": prediction.title,
        "time": prediction.time,
        "size": measures.size,
        "share of the body": measures.size / total,
        "link share": link_share,
        "ends a sentence": measures.stops,
        "repeats": prediction.repeats,
        "lines below the headline": (np.arange(len(body)) - headline) * has_headline,
        "doubt": prediction.doubt,
        "highest probability": body.max(),
        "size of the body": total,
        "the body's share of prose": total / (measures.size @ (1 - link_share) + 1),
    }


def _company_clues(prediction: Prediction) -> Clues:
    """What it made of the line's neighbours, its group, and the lines that are marked up alike."""
    body, measures, total = prediction.body, prediction.measures, prediction.body_size
    size, kin, (start, end) = measures.size, measures.kin, measures.spans.T
    mass = body * size
    running_mass, running_size = np.zeros((2, len(body) + 1))
    running_mass[1:], running_size[1:] = mass.cumsum(), size.cumsum()
    kin_mass, kin_size = np.bincount(kin, mass)[kin], np.bincount(kin, size)[kin]
    group_mass = running_mass[end] - running_mass[start]
    clutter = (1 - body).cumsum()
    middle = running_mass[1:].searchsorted(running_mass[-1] / 2)
    padded = np.concatenate([[0], body, [0]])
    return {
        "line before": padded[:-2],
        "line after": padded[2:],
        "kin": (kin_mass - mass + body) / (kin_size - size + 1),
        "kin's share": kin_mass / total,
        "group": group_mass / (running_size[end] - running_size[start]),
        "group's share": group_mass / total,
        "share before": running_mass[:-1] / total,
        "share after": 1 - running_mass[1:] / total,
        "clutter from the middle": clutter - clutter[middle],
    }


def _method_clues(prediction: Prediction, methods: MethodNodes) -> Clues:
    """Where the line stands to each method's node, and how those stand to the classifier."""
    numbers, total = (
        np.arange(len(prediction.body)),
        prediction.body_length(prediction.outline.root) + 1,
    )
    by_ratio, by_descent = insides = [lines_in(node, prediction) for node in methods.nodes]
    clues: dict[str, Array | float] = {
        "methods that hold it": by_ratio * 1.0 + by_descent,
        "methods agree": agreement(by_ratio, by_descent, prediction.measures.size),
    }
    named = zip("AB", methods.nodes, insides, methods.agreements(prediction), strict=True)
    for method, node, inside, agrees in named:
        nearest = np.minimum(np.maximum(numbers, node.start), node.end - 1)
        clues[f"lines from {method}"] = numbers - nearest
        clues[f"{method} agrees"] = agrees
        clues[f"{method}'s probability"] = prediction.probability(node)
        clues[f"{method}'s share"] = inside * (prediction.body_length(node) / total)
    return clues
