"""A site's other pages as evidence for the search."""

import pytest

from scrapy_bodyx import extract, learn
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.search.analysis import search, search_together
from tests.support import pages
from tests.support.stories import paragraphs, sentences, story

ABOUT = [
    "The Courier has been written and printed in the valley since 1871, and is owned by a trust "
    "whose members are drawn from each of the towns that it serves.",
    "Its reporters attend every meeting of the county, and its archive may be read at the library "
    "on any weekday by those who ask at the desk.",
]
CLAUSES = ["本公告未尽事宜，按照有关法律法规执行。", "逾期送达的投标文件，采购人不予受理。"]


def chances(found, texts):
    lines = zip(found.prediction.outline.blocks, found.prediction.classified, strict=True)
    return [chance for line, chance in lines if line.text in texts]


def test_a_box_that_every_page_repeats_is_less_likely_to_be_body():
    def page(n):
        own = [f"{text} That was report {n}." for text in sentences(n)[:3]]
        return open_page(story(n, content=f"<div>{paragraphs(own)}</div>", last=box))

    box = f"<div>{paragraphs(ABOUT)}</div>"
    alone, together = search(page(0)), search_together(list(map(page, range(6))))[0]
    assert max(chances(together, ABOUT)) < min(chances(alone, ABOUT))
    assert ABOUT[0] not in together.body.text


def test_a_site_that_has_no_template_yet_still_has_siblings():
    def page(n):
        return story(n, last=f"<div>{paragraphs(ABOUT)}</div>")

    site = learn({f"http://a.test/{n}": page(n) for n in range(4)})
    assert not site.templates
    assert extract(page(5), site=site).confidence != extract(page(5)).confidence


@pytest.mark.parametrize("markup", ["<p>{}</p><p>{}</p>", "<ol><li>{}</li><li>{}</li></ol>"])
def test_wording_that_every_notice_repeats_in_its_body_is_not_held_against_it(markup):
    menu = "".join(f'<p><a href="/{n}">{topic}</a></p>' for n, topic in enumerate(pages.TOPICS))
    notices = [pages.notice(n, extra=markup.format(*CLAUSES), top=menu) for n in range(6)]
    found = search_together(list(map(open_page, notices)))[0]
    assert found.body.text.split("\n") == [*pages.lines(), *CLAUSES]
    assert found.prediction.repeats.any()
    assert not found.prediction.repeats[found.kept].any()
