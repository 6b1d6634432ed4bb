"""A date that stands far below the body."""

import numpy as np

from scrapy_bodyx.fields.field import Finding, SearchedPage
from scrapy_bodyx.fields.published import Published
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import outline_of


def test_it_gives_way_to_the_declared_time():
    head = '<meta property="article:published_time" content="2020-05-16">'
    page = open_page(f"{head}<p>The story.</p>{'<p>More</p>' * 30}<div>18 October 2020</div>")
    outline, chances = outline_of(page), np.array([0.0] * 31 + [0.6])
    searched = SearchedPage(page, outline, {"published": chances}, [0], {"title": Finding()})
    found = Published("published").propose(searched)
    assert (found.lines[0].text, found.value) == ("18 October 2020", "2020-05-16")
