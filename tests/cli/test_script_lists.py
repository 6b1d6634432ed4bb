"""Lists that a script loads, through real commands and a real browser."""

import json
import os

import pytest

from example_project.demo_sites import portal
from tests.indexes.pages import ROW, page, rows
from tests.support import pages
from tests.support.crawls import run
from tests.support.server import Reply, Server

# Each request carries a number that serves once, so only the page's script can make one.
SIGNED = """<div id="app"></div><script>onload = async () => {
  const once = Math.random().toString(36).slice(2);
  const rows = await (await fetch("/signed", {headers: {once}})).json();
  const items = rows.map(r => `<li><a href="${r.url}">${r.title}</a> ${r.day}</li>`);
  app.innerHTML = `<ul>${items.join("")}</ul>`;
}</script>"""
CAPTCHA = "<div id=app></div><script>app.innerHTML = '请输入验证码 <input name=code>'</script>"


@pytest.fixture
def sites():
    servers = [Server() for _ in range(3)]
    yield servers
    for server in servers:
        server.close()


def bodyx(folder, *arguments, **options):
    return run("scrapy_bodyx", *arguments, "-s", "AUTOTHROTTLE_ENABLED=0", cwd=folder, **options)


def items_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def serve_portal(site, later=False, api="/api/"):
    site.routes = {
        path.replace("/api/", api): Reply(body.replace(b"/api/", api.encode()))
        for path, body in portal.pages(later).items()
    }
    site.hits.clear()


def serve_signed(site):
    urls, used = site.add_notices(4), set()
    listed = [
        {"title": f"第{n}号采购项目公开招标公告", "day": "2024-03-05", "url": url}
        for n, url in enumerate(urls)
    ]

    def signed():
        once = site.headers["/signed"]["once"]
        is_fresh = once and once not in used
        used.add(once)
        return json.dumps(listed if is_fresh else {"msg": "bad signature"})

    site.routes |= {"/list": SIGNED, "/signed": signed}


def test_a_recipe_is_learned_replayed_and_learned_again(browser, sites, tmp_path):
    site = sites[0]
    serve_portal(site)
    first = items_of(bodyx(tmp_path, "monitor", site.url()))
    newest = next(item for item in first if item["url"] == site.url(f"/#/notice/{portal.NEWEST}"))
    assert len(first) == len(portal.WORKS)
    assert (newest["published"][:10], newest["source"]) == ("2026-03-12", "云岭县住建局")
    assert "YL2026-012" in newest["body"]

    serve_portal(site, later=True)
    assert len(items_of(bodyx(tmp_path, "monitor", site.url()))) == len(portal.LATER_WORKS)
    assert "/" not in site.hits

    serve_portal(site, later=True, api="/v2/")
    moved = bodyx(tmp_path, "monitor", site.url())
    assert (moved.returncode, moved.stdout) == (0, "")
    assert "has been learned again" in moved.stderr


def test_sites_that_cannot_be_replayed(browser, sites, tmp_path):
    signed, captcha, forbidden = sites
    serve_signed(signed)
    captcha.routes["/list"] = CAPTCHA
    serve_signed(forbidden)
    forbidden.routes["/robots.txt"] = "User-agent: *\nDisallow: /signed"
    result = bodyx(tmp_path, "monitor", *(site.url("/list") for site in sites))
    assert (result.returncode, len(items_of(result))) == (3, 4)
    assert "wants a person" in result.stderr
    assert "Forbidden by robots.txt" in result.stderr
    assert "/signed" not in forbidden.hits


def test_with_no_browser_a_list_is_taught_and_exported_without_its_login(sites, tmp_path):
    site, no_browser = sites[0], os.environ | {"PATH": ""}
    serve_portal(site)
    first = portal.LIST_API.format(1)
    whole = site.routes[first]
    site.routes[first] = lambda: whole if site.headers[first]["Cookie"] else Reply(status=403)
    assert "teach-list URL --curl" in bodyx(tmp_path, "monitor", site.url(), env=no_browser).stderr

    (tmp_path / "list.txt").write_text(f"curl '{site.url(first)}' -b sid=SECRET", "utf-16")
    notice = site.url(portal.NOTICE_API.format(portal.NEWEST))
    (tmp_path / "notice.txt").write_text(f"curl '{notice}'", "utf-8")
    teach = ["teach-list", site.url(), "--curl", "list.txt", "--notice-curl", "notice.txt"]
    refused = bodyx(tmp_path, *teach, "--entry", site.url("/#/notice/other"))
    assert (refused.returncode, "is in no row" in refused.stderr) == (1, True)
    assert bodyx(tmp_path, "teach-list", site.url(), "--forget").returncode == 1

    taught = bodyx(tmp_path, *teach, "--entry", site.url(f"/#/notice/{portal.NEWEST}"))
    assert "The second page, 5 entries" in taught.stdout
    passed = bodyx(tmp_path, "monitor", site.url(), "-s", "LOG_LEVEL=DEBUG", env=no_browser)
    assert len(items_of(passed)) == len(portal.WORKS)
    export = bodyx(tmp_path, "sites", "export").stdout
    assert "SECRET" not in taught.stdout + passed.stdout + passed.stderr + export

    site.routes[first] = whole
    (other := tmp_path / "other").mkdir()
    assert "1 list" in bodyx(other, "sites", "import", "-", input=export).stdout
    assert len(items_of(bodyx(other, "monitor", site.url()))) == len(portal.WORKS)


def test_an_entry_picks_the_list_on_an_ordinary_page(sites, tmp_path):
    site = sites[0]
    side = f'<div class="sidebar"><ul>{rows(ROW.replace("zbgg", "side"), 3)}</ul></div>'
    site.routes = {f"/side/{n}.html": pages.notice(n) for n in range(3)} | {"/l": page(side=side)}
    bodyx(tmp_path, "teach-list", site.url("/l"), "--entry", site.url("/side/1.html"))
    urls = sorted(item["url"] for item in items_of(bodyx(tmp_path, "monitor", site.url("/l"))))
    assert urls == [site.url(f"/side/{n}.html") for n in range(3)]


def test_a_postback_turns_the_page(sites, tmp_path):
    site = sites[0]
    pager = """<form method="post" action="/2"><input type="hidden" name="__VIEWSTATE" value="x">
        <a href="javascript:__doPostBack('Next','')">下一页</a></form>"""
    site.routes = {f"/zbgg/{n}.html": pages.notice(n) for n in range(10)}
    site.routes |= {"/1": page(pager=pager), "/2": page(f"<ul>{rows(count=2, start=8)}</ul>")}
    assert len(items_of(bodyx(tmp_path, "monitor", site.url("/1")))) == 10
    assert site.headers["/2"]["Content-Type"] == "application/x-www-form-urlencoded"
