import json

import pytest

from tests.documents.samples import docx, paragraph, picture, saved
from tests.support.pages import notice
from tests.support.server import Reply

DOCUMENT = docx("".join(map(paragraph, ["招标文件", "项目编号：QC-7", "采购人：青川市公路管理局"])))
FILES = {
    "招标文件.docx": Reply(DOCUMENT),
    "加密.pdf": Reply(saved("locked.pdf")),
    "清单.xls": "<html><body><form>请登录</form></body></html>",
    "图纸.zip": Reply(status=404),
}


@pytest.fixture
def url(site):
    links = "".join(f'<p><a href="/download?id={n}">{name}</a></p>' for n, name in enumerate(FILES))
    site.routes |= {f"/download?id={n}": reply for n, reply in enumerate(FILES.values())}
    site.routes["/a.html"] = notice(extra=links)
    return site.url("/a.html")


def check(item):
    read, *unread = item["attachments"]
    assert (read["text"].split("\n")[1], read["error"]) == ("项目编号：QC-7", None)
    for file, cause in zip(unread, ["password", "web page", "HTTP 404"], strict=True):
        assert (file["text"], cause in file["error"]) == (None, True)
    tender = item["tender"]
    assert (tender["budget"], tender["number"]) == (1_200_000, "QC-7")


def test_files_are_read_and_complete_the_tender(crawl, url):
    settings = {"BODYX_READ_ATTACHMENTS": True, "BODYX_FIELDS": {"tender": True}}
    done = crawl(settings, details=[url])
    check(done.items[0])
    assert (done.stats["bodyx/attachments/read"], done.stats["bodyx/attachments/unread"]) == (1, 3)


def test_extract_does_the_same_and_reads_saved_files(bodyx, url, tmp_path):
    (tmp_path / "pages").mkdir()
    links = '<p><a href="a.docx">招标文件.docx</a></p><p><a href="../b.docx">别的.docx</a></p>'
    (tmp_path / "pages/a.html").write_text(notice(extra=links), "utf-8")
    for name in ("pages/a.docx", "b.docx"):
        (tmp_path / name).write_bytes(DOCUMENT)
    quick = ["-s", "AUTOTHROTTLE_ENABLED=False"]
    done = bodyx("extract", url, "pages", "--tenders", "--attachments", *quick)
    fetched, document, page = map(json.loads, done.stdout.splitlines())
    check(fetched)
    assert document["tender"]["buyer"] == "青川市公路管理局"
    assert [file["text"] for file in page["attachments"]] == [document["body"], None]


def test_a_notice_that_is_only_a_picture_gives_the_picture_s_text(crawl, bodyx, site):
    site.routes["/1.png"] = Reply(picture("Tender QH-2024-017"))
    site.routes["/p.html"] = notice(body='<img src="/1.png">')
    url, quick = site.url("/p.html"), ["-s", "AUTOTHROTTLE_ENABLED=False"]
    (crawled,) = crawl({"BODYX_READ_ATTACHMENTS": True}, details=[url]).items
    for item in (crawled, json.loads(bodyx("extract", url, "--attachments", *quick).stdout)):
        assert (item["body"], item["attachments"][0]["ocr"]) == ("Tender QH-2024-017", True)


def test_without_the_extra_the_crawl_does_not_start(start, site, url):
    code = "import sys; sys.modules['pypdfium2'] = None"
    running = start({"BODYX_READ_ATTACHMENTS": True, "CODE": code}, details=[url])
    assert 'pip install "scrapy-bodyx[documents]"' in running.refusal()
    assert site.hits == []


def test_scrapys_files_pipeline_needs_no_subclass(crawl, url, tmp_path):
    settings = {
        "ITEM_PIPELINES": {"scrapy.pipelines.files.FilesPipeline": 100},
        "FILES_STORE": str(tmp_path / "files"),
        "BODYX_FIELDS": {"file_urls": True},
    }
    (item,) = crawl(settings, errors=True, details=[url]).items  # Scrapy logs the 404
    assert (tmp_path / "files" / item["files"][0]["path"]).read_bytes() == DOCUMENT
