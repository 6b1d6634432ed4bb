import pytest

from scrapy_bodyx.health.retiring import retired_by
from scrapy_bodyx.storage.passes import StartHealth

STORED = [
    StartHealth(url, f"2024-03-0{day}T06:00:00+00:00", origin=origin)
    for url, day, origin in [
        ("a", 8, "sites.csv"),
        ("b", 8, "sites.csv"),
        ("c", 8, "given:1"),
        ("d", 8, "given:1"),
        ("long ago", 1, "given:2"),
    ]
]


@pytest.mark.parametrize(
    ("urls", "origin", "retired"),
    [(["a"], "sites.csv", ["b"]), (["c"], "given:3", ["d"]), (["a"], "given:4", [])],
    ids=["taken out of its file", "no longer given", "a trial of one from a file"],
)
def test_a_pass_retires_what_it_has_left_out(urls, origin, retired):
    found = retired_by(STORED, urls, origin, "2024-03-09T06:00:00+00:00")
    assert [start.url for start in found if start.retired] == [*retired, "long ago"]
