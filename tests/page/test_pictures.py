"""A body's pictures are found wherever the page keeps their addresses."""

import pytest

from tests.support.stories import paragraphs, sentences, story

WALL = "http://example.test/p/wall.jpg"
BLANK = "data:image/svg+xml,%3Csvg/%3E"
CAPTION = "The river at its height in January. Photograph: Vale Courier"


@pytest.mark.parametrize(
    "markup",
    [
        f'<img src="{BLANK}"><noscript><img src="/p/wall.jpg"></noscript>',
        '<img src="/placeholder.png"><noscript><img src="/p/wall.jpg"></noscript>',
        '<img data-src="/p/wall.jpg"><noscript><img src="/p/small.jpg"></noscript>',
        '<noscript><img src="/p/wall.jpg"></noscript><img data-src="/p/wall.jpg">',
        '<div class="holder"><noscript><img src="/p/wall.jpg"></noscript></div>',
        '<img srcset="/p/a,1.jpg 400w, /p/wall.jpg 1200w,/p/b.jpg 800w">',
        '<img srcset="/p/small.jpg, /p/wall.jpg 2x">',
        '<img srcset="/p/wall.jpg">',
        f'<img src="{BLANK}" srcset="{BLANK}" data-srcset="/p/wall.jpg 640w">',
        '<img src="/p/wall.jpg" srcset="/p/large.jpg 2x">',
        '<picture><source srcset="/p/wall.jpg 900w"><img alt=""></picture>',
        '<img src="/grey.gif" data-full-size="/p/wall.jpg">',
        '<img src="/p/wall.jpg"><noscript><img src="/count.gif" width="1" height="1"></noscript>',
    ],
)
def test_a_lazy_image_gives_its_real_address_once(read, markup):
    article = read(lambda n: story(n, middle=markup))
    assert article.images == [WALL]
    assert article.body_html.count("<img") == 1


@pytest.mark.parametrize(
    "figure",
    [
        f'<figure><img src="/p/wall.jpg"><figcaption>{CAPTION}</figcaption></figure>',
        f'<div class="bleed"><div><figure><img src="/p/wall.jpg"><figcaption>{CAPTION}'
        "</figcaption></figure></div></div>",
        f'<div class="full"><img src="/p/wall.jpg"><p class="caption">{CAPTION}</p></div>',
        '<div class="full"><img src="/p/wall.jpg"></div>',
    ],
)
def test_a_figure_between_the_parts_of_a_body_gives_its_image(read, figure):
    def make(n):
        parts = (paragraphs(part) for part in (sentences(n)[:3], sentences(n)[3:]))
        columns = figure.join(f'<div class="text">{part}</div>' for part in parts)
        return story(n, content=f"<div>{columns}</div>")

    assert read(make).images == [WALL]


def test_the_thumbnail_of_another_story_is_not_the_bodys(read):
    teaser = (
        '<aside class="related"><a href="/2"><figure><img src="/p/fair.jpg">'
        "<figcaption>Sheep fair moves to a new field</figcaption></figure></a></aside>"
    )
    assert read(lambda n: story(n, middle=teaser)).images == []
