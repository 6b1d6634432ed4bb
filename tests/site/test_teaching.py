import pytest
from parsel import Selector

from scrapy_bodyx import extract, learn
from scrapy_bodyx.api import example_of
from scrapy_bodyx.page.document import open_page
from scrapy_bodyx.site.apply.pins import parse_pins
from scrapy_bodyx.site.apply.preview import preview
from scrapy_bodyx.site.teach.alignment import covered_letters
from scrapy_bodyx.site.teach.checking import check_given
from scrapy_bodyx.tenders.record import Winner
from tests.support.pages import lines, notice, paragraphs


def url(n):
    return f"http://example.test/notice/{n}.html"


def advice(n):
    return f"温馨提示：参加第{n}批项目的单位，请提前了解市政务服务中心的办公时间和停车安排。"


def page(n):
    rest = f'<p>联系人：王{"一二三四五六七八九十"[n]}</p><p class="tip">{advice(n)}</p>'
    byline = f"<span>青政发〔2024〕{n}号</span> 发布时间：2024-03-05 <i>成文 2024年2月{n + 1}日</i>"
    return notice(n, body=paragraphs(lines(n)) + rest, byline=byline)


PAGES = {url(n): page(n) for n in range(6)}


def taught(**values):
    return extract(page(8), url(8), site=learn(PAGES, examples={url(1): values}))


def test_an_example_of_the_body_outranks_the_search_whatever_its_spacing():
    assert advice(8) in extract(page(8), url(8), site=learn(PAGES)).body
    body = "\r\n\r\n\u3000\u3000".join([*lines(1), "联系人： 王二\xa0"])
    assert taught(body=body).body.split("\n") == [*lines(8), "联系人：王九"]


@pytest.mark.parametrize("given", [advice(1), [advice(1)]])
def test_a_line_is_dropped_by_name(given):
    assert taught(drop=given).body.split("\n") == [*lines(8), "联系人：王九"]


def test_what_a_page_is_said_not_to_have_is_given_nowhere_and_other_values_stay():
    def signed(n, name="张伟"):
        return notice(n, byline=f"发布时间：2024-03-05 作者：{name}")

    site = learn({url(n): signed(n) for n in range(6)}, examples={url(1): {"author": None}})
    assert extract(signed(8), url(8)).author == "张伟"
    assert extract(signed(8), url(8), site=site).author is None
    assert extract(signed(8, "李华"), url(8), site=site).author == "李华"


def test_a_taught_label_is_found_after_its_element_has_gone():
    def numbered(n):
        return notice(n, byline=f"发布时间：2024-03-05 文号：青采{n}号")

    site = learn({url(n): numbered(n) for n in range(6)}, examples={url(1): {"no": "青采1号"}})
    moved = numbered(8).replace('class="info"', 'class="meta"').replace('class="main"', "")
    assert extract(moved, url(8), site=site).fields == {"no": "青采8号"}


def test_own_fields_are_found_by_their_place_or_their_label():
    article = taught(doc_number="青政发〔2024〕1号", contact="王二", published="2024年2月2日")
    assert article.fields == {"doc_number": "青政发〔2024〕8号", "contact": "王九"}
    assert article.published == "2024-02-09"


@pytest.mark.parametrize(
    ("examples", "cause"),
    [
        ({url(1): {"contact": "李四"}}, "not on"),
        ({url(9): {"contact": "王十"}}, "not one of the pages"),
        (
            {url(1): {"published": "2024-03-05"}, url(2): {"published": "2024年2月3日"}},
            "contradict",
        ),
    ],
)
def test_an_example_that_cannot_be_right_is_an_error(examples, cause):
    with pytest.raises(ValueError, match=cause):
        learn(PAGES, examples=examples)


def test_a_label_does_not_take_in_the_value_before_it():
    def signed(n, office):
        return notice(n, byline=f"<span>来源：{office}</span><span>文号：青发{n}号</span>")

    pages = {url(n): signed(n, "财政局") for n in range(5)}
    site = learn(pages, examples={url(1): {"number": "青发1号"}})
    assert extract(signed(7, "水利局"), site=site).fields == {"number": "青发7号"}


def by_example(make, values, read=8):
    site = learn({url(n): make(n) for n in range(6)}, examples={url(1): values})
    return extract(make(read), url(read), site=site), site


NAMES = "青川晚報 青川日報 東港時報".split()


