"""The page-level candidates and the judgement of method A."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapy_bodyx.site.agreement import Agreement, Standard
from scrapy_bodyx.site.candidates import K, body_candidate, pair_score, text_ratio, top_paths
from scrapy_bodyx.site.shapes import url_shape
from tests.support.verdicts import named, verdict_of

LINE = "<p>Twenty-two characters.</p>"


def test_the_text_ratio_is_length_without_tags_over_length_with_them():
    verdict = verdict_of('<p id="a"><b>four</b></p>', {})
    assert text_ratio(*named(verdict, "a"), verdict) == 4 / len('<p id="a"><b>four</b></p>')


def test_the_top_paths_are_the_k_likeliest():
    verdict = verdict_of(f'<div id="a">{LINE * 12}</div><div>{LINE * 12}</div>', {"a": 0.9})
    assert [node.parent.element.get("id") for node in top_paths(verdict)] == ["a"] * K


def test_the_candidate_is_the_common_path_of_the_best_group_scored_by_mean_plus_maximum():
    page = f'<div id="a">{LINE * 2}<div id="weak">{LINE}</div></div><div>{LINE}</div>'
    node, score = body_candidate(verdict_of(page, {"a": 1.0, "weak": 0.25}))
    pairs = [pair_score(1, 1), pair_score(1, 0.25), pair_score(1, 0.25)]
    assert node.element.get("id") == "a"
    assert score == pytest.approx(sum(pairs) / 3 + max(pairs))


@pytest.mark.parametrize(
    ("pages", "agreeing", "needed"),
    [(5, 3, 5), (5, 4, 0), (10, 8, 0), (2, 2, 3), (5, 0, 20), (0, 0, 5)],
)
def test_n_new(pages, agreeing, needed):
    assert Agreement(pages, agreeing).pages_needed(Standard(0.8, 5)) == needed


@given(st.integers(1, 60), st.integers(0, 60), st.integers(1, 99))
def test_n_new_is_the_fewest_agreeing_pages_that_reach_alpha(pages, agreeing, percent):
    agreeing = min(agreeing, pages)
    more = Agreement(pages, agreeing).pages_needed(Standard(percent / 100, 1))
    assert 100 * (agreeing + more) >= percent * (pages + more)
    assert more == 0 or 100 * (agreeing + more - 1) < percent * (pages + more - 1)


def test_urls_of_one_kind_have_one_shape():
    assert url_shape("http://a.test/n/2024/t20240305_1.html") == url_shape(
        "http://a.test/n/2023/t9_82.html"
    )
    assert url_shape("http://a.test/n/content_7.html") != url_shape("http://a.test/n/index_7.html")
    assert url_shape("http://a.test/show?id=1") != url_shape("http://a.test/show?page=1")
