from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

import pytest

from scrapy_bodyx.indexes.index import Call
from scrapy_bodyx.recipes.moving_times import at_time, find_times

NOW = datetime(2024, 3, 5, 2, tzinfo=UTC)  # ten o'clock in China


@pytest.mark.parametrize(
    ("pasted", "widen", "later"),
    [
        ("from=2024-03-01&to=2024-03-05", False, "from=2024-03-11&to=2024-03-15"),
        ("from=2024-03-05&to=2024-03-05", True, "from=2024-02-13&to=2024-03-16"),
        ("begin=20240101&end=20240201", False, "begin=20240213&end=20240315"),
        ("endTime=2024/03/05 23:59:59", False, "endTime=2024/03/15 23:59:59"),
        ("endTime=2024-03-05 09:41:07", False, "endTime=2024-03-15 10:00:00"),
        ("lte=2024-03-05T02:00:00.000Z", False, "lte=2024-03-15T02:00:00.000Z"),
        ("range=2024-03-01 - 2024-03-05", False, "range=2024-03-11 - 2024-03-15"),
        ('q={"t":["2024-03-01","2024-03-05"]}', False, 'q={"t":["2024-03-11","2024-03-15"]}'),
        ("a=1709000000&b=1709604000", False, "a=1709000000&b=1710468000"),
        ("_=1709000000000", True, "_=1710468000000"),
        ("channelId=1709604000000&no=20240101", True, "channelId=1709604000000&no=20240101"),
    ],
)
def test_ten_days_later(pasted, widen, later):
    call = Call(f"https://a.example/list?{pasted}")
    moved = at_time(call, find_times(call, NOW, widen), NOW + timedelta(days=10))
    assert unquote(moved.url) == f"https://a.example/list?{later}"
