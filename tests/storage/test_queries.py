from datetime import date, datetime

import pytest

from scrapy_bodyx.storage.items import ItemTable
from scrapy_bodyx.storage.queries import Query, find, reading
from scrapy_bodyx.storage.search_words import parse_words
from tests.support.items import NOTICES, fill


def says(text):
    return Query(words=parse_words(text))


MARCH = date(2024, 3, 1), date(2024, 3, 31)
ANSWERS = [
    (Query(), "award copy call desks news"),
    (Query(days=MARCH), "copy call desks"),
    (Query(seen=(datetime(2024, 4, 2), None)), "award copy"),
    (Query(hosts=["b.test"]), "copy"),
    (says("养护 招标"), "award copy call"),  # the award is of a project that has both
    (says("(课桌椅 OR 养护) NOT 青禾"), "desks"),
    (says("NOT 养护"), "desks news"),
    (says('"second evening" OR "evening second"'), "news"),
    (says('"evening second"'), ""),
    (says("gpu"), "desks"),
    (says("url OR files"), ""),
    (Query(where={"地区": ["浙江", "四川"], "级别": ["2"]}), "call"),
    (Query(where={"地区": ["四"]}), ""),
    (says("FERRY"), "news"),
    (says("100%"), "desks"),
    (says("_"), ""),
    (Query(stages=["award", "change"]), "award"),
    (Query(buyer="公路"), "award copy call"),
    (Query(budget=(50_000.5, 1_000_000)), "desks"),
    (Query(open_at=datetime(2024, 4, 20, 15)), ""),  # it has been awarded
    (Query(open_at=datetime(2024, 4, 20, 9)), "desks"),
    (Query(unique=True), "award call desks news"),
    (Query(unique=True, hosts=["b.test"]), "copy"),
    (Query(unique=True, seen=(datetime(2024, 4, 2), None)), "award"),
    (Query(project="QC-7", unique=True), "call award"),
    (Query(project="http://a.test/award"), "call copy award"),
    (Query(project="课桌"), "desks"),
]


def test_each_filter_on_each_database(database):
    fill(database, NOTICES)
    table = ItemTable(database)
    with table.database.engine.connect() as db:
        for query, names in ANSWERS:
            found = [row["url"].rpartition("/")[2] for row in find(db, query, ["url"], None)]
            assert found == names.split(), query
    table.database.close()


def test_an_output_that_fails_is_not_blamed_on_the_database(tmp_path):
    fill(url := f"sqlite:///{tmp_path}/items.db", NOTICES)
    with pytest.raises(BrokenPipeError), reading(url):
        raise BrokenPipeError
