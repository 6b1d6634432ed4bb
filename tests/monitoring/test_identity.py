import pytest

from scrapy_bodyx import Entry
from scrapy_bodyx.monitoring.identity import entry_keys, page_key

URL = "http://a.test/show.jsp?id=7&type=2"


@pytest.mark.parametrize(
    "url",
    [
        "https://A.test/show.jsp?type=2&id=7",
        "http://a.test/show.jsp;jsessionid=9F3A?id=7&type=2",
        f"{URL}&PHPSESSID=abc&utm_medium=rss&spm=1.2",
    ],
)
def test_a_session_or_tracking_makes_no_new_page(url):
    assert page_key(url) == page_key(URL)


@pytest.mark.parametrize(
    "url",
    [
        *(
            f"/show?id=1&{name}=abcdef{{}}"
            for name in ("from", "ref", "sid", "t", "pk_id", "token")
        ),
        "/#/notice/{}",
        "/log.html#item-{}",
        "/s?k=%B9%A{}",
    ],
)
def test_what_names_the_page_is_kept(url):
    assert page_key(f"http://a.test{url.format(1)}") != page_key(f"http://a.test{url.format(2)}")


def test_a_parameter_that_alone_tells_two_entries_apart_is_kept():
    entries = [Entry(f"http://a.test/show?ref={n}", f"Notice {n}", None) for n in range(2)]
    assert list(entry_keys(entries).values()) == entries
