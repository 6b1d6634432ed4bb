"""Each step of method A's choice of a body on one page."""

import pytest

from scrapy_bodyx.search.candidates import K, body_candidate, text_ratio, top_paths
from scrapy_bodyx.search.method_nodes import MethodNodes
from tests.search.predictions import named, prediction_of

WORDS = "Forty characters make up this sentence. "
FOOTER = "<div><div>Terms</div></div>"


def chosen(page, probabilities=()):
    return MethodNodes.of(prediction_of(page, dict(probabilities))).by_ratio.element.get("id")


def test_the_text_ratio_is_length_without_tags_over_length_with_them():
    prediction = prediction_of('<p id="a"><b>four</b></p>', {})
    assert text_ratio(*named(prediction, "a"), prediction) == 4 / len('<p id="a"><b>four</b></p>')


def test_plain_text_beats_longer_text_that_is_thick_with_markup():
    thick = f'<span class="{"widget " * 20}">{WORDS}</span>' * 3
    plain = f'<div id="plain">{f"<p>{WORDS * 2}</p>" * 3}</div>'
    assert chosen(f'<div id="thick">{f"<p>{thick}</p>" * 3}</div>{plain}') == "plain"


def test_the_top_paths_are_the_k_best():
    page = "".join(f'<p id="{n}">{WORDS * n}</p>' for n in range(1, 9))
    top = top_paths(prediction_of(page, {}))
    assert [node.element.get("id") for node in top] == [str(8 - n) for n in range(K)]


def test_the_candidate_is_the_common_path_and_not_the_best_paragraph():
    paragraphs = "".join(f"<p>{WORDS * n}</p>" for n in (5, 4, 3))
    assert chosen(f'<div id="story">{paragraphs}</div>{FOOTER}') == "story"


def test_one_long_text_elsewhere_does_not_widen_the_common_path():
    story = f'<div id="story"><p>{WORDS * 6}</p><p>{WORDS * 5}</p></div>'
    assert chosen(f"{story}<div><p>{WORDS * 3}</p></div>") == "story"


def test_a_group_scores_the_mean_plus_the_maximum_of_its_pairs():
    page = "".join(f'<p id="{n}">{WORDS * n}</p>' for n in (8, 4, 2))
    prediction = prediction_of(f"<div>{page}</div>{FOOTER}", {})
    _, second, third = top_paths(prediction).values()
    assert body_candidate(prediction)[1] == pytest.approx((second + 2 * third) / 3 + second)


def test_the_classifier_has_no_say():
    page = f'<div id="story">{f"<p>{WORDS * 3}</p>" * 3}</div><div id="note">{WORDS}</div>'
    assert chosen(page, {"note": 0.99}) == "story"
