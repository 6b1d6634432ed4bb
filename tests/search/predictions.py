"""Predictions whose probabilities a test chooses."""

import numpy as np

from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.features import encode


def prediction_of(body, probabilities):
    """Blocks get the probability given for their element's id, or 0.01."""
    document = open_page(f"<html><body>{body}</body></html>")
    outline = read_outline(document.root)
    measures = encode(outline, document.metadata)[1]
    chosen = np.full(len(outline.blocks), 0.01)
    for node in reversed(outline.nodes):
        if node.element.get("id") in probabilities:
            chosen[node.start : node.end] = probabilities[node.element.get("id")]
    return Prediction(outline, measures, chosen, chosen * 0, chosen * 0)


def named(prediction, *ids):
    by_id = {node.element.get("id"): node for node in prediction.outline.nodes}
    return [by_id[id_] for id_ in ids]
