"""The two methods correct a classifier that is lost, and their dissent lowers the confidence."""

from dataclasses import replace

import numpy as np
import pytest

from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.search.analysis import analyse, read_and_classify
from scrapy_bodyx.search.confidence import confidence
from scrapy_bodyx.search.method_nodes import MethodNodes
from scrapy_bodyx.search.referee import refereed
from scrapy_bodyx.search.rules import best_node
from tests.search.predictions import named, prediction_of
from tests.support.stories import paragraphs, sentences, story

NOTE = "The Courier is written and printed in the valley, and has been since 1871."


def judged(page, probabilities):
    """A page, and a prediction in which each line has the probability given for its text."""
    document, prediction = read_and_classify(open_page(page))
    body = np.array([probabilities.get(line.text, 0.001) for line in prediction.outline.blocks])
    return document, replace(prediction, body=body)


def elsewhere(methods, prediction, *names):
    """The nodes, with the named methods choosing the page's last line."""
    last = len(prediction.body) - 1
    return replace(methods, **dict.fromkeys(names, prediction.outline.holder(last, last)))


def test_prose_that_both_methods_choose_beats_a_note_that_the_classifier_leans_to():
    page = story(after=f'<div class="about">{NOTE}</div>')
    found = analyse(*judged(page, dict.fromkeys(sentences(), 0.3) | {NOTE: 0.62}))
    assert found.body.text.split("\n")[:6] == sentences()


@pytest.mark.parametrize("method", ["by_ratio", "by_descent"])
def test_each_method_raises_the_doubtful_lines_that_it_holds(method):
    _, prediction = judged(story(), dict.fromkeys(sentences(), 0.3))
    methods, lines = MethodNodes.of(prediction), prediction.body == 0.3
    neither = elsewhere(methods, prediction, "by_ratio", "by_descent")
    alone = replace(neither, **{method: getattr(methods, method)})
    assert (
        refereed(prediction, alone).body[lines].mean()
        > refereed(prediction, neither).body[lines].mean()
    )


def test_a_body_that_is_split_over_siblings_is_whole_though_one_part_is_doubted():
    first, second = sentences()[:3], sentences()[3:]
    content = f'<div><div class="a">{paragraphs(first)}</div><div>{paragraphs(second)}</div></div>'
    probabilities = dict.fromkeys(first, 0.9) | dict.fromkeys(second, 0.35)
    found = analyse(*judged(story(content=content), probabilities))
    assert found.body.text.split("\n") == sentences()


def test_likely_links_outside_the_descents_node_are_left_out():
    headlines = [
        f"Ferry fares will rise again in zone {n}, the harbour board says" for n in range(3)
    ]
    ticker = "".join(f'<li><a href="/{n}">{text}</a></li>' for n, text in enumerate(headlines))
    page = story(after=f"<ul>{ticker}</ul>" + "<p><a href='/'>More from the valley</a></p>" * 30)
    found = analyse(*judged(page, dict.fromkeys([*sentences(), *headlines], 0.999)))
    assert found.body.text.split("\n") == sentences()


def test_a_page_of_plain_prose_is_read_though_the_classifier_sees_nothing():
    texts = [" ".join(sentences(n)[:3]) for n in range(4)]
    found = analyse(*judged(f"<div>{paragraphs(texts)}</div><div>Home</div>", {}))
    assert found.body.text.split("\n") == texts


@pytest.mark.parametrize(("body", "winner"), [("a", "a"), ("b", "b")])
def test_the_body_grows_from_the_method_whose_node_is_likelier(body, winner):
    page = f'<div id="a">{paragraphs(sentences())}</div><div id="b">{paragraphs(sentences())}</div>'
    prediction = prediction_of(
        f'{page}<div id="c">{paragraphs(sentences() * 2)}</div>', {body: 0.8, "c": 0.8}
    )
    a, b = named(prediction, "a", "b")
    assert best_node(prediction, MethodNodes(a, 1.0, b)).element.get("id") == winner


def test_a_descent_that_disagrees_lowers_the_confidence():
    _, prediction = judged(story(), dict.fromkeys(sentences(), 0.99))
    kept, methods = np.flatnonzero(prediction.body > 0.5).tolist(), MethodNodes.of(prediction)
    disputed = confidence(kept, prediction, elsewhere(methods, prediction, "by_descent"))
    assert disputed < confidence(kept, prediction, methods)


def test_a_doubtful_body_has_less_confidence_than_a_sure_one():
    sure, unsure = (analyse(*judged(story(), dict.fromkeys(sentences(), p))) for p in (0.999, 0.6))
    assert sure.confidence > 0.9 > unsure.confidence
