"""What each step adds: body F1 with that one step cut out, and nothing fitted again."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from statistics import fmean
from typing import TypeAlias
from unittest.mock import patch

import numpy as np

from benchmarks import ours
from benchmarks.corpus import BODY_SETS, Record, read_set
from benchmarks.held_out import add_corpus_arguments, unseen
from benchmarks.scoring import body_f1, has_body
from benchmarks.tables import print_table
from scrapy_bodyx.page.document import UnreadablePage, open_page
from scrapy_bodyx.page.outline import MOSTLY_LINKS, Node
from scrapy_bodyx.page.scripted import with_streamed_parts
from scrapy_bodyx.search import analysis, candidates, descent, method_nodes
from scrapy_bodyx.search.classifier import Prediction
from scrapy_bodyx.search.method_nodes import MethodNodes
from scrapy_bodyx.search.siblings import Siblings
from scrapy_bodyx.site.learn import exclusions

Cut: TypeAlias = tuple[object, str, object]  # a module, a name in it, and what stands in for that
Bodies: TypeAlias = dict[str, list[tuple[Record, str]]]  # for each row, pages and their bodies

PROSE_BYTES = 40
_nodes_of = MethodNodes.of


def _only(method: int) -> Callable[[Prediction], MethodNodes]:
    def nodes_of(prediction: Prediction) -> MethodNodes:
        node = _nodes_of(prediction).nodes[method]
        return MethodNodes(node, 1.0, node)

    return nodes_of


def _first_body(path: list[Node], prediction: Prediction) -> Node:
    return next(filter(prediction.is_body, path), path[0])


def _longest(level: list[Node], prediction: Prediction) -> list[float]:
    return list(map(prediction.length, level))


SEARCH_CUTS: dict[str, Cut] = {
    "A: no text ratio": (candidates, "text_ratio", lambda *_: 1.0),
    "A: no top K or common path": (candidates, "K", 1),
    "no A: B's node stands in": (MethodNodes, "of", _only(1)),
    "B: no node score": (descent, "node_scores", _longest),
    "B: no four-way decision": (descent, "decide", lambda first, *_: first),
    "B: no rule filter": (method_nodes, "filter_by_rule", _first_body),
    "no B: A's node stands in": (MethodNodes, "of", _only(0)),
    "no referee": (analysis, "refereed", lambda prediction, _: prediction),
    "links outside B stay": (analysis, "without_outer_links", lambda prediction, _: prediction),
    "no joining": (analysis, "join_siblings", lambda node, _: node),
    "no pruning": (analysis, "prune", lambda node, _: list(range(node.start, node.end))),
    "no completion": (analysis, "complete", lambda kept, _: kept),
}
LEARNING_CUTS: dict[str, Cut] = {
    "no siblings": (Siblings, "of", lambda _: Siblings()),
    "no edge lines": (exclusions, "_without_edges", lambda texts: ((), texts)),
    "no exclusions": (exclusions, "MAX_EXCLUSIONS", 0),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser)


def run(args: Namespace) -> None:
    for title, bodies_of in (("search", _searched), ("learned", _learned)):
        rows: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(int))
        for name in BODY_SETS:
            bodies: Bodies = defaultdict(list)
            for pages in unseen(read_set(args.corpus, name, args.split), args.held_out):
                bodies_of(pages, bodies)
            for row, results in bodies.items():
                rows[row][name] = _mean_f1(results)
                rows[row]["pages"] += len(results)
                pairs = zip(results, bodies["whole"], strict=True)
                rows[row]["changed"] += sum(one[1] != other[1] for one, other in pairs)
        print_table(title, rows, digits=4)


def _mean_f1(results: list[tuple[Record, str]]) -> float:
    return fmean(body_f1(page, body) for page, body in results)


def _searched(pages: list[Record], bodies: Bodies) -> None:
    for page in filter(has_body, pages):
        found = dict.fromkeys(("whole", "no CNN", *SEARCH_CUTS), "")
        with suppress(UnreadablePage):
            found = _search_with_each_cut(page)
        for row, body in found.items():
            bodies[row].append((page, body))


def _search_with_each_cut(page: Record) -> dict[str, str]:
    opened = with_streamed_parts(open_page(page["html"], page["url"]))
    document, prediction = analysis.read_and_classify(opened)

    def body(prediction: Prediction) -> str:
        return analysis.analyse(document, prediction).body.text

    found = {"whole": body(prediction), "no CNN": body(_by_length(prediction))}
    for row, cut in SEARCH_CUTS.items():
        with patch.object(*cut):
            found[row] = body(prediction)
    return found


def _by_length(prediction: Prediction) -> Prediction:
    """A line is body if it is long and is not mostly links."""
    lines = prediction.outline.blocks
    prose = [
        len(line.text.encode()) > PROSE_BYTES and line.link_share < MOSTLY_LINKS for line in lines
    ]
    title = np.array([0.9 * (line.opener[1].tag == "h1") for line in lines])
    return replace(prediction, body=np.where(prose, 0.9, 0.1), title=title, time=title * 0)


def _learned(pages: list[Record], bodies: Bodies) -> None:
    def note(row: str) -> None:
        bodies[row] += [(p, item["body"]) for p, item in ours.learned(pages) if has_body(p)]

    note("whole")
    for row, cut in LEARNING_CUTS.items():
        with patch.object(*cut):
            note(row)
