import gzip

import pytest
from parsel import Selector
from scrapy.http import HtmlResponse, Response, TextResponse, XmlResponse

from scrapy_bodyx import read_index
from scrapy_bodyx.indexes.index import Entry, Index
from scrapy_bodyx.indexes.reading import MAX_FEED_SIZE, read_known_index
from scrapy_bodyx.page.document import UnreadablePage

URL = "https://a.example/feed"
RSS = """<?xml version="1.0" encoding="gb2312"?><!-- <b>made</b> --><rss version="2.0"><channel>
<item><title>招标公告 &amp; 附件</title><link>/1?a=1&amp;b=2</link>
<pubDate>Tue, 05 Mar 2024 07:00:00 +0800</pubDate></item>
<item><title>文件</title><enclosure url="https://a.example/2.pdf"/></item>
<item><title>无链接</title><guid>7f3a</guid></item></channel></rss>"""
FROM_RSS = Index(
    (
        Entry("https://a.example/1?a=1&b=2", "招标公告 & 附件", "2024-03-05T07:00:00+08:00"),
        Entry("https://a.example/2.pdf", "文件"),
    ),
    unlinked=("无链接",),
)
SITEMAP = """<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="urn:news">
<url><loc> https://a.example/1?a=1&b=2 </loc><lastmod>2024-03-05</lastmod></url>
<url><loc><![CDATA[https://a.example/2?a&b]]></loc><lastmod>2024-04-01</lastmod>
<n:news><n:title>Bridge opens</n:title>
<n:publication_date>2024-03-06</n:publication_date></n:news></url></urlset>"""


@pytest.mark.parametrize(
    "page",
    [
        RSS,
        "\ufeff\n" + RSS,
        Selector(RSS.partition("?>")[2], type="xml"),
        *(
            kind(URL, body=RSS.encode("gbk"))
            for kind in (XmlResponse, HtmlResponse, TextResponse, Response)
        ),
        Response(URL, body=gzip.compress(RSS.encode("gbk"))),
    ],
    ids=lambda page: type(page).__name__,
)
def test_rss_is_read_however_it_is_served(page):
    assert read_index(page, URL) == FROM_RSS


def test_atom_is_read_with_its_next_page():
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="?page=2"/><entry>
    <title type="html">A &lt;b&gt;new&lt;/b&gt; bridge</title>
    <link rel="replies" href="/c"/><link href="/1"/>
    <updated>2024-03-06T10:00:00Z</updated></entry></feed>"""
    entry = Entry("https://a.example/1", "A new bridge", "2024-03-06T10:00:00+00:00")
    assert read_index(atom, URL) == Index((entry,), next=f"{URL}?page=2")


def test_a_sitemap_is_in_no_order():
    entries = (
        Entry("https://a.example/1?a=1&b=2", "", "2024-03-05"),
        Entry("https://a.example/2?a&b", "Bridge opens", "2024-03-06"),
    )
    assert read_index(SITEMAP, URL) == Index(entries, ordered=False)


def test_a_sitemap_index_lists_indexes():
    xml = "<sitemapindex><sitemap><loc>https://a.example/1.xml.gz</loc></sitemap></sitemapindex>"
    assert read_index(xml, URL) == Index(
        (Entry("https://a.example/1.xml.gz", ""),), nested=True, ordered=False
    )


@pytest.mark.parametrize(
    "body",
    [
        "<rss><channel><item><title>&a;&b;</title><link>/1</link></item></channel></rss>",
        "<urlset><url><loc>/1</loc><news><title>&a;&b;</title></news></url></urlset>",
    ],
)
def test_entities_are_not_expanded(body, tmp_path):
    (file := tmp_path / "text").write_text("EXPANDED")
    doctype = f'<!DOCTYPE x [\n<!ENTITY a "EXPANDED">\n<!ENTITY b SYSTEM "{file.as_uri()}">\n]>\n'
    (entry,) = read_index(doctype + body, URL).entries
    assert "EXPANDED" not in entry.title


def test_a_text_that_names_a_file_does_not_open_it(tmp_path):
    (file := tmp_path / "feed.xml").write_text(SITEMAP)
    assert read_index(str(file)) is None


def test_a_gzip_file_past_the_limit_or_damaged_is_refused():
    with pytest.raises(UnreadablePage, match="more than 52,428,800 bytes"):
        read_known_index(Response(URL, body=gzip.compress(bytes(MAX_FEED_SIZE + 1), 1)))
    with pytest.raises(UnreadablePage, match="damaged"):
        read_known_index(Response(URL, body=b"\x1f\x8b not gzip"))
    with pytest.raises(UnreadablePage, match="damaged"):
        read_known_index(Response(URL, body=gzip.compress(SITEMAP.encode())[:-40]))
