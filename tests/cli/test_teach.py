import json

from scrapy.settings import Settings

from scrapy_bodyx.cli.teach import Correction
from scrapy_bodyx.crawl.options import Options
from tests.site.test_teaching import advice, page
from tests.support.pages import notice

QUICK = ["-s", "AUTOTHROTTLE_ENABLED=False"]


def moved(n):
    return page(n % 10).replace('class="content"', 'id="text"').replace("span>", "b>")


def test_a_lesson_is_shown_used_exported_and_used_again_after_a_redesign(bodyx, crawl, site):
    urls = site.add_notices(10, page)
    crawl(details=urls[:6])
    wrong = bodyx("teach", urls[1], "doc_number=不在页面上", *QUICK)
    assert (wrong.returncode, "不在页面上" in wrong.stderr) == (1, True)
    assert "不在页面上" not in bodyx("sites", "export").stdout

    done = bodyx("teach", urls[1], "doc_number=青政发〔2024〕1号", "--drop", advice(1), *QUICK)
    assert "doc_number: 青政发〔2024〕3号" in done.stdout
    assert f"- “{advice(3)[:12]}" in done.stdout
    other = ["-s", "BODYX_STORE=sqlite:///other.db"]
    bodyx("sites", "import", "-", *other, input=bodyx("sites", "export").stdout)
    shown = json.loads(bodyx("extract", urls[7], *other, *QUICK).stdout)
    assert (shown["doc_number"], "温馨提示" in shown["body"]) == ("青政发〔2024〕7号", False)

    done = crawl(details=urls, in_order=True)
    assert [item["doc_number"] for item in done.items] == [
        f"青政发〔2024〕{n}号" for n in range(10)
    ]
    assert not any("温馨提示" in item["body"] for item in done.items)
    assert done.redesigns == []

    last = crawl(details=site.add_notices(10, moved), in_order=True).items[-1]
    assert (last["doc_number"], "温馨提示" in last["body"]) == ("青政发〔2024〕9号", False)


def test_the_command_lists_a_value_s_lines_and_takes_the_one_that_is_meant(bodyx, tmp_path):
    byline = "<p>来源：市财政局</p><p>发布机构：市财政局</p>"
    (tmp_path / "a.html").write_text(notice(byline=byline), "utf-8")
    command = ("teach", "a.html", "--url", "http://example.com/1.html", "office=市财政局")
    assert '--line "发布机构：市财政局"' in bodyx(*command).stdout
    said = bodyx(*command, "--line", "发布机构：市财政局").stdout
    assert ("发布机构" in said, "--line" in said) == (True, False)


def test_a_renamed_field_is_taught_under_either_name():
    options = Options.from_settings(Settings({"BODYX_FIELDS": {"published": "date"}}))
    for name in ("date", "published"):
        correction = Correction.parse([f"{name}=2024-03-05", "office=财政局"], None, [], [], [])
        taught = correction.by_our_names(options).values
        assert taught == {"published": "2024-03-05", "office": "财政局"}


def test_an_own_field_can_be_pinned_by_its_label(crawl, site):
    pins = {site.host: {"contact": {"label": "联系人"}, "doc_number": "//div[@class='info']/span"}}
    (item,) = crawl({"BODYX_OVERRIDES": pins}, details=site.add_notices(1, page)).items
    assert (item["contact"], item["doc_number"]) == ("王一", "青政发〔2024〕0号")
