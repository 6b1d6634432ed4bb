import csv
import json
import signal
import subprocess
import sys
from threading import Event

import pytest

from tests.documents.samples import pdf
from tests.support.crawls import TIMEOUT, wait_until
from tests.support.pages import lines, notice, title
from tests.support.sections import dated, day, listing, path, publish
from tests.support.server import Reply, redirect

QUICK = ["-s", "AUTOTHROTTLE_ENABLED=False", "-s", "RETRY_ENABLED=False"]
TOO_BUSY = Reply(b'{"code": 429}', headers={"Content-Type": "application/json"})
BLOCK = "<html><body><p>您的访问过于频繁，请输入验证码后继续访问。</p></body></html>"


@pytest.fixture
def monitor(bodyx, tmp_path):
    """One pass. `items` is all that the output file holds by then."""

    def run(*arguments, status=0):
        done = bodyx("monitor", *arguments, "-o", "new.jsonl", *QUICK)
        assert done.returncode == status, done.stderr + done.stdout
        text = (tmp_path / "new.jsonl").read_text("utf-8")
        done.items = [json.loads(line) for line in text.splitlines()]
        done.titles = sorted(item["title"] for item in done.items)
        return done

    return run


def titles(numbers):
    return sorted(map(title, numbers))


def test_only_what_is_new_comes_despite_pinned_entries_and_session_ids(monitor, site):
    url = publish(site, 14, pinned=[0, 1], query="?jsessionid=AB12")
    assert monitor(url).titles == titles(range(14))
    assert not {"/", "/a", "/b"} & set(site.hits)

    publish(site, 14, pinned=[0, 1], query="?jsessionid=CD34&utm_source=x")
    site.hits.clear()
    assert len(monitor(url).items) == 14
    assert site.hits == ["/robots.txt", "/list/1.html", "/list/2.html"]

    publish(site, 21, pinned=[0, 1])
    done = monitor(url)
    assert done.titles == titles(range(21))
    assert done.stdout.splitlines()[2].split() == [url, "7"]


def test_after_max_pages_and_since_the_older_entries_still_come(monitor, site, serve):
    urls = publish(site, 14), publish(serve(), 14)
    assert monitor(*urls, "--max-pages", 4).titles == titles([10, 11, 12, 13] * 2)
    assert monitor(*urls, "--since", day(5)).titles == titles([*range(5, 14)] * 2)
    assert path(4) not in site.hits
    assert monitor(*urls).titles == titles([*range(14)] * 2)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_missed_after_an_overlap_and_a_signal(monitor, site, tmp_path, stop):
    url, released = publish(site, 14), Event()
    site.routes[path(5)] = lambda: released.wait(TIMEOUT) and dated(5)
    command = [sys.executable, "-m", "scrapy_bodyx", "monitor", url, "-o", "new.jsonl", *QUICK]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as first:
        wait_until(lambda: path(5) in site.hits)
        assert "another run is at work on it" in monitor(url).stdout
        first.send_signal(stop)
        released.set()
    found = monitor(url).titles
    assert sorted(set(found)) == titles(range(14))
    assert found.count(title(13)) == 1  # the ledger is written as the pass goes


def test_an_entry_that_fails_is_shown_from_its_row_and_then_comes_whole(monitor, site):
    url = publish(site, 8)
    site.routes |= {path(1): Reply(status=500), path(2): BLOCK, path(3): None}
    site.routes |= {path(4): redirect("/"), "/": notice(20), path(5): TOO_BUSY}
    done = monitor(url)
    assert done.titles == titles([0, 6, 7])
    assert "5 failed, to be tried again" in done.stdout
    from_rows = {item["url"]: item for item in monitor(url).items[3:]}
    for n, cause in {1: "HTTP 500", 2: "a block page", 3: "", 4: "home page", 5: "message"}.items():
        item = from_rows[site.url(path(n))]
        assert (item["title"], item["published"], item["body"]) == (title(n), day(n), "")
        assert item["bodyx"]["incomplete"]
        assert cause in item["bodyx"]["reason"]
    site.routes |= {path(n): dated(n) for n in range(1, 6)}
    whole = monitor(url).items[8:]
    assert sorted(item["body"] for item in whole) == sorted(
        "\n".join(lines(n)) for n in range(1, 6)
    )
    assert [item for item in whole if item["bodyx"].keys() & {"incomplete", "changed"}] == []


