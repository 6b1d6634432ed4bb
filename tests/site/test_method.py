"""The judgement of method A."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapy_bodyx.site.learn.agreement import Agreement, Standard
from scrapy_bodyx.urls import url_shape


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
