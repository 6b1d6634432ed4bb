"""Lines that hold the headline among other things."""

import numpy as np
import pytest

from scrapy_bodyx.fields.field import SearchedPage
from scrapy_bodyx.fields.title import Title
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.page.reader import outline_of
from tests.support.pages import notice, title
from tests.support.stories import headline, story

TRAIL = '<a href="/">青川网</a> {0}<a href="/n">最新消息</a> {0}{1}'
RECORD = """<table><tr><td>索 引 号：</td><td>00001/2024-031</td><td>主题分类：</td><td>财政</td>
</tr><tr><td>{}</td><td colspan="3">{}</td></tr>
<tr><td>发文机关：</td><td>市财政局</td><td>发布日期：</td><td>2024年06月03日</td></tr></table>"""


@pytest.mark.parametrize("arrow", ["〉", "&gt; ", "» "])
@pytest.mark.parametrize("below", ['<div class="till">》{}</div>', ""])
def test_a_breadcrumb_trail_is_no_title(read, arrow, below):
    def make(n):
        return notice(
            n, heading=f"<h1>{TRAIL.format(arrow, title(n))}</h1>{below.format(title(n))}"
        )

    assert read(make).title == title()


def test_a_headline_may_have_an_arrow_of_its_own(read):
    assert read(lambda n: notice(n, heading=f"<h1>A &gt; B：{title(n)}</h1>")).title[:5] == "A > B"


def test_the_heading_that_says_the_declared_title_outranks_a_likelier_line():
    page = open_page(story().replace("</h1>", "</h1><h2>What the plan means for anglers</h2>"))
    outline = outline_of(page)
    chances = np.array([0.9 * line.text.startswith("What the plan") for line in outline.blocks])
    found = Title("title").propose(SearchedPage(page, outline, {"title": chances}, [9, 10]))
    assert found.value == headline()


def test_a_lone_heading_in_the_title_tag_outranks_a_weak_pick():
    page = open_page("<title>pacman - The Package Wiki</title><div>Jump to content</div><h1>pacman")
    outline, chances = outline_of(page), np.array([0.45, 0.0])
    found = Title("title").propose(SearchedPage(page, outline, {"title": chances}, []))
    assert found.value == "pacman"


@pytest.mark.parametrize("label", ["标　　题：", "名称"])
@pytest.mark.parametrize("head", ["<title>{}_青川政府网</title>", "<title>青川政府网</title>"])
def test_the_title_in_a_table_of_particulars_is_its_own_cell(read, label, head):
    def make(n):
        return notice(
            n, heading=RECORD.format(label, title(n)), byline="", head=head.format(title(n))
        )

    assert read(make).title == title()


def test_the_last_item_of_a_trail_does_not_outrank_the_heading_below_it():
    page = open_page("<ol><li>Flood wall agreed</li></ol><h1>County to build a wall</h1><p>Text.")
    outline, chances = outline_of(page), np.array([0.9, 0.05, 0.0])
    found = Title("title").propose(SearchedPage(page, outline, {"title": chances}, [2]))
    assert found.value == "County to build a wall"


def proposed(html, chances, body):
    page = open_page(html)
    likelihood = {"title": np.array(chances)}
    return Title("title").propose(SearchedPage(page, outline_of(page), likelihood, body)).value


@pytest.mark.parametrize("extra", ["<a href='#top'>¶</a>", "<button>Copy link</button>"])
def test_a_headings_own_control_is_no_part_of_it(read, extra):
    assert read(lambda n: notice(n, heading=f"<h1>{title(n)}{extra}</h1>")).title == title()


@pytest.mark.parametrize(
    ("below", "found"), [("发布时间：2024-03-05", "关于停水的通知"), ("各位居民：", "青川信息网")]
)
def test_an_unlikely_line_is_the_headline_if_a_byline_follows_it(below, found):
    html = f"<title>青川信息网</title><div>关于停水的通知</div><div>{below}</div><p>明日停水。"
    assert proposed(html, [0.04, 0.0, 0.0], [2]) == found
