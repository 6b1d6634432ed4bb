"""Each item of a learned site has a confidence of its own."""

from dataclasses import replace

import numpy as np
import pytest

from scrapy_bodyx import Site, extract
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.search.analysis import search
from scrapy_bodyx.search.siblings import NO_SIBLINGS
from scrapy_bodyx.site.apply.extraction import read_page
from scrapy_bodyx.site.learn.judgement import find_layouts
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from tests.support.pages import site_of
from tests.support.stories import story

ADVERT = "<p>Sign up to our newsletter today and get {}% off. Terms and conditions apply.</p>"
LINKED = '<p>Ferry fares will rise again this year in <a href="/{0}">zone {0} of the bay</a>.</p>'


@pytest.fixture(scope="module")
def site():
    return site_of(story)


def read(site, line, count):
    page = story(7, end="".join(map(line.format, range(count))))
    return read_page(open_page(page), site.templates)


@pytest.mark.parametrize("line", [ADVERT, LINKED])
def test_the_more_a_body_differs_from_the_samples_the_less_confidence_it_has(site, line):
    clean, some, much = (read(site, line, count).attempts[0].fit.confidence for count in (0, 2, 8))
    assert clean > some > much


def test_a_doubtful_item_is_searched_and_a_usual_one_is_not(site):
    clean, cluttered = read(site, ADVERT, 0), read(site, ADVERT, 8)
    assert clean.analysis is None
    assert cluttered.attempts[0].fit.doubt.code == "misfit.unlike"
    assert cluttered.analysis is not None
    assert cluttered.article.confidence < clean.article.confidence


def test_a_template_whose_samples_were_doubtful_gives_its_items_less_confidence():
    def confidence(chance):
        samples = []
        for n in range(5):
            found = search(open_page(story(n), f"http://a.test/{n}"))
            body = np.zeros(len(found.prediction.body))
            body[found.kept] = chance
            prediction = replace(found.prediction, body=body, unrefereed=None)
            samples.append(ParsedSample.of(replace(found, prediction=prediction)))
        [layout] = find_layouts(samples, NO_SIBLINGS)
        return extract(story(7), site=Site((layout.template,))).confidence

    assert confidence(0.6) < confidence(0.9999) - 0.1
