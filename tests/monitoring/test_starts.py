import pytest

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.monitoring.starts import Start, read_starts

SHEET = '名称,url,地区\n青川市,http://a.test/zbgg/,"四川,广元"\n云岭县,https://b.test/?c=1,云南\n'
STARTS = [
    Start("http://a.test/zbgg/", {"名称": "青川市", "地区": "四川,广元"}),
    Start("https://b.test/?c=1", {"名称": "云岭县", "地区": "云南"}),
]
SAVED = {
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
    assert read(content) == (STARTS, [])


def test_a_bad_line_is_named_and_the_others_are_kept(read):
    starts, (problem,) = read(b"# ours\nhttp://a.test/#/list  # new\n\nb.test/zbgg\n")
    assert starts == [Start("http://a.test/#/list")]
    assert problem.endswith("line 4: b.test/zbgg lacks http:// or https://")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no start URL"), (b"PK\x03\x04", "workbook"), (b"url,a,a\n", "the same heading")],
)
def test_a_file_that_cannot_be_used_says_why(read, content, cause):
    with pytest.raises(BodyxError, match=cause):
        read(content)
