import re

import pytest

from scrapy_bodyx import extract
from tests.support.stories import paragraphs, sentences, story

DECLARED = '<meta property="article:published_time" content="2024-03-05">'


def published(first="", head="", **parts):
    """Of a story with no date under its headline."""
    content = f'<div class="post-text">{first}{paragraphs(sentences())}</div>'
    page = re.sub('<div class="when">.*?</div>', "", story(content=content, **parts))
    return (extract(page.replace("</head>", f"{head}</head>")).published or "")[:10] or None


@pytest.mark.parametrize(
    ("opening", "day"),
    [
        ("5 March 2024. The", "2024-03-05"),
        ("Vale, (05.03.2024). The", "2024-03-05"),
        ("05.03.24 - The", "2024-03-05"),
        ("On 5 March 2024 the", None),
        ("5 March 2024 was the day on which the", None),
    ],
)
def test_a_dateline_gives_the_day_and_a_first_sentence_does_not(opening, day):
    assert published(paragraphs([f"{opening} council met. {sentences(1)[0]}"])) == day


def test_a_blog_s_closing_line_gives_the_day():
    line = "This entry was posted on 5 March 2024 and is filed under Farming. " + "Follow us. " * 20
    assert published(after=f'<p class="postmetadata">{line}</p>') == "2024-03-05"


@pytest.mark.parametrize("author", ["Ann Lee", '<a href="/ann">Annabelle Lee-Smith</a>'])
def test_a_byline_under_a_standfirst_gives_the_day(author):
    first = paragraphs([sentences(1)[0], f"By {author} March 5, 2024"])
    assert published(first) == "2024-03-05"


def test_a_caption_s_day_gives_way_to_the_metadata():
    caption = f"A farmer walks past the flooded barns by the mill on 1 March 2024, {'and so ' * 12}"
    assert published(f'<div class="date">{caption}</div>', DECLARED) == "2024-03-05"


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("vale:publishtime", "2024-03-05"),
        ("pub_date", "2024-03-05"),
        ("last-modified", "2024-03-05"),
        ("article:expiration_time", None),
    ],
)
def test_a_meta_tag_is_known_by_the_words_in_its_name(name, day):
    assert published(head=f'<meta name="{name}" content="2024-03-05">') == day
