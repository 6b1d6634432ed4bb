from datetime import date, timedelta

import pytest

from scrapy_bodyx.errors import BodyxError
from scrapy_bodyx.storage.filters import Filters
from scrapy_bodyx.storage.search_words import Clause


def query(**given):
    return Filters(**given).query()


def test_values_as_people_type_them():
    assert query(since="2024年3月5日", until="20240331").days == (
        date(2024, 3, 5),
        date(2024, 3, 31),
    )
    assert query(since="7d", until="today").days == (date.today() - timedelta(7), date.today())
    assert query(min_budget="1,500", max_budget="1.5亿").budget == (1_500, 150_000_000)
    assert query(min_budget=500000).budget == (500_000, None)
    assert (
        query(stage=["招标、Award", "废标", "成交公告"]).stages
        == "call award cancelled award".split()
    )
    first, last = query(seen_since="2024-03-05", seen_until="2024-03-05").seen
    assert last - first == timedelta(days=1, microseconds=-1)


def test_not_binds_closest_and_or_last_whatever_the_keyboard():
    left = Clause("AND", ("a", Clause("NOT", ("b c",))))
    assert query(words='a NOT "b c" OR "OR"').words == Clause("OR", (left, "OR"))
    assert query(words="（a　NOT “b c”）").words == left


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"since": "05/03/2024"}, "since.*2026-03-05"),
        ({"min_budget": "2万", "max_budget": "1万"}, "nothing can match"),
        ({"min_budget": "much"}, "min_budget.*50万"),
        ({"stage": "won"}, "use one of"),
        ({"words": "a OR"}, "missing at the end"),
        ({"words": "OR a"}, "missing before OR"),
        ({"words": "a)"}, r"has no \("),
        ({"words": "()"}, "missing before"),
        ({"words": '"a'}, "not closed"),
        ({"words": "a or b"}, "in capitals"),
        ({"words": "(" * 50}, "nested"),
    ],
)
def test_a_value_that_cannot_be_meant_is_refused(given, cause):
    with pytest.raises(BodyxError, match=cause):
        query(**given)
