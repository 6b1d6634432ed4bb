"""Each step of method B, with the classifier's prediction set by the test."""

import numpy as np
import pytest

from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import read_outline
from scrapy_bodyx.search.classifier import classify
from scrapy_bodyx.search.descent import best_of_level, decide, descend, filter_by_rule, node_scores
from scrapy_bodyx.search.method_nodes import MethodNodes
from scrapy_bodyx.search.page_kinds import is_index, prose_under_headline
from scrapy_bodyx.search.rules import join_siblings, prune
from tests.search.predictions import named, prediction_of
from tests.support.pages import lines, notice

PROSE = "<p>A sentence, with commas, and a full stop.</p>"
ENTRY = "<div><a href=/>An entry in a menu</a></div>"
RIVALS = f'<div id="prose">{PROSE * 2}</div><div id="menu">{ENTRY * 9}</div>'


def chosen(page, probabilities):
    return MethodNodes.of(prediction_of(page, probabilities)).by_descent.element.get("id")


def test_prose_outscores_a_longer_menu():
    prediction = prediction_of(RIVALS, {})
    prose, menu = named(prediction, "prose", "menu")
    assert prediction.length(menu) > prediction.length(prose)
    high, low = node_scores([prose, menu], prediction)
    assert high > low
    assert high + low == pytest.approx(3)


def test_a_node_that_is_both_best_and_longest_wins_whatever_the_classifier_says():
    prediction = prediction_of(f'<div id="a">{PROSE * 3}</div><div id="b">Short</div>', {"b": 1.0})
    assert best_of_level(named(prediction, "a", "b"), prediction).element.get("id") == "a"


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        (0.1, 0.4, "prose"),
        (0.6, 0.9, "menu"),
        (0.9, 0.6, "prose"),
        (0.9, 0.1, "prose"),
        (0.1, 0.9, "menu"),
    ],
)
def test_the_four_way_decision(first, second, winner):
    prediction = prediction_of(RIVALS, {"prose": first, "menu": second})
    assert decide(*named(prediction, "prose", "menu"), prediction).element.get("id") == winner


def test_the_descent_keeps_a_candidate_for_each_level():
    path = descend(prediction_of(RIVALS, {"prose": 0.9}))
    assert [node.element.tag for node in path] == ["html", "body", "div", "p"]


def test_the_rule_filter_steps_down_past_links_but_not_past_text():
    page = f'<div id="outer"><div id="text">{PROSE * 4}</div><a href=/>{"link " * 12}</a></div>'
    prediction = prediction_of(page, {"text": 0.9})
    assert filter_by_rule(descend(prediction), prediction).element.get("id") == "text"


def test_where_nothing_is_body_the_measures_alone_find_the_prose():
    assert (
        chosen(f'<div id="prose">{PROSE * 6}</div><div id="menu">{ENTRY * 9}</div>', {}) == "prose"
    )


def test_the_node_score_puts_up_a_rival_to_the_longest_text():
    assert chosen(RIVALS, {"prose": 0.9, "menu": 0.6}) == "prose"


def test_the_classifier_can_overrule_the_node_score():
    rows = "<div>Lot 12 desks and chairs 300 sets</div>" * 3
    page = f'<div id="prose">{PROSE * 2}</div><div id="rows">{rows}</div>'
    assert chosen(page, {"prose": 0.9}) == "prose"
    assert chosen(page, {"rows": 0.9}) == "rows"


def test_the_rule_filter_leaves_a_little_plain_text_behind():
    page = f'<div id="outer"><div id="text">{PROSE * 4}</div><div>Print this page</div></div>'
    assert chosen(page, {"text": 0.9}) == "text"


def test_a_sibling_part_is_joined_and_the_advert_between_is_pruned():
    page = f'<div id="a">{PROSE * 3}</div><div id="ad">Buy now</div><div id="b">{PROSE}</div>'
    prediction = prediction_of(page, {"a": 0.9, "b": 0.9})
    assert prune(join_siblings(*named(prediction, "a"), prediction), prediction) == [0, 1, 2, 4]


def test_where_no_line_looks_like_body_the_prose_under_the_headline_is_taken():
    text = f"<p>{'A sentence, with commas, and a full stop. ' * 5}</p>"
    prediction = prediction_of(f"<h1>Harbour</h1>{ENTRY}<div>{text * 2}</div>{ENTRY}{text}", {})
    assert prose_under_headline(prediction) == []
    prediction.title[0] = 0.9
    assert prose_under_headline(prediction) == [2, 3]


def test_doubtful_prose_beside_dated_entries_is_an_index():
    entries = "<div><a href=/>An entry in a list</a> 2024-03-05</div>" * 9
    page = f'{entries}<div id="about">{PROSE}</div>'
    assert is_index(prediction_of(page, {"about": 0.5}), [9], open_page(page))
    undated = page.replace("2024-03-05", "")
    assert not is_index(prediction_of(undated, {"about": 0.5}), [9], open_page(undated))


def test_the_shipped_model_tells_body_title_and_time_apart():
    document = open_page(notice())
    prediction = classify(document, read_outline(document.root))
    texts = np.array([block.text for block in prediction.outline.blocks])
    assert texts[prediction.body > 0.5].tolist() == lines()
    assert (prediction.title.argmax(), prediction.time.argmax()) == (1, 2)
