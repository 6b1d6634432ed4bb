import pytest

from scrapy_bodyx.cli.site_table import print_sites
from scrapy_bodyx.comparing.comparison import Comparison, ValuePair
from tests.support.reports import record, texts

PAGE = "http://a.test/7.html"
TEACH = f"bodyx teach {PAGE} --spider notices "


def source(agree, differ=0):
    pair = ValuePair(PAGE, "市财政局", "市政府") if differ else None
    return {"source": Comparison(agree, differ, pair)}


@pytest.mark.parametrize(
    ("crawls", "verdicts"),
    [
        ([source(5)], ["Can go. The same on all 5 pages."]),
        (
            [source(4), source(4)],
            ["Not proven yet. The same on 4 pages, and one crawl must compare 5."],
        ),
        ([source(40), source(0, 1)], ["Keep it. It differs on 1 of 1 page, such as:"]),
        ([source(39, 1), source(6)], ["Keep it. It differs on 1 of 40 pages, such as:"]),
        ([source(39, 1), source(38), source(2), None], ["Can go. The same on all 38 pages."]),
        ([source(39, 1), {}], []),
    ],
)
def test_the_verdict_is_that_of_the_latest_crawl_of_any_weight(store, report, crawls, verdicts):
    for number, compared in enumerate(crawls, start=1):
        record(store, len(crawls) - number, other=5, compared=compared)
    page = report()
    assert texts(page, ".verdict") == verdicts
    assert texts(page, "h1") == ["1 site, and nothing to do"]


def test_the_terminal_and_the_report_give_the_same_commands(store, report, capsys):
    body = ValuePair(PAGE, "甲乙", "甲丙", keep=("乙",), drop=("丙",))
    compared = source(3, 2) | {
        "published": Comparison(5, other_form=ValuePair(PAGE, "'3/5/2024'", "'2024-03-05'")),
        "body": Comparison(4, 1, body),
        "body_html": Comparison(4, 1, ValuePair(PAGE, "甲", "丙")),
        "images": Comparison(4, 1, ValuePair(PAGE, "http://a.test/1.png", "")),
    }
    record(store, other=5, compared=compared)
    commands = texts(report(), ".selectors code")
    lessons = ["'source=市财政局'", "--keep '乙' --drop '丙'", "--body body.txt"]
    assert [command.partition(" -s ")[0] for command in commands] == [TEACH + x for x in lessons]
    print_sites(None, [])
    advice = [line.strip() for line in capsys.readouterr().err.splitlines()]
    assert advice[1].startswith("a.test (notices): 1 of the spider's 5 selectors can go")
    assert advice[3:5] == ["the spider: 市财政局", "bodyx: 市政府"]
    assert "Its form will change, from '3/5/2024' to '2024-03-05'." in advice
    assert [line for line in advice if line.startswith(TEACH)] == commands
