import gc
import subprocess
import sys

import pytest
from parsel import Selector
from scrapy.http import HtmlResponse, Response, TextResponse

from scrapy_bodyx import extract, learn
from scrapy_bodyx.page.document import MAX_CHARS, MAX_DEPTH, MAX_LINES
from tests.support.pages import FOOTER, MENU, URL, index, lines, notice, site_of, title


@pytest.mark.parametrize(
    "page",
    [
        notice(),
        Selector(text=notice()),
        HtmlResponse(URL, body=notice().encode("gb18030"), encoding="gb18030"),
    ],
    ids=["str", "selector", "response"],
)
def test_a_page_may_be_text_a_selector_or_a_response(page):
    article = extract(page, url=URL)
    assert (article.title, article.published, article.source) == (title(), "2024-03-05", "市财政局")
    assert article.body.split("\n") == lines()
    assert (article.method, article.xpath) == ("search", '//div[@class="content"]')
    assert 0.9 <= article.confidence <= 1


def test_anything_else_is_a_type_error():
    with pytest.raises(TypeError, match="not bytes"):
        extract(b"<html>")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: "", "empty"),
        (lambda: "<html><script>go()</script></html>", "no text"),
        (lambda: Response(URL, body=b"%PDF"), "not HTML"),
        (lambda: TextResponse(URL, body=b'{"a": 1}'), "not HTML"),
        (lambda: "x" * (MAX_CHARS + 1), "larger than"),
        (lambda: "<div>" * (MAX_DEPTH + 1) + "x", "nested"),
        (lambda: "x<br>" * (MAX_LINES + 1), "lines"),
        (lambda: index([f"/{n}.html" for n in range(12)]), "no body"),
        (lambda: "<h1>Access denied</h1><p>You may not see this part of our site.</p>", "no body"),
        (lambda: f"{MENU}<h1>404</h1><p>您要找的页面不存在。</p>{FOOTER}", "no body"),
        (
            lambda: "<form><h2>Sign in</h2><p>Email <input></p><p>Password <input></p></form>",
            "no body",
        ),
    ],
)
@pytest.mark.parametrize("site", [None, site_of(notice)], ids=["search", "site"])
def test_a_hopeless_page_gives_none_and_a_reason(make, reason, site):
    article = extract(make(), site=site)
    assert (article.method, article.body, article.body_html) == ("none", "", "")
    assert (article.attachments, article.images, article.confidence) == ([], [], 0)
    assert reason in article.reason


def test_deep_nesting_below_the_limit_is_read(read):
    depth = MAX_DEPTH - 10
    article = read(lambda n: notice(n, body=f"{'<b>' * depth}{'<br>'.join(lines(n))}"))
    assert article.body.split("\n")[:3] == lines()
    assert lines()[0] in article.body_markdown


@pytest.mark.parametrize(
    "row", ["<p>第{}项货物的技术参数符合要求。</p>", "<tr><td>{}</td><td>课桌椅</td></tr>"]
)
def test_fifteen_thousand_siblings_are_all_kept(row):
    rows = "".join(map(row.format, range(15_000)))
    article = extract(notice(extra=f"<table>{rows}</table>" if "<tr>" in row else rows))
    assert article.body.count("\n") + 1 == 15_003


def test_learning_from_nothing_gives_a_site_that_searches():
    assert extract(notice(), site=learn({})).method == "search"


def test_a_bad_confidence_is_refused():
    with pytest.raises(ValueError, match="confidence"):
        learn({}, confidence=1)


def test_the_core_does_not_import_scrapy():
    code = "import sys, scrapy_bodyx; scrapy_bodyx.extract('<p>x'); print('scrapy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_search_leaves_nothing_for_the_garbage_collector():
    extract(notice())
    gc.collect()
    extract(notice(1))
    assert gc.collect() == 0
