import pytest

from tests.support.pages import lines, notice, paragraphs, title
from tests.support.stories import headline, story


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("2024-03-05 来源：市财政局 浏览次数：12", "市财政局"),
        ("來源：海峽日報 2024-03-05", "海峽日報"),
        ("<span>信息来源：<a href='/'>采购中心</a></span><span>2024-03-05</span>", "采购中心"),
        ("【文章来源：青川网-财经频道】【发布时间：2024-03-05】", "青川网-财经频道"),
        ("发布机构：市住建局发布日期：2024-03-05", "市住建局"),
        (
            "<table><tr><td>来源</td><td>市水务局</td><td>发布日期</td><td>2024-03-05</td></tr></table>",
            "市水务局",
        ),
        ("<p>发布时间：2024-03-05</p><p>来源：市统计局</p>", "市统计局"),
        ("5 March 2024 | Source: Harbour Newswire | By Staff", "Harbour Newswire"),
        ("2011-12-15 21:40 某某网", "某某网"),
        ("2011-12-15 21:40 《某某周刊》", "《某某周刊》"),
        ('2011-12-15 21:40 <span class="source">蓝鲸观察</span>', "蓝鲸观察"),
        ("2024-03-05 来源：( 青川在线 )", "青川在线"),
        ("5. März 2024 | Quelle: Hafenbote", "Hafenbote"),
        ("2024-03-05 来源 青川日报", "青川日报"),
        ('2024-03-05 <a href="javascript:play()">语音播报</a>', None),
        ("2024-03-05 来源： 浏览次数：12", None),
        ("2024-03-05 <span>来源：</span><span>作者：王明</span>", None),
        ("2024-03-05 王明", None),
        ("发布时间：2024-03-05", None),
    ],
)
def test_the_source_is_the_value_alone(read, byline, expected):
    assert read(lambda n: notice(n, byline=byline)).source == expected


def test_the_name_before_the_reporters_is_the_source(read):
    def make(n):
        first, *rest = lines(n)
        return notice(
            n,
            byline="2024-03-05",
            body=paragraphs([f"【某某報╱記者林小雨╱台北報導】{first}", *rest]),
        )

    article = read(make)
    assert (article.source, article.author) == ("某某報", "林小雨")
    assert article.body.startswith("【某某報")


@pytest.mark.parametrize(
    "credit",
    [
        "【某某報╱記者林小雨／即時報導】",
        "【某某報╱記者林小雨╱台北報導】",
        "【某某報╱綜合報導】",
        "（某某報記者林小雨台北5日電）",
    ],
)
def test_a_dateline_outside_the_body_names_the_source(read, credit):
    byline = f'<div class="by">{credit}</div><div class="when">2024-03-05</div>'
    assert read(lambda n: notice(n, byline=byline)).source == "某某報"


@pytest.mark.parametrize(
    ("credit", "expected"),
    [
        ("【某某晚報╱記者林小雨／即時報導】", "某某晚報"),
        ("【記者林小雨／東港報導】", None),
        ("記者 林小雨 台北報導", None),
        ("21世纪经济报道", "21世纪经济报道"),
    ],
)
def test_where_or_how_a_reporter_wrote_is_no_source(read, credit, expected):
    byline = f"<table><tr><td>{credit}</td><td>2024.03.05 03:15 pm</td></tr></table>"
    assert read(lambda n: notice(n, byline=byline)).source == expected


def test_where_the_money_comes_from_is_no_source(read):
    article = read(lambda n: notice(n, byline="2024-03-05", extra="<p>资金来源：财政拨款</p>"))
    assert article.source is None


@pytest.mark.parametrize(
    "credit",
    [
        '<figure><img src="/1.jpg"><figcaption>来源：青川图库</figcaption></figure>',
        '<img src="/1.jpg"><p>图片来源：青川图库</p>',
    ],
)
def test_a_pictures_credit_is_no_source(read, credit):
    assert read(lambda n: notice(n, byline="2024-03-05", extra=credit)).source is None


def test_the_meta_tag_stands_in_for_a_blank_source(read):
    head = '<meta name="ContentSource" content="市教育局">'
    assert (
        read(lambda n: notice(n, byline="2024-03-05 来源： 浏览次数：3", head=head)).source
        == "市教育局"
    )


def test_the_author_comes_from_the_byline_or_the_metadata(read):
    assert read(lambda n: notice(n, byline="2024-03-05 作者：王明 来源：青川网")).author == "王明"
    names = '[{"name": "Tessa Holm"}, {"name": "Ivo Dael"}]'
    linked = f'<script type="application/ld+json">{{"author": {names}}}</script>'
    assert read(lambda n: notice(n, head=linked)).author == "Tessa Holm, Ivo Dael"
    assert read(notice).author is None


@pytest.mark.parametrize(
    "head", ["<title>青川市人民政府</title>", "<title>{} - 青川市人民政府</title>"]
)
@pytest.mark.parametrize("heading", ["<h1>{}</h1>", '<div class="bt">{}</div>'])
def test_the_title_is_the_heading_as_shown(read, head, heading):
    article = read(
        lambda n: notice(n, head=head.format(title(n)), heading=heading.format(title(n)))
    )
    assert article.title == title()


def test_a_heading_broken_over_two_lines_is_one_title(read):
    article = read(lambda n: notice(n, heading=f"<h1>{title(n)[:5]}<br>{title(n)[5:]}</h1>"))
    assert article.title == title()


def test_a_byline_inside_the_heading_is_not_the_title(read):
    def make(n):
        heading = f"<h1>{title(n)}<span>来源：青川网 2024-03-05</span></h1>"
        return notice(n, heading=heading, byline="")

    article = read(make)
    assert (article.title, article.published) == (title(), "2024-03-05")


def test_a_title_may_start_with_the_sites_name(read):
    def make(n):
        return notice(n, heading=f"<h1>青川市人民政府{title(n)}</h1>", head=head.format(title(n)))

    head = "<title>青川市人民政府{}_青川市人民政府</title>"
    assert read(make).title == f"青川市人民政府{title()}"


def test_a_place_under_the_headline_is_not_the_title(read):
    def make(n):
        return story(n).replace("</h1>", '</h1><div class="title">Vale of Ashby</div>')

    assert read(make).title == headline()
