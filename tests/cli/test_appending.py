import csv
import json

import pytest

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.output.appending import WRITERS, check_output


def add(file, *items):
    check_output(file)
    for item in items:
        WRITERS[file.suffix](file, item)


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
