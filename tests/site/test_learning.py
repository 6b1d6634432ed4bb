import pytest
from parsel import Selector

from scrapy_bodyx import extract, learn
from tests.support.pages import (
    BYLINE,
    by_site,
    index,
    lines,
    notice,
    paragraphs,
    redesigned,
    site_of,
    title,
)

LEGAL = "本公告未尽事宜，由青川市政府采购中心负责解释。地址：建设路18号。"


def test_the_xpaths_can_be_pasted_into_a_spider():
    (template,) = site_of(notice).templates
    page = Selector(text=notice(20))
    assert template.body == '//div[@class="content"]'
    assert page.xpath(template.title).xpath("string()").get() == title(20)
    assert "2024-03-05" in page.xpath(template.published).get()
    assert "市财政局" in page.xpath(template.source).get()
    assert (template.agreement.pages, template.confidence) == (6, 1.0)


@pytest.mark.parametrize(
    "opener",
    [
        lambda n: f'div id="post-{n}0{n}"',
        lambda n: f'div class="text item-{n}77"',
        lambda n: f'div class="Story_body__a{n}Xz9"',
        lambda n: f'div class="css-{n}q2w3e"',
        lambda n: "div",
    ],
)
def test_the_body_path_outlasts_page_numbers_hashes_and_shifting_siblings(opener):
    def make(n):
        banners = '<div><img src="/b.png" width="1"></div>' * (n % 3)
        return notice(n, content=f"{banners}<{opener(n)}>{paragraphs(lines(n))}</div>")

    article = extract(make(41), site=site_of(make))
    assert (article.method, article.body.split("\n")) == ("site", lines(41))
    assert not any(character.isdigit() for character in article.xpath.replace("h1", ""))


def test_exclusions_are_learned_as_xpaths():
    related = '<div class="related"><h3>相关阅读</h3><a href="/1">关于开展安全检查的通知</a></div>'
    (template,) = site_of(lambda n: notice(n, extra=related)).templates
    assert template.exclude == ('.//div[@class="related"]',)


def test_wording_that_recurs_in_the_body_is_kept():
    def make(n):
        return notice(n, extra=paragraphs([LEGAL]))

    assert extract(make(9), site=site_of(make)).body.split("\n") == [*lines(9), LEGAL]


def test_each_layout_of_a_host_has_its_own_template():
    site = site_of(lambda n: notice(n) if n % 2 else redesigned(n), count=12)
    assert [template.agreement.pages for template in site.templates] == [6, 6]
    assert extract(notice(30), site=site).xpath == '//div[@class="content"]'
    assert extract(redesigned(30), site=site).xpath == '//section[@id="article-text"]'


def test_pages_that_disagree_give_no_template():
    site = site_of(lambda n: notice(n) if n % 2 else redesigned(n, old_place="联系我们"), count=6)
    assert site.templates == ()
    assert extract(notice(), site=site).method == "search"


def test_duplicates_and_index_pages_are_no_samples():
    pages = {f"http://example.test/{n}": notice(n % 4) for n in range(9)}
    site = learn(
        pages | {"http://example.test/": index(["/1", "/2", "/3"]), "http://example.test/e": ""}
    )
    assert site.templates == ()
    assert [template.agreement.pages for template in site.unsure] == [4]


def test_a_page_of_another_layout_goes_to_the_search():
    article = extract(redesigned(), site=site_of(notice))
    assert (article.method, article.reason) == ("search", "the body XPath matches nothing")


def test_a_body_far_shorter_than_the_samples_stands_only_if_the_search_agrees():
    site, short = site_of(notice), "<p>本次招标取消。</p>"
    assert extract(notice(body=short), site=site).method == "site"
    moved = extract(notice(body=short, after=f"<div>{paragraphs(lines())}</div>"), site=site)
    assert (moved.method, "shorter" in moved.reason) == ("search", True)
    assert moved.body.endswith(lines()[-1])


def test_the_search_decides_on_a_part_that_no_sample_had():
    links = "".join(f'<li><a href="/{n}">{title(n)}</a></li>' for n in range(2))
    clause = "投标人须具有独立承担民事责任的能力，并提供近三年的财务审计报告，逾期不予受理。"
    extra = f'<div class="more">{paragraphs([clause])}</div><div class="hot"><ul>{links}</ul></div>'
    article = extract(notice(extra=extra), site=site_of(notice))
    assert (article.method, article.body.split("\n")) == ("site", [*lines(), clause])
    assert title(1) not in article.body_html


def test_two_small_layouts_are_learned_together_when_no_more_pages_will_come():
    site = site_of(lambda n: notice(n) if n % 2 else redesigned(n), count=6)
    (template,) = site.templates
    assert (template.agreement.pages, template.confidence) == (6, 1.0)
    for page in (notice(30), redesigned(30)):
        article = extract(page, site=site)
        assert (article.method, article.body.split("\n")) == ("site", lines(30))


def test_an_index_in_the_bodys_container_is_no_body():
    entries = "".join(f'<li><a href="/{n}">{title(n)}</a> 2024-03-05</li>' for n in range(10))
    page = notice(body=f"<ul>{entries}</ul>", heading="<h1>通知公告</h1>", byline="", head="")
    assert extract(page, site=site_of(notice)).method == "none"


def test_a_scan_on_a_learned_site_keeps_its_image():
    article = extract(
        notice(body='<img data-src="http://example.test/1.jpg">'), site=site_of(notice)
    )
    assert (article.body, article.images) == ("", ["http://example.test/1.jpg"])


def test_a_time_that_lies_deep_in_unnamed_tables_is_learned():
    def make(n):
        deep = "<table><tr><td>" * 5 + f"<h1>{title(n)}</h1><p>发布时间：2024-03-1{n}</p>"
        return notice(n, heading=deep + "</td></tr></table>" * 5, byline="")

    assert by_site(make).published == "2024-03-10"


def test_a_fields_path_does_not_find_an_earlier_element_of_its_name():
    def make(n):
        top = '<p>上次更新于 <span class="t">2020-01-01</span>，欢迎访问</p>'
        return notice(n, top=top, byline=f'<p>市财政局</p><span class="t">2024-03-1{n}</span>')

    assert by_site(make).published == "2024-03-10"


def test_a_time_after_a_namesake_on_its_line_is_learned():
    spans = '<span id="by">来源：市财政局</span> <span id="by">发布时间：2024-03-05</span>'
    article = by_site(lambda n: notice(n, byline=f"{spans}<p>字号：大 中 小</p>"))
    assert (article.published, article.source) == ("2024-03-05", "市财政局")


def test_a_labelled_time_in_the_body_is_read_though_no_sample_had_one():
    site = site_of(lambda n: notice(n, byline=""))
    article = extract(notice(byline="", extra="<p>发布日期：2024年3月5日</p>"), site=site)
    assert (article.method, article.published) == ("site", "2024-03-05")


def test_a_byline_that_runs_into_a_named_inline_box_is_learned():
    byline = f'{BYLINE} <span id="tools"><div>字号：大 中 小</div></span>'
    article = by_site(lambda n: notice(n, byline=byline))
    assert (article.published, article.source) == ("2024-03-05", "市财政局")
