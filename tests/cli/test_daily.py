"""`bodyx init` and `bodyx daily`, as processes."""

from datetime import date, timedelta

from openpyxl import load_workbook

from tests.support.pages import index, lines, notice, paragraphs
from tests.support.server import Reply


def call(n, days_left, days_ago=0):
    due = date.today() + timedelta(days_left)
    terms = [
        f"项目编号：QC-2026-00{n}",
        f"投标截止时间：{due.year}年{due.month}月{due.day}日9时30分",
    ]
    byline = f"发布时间：{date.today() - timedelta(days_ago)} 来源：市财政局"
    return notice(n, body=paragraphs([*lines(n), *terms]), byline=byline)


def test_a_job_follows_a_page_that_is_amended_and_names_the_site_that_fails(bodyx, serve, tmp_path):
    good, bad, folder = serve(), serve(), tmp_path / "招 标"
    good.routes = {f"/notice/{n}.html": call(n, 20, days_ago=n // 4 * 60) for n in range(5)}
    good.routes["/"] = index(list(good.routes)).replace(" 2024-03-05", "")
    bad.routes["/"] = Reply(status=403)
    folder.mkdir()
    assert "daily --config" in bodyx("init", cwd=folder).stdout
    with (folder / "sites.csv").open("a", encoding="utf-8") as sites:
        sites.write(f"{good.url()},Qingchuan,East\n{bad.url()},Baihe,West\n")
    daily = ("daily", "--config", folder / "bodyx.toml", "-s", "AUTOTHROTTLE_ENABLED=False")
    assert bodyx(*daily).returncode == 3
    good.routes["/notice/1.html"] = call(1, 10)
    assert bodyx(*daily).returncode == 3
    (file,) = (folder / "workbooks").iterdir()
    new, changed, _, sites = (list(sheet.values)[1:] for sheet in load_workbook(file))
    assert [row[1:3] for row in new] == [("Qingchuan", "East")] * 4
    assert [row[3][-16:] for row in changed] == [f"{date.today() + timedelta(10)} 09:30"]
    assert [row[0] for row in sites] == ["Baihe"]
    assert (folder / "report.html").exists()


def test_a_trial_that_cannot_be_sent_fails_and_shows_no_secret(bodyx, site, tmp_path):
    (tmp_path / "sites.csv").write_text(site.url())
    settings = f'sites = "sites.csv"\nnotify = "json://me:hunter2@{site.host}/t0ken-t0ken"'
    (tmp_path / "bodyx.toml").write_text(settings)
    failed = bodyx("daily", "--test")
    assert failed.returncode == 4
    assert failed.stderr == "bodyx: notify 1 (JSON) was not told: it answered with status 404\n"
    assert site.hits == ["/t0ken-t0ken"]
