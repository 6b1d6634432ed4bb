import pytest

from tests.support.pages import lines, notice, paragraphs
from tests.support.stories import story


def with_byline(markup, head=""):
    def make(n):
        page = story(n).replace('<div class="when">', f'{markup}<div class="when">')
        return page.replace("</head>", f"{head}</head>")

    return make


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>By Tessa Holm</p>", "Tessa Holm"),
        ("<p>By Tessa Holm, Environment Correspondent</p>", "Tessa Holm"),
        ("<p>By Tessa Holm and Ivo van Dael</p>", "Tessa Holm, Ivo van Dael"),
        ("<p>By Tessa Holm in Ashby</p>", "Tessa Holm"),
        ("<p>Von Tessa Holm</p>", "Tessa Holm"),
        ("<p>Par Tessa Holm</p>", "Tessa Holm"),
        ("<div><p>Written by</p><p>Tessa Holm</p></div>", "Tessa Holm"),
        ('<div><a rel="author" href="/p/7">Tessa Holm</a></div>', "Tessa Holm"),
        ('<div><a href="/authors/tessa-holm">Tessa Holm</a></div>', "Tessa Holm"),
        ('<div class="byline">Tessa Holm</div>', "Tessa Holm"),
        ("<p>Photograph by Tessa Holm</p>", None),
        ("<p>Reviewed by Tessa Holm</p>", None),
        ("<div>Sort by Newest First</div>", None),
        (
            "<p>The plans were drawn up by County Engineers over the course of a long year.</p>",
            None,
        ),
        ('<div class="comment-author">Tessa Holm</div>', None),
    ],
)
def test_a_byline_gives_the_names_alone(read, markup, expected):
    assert read(with_byline(markup)).author == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Tessa Holm", "Tessa Holm"),
        ("By Tessa Holm", "Tessa Holm"),
        ("Vale Courier", None),
        ("admin", None),
        ("https://social.example/valecourier", None),
        ("desk@vale.example", None),
        ("100482", None),
    ],
)
def test_a_meta_tag_counts_only_if_it_names_a_writer(read, content, expected):
    assert read(with_byline("", f'<meta name="author" content="{content}">')).author == expected


def test_the_byline_outranks_the_metadata(read):
    head = '<meta name="author" content="Ivo Dael">'
    assert read(with_byline("<p>By Tessa Holm</p>", head)).author == "Tessa Holm"


def test_json_ld_may_give_the_author_by_reference(read):
    head = """<script type="application/ld+json">{"@graph": [
    {"@type": "Person", "@id": "#7", "name": "Tessa Holm"},
    {"@type": "NewsArticle", "author": {"@id": "#7"}}]}</script>"""
    assert read(with_byline("", head)).author == "Tessa Holm"


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("2024-03-05 作者：王明 李华 来源：青川网", "王明 李华"),
        ("2024-03-05 作者 王明 来源 青川日报", "王明"),
        ("2024-03-05 记者 王明", "王明"),
        ("2024-03-05 文/王明", "王明"),
        ("2024-03-05 记者 王明/摄", None),
        ("2024-03-05 作者：未知", None),
        ("2024-03-05 责任编辑：王明", None),
    ],
)
def test_a_chinese_byline_gives_the_writers(read, byline, expected):
    assert read(lambda n: notice(n, byline=byline)).author == expected


def test_a_credit_that_ends_the_text_gives_the_reporter(read):
    def make(n):
        *first, last = lines(n)
        return notice(n, body=paragraphs([*first, f"{last}（记者 王明）"]))

    assert read(make).author == "王明"


def test_a_reporter_in_a_sentence_is_no_credit(read):
    extra = "<p>记者 昨日从市政务服务中心获悉，今年的项目都将在网上办理。</p>"
    assert read(lambda n: notice(n, extra=extra)).author is None
