import pytest

from scrapy_bodyx import extract
from scrapy_bodyx.documents import scans
from scrapy_bodyx.documents.content import MAX_OCR_PAGES
from scrapy_bodyx.documents.file_text import read_file
from scrapy_bodyx.documents.lines import Piece
from scrapy_bodyx.documents.notice_files import NoticeFiles, ReadFile, pictures_of
from tests.documents.samples import archive, pdf, picture
from tests.support.pages import notice

LINES = ["项目编号：QH-017", "预算金额：85万元", "投标截止时间：2024年6月28日9:30"]


@pytest.fixture
def scores(monkeypatch):
    """In place of the engine: every page has `LINES`, with these scores."""
    scores = [1.0] * len(LINES)
    pieces = [Piece(line, 0, 20 * n, 99, 20 * n + 10) for n, line in enumerate(LINES)]
    monkeypatch.setattr(scans, "recognise", lambda _: list(zip(pieces, scores, strict=True)))
    return scores


def pictured_tender():
    page = notice(heading="<h1>课桌采购项目招标公告</h1>", body='<img src="/a/1.png">', head="")
    article = extract(page, "http://example.com/a/1.html")
    (link,) = pictures_of(article)
    files = NoticeFiles(pictures=[ReadFile(link, read_file(picture()))])
    return files.complete(article.tender, article)


def test_the_engine_reads_a_scanned_pdf():
    content = read_file(picture("Tender QH-2024-017", form="PDF"))
    assert content.as_dict() == {"text": "Tender QH-2024-017", "error": None, "ocr": True}


def test_a_notice_that_is_only_a_picture_gives_its_tender(scores):
    tender = pictured_tender()
    assert (tender.number, tender.budget) == ("QH-017", 850_000)
    assert tender.deadline == "2024-06-28T09:30"


def test_an_unsure_line_gives_no_amount_and_no_deadline(scores):
    scores[1:] = 0.8, 0.8
    tender = pictured_tender()
    assert (tender.number, tender.budget, tender.deadline) == ("QH-017", None, None)


@pytest.mark.parametrize(
    "data",
    [
        pdf(*[None] * 9),
        picture(size=(400, 6000)),
        archive({f"{n}.png": picture() for n in range(9)}),
    ],
    ids=["pdf", "long picture", "archive"],
)
def test_only_the_first_pages_are_read_and_the_text_says_so(scores, data):
    text = read_file(data).text
    assert text.count(LINES[0]) == MAX_OCR_PAGES
    assert "OCR reads only the first 4 pages" in text


def test_a_typed_cover_keeps_its_place_before_the_scan(scores):
    assert read_file(pdf("封面", None)).text.split("\n") == ["封面", *LINES]
