"""A page whose tabs hold a project's several notices."""

import pytest

from tests.support.pages import lines, notice, paragraphs

AWARD = "中标供应商：青川星河科技有限公司，中标金额115万元，公告期限为一个工作日。"


def tabbed(names, pane, opened):
    def make(n):
        bar = "".join(f'<li><a href="#{name}">{name}</a></li>' for name in names)
        first = f'<div class="{pane} {opened}">{paragraphs(lines(n))}</div>'
        second = f'<div class="{pane}">{paragraphs([AWARD])}</div>'
        return notice(n, body=f"<ul>{bar}</ul><div>{first}{second}</div>")

    return make


@pytest.mark.parametrize(
    ("pane", "opened"), [("tab-pane fade", "show active"), ("layui-tab-item", "layui-show")]
)
def test_another_stage_in_a_closed_tab_is_left_out(read, pane, opened):
    article = read(tabbed(["招标公告", "中标公告"], pane, opened))
    assert article.body.split("\n") == lines()
    assert AWARD not in article.body_html


def test_a_closed_tab_of_the_same_notice_stays(read):
    assert AWARD in read(tabbed(["公告正文", "公告概要"], "tab-pane", "active")).body
