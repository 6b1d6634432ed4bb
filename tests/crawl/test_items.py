"""What a spider's items look like after the pipeline."""

import csv
from io import BytesIO

import pytest
from PIL import Image

from tests.support.docs import example
from tests.support.pages import index, lines, notice, title
from tests.support.server import Reply

BODY = "\n".join(lines())
NO_EXTRAS = {"BODYX_MAX_EXTRA_PAGES": 0}


def test_a_dict_gets_every_default_field(crawl, site):
    site.routes["/a.html"] = Reply(
        notice().encode("gb18030"), headers={"Content-Type": "text/html; charset=gb2312"}
    )
    (item,) = crawl(details=[site.url("/a.html")]).items
    assert item.pop("body_html").startswith(f"<div><p>{lines()[0]}</p>")
    assert item["bodyx"].pop("confidence") > 0.5
    assert item == {
        "url": site.url("/a.html"),
        "title": title(),
        "published": "2024-03-05",
        "source": "市财政局",
        "author": None,
        "body": BODY,
        "attachments": [],
        "images": [],
        "bodyx": {"method": "search", "xpath": '//div[@class="content"]', "reason": None},
    }


def test_other_items_get_the_fields_they_declare_and_keep_the_spiders_own(crawl, site):
    kinds = ["item", "dataclass", "attrs", "pydantic", "dict"]
    urls = site.add_notices(5)
    items = crawl(NO_EXTRAS, details=urls, in_order=True, kinds=kinds, own={"title": "Mine"}).items
    assert [item["title"] for item in items] == ["Mine"] * 5
    assert [item["body"].split("\n") for item in items] == [lines(n) for n in range(5)]
    assert [len(item) for item in items] == [3, 5, 3, 3, 10]
    assert items[1]["body_markdown"] == "\n\n".join(lines(1))


def test_a_frozen_item_still_arrives(crawl, site):
    done = crawl(NO_EXTRAS, errors=True, details=site.add_notices(2), kinds=["frozen"])
    assert [item["body"] for item in done.items] == ["", ""]
    assert done.log.count("Could not fill the field 'body'") == 1


def test_fields_are_renamed_added_and_left_out(crawl, site):
    fields = {"body": "text", "body_markdown": True, "body_html": None, "images": False}
    (item,) = crawl({"BODYX_FIELDS": fields}, details=site.add_notices(1)).items
    assert item["text"] == BODY
    assert "body_markdown" in item
    assert item.keys().isdisjoint(["body", "body_html", "images"])


def test_zytes_article_is_filled(crawl, site):
    settings = {"CODE": example("existing-spider.md", "articleBody")}
    (item,) = crawl(settings, details=site.add_notices(1), kinds=["zyte"]).items
    assert (item["headline"], item["datePublished"]) == (title(), "2024-03-05")
    assert item["articleBody"] == BODY
    assert item["articleBodyHtml"].startswith("<div><p>")


def test_a_listing_and_a_request_that_opts_out_are_left_alone(crawl, site):
    urls = site.add_notices(1)
    assert crawl(details=urls, callback="listing").items == [{"row": 1}, {"row": 2}]
    assert crawl(details=urls, meta={"bodyx": False}).items == [{"url": urls[0]}]


def test_an_item_survives_its_callbacks_later_error(crawl, site):
    done = crawl(errors=True, details=site.add_notices(1), callback="breaking")
    assert [item["body"] for item in done.items] == [BODY]
    assert done.stats["spider_exceptions/RuntimeError"] == 1


def test_hopeless_responses_give_their_items_back(crawl, site):
    site.routes |= {
        "/file": Reply(b"%PDF-1.7\x00\x01", headers={"Content-Type": "application/pdf"}),
        "/data": Reply(b'{"a": 1}', headers={"Content-Type": "application/json"}),
        "/empty": "",
        "/deep": "<div>" * 5000 + "text",
        "/index": index([f"/{n}.html" for n in range(12)]),
        "/gone": Reply(notice().encode(), 404),
    }
    done = crawl({"HTTPERROR_ALLOW_ALL": True}, details=[site.url(path) for path in site.routes])
    assert done.methods == ["none"] * 6
    assert all(item["bodyx"]["reason"] and item["body"] == "" for item in done.items)
    assert done.stats["bodyx/items/none"] == 6


def test_a_large_page_is_extracted(crawl, site):
    site.routes["/big"] = notice(extra="<p>本项货物的技术参数符合招标文件的要求。</p>" * 8000)
    (item,) = crawl(details=[site.url("/big")]).items
    assert item["body"].count("\n") == 8002


def test_overrides_pin_one_field_and_the_rest_is_still_learned(crawl, site):
    urls = site.add_notices(
        7, lambda n: notice(n, extra='<p class="tail">特此公告。</p>', top="<b id='by'>采购办</b>")
    )
    overrides = {site.host: {"source": "//b[@id='by']/text()", "exclude": ["//p[@class='tail']"]}}
    done = crawl({"BODYX_OVERRIDES": overrides} | NO_EXTRAS, details=urls, in_order=True)
    assert done.methods == ["search"] * 5 + ["site"] * 2
    assert {item["source"] for item in done.items} == {"采购办"}
    assert [item["body"].split("\n") for item in done.items] == [lines(n) for n in range(7)]
    assert not any("特此公告" in item["body_html"] for item in done.items)


def test_a_pinned_body_is_used_from_the_first_page(crawl, site):
    overrides = {"127.0.0.1": {"body": "//div[@class='footer']", "title": "//h9"}}
    (item,) = crawl({"BODYX_OVERRIDES": overrides}, details=site.add_notices(1)).items
    assert item["body"].startswith("版权所有")
    assert item["title"] == title()
    assert item["bodyx"]["reason"] == "the pinned XPath for title matches nothing"


def test_attachments_and_images_feed_scrapys_media_pipelines(crawl, site, tmp_path):
    picture = BytesIO()
    Image.new("RGB", (200, 200)).save(picture, "PNG")
    site.routes |= {"/a.pdf": Reply(b"%PDF"), "/map.png": Reply(picture.getvalue())}
    extra = '<p><img src="/map.png"></p><p><a href="/a.pdf">招标文件.pdf</a></p>'
    extra += '<p><a href="javascript:;">图纸.zip</a></p>'
    settings = {"CODE": example("existing-spider.md", "FILES_STORE")}
    (item,) = crawl(settings, details=site.add_notices(1, lambda n: notice(n, extra=extra))).items
    (file,), (image,) = item["files"], item["image_files"]
    assert (tmp_path / "files" / file["path"]).read_bytes() == b"%PDF"
    assert (tmp_path / "images" / image["path"]).exists()


def test_a_title_that_is_a_formula_stays_text_in_csv(crawl, site, tmp_path):
    page = notice(heading="<h1>=1+1</h1>", head="<title>=1+1</title>")
    crawl({"FEEDS": {"out.csv": {"format": "csv"}}}, details=site.add_notices(1, lambda n: page))
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["title"], row["body"]) == ("'=1+1", BODY)


@pytest.mark.parametrize(
    "settings",
    [
        {"TWISTED_REACTOR": "twisted.internet.selectreactor.SelectReactor"},
        {"TWISTED_REACTOR_ENABLED": False},
    ],
    ids=["select", "none"],
)
def test_any_reactor_will_do(crawl, site, settings, rows, tmp_path):
    site.add_notices(8)
    database = f"sqlite:///{tmp_path}/items.db"
    done = crawl(settings | {"BODYX_DATABASE": database}, indexes=[site.url()], limit=2)
    assert done.stats["bodyx/templates/learned"] == 1
    assert len(rows(database)) == 2
