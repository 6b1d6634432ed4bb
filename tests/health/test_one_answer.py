"""The exit status, the log, the signal, `bodyx sites` and the report say the same of each site."""

import re

from parsel import Selector

from scrapy_bodyx.cli.report import write_report
from scrapy_bodyx.cli.site_table import print_sites
from tests.support.pages import title
from tests.support.sections import day, listing, path, publish
from tests.support.server import Reply

LOGIN = "<title>用户登录</title><body><p>请先登录后再查看本页内容。</p></body>"
LISTENER = """
from scrapy_bodyx import site_silent

class Listener:
    @classmethod
    def from_crawler(cls, crawler):
        crawler.signals.connect(tell, site_silent)
        return cls()

def tell(host):
    print("signal", host)
"""
SETTINGS = ["AUTOTHROTTLE_ENABLED=False", "RETRY_ENABLED=False", "LOG_LEVEL=WARNING"]
SETTINGS += ['EXTENSIONS={"listener.Listener": 0}']


def test_every_voice_names_the_same_sites(bodyx, serve, tmp_path, monkeypatch, capsys):
    sites = {name: serve() for name in ("well", "403", "500", "login", "script", "half")}
    urls = [publish(site, 6) for site in sites.values()]
    sites["half"].routes["/other"] = sites["half"].routes["/list/1.html"]
    urls.append(sites["half"].url("/other"))
    (tmp_path / "listener.py").write_text(LISTENER)
    monkeypatch.chdir(tmp_path)

    def answers(urls):
        (tmp_path / "sites.txt").write_text("\n".join(urls))
        sets = (word for setting in SETTINGS for word in ("-s", setting))
        done = bodyx("monitor", "--sites", "sites.txt", "-o", "new.jsonl", *sets)
        capsys.readouterr()
        print_sites(None, [])
        listed = dict(re.findall(r"(\S+) +bodyx +(silent|blocked)", capsys.readouterr().out))
        write_report(tmp_path / "report.html", None, "en", [])
        cards = Selector((tmp_path / "report.html").read_text("utf-8")).css(".site")
        red = (card for card in cards if card.attrib["data-status"] in ("silent", "blocked"))
        reported = {re.search(r"127[\d.:]+", card.css("summary").get())[0] for card in red}
        logged = set(re.findall(r"WARNING: http://([\d.:]+)", done.stderr))
        assert set(listed) == reported == logged == set(re.findall(r"signal (\S+)", done.stdout))
        assert done.returncode == (3 if listed else 0)
        return {name: listed[site.host] for name, site in sites.items() if site.host in listed}

    assert answers(urls) == {}
    for name, answer in {
        "403": Reply(status=403),
        "500": Reply(status=500),
        "login": LOGIN,
    }.items():
        publish(sites[name], 9)
        sites[name].routes |= dict.fromkeys(map(path, (6, 7, 8)), answer)
    rows = [("javascript:;", title(n), day(n)) for n in range(6)]
    sites["script"].routes["/list/1.html"] = listing(rows)
    del sites["half"].routes["/other"]
    assert answers(urls) == {
        "403": "blocked",
        "500": "silent",
        "login": "blocked",
        "script": "silent",
        "half": "silent",
    }
    assert answers([urls[0], urls[5]]) == {}  # the others are no longer monitored
