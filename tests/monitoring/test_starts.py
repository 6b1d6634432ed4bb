from dataclasses import astuple
from io import BytesIO

import pytest
from openpyxl import Workbook

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.monitoring.starts import Start, read_starts

SHEET = '名称,url,地区\n青川市,http://a.test/zbgg/,"四川,广元"\n云岭县,https://b.test/?c=1,云南\n'
STARTS = [
    Start("http://a.test/zbgg/", {"名称": "青川市", "地区": "四川,广元"}),
    Start("https://b.test/?c=1", {"名称": "云岭县", "地区": "云南"}),
]


def workbook(rows, change=lambda sheet: None):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.create_sheet("notes").append(["url"])
    book.save(file)
    return file.getvalue()


ROWS = [["名称", "url", "地区"], *([s.columns["名称"], s.url, s.columns["地区"]] for s in STARTS)]
SAVED = {
    "workbook": workbook([["监控清单"], [], *ROWS]),
    "utf-8": SHEET.encode(),
    "bom": SHEET.encode("utf-8-sig"),
    "gbk": SHEET.replace("\n", "\r\n").encode("gbk"),
    "unicode text": SHEET.replace(",", "\t").replace("川\t广", "川,广").encode("utf-16"),
    "semicolons": SHEET.replace(",", ";").replace("川;广", "川,广").encode(),
    "title and blank rows": f"监控清单,,\n\n{SHEET},,\n".encode(),
    "typed header": SHEET.replace("url", " URL ").encode(),
}


@pytest.fixture
def read(tmp_path):
    def starts_in(content):
        (tmp_path / "sites").write_bytes(content)
        return read_starts(tmp_path / "sites")

    return starts_in


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_ordinary_ways_of_saving_a_sheet_give_the_same_starts(read, content):
    starts, problems = read(content)
    assert (list(map(astuple, starts)), problems) == (list(map(astuple, STARTS)), [])


def test_a_workbook_is_read_as_it_is_shown(read):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet["A3"].hyperlink = "http://b.test/"

    rows = [["网址", "地区", "级别"], ["http://a.test/", "四川", 1], ["云岭县", None, 2]]
    assert [(start.url, start.columns) for start in read(workbook(rows, change))[0]] == [
        ("http://a.test/", {"地区": "四川", "级别": "1"}),
        ("http://b.test/", {"地区": "四川", "级别": "2"}),
    ]


def test_a_cookie_and_a_password_become_the_login_and_are_in_nothing_else(read):
    (start,), _ = read(b'url,Cookie,name\nhttp://me:p%40ss@a.test/,"Cookie: a=1;\n b=2",Ours\n')
    assert (start.url, start.columns, start.name) == ("http://a.test/", {"name": "Ours"}, "Ours")
    assert start.login == {"Cookie": "a=1; b=2", "Authorization": "Basic bWU6cEBzcw=="}
    assert "a=1" not in repr(start)


def test_a_cookie_under_a_longer_heading_is_still_a_secret(read):
    (start,), _ = read("网址,登录Cookie,cookie renewed\nhttp://a.test/,a=1,March\n".encode())
    assert (start.login, start.columns) == ({"Cookie": "a=1"}, {"cookie renewed": "March"})


def test_a_bad_line_is_named_and_the_others_are_kept(read):
    starts, (problem,) = read(b"# ours\nhttp://a.test/#/list  # new\n\nb.test/zbgg\n")
    assert starts == [Start("http://a.test/#/list")]
    assert problem.endswith("line 4: b.test/zbgg lacks http:// or https://")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no start URL"),
        (b"url,name\n", r"^\S+ has no start URL"),
        (b"PK\x03\x04", "cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        (b"url,a,a\n", "the same heading"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(read, content, cause):
    with pytest.raises(BodyxError, match=cause):
        read(content)
