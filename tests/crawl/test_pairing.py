"""Spiders as people write them."""

import json

from tests.support.pages import lines, notice
from tests.support.server import Reply


def test_html_inside_json_can_be_handed_over(crawl, site):
    body = json.dumps({"html": notice()}).encode()
    site.routes["/api/1"] = Reply(body, headers={"Content-Type": "application/json"})
    (item,) = crawl(details=[site.url("/api/1")], callback="from_json").items
    assert item["body"].split("\n") == lines()


def test_an_item_from_a_later_request_gets_its_own_pages_body(crawl, site):
    urls = site.add_notices(2)
    site.routes |= {f"/views?{url[-9:]}": notice(5) for url in urls}
    items = crawl(details=urls, callback="counting_views").items
    assert {i["url"]: i["body"].split("\n") for i in items} == {
        urls[0]: lines(0),
        urls[1]: lines(1),
    }


def test_of_two_kinds_of_item_the_pages_own_is_filled(crawl, site):
    items = crawl(details=site.add_notices(1), callback="two_kinds").items
    assert {"log": "visited"} in items
    assert [item["body"].split("\n") for item in items if "url" in item] == [lines()]


def test_an_item_loaders_url_is_stored_as_a_url(crawl, site, new_database, rows):
    database, urls = new_database("sqlite"), site.add_notices(1)
    crawl({"BODYX_DATABASE": database}, details=urls, callback="loading")
    assert [(row["url"], row["body"].split("\n")) for row in rows(database)] == [(*urls, lines())]
