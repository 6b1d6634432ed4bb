import pytest

from scrapy_bodyx import extract, learn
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
