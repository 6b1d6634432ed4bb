"""The convolutional classifier, run once a page."""

import os
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from scrapy_bodyx.page.document import Document
from scrapy_bodyx.page.outline import Node, Outline
from scrapy_bodyx.search.features import Array, Totals, encode


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the classifier makes of each block of an outline."""

    outline: Outline
    totals: Totals
    body: Array  # the probability that it is body
    title: Array  # that it is the one headline
    time: Array  # that it is the one line with the publish time
    body_chars: list[float]  # a running total of characters, each weighted by `body`

    def length(self, node: Node) -> int:
        return self.totals.chars[node.end] - self.totals.chars[node.start]

    def link_length(self, node: Node) -> int:
        return self.totals.links[node.end] - self.totals.links[node.start]

    def symbols(self, node: Node) -> int:
        return self.totals.symbols[node.end] - self.totals.symbols[node.start]

    def body_length(self, node: Node) -> float:
        return self.body_chars[node.end] - self.body_chars[node.start]

    def probability(self, node: Node) -> float:
        """That a node's text is body: its blocks' probabilities, weighted by length."""
        return self.body_length(node) / self.length(node)

    def is_body(self, node: Node) -> bool:
        return self.probability(node) >= 0.5


def classify(document: Document, outline: Outline) -> Verdict:
    inputs, totals = encode(outline, document.metadata)
    logits = _session().run(["logits"], inputs)[0].astype(np.float64).clip(-30, 30)
    odds = np.exp(logits.T)
    body = odds[0] / (1 + odds[0])
    title, time = odds[1:] / (1 + odds[1:].sum(axis=1, keepdims=True))
    body_chars = [0.0, *(body * np.diff(totals.chars)).cumsum().tolist()]
    return Verdict(outline, totals, body, title, time, body_chars)


@cache
def _session() -> Any:
    return open_session(files("scrapy_bodyx.models").joinpath("blocks.onnx").read_bytes())


def open_session(model: bytes) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more threads would spin between pages
    options.enable_cpu_mem_arena = False  # an arena keeps the largest page's memory for good
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
