"""A host through a crawl: learning, redesigns, and layouts served together."""

from random import Random

import pytest

from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.site.watch.revision import Revision
from tests.support.learners import feed, visit
from tests.support.pages import lines, notice, redesigned

SAME_TEXT = "本站信息仅供参考，如有疑问请与青川市人民政府办公室联系，未经许可不得转载。"
REDESIGNS = {
    "matches nothing": redesigned,
    "the same text": lambda n: redesigned(n, old_place=SAME_TEXT),
    "another story's teaser": lambda n: redesigned(n, old_place=f"推荐：{lines(n + 3)[0]}"),
}


def wrong(articles):
    return sum(article.body.split("\n") != lines(n) for n, article in enumerate(articles))


def test_five_pages_teach_a_site():
    _, articles, events = feed(map(notice, range(8)))
    assert [article.method for article in articles] == ["search"] * 5 + ["site"] * 3
    assert events == ["learned"]


@pytest.mark.parametrize("new", REDESIGNS.values(), ids=REDESIGNS)
def test_a_redesign_halfway_is_noticed_and_relearned(new):
    learner, articles, events = feed(notice(n) if n < 20 else new(n) for n in range(40))
    assert events == ["learned", "redesigned", "learned"]
    assert wrong(articles) == 0
    assert [article.method for article in articles[25:]] == ["site"] * 15
    assert [watched.redesigned for watched in learner.watched] == [True, False]


@pytest.mark.parametrize("new", REDESIGNS.values(), ids=REDESIGNS)
def test_old_and_new_layouts_together_do_not_flap(new):
    random = Random(1)
    _, articles, events = feed(
        new(n) if n > 8 and random.random() < 0.5 else notice(n) for n in range(150)
    )
    assert events.count("learned") == 2
    assert events.count("redesigned") <= 1
    assert wrong(articles) == 0
    assert {article.method for article in articles[60:]} == {"site"}


def test_familiar_pages_are_audited_at_gaps_that_double():
    def page(n):
        return notice(n, byline=f"发布时间：2024-03-{1 + n % 28:02} 来源：市财政局")

    learner, _, _ = feed(map(page, range(5)))
    readings = [visit(learner, page(5 + n), f"http://example.test/{n}")[0] for n in range(40)]
    assert [n for n, reading in enumerate(readings) if reading.analysis] == [12, 37]


def test_short_pages_widen_a_template_and_are_no_redesign():
    def short(n):
        return notice(n, body=f"<p>第{n}号公告已撤销。</p>")

    learner, articles, events = feed(notice(n) if n < 6 else short(n) for n in range(14))
    assert "redesigned" not in events
    assert len(learner.watched) == 1
    assert articles[-1].method == "site"


def test_a_template_that_is_learned_again_is_slower_to_be_doubted():
    learner, _, _ = feed(map(notice, range(5)))
    (watched,) = learner.watched
    for event in ("redesigned", "learned"):
        learner.adopt(Revision("example.test", event, watched.template))
    for n in range(20):
        outcome = learner.examine(open_page(redesigned(n), f"http://example.test/notice/{n}.html"))
        assert "redesigned" not in [revision.event for revision in learner.record(outcome)]
