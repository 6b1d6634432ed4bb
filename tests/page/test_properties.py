from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from parsel import Selector

from scrapy_bodyx import extract
from tests.support.pages import URL, lines, notice, paragraphs, site_of

SITE = site_of(notice)
TEXT = [*lines(), "The contract covers 12 desks and 24 chairs, delivered by May."]
sites = st.sampled_from([None, SITE])
FRAGMENTS = [
    "<script>alert(1)</script>",
    "<ScRiPt src=//x.test/a.js></ScRiPt>",
    "<img src=x onerror=alert(1)>",
    '<a href="javascript:alert(1)">点击</a>',
    '<a href=" JaVa\tScript:alert(1)">点击</a>',
    '<a href="data:text/html,x">点击</a>',
    '<img src="x" alt=\'"><script>alert(1)</script>\'>',
    "<svg onload=alert(1)><script>alert(1)</script></svg>",
    "<math><mtext><table><mglyph><style><!--</style><img src=x onerror=alert(1)>",
    '<iframe srcdoc="<script>alert(1)</script>"></iframe>',
    '<td colspan="2 onclick=alert(1)">',
    "&lt;script&gt;alert(1)&lt;/script&gt;",
    *"<p> </p> <table> <tr> <td> </table> <pre> <br> <li> </div>".split(),
    *"<!-- --> </html> <o:p> 文字。".split(),
]
soup = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)


@st.composite
def wrapped(draw, text):
    """The text with inline tags around some of its stretches."""
    if len(text) < 2 or not draw(st.integers(0, 2)):
        return text
    start = draw(st.integers(0, len(text) - 1))
    end = draw(st.integers(start + 1, len(text)))
    tag = draw(st.sampled_from(["span", "b", "i", "em", "strong", "font", "u"]))
    return (
        f"{text[:start]}<{tag}>{draw(wrapped(text[start:end]))}</{tag}>{draw(wrapped(text[end:]))}"
    )


@given(st.tuples(*map(wrapped, TEXT)), sites)
def test_inline_tags_never_change_the_body(marked, site):
    assert extract(notice(body=paragraphs(marked)), site=site).body.split("\n") == TEXT


@given(soup, sites)
def test_no_script_survives_in_the_html(extra, site):
    body_html = extract(notice(extra=extra), url=URL, site=site).body_html
    assert lines()[0] in body_html
    for element in html.fragment_fromstring(body_html, create_parent="div").iter():
        assert element.tag not in ("script", "style", "iframe", "svg", "math")
        assert set(element.keys()) <= {"href", "src", "alt", "colspan", "rowspan", "start"}
        assert (element.get("href") or element.get("src") or "http://").startswith("http://")


@given(soup, sites)
def test_extraction_never_changes_the_tree(extra, site):
    selector = Selector(text=notice(extra=extra))
    before = etree.tostring(selector.root.getroottree())
    article = extract(selector, url=URL, site=site)
    assert article.body_markdown
    assert article.attachments == []
    assert etree.tostring(selector.root.getroottree()) == before


@given(soup | st.text(), sites)
def test_no_page_makes_extraction_fail(page, site):
    article = extract(page, site=site)
    assert "failed" not in (article.reason or "")
    assert isinstance(article.body_markdown, str)
