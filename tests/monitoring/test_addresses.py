import pytest

from scrapy_bodyx import Entry
from scrapy_bodyx.monitoring.addresses import entry_keys, page_key

URL = "http://a.test/show.jsp?id=7&type=2"


@pytest.mark.parametrize(
    "url",
    [
        "https://A.test/show.jsp?type=2&id=7#top",
        "http://a.test/show.jsp;jsessionid=9F3A?id=7&type=2",
        f"{URL}&PHPSESSID=abc&utm_medium=rss&spm=1.2",
        f"{URL}&sid=k3j4h5g6&t=1709600000000",
    ],
)
def test_a_session_or_tracking_makes_no_new_page(url):
    assert page_key(url) == page_key(URL)


@pytest.mark.parametrize(
    "url", ["/show?id={}", "/show?sid={}", "/show?token=abcdef{}", "/#/notice/{}", "/s?k=%B9%A{}"]
)
def test_what_names_the_page_is_kept(url):
    assert page_key(f"http://a.test{url.format(1)}") != page_key(f"http://a.test{url.format(2)}")


def test_a_parameter_that_alone_tells_two_entries_apart_is_kept():
    entries = [Entry(f"http://a.test/show?ref={n}", f"Notice {n}", None) for n in range(2)]
    assert list(entry_keys(entries).values()) == entries
