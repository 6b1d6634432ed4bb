import pytest
from scrapy import Request
from scrapy.settings import Settings

from scrapy_bodyx.crawl.logins import Logins, default_login, logins_of
from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.monitoring.starts import start_of

RECIPE = Settings({"DEFAULT_REQUEST_HEADERS": {"cookie": "id=1"}})


def cookie_for(url, starts, settings=RECIPE, sent="id=1", **meta):
    request = Request(url, headers={"Cookie": sent} if sent else None, meta=meta)
    Logins(logins_of(starts, settings), default_login(settings)).process_request(request)
    return request.headers.get("Cookie")


@pytest.mark.parametrize(
    ("url", "cookie"),
    [
        ("https://a.test/robots.txt", b"id=1"),
        ("http://a.test/1", None),
        ("https://a.test:8443/1", None),
        ("https://files.a.test/1", None),
    ],
)
def test_the_default_headers_cookie_goes_to_the_start_urls_host_alone(url, cookie):
    assert cookie_for(url, [start_of("https://a.test/list")]) == cookie


def test_with_several_hosts_it_is_refused():
    with pytest.raises(BodyxError, match=r"several hosts.*`cookie` column"):
        logins_of([start_of("http://a.test/"), start_of("http://b.test/")], RECIPE)


def test_each_start_url_has_its_own_cookie_which_the_site_may_renew():
    one, two = (start_of(f"http://a.test/{n}", {"cookie": f"id={n}; lang=zh"}) for n in (1, 2))
    found = cookie_for("http://a.test/9", [one, two], Settings(), None, cookiejar=two.key)
    assert found == b"id=2; lang=zh"
    assert cookie_for("http://a.test/9", [one], Settings(), "id=7") == b"id=7; lang=zh"