def test_files_scans_and_bare_pages_get_the_entrys_title_and_day(monitor, site, serve):
    elsewhere = serve()
    elsewhere.routes["/x.html"] = dated(4)
    links = ["/1.pdf", "/scan.html", "/bare.html", "/empty.html", elsewhere.url("/x.html")]
    site.routes |= {
        "/list": listing([(link, title(n), day(n)) for n, link in enumerate(links)]),
        "/1.pdf": Reply(pdf("招标公告"), headers={"Content-Type": "application/pdf"}),
        "/scan.html": notice(1, body='<img src="/scan.jpg" width="900">', byline=""),
        "/bare.html": notice(2, heading=" ", byline="", head="<title>青川市人民政府</title>"),
        "/empty.html": notice(3, body="", byline=""),
    }
    items = {item["title"]: item for item in monitor(site.url("/list")).items}
    assert {t: item["published"] for t, item in items.items()} == {
        title(n): day(n) for n in range(5)
    }
    assert items[title(0)]["attachments"] == [{"name": title(0), "url": site.url("/1.pdf")}]
    assert items[title(2)]["body"].split("\n") == lines(2)
    assert elsewhere.hits == ["/robots.txt", "/x.html"]
    site.hits.clear()
    monitor(site.url("/list"))
    assert site.hits == ["/robots.txt", "/list"]


def test_a_broken_index_gives_status_3_and_the_others_still_run(monitor, bodyx, site, serve):
    gone, emptied = serve(), serve()
    emptied.routes["/list"] = listing([])
    done = monitor(gone.url("/list"), emptied.url("/list"), publish(site, 6), status=3)
    assert len(done.items) == 6
    assert "it cannot be read: HTTP 404" in done.stdout
    assert "it has no entries" in done.stdout
    assert "HTTP 404" in bodyx("sites").stderr


def test_a_spreadsheets_columns_go_into_a_csv_that_is_added_to(bodyx, site, tmp_path):
    url = publish(site, 6)
    sheet = f"名称;URL\r\n=青川;{url}\r\n坏行;not a url\r\n"
    (tmp_path / "sites.csv").write_bytes(sheet.encode("gbk"))
    for count in (6, 8):
        publish(site, count)
        done = bodyx("monitor", "--sites", "sites.csv", "-o", "new.csv", *QUICK)
        assert (done.returncode, "line 3" in done.stderr) == (1, True)
    with (tmp_path / "new.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert sorted(row["title"] for row in rows) == titles(range(8))
    assert {row["名称"] for row in rows} == {"'=青川"}


def test_what_turns_out_to_have_been_a_wall_is_fetched_again(monitor, site):
    url = publish(site, 4)
    wall = "<p>Tämä sivu ei ole juuri nyt luettavissa, joten pyydämme teitä odottamaan hetken.</p>"
    site.routes |= {path(n): notice(body=wall * 2, byline="") for n in range(4)}
    assert any("Tämä sivu" in item["body"] for item in monitor(url, status=3).items)
    before = len(monitor(url, status=3).items)
    site.routes |= {path(n): dated(n) for n in range(4)}
    assert sorted(item["title"] for item in monitor(url).items[before:]) == titles(range(4))


def test_a_database_keeps_up_with_changes_and_reused_urls(bodyx, monitor, site, rows, tmp_path):
    url, database = publish(site, 3), f"sqlite:///{tmp_path}/items.db"
    monitor(url)
    assert "--again" in bodyx("monitor", url, "--database", database, *QUICK).stderr
    bodyx("monitor", url, "--database", database, "--again", *QUICK)
    first = {row["title"]: row for row in rows(database)}
    site.routes |= {path(2): dated(2).replace("122万元", "99万元"), path(1): dated(7)}
    listed = [(path(2), title(2), day(9)), (path(1), title(7), day(7)), (path(0), title(0), day(0))]
    site.routes["/list/1.html"] = listing(listed)
    items = monitor(url, "--database", database).items[3:]
    assert {i["title"]: i["bodyx"].get("changed") for i in items} == {
        title(2): True,
        title(7): None,
    }
    stored = {row["title"]: row for row in rows(database)}
    assert sorted(stored) == titles([0, 1, 2, 7])
    assert "99万元" in stored[title(2)]["body"]
    assert stored[title(2)]["first_seen"] == first[title(2)]["first_seen"]
