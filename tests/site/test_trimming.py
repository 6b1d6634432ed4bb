"""What a template leaves out of its body's place, and what it must not."""

from dataclasses import replace

import numpy as np
import pytest

from scrapy_bodyx import Site, extract
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.search.analysis import search
from scrapy_bodyx.search.siblings import NO_SIBLINGS
from scrapy_bodyx.site.learn.judgement import find_layouts
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from scrapy_bodyx.site.learn.sample import Sample
from scrapy_bodyx.site.teach.exact_bodies import mended
from scrapy_bodyx.site.teach.examples import Example
from scrapy_bodyx.storage.codec import dump_template, load_template
from tests.support.stories import paragraphs, sentences, story

NOTE = "Readers who have seen the river rise are welcome to write to the editor about it."
BOXED = f'<div class="extra"><p>{NOTE}</p></div>'


def learned(make, chances):
    """A site whose stories the search is sure of. Each page gives the note its own chance."""
    samples = []
    for n, chance in enumerate(chances):
        found = search(open_page(make(n), f"http://a.test/{n}"))
        given = dict.fromkeys(sentences(n), 0.99) | {NOTE: chance}
        body = np.array([given.get(b.text, 0.001) for b in found.prediction.outline.blocks])
        prediction, kept = replace(found.prediction, body=body), np.flatnonzero(body > 0.5).tolist()
        samples.append(ParsedSample.of(replace(found, prediction=prediction, kept=kept)))
    [layout] = find_layouts(samples, NO_SIBLINGS)
    return Site((load_template(dump_template(layout.template)),))


@pytest.mark.parametrize(
    ("chances", "is_kept"),
    [([0.02] * 6, False), ([0.55] * 3 + [0.02] * 3, False), ([0.45] * 5 + [0.9], True)],
)
def test_a_place_is_excluded_by_how_likely_its_lines_are_over_all_samples(chances, is_kept):
    site = learned(lambda n: story(n, middle=BOXED), chances)
    assert bool(site.templates[0].exclude) != is_kept


def test_a_closing_line_with_no_place_is_left_out_only_at_the_end():
    site = learned(lambda n: story(n, end=f"<p>{NOTE}</p>" * (n % 2)), [0.02] * 6)
    assert extract(story(7, end=f"<p>{NOTE}</p>"), site=site).body.split("\n") == sentences(7)
    longer = story(7, middle=f"<p>{NOTE}</p>", end=paragraphs(sentences(2)[:3]))
    assert NOTE in extract(longer, site=site).body


def test_a_short_closing_line_does_not_stand_for_longer_ones_that_start_with_it():
    site = learned(lambda n: story(n, end="<p>Some</p>" * (n % 2)), [0.02] * 6)
    assert site.templates[0].trimming.edges == ("Some",)
    assert extract(story(7), site=site).body.split("\n") == sentences(7)


def test_text_that_an_exclusion_swallows_on_a_later_page_is_not_lost():
    site = learned(lambda n: story(n, middle=BOXED), [0.02] * 6)
    more = sentences(2)[:3]
    article = extract(story(7, middle=f'<div class="extra">{paragraphs(more)}</div>'), site=site)
    assert article.body.split("\n") == [*sentences(7)[:3], *more, *sentences(7)[3:]]
    assert article.why.code == "misfit.excludes_more"


def test_a_taught_template_is_not_widened_to_a_copy_of_what_it_gives():
    def page(n):
        return story(n, last=f'<div id="print">{paragraphs(sentences(n))}</div>')

    found = search(open_page(page(0), "http://a.test/0"))
    blocks = found.prediction.outline.blocks
    in_copy = frozenset(range(len(blocks) - len(sentences()), len(blocks)))
    sample = ParsedSample(found, in_copy, found.findings, is_example=True)
    example = Example(Sample.of(found.document), {"body": "\n".join(sentences())})
    [template] = learned(story, [0.0] * 6).templates
    assert mended(template, {sample: example}).body == template.body
