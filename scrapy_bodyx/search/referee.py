"""Choosing between the classifier and the two methods, line by line."""

from dataclasses import replace

import numpy as np

from scrapy_bodyx.search.classifier import Verdict
from scrapy_bodyx.search.fitted import Clues, log_odds, probabilities, tabulate
from scrapy_bodyx.search.letters import Array
from scrapy_bodyx.search.opinions import Opinions, agreement, lines_in

# The referee is not asked if the classifier has less doubt than this, and both methods agree.
MAX_DOUBT, MIN_AGREEMENT = 0.03, 0.9
NO_CHANCE = 0.0025  # below this, a line that neither method holds is not reconsidered
MIN_TITLE_PROBABILITY = 0.3


def refereed(verdict: Verdict, opinions: Opinions) -> Verdict:
    """The verdict, with each line's probability as boosted trees judge it from all three."""
    if verdict.doubt < MAX_DOUBT and min(opinions.agreements(verdict)) > MIN_AGREEMENT:
        return verdict
    body, contested = verdict.body.copy(), contested_lines(verdict, opinions)
    body[contested] = probabilities("referee", clue_table(verdict, opinions)[contested])
    return replace(verdict, body=body)


def contested_lines(verdict: Verdict, opinions: Opinions) -> Array:
    by_ratio, by_descent = (lines_in(node, verdict) for node in opinions.nodes)
    contested: Array = by_ratio | by_descent | (verdict.body > NO_CHANCE)
    return contested


def clue_table(verdict: Verdict, opinions: Opinions) -> Array:
    """A row for each line. Its first clue is the classifier's logit, which the trees correct."""
    parts = _own_clues(verdict), _company_clues(verdict), _opinion_clues(verdict, opinions)
    return tabulate(
        {name: clue for part in parts for name, clue in part.items()}, len(verdict.body)
    )


def _own_clues(verdict: Verdict) -> Clues:
    """What the classifier made of the line, and of the page."""
    body, measures, headline = verdict.body, verdict.measures, verdict.title.argmax()
    link_share, total = measures.links / measures.chars, verdict.body_size
    has_headline = verdict.title[headline] > MIN_TITLE_PROBABILITY
    return {
        "logit": log_odds(body),
        "title": verdict.title,
        "time": verdict.time,
        "size": measures.size,
        "share of the body": measures.size / total,
        "link share": link_share,
        "ends a sentence": measures.stops,
        "lines below the headline": (np.arange(len(body)) - headline) * has_headline,
        "doubt": verdict.doubt,
        "highest probability": body.max(),
        "size of the body": total,
        "the body's share of prose": total / (measures.size @ (1 - link_share) + 1),
    }


def _company_clues(verdict: Verdict) -> Clues:
    """What it made of the line's neighbours, its group, and the lines that are marked up alike."""
    body, measures, total = verdict.body, verdict.measures, verdict.body_size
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


def _opinion_clues(verdict: Verdict, opinions: Opinions) -> Clues:
    """Where the line stands to each method's node, and how those stand to the classifier."""
    numbers, total = np.arange(len(verdict.body)), verdict.body_length(verdict.outline.root) + 1
    by_ratio, by_descent = insides = [lines_in(node, verdict) for node in opinions.nodes]
    clues: dict[str, Array | float] = {
        "methods that hold it": by_ratio * 1.0 + by_descent,
        "methods agree": agreement(by_ratio, by_descent, verdict.measures.size),
    }
    methods = zip("AB", opinions.nodes, insides, opinions.agreements(verdict), strict=True)
    for method, node, inside, agrees in methods:
        nearest = np.minimum(np.maximum(numbers, node.start), node.end - 1)
        clues[f"lines from {method}"] = numbers - nearest
        clues[f"{method} agrees"] = agrees
        clues[f"{method}'s probability"] = verdict.probability(node)
        clues[f"{method}'s share"] = inside * (verdict.body_length(node) / total)
    return clues
