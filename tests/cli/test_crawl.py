import csv
import json

import pytest

from tests.support.pages import index, lines, notice, title
from tests.support.server import Reply, redirect

QUICK = ("-s", "AUTOTHROTTLE_ENABLED=False")


def urls_in(path):
    return sorted(json.loads(line)["url"] for line in path.read_text("utf-8").splitlines())


def test_it_follows_pagination_stays_on_the_host_and_yields_details_only(
    bodyx, site, serve, tmp_path
):
    urls, elsewhere = site.add_notices(12), serve()
    away = [*elsewhere.add_notices(1), "/moved.html", "/private/1.html", "/file.pdf"]
    pager = '<a href="/index_2.html">下一页</a></body>'
    site.routes |= {
        "/": index(urls[:6], other=away).replace("</body>", pager),
        "/index_2.html": index(urls[6:]),
        "/moved.html": redirect(away[0]),
        "/private/1.html": notice(50),
        "/robots.txt": Reply(b"User-agent: *\nDisallow: /private/"),
    }
    done = bodyx("crawl", site.url(), "-o", "items.jsonl", *QUICK)
    assert (done.returncode, done.stderr) == (0, "")
    assert urls_in(tmp_path / "items.jsonl") == urls
    assert title() in (tmp_path / "items.jsonl").read_text("utf-8")
    assert elsewhere.hits == []
    assert not {"/private/1.html", "/file.pdf"} & set(site.hits)
    row = done.stdout.splitlines()[-1].split()
    assert row == [site.host, "12", "58%", "1.00", '//div[@class="content"]']


def test_max_pages_counts_detail_pages(bodyx, site, tmp_path):
    site.add_notices(40)
    assert bodyx("crawl", site.url(), "-o", "a.json", "--max-pages", 3, *QUICK).returncode == 0
    assert len(json.loads((tmp_path / "a.json").read_bytes())) == 3
    assert len(site.hits) < 15


def test_csv_opens_in_a_spreadsheet(bodyx, site, tmp_path):
    site.add_notices(1, lambda n: notice(heading="<h1>=1+1</h1>", head="<title>=1+1</title>"))
    bodyx("crawl", site.url(), "-o", "招标 100%.csv", *QUICK)
    content = (tmp_path / "招标 100%.csv").read_bytes().decode()
    (row,) = csv.DictReader(content.removeprefix("\ufeff").splitlines(keepends=True))
    assert content.startswith("\ufeffurl,")
    assert (row["title"], row["body"].split("\n")) == ("'=1+1", lines())


def test_items_go_to_a_database_or_to_standard_output(bodyx, site, new_database, rows):
    urls, database = site.add_notices(2), new_database("sqlite")
    bodyx("crawl", site.url(), "--database", database, *QUICK)
    assert sorted(row["url"] for row in rows(database)) == urls
    printed = bodyx("crawl", site.url(), *QUICK).stdout.splitlines()
    assert sorted(json.loads(line)["url"] for line in printed) == urls


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["example"], "example is not a URL"),
        (["{url}missing"], "HTTP 404"),
        (["{url}closed"], "cannot fetch"),
        (["{url}", "-s", "BODYX_CONFIDENCE=2"], "BODYX_CONFIDENCE"),
        (["{url}", "-s", "nonsense"], "NAME=VALUE"),
        (["{url}", "--database", "nonsense"], "BODYX_DATABASE"),
        (["{url}", "-o", "items.xlsx"], "must end in"),
    ],
)
def test_a_failure_is_one_line_and_spares_the_last_output(
    bodyx, site, tmp_path, arguments, message
):
    site.add_notices(1)
    site.routes["/closed"] = None
    (tmp_path / "items.jsonl").write_text("earlier")
    done = bodyx(
        "crawl", "-o", "items.jsonl", *QUICK, *(a.format(url=site.url()) for a in arguments)
    )
    (line,) = done.stderr.splitlines()
    assert message in line
    assert done.returncode == 1
    assert (tmp_path / "items.jsonl").read_text() == "earlier"


def test_inside_a_project_its_settings_and_store_are_used(bodyx, site, tmp_path):
    (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = mine")
    (tmp_path / "mine.py").write_text('BODYX_FIELDS = {"body": "text"}\nBODYX_MIN_SAMPLES = 2')
    (tmp_path / "inner").mkdir()
    site.add_notices(2)
    done = bodyx("crawl", site.url(), *QUICK, cwd=tmp_path / "inner")
    assert "text" in json.loads(done.stdout.splitlines()[0])
    assert f"{site.host} bodyx learned" in " ".join(bodyx("sites").stdout.split())
