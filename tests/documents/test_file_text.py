import sys

import pytest

from scrapy_bodyx.documents import content
from scrapy_bodyx.documents.file_text import read_file
from scrapy_bodyx.documents.kinds import looks_like_document
from tests.documents.samples import archive, docx, paragraph, pdf, saved, xlsx

LINE = "项目编号：QH-017"
WORD = docx(paragraph(LINE))
PNG = b"\x89PNG\r\n\x1a\n" + bytes(40)


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)


def locked_doc():
    data = bytearray(saved("notice.doc"))
    data[data.index(b"\xec\xa5") + 11] |= 1  # the flag in the header of the main stream
    return bytes(data)


def locked_archive():
    data = bytearray(archive({"a.docx": WORD}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


READABLE = {
    "pdf": (pdf(LINE, "第二页"), f"{LINE}\n第二页"),
    "pdf after blank lines": (b"\r\n\r\n" + pdf(LINE), LINE),
    "pdf with radicals": (pdf("第\u2f00章"), "第一章"),
    "pdf with one scanned page": (pdf(LINE, None), LINE),
    "pdf in russian": (pdf("Извещение о закупке"), "Извещение о закупке"),
    "docx": (WORD, LINE),
    "doc": (
        saved("notice.doc"),
        f"课桌采购项目招标文件\n{LINE}\n包号\t名称\t预算（万元）\n"
        "1\t课桌 双人\t128.5\n2\t\t3\n采购人：青禾县教育局",
    ),
    "xls": (
        saved("lots.xls"),
        "包号\t名称\t预算（万元）\t截止\n1\t课桌 双人\t128.5\t2024-03-26 09:30:00\n"
        "2\t\t0.3\t2024-03-26\n采购人：青禾县教育局",
    ),
    "xlsx": (
        xlsx([["包", "名称", "价"], [1, "课桌\n双人", 128.5], [None, "椅", 3]]),
        "包\t名称\t价\n1\t课桌 双人\t128.5\n\t椅\t3",
    ),
}
UNREADABLE = {
    "scan": (pdf(None, None), "is a scan"),
    "private codes": (pdf("".join(map(chr, range(0xE000, 0xE030)))), "garbled"),
    "rare ideographs": (pdf("".join(map(chr, range(0x3500, 0x3530)))), "garbled"),
    "stray scripts": (pdf("".join(map(chr, range(0x410, 0x1C00, 128)))), "garbled"),
    "punctuation": (pdf("!\"#$%&'()*+,!#%')+$&(*,1"), "garbled"),
    "locked pdf": (saved("locked.pdf"), "needs a password"),
    "locked docx": (saved("locked.docx"), "needs a password"),
    "locked doc": (locked_doc(), "needs a password"),
    "locked zip": (locked_archive(), "needs a password"),
    "cut pdf": (pdf(LINE)[:60], "is broken"),
    "cut docx": (WORD[:200], "is broken"),
    "cut doc": (saved("notice.doc")[:3000], "is broken"),
    "login page": ("\ufeff\n<!DOCTYPE html><p>请登录 %PDF-".encode(), "a web page"),
    "json": (b'{"code": 401}', "server's message"),
    "empty": (b"", "is empty"),
    "blank docx": (docx("<w:p/>"), "has no text"),
    "rar": (b"Rar!\x1a\x07\x00" + bytes(40), "type (RAR) is not"),
    "image": (PNG, 'pip install "scrapy-bodyx[ocr]"'),
    "ofd": (archive({"OFD.xml": "<ofd/>"}), "type (OFD) is not"),
    "zip of images": (archive({"a.png": PNG}), "a.png: the file is a scan or a picture"),
    "deep zip": (archive({"a": archive({"b": archive({"c": WORD})})}), "nested more than 2"),
    "full zip": (archive({f"{n}.txt": "" for n in range(201)}), "more than 200 files"),
    "long pdf": (pdf(*"页" * 1001), "more than 1,000 pages"),
}


@pytest.mark.parametrize("name", READABLE)
def test_a_file_is_read_by_its_content(name):
    data, text = READABLE[name]
    assert read_file(data) == content.FileContent(text)
    assert looks_like_document(data)


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_has_an_error_that_names_the_cause(name):
    data, cause = UNREADABLE[name]
    result = read_file(data)
    assert result.text is None
    assert cause in str(result.error)


def test_a_page_or_a_picture_is_no_document():
    assert not any(map(looks_like_document, [UNREADABLE["login page"][0], PNG, b""]))


def test_a_long_sheet_is_read_to_its_end():
    assert read_file(xlsx([[n] for n in range(10_050)])).text.endswith("\n10049")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_an_archive_gives_each_member_under_its_name(encoding):
    name = "招标文件.docx".encode(encoding)
    stand_in = "x" * len(name)
    files = {
        stand_in: WORD,
        "图.png": PNG,
        "__MACOSX/._a": "",
        "内.zip": archive({"b": pdf("清单")}),
    }
    result = read_file(archive(files).replace(stand_in.encode(), name))
    assert result.members == (("招标文件.docx", LINE), ("内.zip/b", "清单"))
    assert result.text.startswith(f"招标文件.docx\n{LINE}\n\n图.png\n[not read: the file is a scan")
    assert "MACOSX" not in result.text


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_UNPACKED_BYTES", 3_000, "unpacks to more than"),
        ("MAX_CHARS", 20, "characters of text"),
    ],
)
def test_an_archive_s_members_share_its_limits(monkeypatch, limit, value, cause):
    monkeypatch.setattr(content, limit, value)
    assert read_file(archive({"a": WORD})).text
    assert cause in str(read_file(archive(dict.fromkeys("abc", WORD))).error)
