import pytest

from scrapy_bodyx import read_index
from tests.indexes.pages import SITE, URL, page

STATE = '<input type="hidden" name="__VIEWSTATE" value="a+b">'
PAGE_FIELD = '<input name="q"><input type="hidden" id="at" name="pageNo" value="1">'
GO = "<script>function go(n) { $('#at').val(n); f.submit() }</script>"


@pytest.mark.parametrize(
    ("pager", "body"),
    [
        (
            f"""{STATE}<a href="javascript:__doPostBack('P$N','2')">下一页</a>""",
            "__VIEWSTATE=a%2Bb&__EVENTTARGET=P%24N&__EVENTARGUMENT=2",
        ),
        (f'{STATE}<input type="submit" name="n" value="Next">', "__VIEWSTATE=a%2Bb&n=Next"),
        (f'{PAGE_FIELD}{GO}<a href="#" onclick="go(2)">下一页</a>', "q=&pageNo=2"),
        (f'{PAGE_FIELD}<a href="javascript:elsewhere(2)">下一页</a>', "q=&pageNo=2"),
    ],
)
def test_a_pager_that_posts_a_form_gives_its_request(pager, body):
    html = page(pager=f'<form method="post" action="/more.aspx">{pager}</form>')
    form = read_index(html, URL).form
    assert (form.url, form.body) == (f"{SITE}/more.aspx", body)
