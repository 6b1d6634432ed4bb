"""The site level of method A, and its judge."""

from dataclasses import replace
from random import Random

import pytest

from example_project.demo_sites import bids
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.search.analysis import search, search_together
from scrapy_bodyx.search.siblings import NO_SIBLINGS
from scrapy_bodyx.site.learn.agreement import Agreement
from scrapy_bodyx.site.learn.judgement import find_layouts
from scrapy_bodyx.site.learn.learning import learn_site
from scrapy_bodyx.site.learn.parsed_sample import ParsedSample
from tests.support.pages import lines, notice, paragraphs


def searched(page, n):
    return search(open_page(page, f"http://a.test/{n}"))


@pytest.mark.parametrize(
    ("levels_up", "expected"), [(0, '//div[@id="box"]/div[p]'), (1, '//div[@id="box"]')]
)
def test_method_as_vote_decides_between_paths_that_give_the_same_text(levels_up, expected):
    def sample(n):
        tools = '<div class="tools">字号：大 中 小</div>'
        content = f'<div id="box"><div>{paragraphs(lines(n))}</div>{tools}</div>'
        found = searched(notice(n, content=content), n)
        candidate = list(found.node.lineage())[levels_up]
        methods = replace(found.methods, by_ratio=candidate, ratio_score=2.0)
        return ParsedSample.of(replace(found, methods=methods))

    [layout] = find_layouts(list(map(sample, range(5))), NO_SIBLINGS)
    assert layout.template.body == expected


@pytest.mark.parametrize(("name", "other"), [("title", "另一个标题"), ("published", "2020-01-01")])
def test_a_sample_on_which_the_template_gives_another_title_or_time_does_not_agree(name, other):
    samples = [ParsedSample.of(searched(notice(n), n)) for n in range(10)]
    for sample in samples[:2]:
        sample.findings[name] = replace(sample.findings[name], value=other)
    [layout] = find_layouts(samples, NO_SIBLINGS)
    assert layout.template.agreement == Agreement(pages=10, agreeing=8)


@pytest.mark.parametrize("seed", range(6))
def test_a_bare_frame_among_the_samples_does_not_make_the_whole_page_the_body(seed):
    site = {path: html.decode("gbk") for path, html in bids.pages().items()}
    random = Random(seed)
    notices = [path for path in site if path.startswith("/zbgg/") and "<iframe" not in site[path]]
    paths = random.sample([*random.sample(notices, 4), f"/frame/{bids.FRAMED}.html"], 5)
    found = search_together([open_page(site[path], f"http://a.test{path}") for path in paths])
    layouts, _ = learn_site(found)
    assert layouts[0].template.body == '//div[@id="zoom"]'
