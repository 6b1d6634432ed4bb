"""Text reads as a browser shows it: what is hidden, raised, struck out or styled as a block."""

import pytest
from parsel import Selector

from scrapy_bodyx import extract
from tests.support.pages import lines, notice, paragraphs
from tests.support.stories import sentences, story

SENTENCE = "The county's own figures put the cost of the last flood at {}, the report says."


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('12<sup><a href="#note-3">3</a></sup> million', "12[3] million"),
        ('12<a href="#n"><sup>3</sup></a> million', "12[3] million"),
        ('12<sup><a href="#n">[3]</a></sup> million', "12[3] million"),
        ("10<sup>6</sup> pounds", "10⁶ pounds"),
        ("10<sup><span>-2</span> </sup>of the budget", "10⁻² of the budget"),
        ("the 2<sup>nd</sup> highest ever", "the 2nd highest ever"),
        ("<del>£90</del><ins>£75</ins> a head", "£75 a head"),
        ("<s>90</s>75 a head", "75 a head"),
        ("<strike><b>90</b></strike>75 a head", "75 a head"),
        ('<span style="text-decoration: line-through">90</span>75 a head', "75 a head"),
        ('<s class="price">90</s> a head', "90 a head"),
        ('<a href="/r">a million<span class="sr-only"> (new window)</span></a>', "a million"),
        ('a million<span class="u-visuallyHidden">, external</span>', "a million"),
        ('a million<i style="position:absolute; left:-9999px">, link</i>', "a million"),
        ('a million<span style="clip: rect(1px, 1px, 1px, 1px)">, link</span>', "a million"),
        ('<span class="not-sr-only">a million</span>', "a million"),
    ],
)
def test_a_phrase_reads_as_it_is_shown(read, markup, shown):
    article = read(lambda n: story(n, middle=f"<p>{SENTENCE.format(markup)}</p>"))
    assert article.body.split("\n")[3] == SENTENCE.format(shown)


def test_html_keeps_raised_and_struck_text_as_such(read):
    phrase = '<s>90</s>10<sup>6</sup><span class="sr-only">spoken</span>'
    html = read(lambda n: story(n, middle=f"<p>{SENTENCE.format(phrase)}</p>")).body_html
    assert "at <del>90</del>10<sup>6</sup>, the report" in html


def test_markdown_does_not_glue_a_superscript_to_its_number(read):
    article = read(lambda n: story(n, middle=f"<p>{SENTENCE.format('10<sup>6</sup>')}</p>"))
    assert "at 10⁶, the report" in article.body_markdown


def test_an_unclosed_strike_does_not_take_the_body_with_it(read):
    assert read(lambda n: notice(n, body="<s>" + paragraphs(lines(n)))).body.split("\n") == lines()


@pytest.mark.parametrize("opener", ['span style="DISPLAY:block"', 'font style="display: flex"'])
def test_an_inline_element_that_is_styled_as_a_block_is_a_line(read, opener):
    def make(n):
        return notice(n, body="".join(f"<{opener}>{t}</{opener[:4]}>" for t in lines(n)))

    article = read(make)
    assert article.body.split("\n") == lines()
    assert f"<div>{lines()[0]}</div><div>{lines()[1]}</div>" in article.body_html


def test_a_folded_section_is_read(read):
    clause = "其他事项：本项目不收取投标保证金，也不接受联合体投标。"
    folded = f'<section hidden="until-found"><p>{clause}</p></section>'
    assert read(lambda n: notice(n, extra=folded)).body.split("\n") == [*lines(), clause]


@pytest.mark.parametrize(
    "hiding", ['style="visibility: hidden; opacity: 0"', 'style="display:none"', "hidden"]
)
def test_a_body_that_waits_for_a_script_is_read(read, hiding):
    def make(n):
        aside = '<p style="display:none">此段文字不对读者显示，仅供检索使用。</p>'
        body = paragraphs(lines(n)) + aside + '<img data-src="/map.png">'
        return notice(n, content=f'<div id="story" {hiding}>{body}</div>')

    article = read(make)
    assert article.body.split("\n") == lines()
    assert article.images == ["http://example.test/map.png"]


def test_a_page_that_is_hidden_whole_is_read(read):
    def make(n):
        return notice(n).replace("<body>", '<body><div id="app" style="display:none">')

    assert read(make).body.split("\n") == lines()


def test_hidden_terms_do_not_replace_a_short_notice_or_a_scan():
    terms = f'<div class="dialog" style="display:none">{paragraphs(lines(3) * 3)}</div>'
    line = "原公告中的开标时间更正为3月12日上午九时，其他内容不变。"
    assert extract(notice(body=paragraphs([line]), after=terms)).body == line
    assert extract(notice(body='<img src="/scan.jpg">', after=terms)).body == ""


def streamed(n):
    first, *middle, last = sentences(n)
    place = '<!--$?--><template id="B:1"></template><p>Please wait for the story.</p><!--/$-->'
    content = f'<div class="post-text"><p>{first}</p>{place}<p>{last}</p></div>'
    parts = (
        f'<div hidden id="S:1">{paragraphs(middle[:2])}<template id="P:2"></template></div>'
        f'<div hidden id="S:2">{paragraphs(middle[2:])}</div><script>$RC("B:1","S:1")</script>'
    )
    return story(n, content=content, last=parts)


def test_streamed_parts_take_their_places(read):
    assert read(streamed).body.split("\n") == sentences()


@pytest.mark.parametrize("page", [streamed(0), notice().replace('"content"', '"content" hidden')])
def test_the_callers_tree_is_not_changed(page):
    selector = Selector(page)
    before = selector.get()
    assert extract(selector).body
    assert selector.get() == before