@pytest.mark.parametrize(
    "line",
    [
        "【{}╱記者李小明／即時報導】",
        "‧{}",
        "({})",
        "2024-03-05 10:00 {} 阅读 {n}",
        "第{n}期 | 要闻 | {} | 阅读 {n}",
        "“{}”供稿",
    ],
)
def test_a_value_comes_without_what_stands_around_it(line):
    def make(n):
        return notice(n, byline=line.format(NAMES[n % 3], n=n * 7))

    assert by_example(make, {"source": NAMES[1]}, read=1)[0].source == NAMES[1]
    article, site = by_example(make, {"source": NAMES[1]})
    assert article.source == NAMES[2]
    assert Selector(make(8)).xpath(site.taught["source"][0].xpath).get() == NAMES[2]


def test_a_value_keeps_the_punctuation_that_it_was_taught_with():
    def make(n):
        return notice(n, extra=f"<p>备注：第{n}批不接受联合体，详见：附件。</p>")

    article, _ = by_example(make, {"note": "第1批不接受联合体，详见：附件。"})
    assert article.fields == {"note": "第8批不接受联合体，详见：附件。"}


@pytest.mark.parametrize(
    ("shown", "copied"),
    [
        ("25-03-{:02}", "25-03-02"),
        ("25-03-{:02}", "2025-03-02"),
        ("{:02}-03-25", "2025-03-02"),
        ("{:02}/03/2025", "2025-03-02"),
        ("202503{:02}", "2025年3月2日"),
    ],
)
def test_an_example_settles_the_order_of_a_days_numbers(shown, copied):
    def make(n):
        return notice(n, byline=f"| {shown.format(n + 1)} | 阅读 {n * 7}")

    assert by_example(make, {"published": copied})[0].published == "2025-03-09"


def test_of_two_times_on_one_day_the_taught_one_is_given():
    def make(n):
        return notice(n, byline=f"发布时间：2024-03-05 10:0{n} <i>更新：2024-03-05 14:3{n}</i>")

    article, _ = by_example(make, {"published": "2024-03-05 14:31"})
    assert article.published == "2024-03-05T14:38:00"


@pytest.mark.parametrize(
    "layout",
    [
        "<p>来源：{}</p><p>发布机构：{}</p>",
        "来源：{} 发布机构：{}",
        "<span>来源：<b>{}</b></span> <span>发布机构：<b>{}</b></span>",
        "<dl><dt>来源</dt><dd>{}</dd><dt>发布机构</dt><dd>{}</dd></dl>",
    ],
)
@pytest.mark.parametrize(("label", "given"), [("来源", "第8局"), ("发布机构", "第1局")])
def test_the_user_says_which_of_two_lines_is_meant(layout, label, given):
    def make(n):
        return notice(n, byline="发布时间：2024-03-05 " + layout.format(f"第{n}局", "第1局"))

    article, site = by_example(make, {"office": ("第1局", f"{label}：第1局")})
    assert article.fields == {"office": given}
    shown = Selector(make(8)).xpath(f"string({site.taught['office'][0].xpath})").get()
    assert shown.split("：")[-1].strip() == given


def test_the_shown_xpath_is_the_meant_line_s_with_no_other_page_to_try():
    both = "<p>来源：{}</p><p>发布机构：财政局</p>"
    meant = {"office": ("财政局", "发布机构：财政局")}
    site = learn({url(1): notice(byline=both.format("财政局"))}, examples={url(1): meant})
    other = Selector(notice(byline=both.format("日报")))
    assert other.xpath(site.taught["office"][0].xpath).get() == "财政局"


def test_a_byline_that_is_to_be_kept_is_in_the_body_and_still_gives_its_fields():
    def make(n):
        return notice(n, byline=f"发布时间：2024-03-0{n + 1} 来源：市财政局")

    article, _ = by_example(make, {"keep": "发布时间：2024-03-02 来源：市财政局"})
    assert article.body.startswith("发布时间：2024-03-09 来源：市财政局\n")
    assert (article.published, article.source) == ("2024-03-09", "市财政局")


def test_a_byline_with_two_fields_is_previewed_once():
    (template,) = learn({url(n): notice(n) for n in range(6)}).templates
    shown = preview(open_page(notice(8), url(8)), template).lines
    assert {("published", "2024-03-05"), ("source", "市财政局")} <= set(shown)


def test_a_line_that_lacks_the_value_is_an_error():
    with pytest.raises(ValueError, match="not in the line"):
        taught(contact=("王二", "发布时间：2024-03-05"))


