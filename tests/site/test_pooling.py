"""A site's pages correct each other's answers, by place and never by wording."""

from dataclasses import replace

import numpy as np

from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.search.analysis import search
from scrapy_bodyx.site.learn.learning import learn_site
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.pooling import pool
from tests.support.stories import sentences, story

PAGES = 8
NOTICE = "Readers who have seen the river rise are welcome to write to the editor about it."
EXTRA = f'<div class="extra"><p>{NOTICE}</p></div>'


def searched(n, notice_probability):
    """A search that is sure of the story, and keeps the extra line if that is likely."""
    found = search(open_page(story(n, end=EXTRA), f"http://a.test/{n}"))
    prediction = found.prediction
    given = dict.fromkeys(sentences(n), 0.99) | {NOTICE: notice_probability}
    body = np.array([given.get(line.text, 0.001) for line in prediction.outline.blocks])
    kept = np.flatnonzero(body > 0.5).tolist()
    return replace(found, prediction=replace(prediction, body=body), kept=kept)


def first_answer(here, elsewhere):
    samples = [ParsedSample.of(searched(n, elsewhere if n else here)) for n in range(PAGES)]
    pool(samples)
    return [line.text for line in samples[0].context.body]


def test_a_line_goes_if_its_place_is_clutter_on_the_other_pages():
    assert first_answer(here=0.6, elsewhere=0.02) == sentences()


def test_a_line_is_added_if_its_place_is_body_on_the_other_pages_though_they_all_repeat_it():
    assert first_answer(here=0.4, elsewhere=0.99) == [*sentences(), NOTICE]


def test_a_template_is_judged_against_the_pooled_answers():
    [layout], _ = learn_site([searched(n, 0.02 if n else 0.6) for n in range(PAGES)])
    assert list(layout.overlaps.values()) == [1.0] * PAGES
