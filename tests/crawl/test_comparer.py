import pytest
from scrapy.loader import ItemLoader
from scrapy.settings import Settings

from scrapy_bodyx.crawl.items.comparer import given_fields
from scrapy_bodyx.crawl.options import Options
from scrapy_bodyx.storage.sites import load_sites
from tests.support.pages import URL, lines, title
from tests.support.spiders import KINDS


@pytest.mark.parametrize("kind", ["dict", "item", "dataclass", "attrs", "pydantic"])
def test_only_what_the_spider_has_set_is_compared(kind):
    item = KINDS[kind](url=URL, title="公告")
    assert given_fields(item, Options.from_settings(Settings())) == {"title": "公告"}


def test_a_loaders_lists_and_the_users_own_fields_are_compared():
    loader = ItemLoader({"number": "7", "region": "浙江"})
    loader.add_value("title", "公告")
    given = given_fields(loader.load_item(), Options.from_settings(Settings()), ["number"])
    assert given == {"number": ["7"], "title": ["公告"]}


def test_a_spiders_values_are_counted_and_stay_as_they_are(crawl, site, tmp_path):
    """The spider sets every field, and the values are those of the first page."""
    own = {"title": [title(0)], "content": f"<p>{'<p>'.join(lines(0))}", "source": "来源：市财政局"}
    unused = dict.fromkeys("published author body_html attachments images bodyx".split())
    settings = {"BODYX_COMPARE": True, "BODYX_FIELDS": unused | {"body": "content"}}
    urls = site.add_notices(6)
    done = crawl(settings | {"BODYX_MAX_EXTRA_PAGES": 0}, details=urls, own=own)
    assert sorted(done.items, key=str) == [{"url": url} | own for url in urls]
    assert (done.stats["bodyx/compare/agree"], done.stats["bodyx/compare/differ"]) == (8, 10)
    (stored,) = load_sites(f"sqlite:///{tmp_path}/.scrapy/bodyx.db")
    counts = {name: (c.agree, c.differ) for name, c in stored.crawls[-1].compared.items()}
    assert counts == {"title": (1, 5), "source": (6, 0), "body": (1, 5)}
    assert stored.having("learned")
