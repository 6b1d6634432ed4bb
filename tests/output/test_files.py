import csv
import io
import json
import signal

import pytest

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.files import append_item, check_output, print_items, write_items


def add(file, *items):
    check_output(file)
    for item in items:
        append_item(file, item)


def test_a_json_array_stays_whole_after_each_item(tmp_path):
    add(tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_bytes()) == []
    add(tmp_path / "a.json", {"url": "一"}, {"url": "]"})
    add(tmp_path / "a.json", {"url": "三"})
    assert [item["url"] for item in json.loads((tmp_path / "a.json").read_bytes())] == [*"一]三"]


def test_a_line_that_a_kill_left_unfinished_does_not_spoil_the_next(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"url": "cu')
    add(tmp_path / "a.jsonl", {"url": "b"})
    assert (tmp_path / "a.jsonl").read_text().splitlines()[1] == '{"url": "b"}'


def test_a_csv_gets_a_column_for_a_new_field(tmp_path):
    add(tmp_path / "a.csv", {"url": "a", "body": "一\n二"})
    add(tmp_path / "a.csv", {"number": "7", "url": "b"})
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows == [["url", "body", "number"], ["a", "一\n二", ""], ["b", "", "7"]]


@pytest.mark.parametrize(("name", "content"), [("a.json", b'{"a": 1}'), ("a.csv", b"a;url\n1;2\n")])
def test_a_file_that_cannot_be_added_to_is_refused_and_left(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BodyxError, match="nothing can be added"):
        check_output(tmp_path / name)
    assert (tmp_path / name).read_bytes() == content


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.csv"])
@pytest.mark.parametrize("new_field", [{}, {"number" * 20: "7"}])
def test_a_full_disk_leaves_the_file_as_it_was(tmp_path, name, new_field):
    resource = pytest.importorskip("resource")
    add(file := tmp_path / name, {"url": "a", "body": "一" * 100})
    before, limits = file.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 50, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            append_item(file, {"url": "b", "body": "二" * 100} | new_field)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert file.read_bytes() == before
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.csv"])
def test_a_file_is_the_same_whether_it_is_written_whole_or_added_to(tmp_path, name):
    items = [{"url": "a", "title": "=一"}, {"url": "b", "title": "二\n三"}]
    write_items(tmp_path / name, ["url", "title"], items)
    add(tmp_path / "added" / name, *items)
    assert (tmp_path / name).read_bytes() == (tmp_path / "added" / name).read_bytes()


def test_csv_on_windows_standard_output_has_single_line_ends():
    stdout = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\r\n")
    print_items(stdout, ".csv", ["url"], [{"url": "a"}])
    assert stdout.buffer.getvalue() == b"url\r\na\r\n"
