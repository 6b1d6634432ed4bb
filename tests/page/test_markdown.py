"""Whatever a page holds, its Markdown renders to no markup but our own."""

from html import escape

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from scrapy_bodyx.page.markdown import to_markdown
from scrapy_bodyx.page.markup import sanitise

LIVE = "<script>alert(1)</script><img src=x onerror=alert(1)>[a](//live.test)"
PIECES = [
    LIVE,
    LIVE,
    "`",
    "```",
    "~~~",
    "\n",
    "\n\n",
    "\r",
    "\\",
    "|",
    ")",
    "]",
    '"',
    "!",
    " ",
    "文",
]
TAGS = "p div b i pre code blockquote ul ol li dl dt dd h2 table tr td sub del figure".split()
texts = st.lists(st.sampled_from(PIECES), max_size=4).map(lambda pieces: escape("".join(pieces)))
leaves = st.one_of(
    texts, st.just("<br>"), st.builds('<img src="/{}" alt="{}">'.format, texts, texts)
)


def _wrap(inner):
    content = st.lists(inner, max_size=3).map("".join)
    return st.one_of(
        st.builds("<{0}>{1}</{0}>".format, st.sampled_from(TAGS), content),
        st.builds('<a href="/{}">{}</a>'.format, texts, content),
        st.builds("<table><tr><td>{}</td><td>{}</td></tr></table>".format, content, content),
        st.builds('<ol start="5"><li>{}</li><li>{}</li></ol>'.format, content, content),
        content,
    )


def rendered(markdown):
    return html.fromstring(f"<div>{MarkdownIt().enable('table').render(markdown)}</div>")


@settings(max_examples=400)
@given(st.recursive(leaves, _wrap, max_leaves=10))
@example(f"<pre>a\n```\n{escape(LIVE)}</pre>")
@example(f"<code><p>a</p><p>{escape(LIVE)}</p></code>")
@example('<a href="script">script</a>')
def test_crawled_text_stays_text(body):
    page = rendered(to_markdown(sanitise(body)))
    assert not page.xpath("//script | //*[@onerror] | //*[@href='//live.test']")


def test_code_keeps_its_text():
    markdown = to_markdown("<p>Use <code>&lt;b&gt;</code>.</p><pre>a\n```\n  b</pre>")
    assert [code.text for code in rendered(markdown).iter("code")] == ["<b>", "a\n```\n  b\n"]


@pytest.mark.parametrize("control", ["\x01", "\x0b", "\x1b", "\x9b", "&#1;"])
def test_a_control_character_is_left_out(control):
    body = f"{'<div>' * 120}<p>截止{control}时间</p>{'</div>' * 120}<pre>另行{control}通知</pre>"
    assert rendered(to_markdown(sanitise(body))).text_content().split() == ["截止时间", "另行通知"]
