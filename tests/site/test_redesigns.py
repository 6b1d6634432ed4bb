"""Redesigns that leave every learned place on the page, holding something else."""

import pytest

from tests.support.learners import feed
from tests.support.pages import lines, notice, paragraphs, title


def day(n):
    return f"2024-{1 + n // 28:02}-{1 + n % 28:02}"


def text(n):
    return [line for part in range(4) for line in lines(4 * n + part)]


def page(n, byline="发布时间：{} 来源：市财政局", above="", cut=12, **more):
    body = f'<div class="content">{paragraphs(text(n)[:cut])}</div>'
    rest = f'<div class="more">{paragraphs(text(n)[cut:])}</div>' if cut < 12 else ""
    return notice(n, byline=byline.format(day(n)), content=above + body + rest, **more)


REDESIGNS = {
    "body": lambda n: page(n, cut=7),
    "published": lambda n: page(
        n, "更新时间：2025-12-26 来源：市财政局", f'<div class="pub">发布时间：{day(n)}</div>'
    ),
    "title": lambda n: page(n, heading=f'<h1>招标公告</h1><h2 class="headline">{title(n)}</h2>'),
    "source": lambda n: page(n, "发布时间：{}", '<div class="src">信息来源：市财政局</div>'),
}


@pytest.mark.parametrize("new", REDESIGNS.values(), ids=REDESIGNS)
def test_a_field_that_moved_is_right_again_within_20_pages(new):
    _, articles, events = feed(page(n) if n < 60 else new(n) for n in range(95))
    assert len(events) > 1
    for n in range(80, 95):
        article = articles[n]
        assert (article.title, article.published, article.source) == (title(n), day(n), "市财政局")
        assert article.body.split("\n") == text(n)
    assert articles[-1].method == "site"


def test_a_page_that_lacks_a_field_keeps_its_learned_body():
    _, articles, events = feed(page(n, "" if n == 9 else "发布时间：{}") for n in range(12))
    assert (articles[9].method, articles[9].published, events) == ("site", None, ["learned"])
