import pytest
from scrapy.http import HtmlResponse

from scrapy_bodyx.crawl.monitor.list_pages import leads_to_login

FORM = '<form><input name="u"><input type="password" name="p"></form>'


@pytest.mark.parametrize(
    ("reached", "body", "is_expected", "is_login"),
    [
        ("/login?next=/zbgg/", "", False, True),
        ("/cas/userLogin.do", "", False, True),
        ("/auth/enter.jsp", FORM, True, True),
        ("/portal/zbgg.html", FORM, False, False),
        ("/zbgg/", FORM, True, False),
        ("/zbgg/index.html", FORM, True, False),
        ("/", FORM, True, False),
        ("/catalogin/", "", True, False),
    ],
)
def test_a_list_that_leads_to_a_login_is_known_by_where_it_leads(
    reached, body, is_expected, is_login
):
    response = HtmlResponse(f"http://a.test{reached}", body=f"<body>{body}</body>".encode())
    assert leads_to_login("http://a.test/zbgg/", response, is_expected) is is_login
