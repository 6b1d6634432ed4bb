from scrapy_bodyx.storage.sites import load_sites
from tests.support.pages import lines, title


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