@pytest.mark.parametrize(
    "values", [{"title": "用户登录"}, {"source": "市财政局"}, {"keep": "请先登录"}]
)
def test_a_login_page_is_no_example(values):
    form = '<p>请先登录后查看全文。</p><input type="password">'
    login = notice(
        heading="<h1>用户登录</h1>", byline="", body=form, head="<title>用户登录</title>"
    )
    with pytest.raises(ValueError, match="cannot be an example"):
        learn(PAGES | {url(1): login}, examples={url(1): values})


def test_a_taught_body_is_given_line_for_line():
    def make(n):
        texts = [lines(n)[0], "广告", *lines(n)[1:], f"广告位{n}之外的一句话，也是正文。"]
        return notice(n, body=paragraphs(texts), after=f'<div class="ps">附注：第{n}批。</div>')

    def body(n):
        return [*lines(n), f"广告位{n}之外的一句话，也是正文。", f"附注：第{n}批。"]

    for n in (1, 8):
        assert by_example(make, {"body": "\n".join(body(1))}, n)[0].body.split("\n") == body(n)


def test_what_the_page_would_not_give_is_refused():
    example = example_of(url(1), page(1), {"contact": "王二"})
    site = learn(PAGES, examples={url(1): {"contact": "王二"}})
    check_given(example, site)
    with pytest.raises(ValueError, match="would be “none”"):
        check_given(example, learn(PAGES))
    with pytest.raises(ValueError, match="a pin outranks"):
        check_given(example, site, [parse_pins({"contact": "//h1"})])


def test_a_learned_xpath_selects_its_field_alone():
    (template,) = learn({url(n): notice(n) for n in range(6)}).templates
    shown = [Selector(notice(8)).xpath(x).get() for x in (template.published, template.source)]
    assert shown == ["2024-03-05", "市财政局"]


@pytest.mark.parametrize(
    ("row", "values", "expected"),
    [
        ("<p>本期盘子：{n}5万元。</p>", {"budget": "15万元"}, 850_000),
        ("<p>本期盘子：{n}5万元。</p>", {"budget": "150000"}, 850_000),
        ("<table><tr><td>盘子（万元）</td><td>{n}5</td></tr></table>", {"budget": "15万"}, 850_000),
        (
            "<p>过时不候：2024年4月{n}日9时30分</p>",
            {"deadline": "2024-04-01 09:30"},
            "2024-04-08T09:30",
        ),
        ("<p>东家：第{n}中学</p>", {"buyer": "第1中学"}, "第8中学"),
        ("<p>类别：<b>中标公告</b></p>", {"stage": "award"}, "award"),
        (
            "<p>花落：第{n}建设有限公司</p>",
            {"winners": "第1建设有限公司"},
            (Winner("第8建设有限公司"),),
        ),
    ],
)
def test_a_taught_field_corrects_the_tender_and_stays_a_field(row, values, expected):
    (name,) = values
    article, _ = by_example(lambda n: notice(n, extra=row.format(n=n)), values)
    assert getattr(article.tender, name) == expected
    assert article.fields[name]


def test_a_tenders_wrong_value_can_be_ruled_out():
    def make(n):
        return notice(n, extra="<p>代理机构：青川市招标有限公司</p>")

    assert extract(make(8)).tender.agency == "青川市招标有限公司"
    assert by_example(make, {"agency": None})[0].tender.agency is None


def test_an_amount_with_no_unit_is_refused():
    with pytest.raises(ValueError, match="with its unit"):
        taught(budget="121")


def test_a_number_makes_no_tender_of_another_kind_of_notice():
    def make(n):
        body = paragraphs([f"各单位：第{n}次全市安全生产会议定于下周召开，请准时参加。"] * 3)
        return notice(
            n,
            heading=f"<h1>关于第{n}次会议的通知</h1>",
            body=body,
            byline=f"文号：青发{n}号",
            head="",
        )

    article, _ = by_example(make, {"number": "青发1号"})
    assert (article.fields, article.tender) == ({"number": "青发8号"}, None)


def test_a_repetitive_copy_is_laid_on_its_page():
    assert covered_letters("abcdefghij" * 50, "xyz" + "abcdefghij" * 60) == set(range(3, 503))
    page = "an opening line, " + "an opening line, and then all the rest of it"
    assert covered_letters(page[17:], page) == set(range(17, len(page)))
