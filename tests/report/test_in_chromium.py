"""The report in a real headless Chromium, after two real crawls of the demo sites."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from dataclasses import replace
from html import escape
from pathlib import Path
from types import SimpleNamespace

import pytest
from parsel import Selector
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from example_project.demo_sites import bids, gazette, news
from scrapy_bodyx.cli.report import write_report
from scrapy_bodyx.report import shell
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.teach.occurrences import squeezed
from scrapy_bodyx.site.watch.learner import HostLearner
from scrapy_bodyx.storage.sites import load_sites
from scrapy_bodyx.storage.store import Store
from tests.support.crawls import Crawl
from tests.support.learners import visit
from tests.support.pages import index, lines, notice, paragraphs
from tests.support.reports import monitored
from tests.support.server import Reply, Server

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --no-proxy-server""".split()
LOGIN = "<html><title>请登录</title><body><p>请先登录后查看全文。</p></body></html>"
HOSTILE = (
    """</title><script>document.title="run"</script> it's $(touch run) `touch run` \\' "$& !!"""
)


def hostile(n):
    text = escape(f"{n}{HOSTILE}")
    body = paragraphs([*lines(n), text * 2]) + '<img src="/picture"><script>alert(1)</script>'
    return notice(n, head=f"<title>{text}</title>", heading=f"<h1>{text}</h1>", body=body)


def serve_demo(server, demo, change=lambda page: page):
    html = {"Content-Type": "text/html"}
    server.routes |= {path: Reply(change(page), 200, html) for path, page in demo.pages().items()}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    """Between the crawls one site is redesigned, one asks for a login, and one breaks its pin."""
    folder = tmp_path_factory.mktemp("it's a store")
    names = "learned relearned silent pinned unpinned empty young".split()
    sites = SimpleNamespace(**{name: Server() for name in names})
    demos = {"learned": bids, "relearned": news, "silent": gazette, "pinned": gazette}
    for name, demo in (demos | {"unpinned": news}).items():
        serve_demo(getattr(sites, name), demo)
    sites.empty.add_notices(6, lambda n: index([f"/{n}/{m}" for m in range(20)]))
    sites.young.add_notices(3, hostile)
    store = f"BODYX_STORE=sqlite:///{folder}/sites.db"
    pins = {
        sites.pinned.host: {"body": '//div[contains(@class, "text")][p]', "issue": "//h1"},
        sites.unpinned.host: {"source": '//p[@class="byline"]/span'},
    }
    settings = dict([store.split("=")]) | {"BODYX_OVERRIDES": pins, "BODYX_MAX_EXTRA_PAGES": 0}
    starts = [server.url() for server in vars(sites).values()]
    Crawl(folder, settings, indexes=starts).finish()
    serve_demo(sites.relearned, news, lambda page: page.replace(b"story-body", b"prose"))
    serve_demo(sites.unpinned, news, lambda page: page.replace(b"span>", b"em>"))
    sites.silent.routes |= {path: LOGIN for path in sites.silent.routes if "/gongbao/" in path}
    Crawl(folder, settings, indexes=starts).finish()
    with chdir(folder):
        for language in ("en", "zh"):
            write_report(folder / f"{language}.html", None, language, [store])
    yield SimpleNamespace(folder=folder, store=store.partition("=")[2], **vars(sites))
    for server in vars(sites).values():
        server.close()


@pytest.fixture(scope="module")
def chromium():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in (*FLAGS, loopback_only, *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    browser = webdriver.Chrome(options, webdriver.ChromeService(driver))
    yield browser
    browser.quit()


@pytest.fixture
def show(chromium, crawled):
    def open_page(file="en.html", width=1200, scheme="light", script=True):
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        chromium.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not script})
        chromium.get((crawled.folder / file).as_uri())
        return chromium

    yield open_page
    assert chromium.get_log("browser") == []


def one(element, selector):
    return element.find_element(By.CSS_SELECTOR, selector)


def every(element, selector):
    return element.find_elements(By.CSS_SELECTOR, selector)


def texts(element, selector):
    """Those that are in view."""
    return [text for found in every(element, selector) if (text := found.text)]


def opened(browser, server):
    """Follow a site's link in the overview, and give its card."""
    link = browser.find_element(By.LINK_TEXT, server.host)
    link.click()
    card = link.find_element(By.XPATH, "ancestor::details[1]")
    browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
    return card


def run_in_shell(command, cwd):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": cwd, "env": os.environ | {"PATH": path}, "capture_output": True}
    return subprocess.run(command, shell=True, check=False, encoding="utf-8", **options)


def test_every_crawled_site_has_its_status_cause_and_health(show, crawled):
    browser = show()
    counts = ["7 all", "1 silent", "1 blocked", "1 pin broken", "1 learning", "1 relearned"]
    tiles = [text.replace("\n", " ") for text in texts(browser, "nav button")]
    assert tiles == [*counts, "1 pinned", "1 learned"]
    rows = {one(row, "h2").text: row for row in every(browser, "summary.row")}
    for server, status, items, cause in [
        (crawled.empty, "silent", "6 (6 empty)", "It has never given a body. Of 6 items, 6 had"),
        (crawled.silent, "blocked", "5 (5 empty)", "it is a login or members-only page"),
        (crawled.unpinned, "pin broken", "12", "source matched nothing on 12 of 12 pages"),
        (crawled.young, "learning", "3", "It has 3 samples, and 5 are needed."),
        (crawled.relearned, "relearned", "12", 'to //div[@class="prose"]'),
    ]:
        assert texts(rows[server.host], ".status, .items") == [status, items]
        assert cause in one(rows[server.host], ".cause").text
    silent = rows[crawled.silent.host]
    assert one(silent, ".newest").text == "2026-02-05"
    assert [bar.get_attribute("class") for bar in every(silent, "path")] == ["by-search", "by-none"]


def test_the_marks_of_every_template_are_what_its_xpaths_select(crawled):
    report = Selector((crawled.folder / "en.html").read_text("utf-8"))
    servers = {s.host: s for s in vars(crawled).values() if isinstance(s, Server)}
    checked = 0
    for layout in report.css(".layout:has(.sample)"):
        host, _, path = layout.css(".sample a::attr(href)").get()[7:].partition("/")
        if servers[host] in (crawled.silent, crawled.unpinned):  # its page has changed since
            continue
        reply = servers[host].routes[f"/{path}"]
        encoding = "gbk" if servers[host] is crawled.learned else "utf-8"
        page = Selector(reply if isinstance(reply, str) else reply.body.decode(encoding))
        for line in layout.css("li:not(.gap):not(.is-other):not(.is-excluded)"):
            xpaths = layout.css(f"[data-field={line.attrib['class'][3:]}] code::text").getall()
            selected = squeezed("".join(page.xpath(f"string({xpath})").get() for xpath in xpaths))
            shown = squeezed(line.css("::text").get().rstrip("…"))
            is_cut_out = xpaths[0].startswith("normalize-space(")  # of a line that holds more
            assert selected in shown if is_cut_out else shown in selected
            assert selected
            checked += 1
    assert checked > 25


def test_a_pinned_site_shows_its_pins_as_what_is_in_use(show, crawled):
    card = opened(show(), crawled.pinned)
    assert texts(card, ".status, h3") == ["pinned", "In use"]
    assert texts(card, "[data-field=body] :is(code, .tag)") == [
        '//div[contains(@class, "text")][p]',
        "pinned",
    ]
    assert texts(card, ".is-issue") == texts(card, "[data-field=issue] samp") != []
    assert texts(card, ".is-body")[0] == "各乡镇人民政府，县直各单位："
    assert one(card, "[data-field=author]").text.startswith("No XPath")
    assert one(card, ".sample a").get_attribute("href").startswith(crawled.pinned.url("/gongbao"))


def test_the_filter_takes_a_host_and_a_status(show, crawled):
    browser = show()
    one(browser, "nav [data-status=silent]").click()
    assert set(texts(browser, "h2")) == {crawled.empty.host}
    one(browser, "#filter").send_keys(crawled.learned.url("/zbgg/"))
    assert texts(browser, "h2, #no-match") == ["No site matches."]
    one(browser, "nav button").click()
    assert texts(browser, "h2, #no-match") == [crawled.learned.host]


def test_an_xpath_is_copied_with_the_keyboard(show, crawled):
    browser = show()
    opened(browser, crawled.learned)
    keys = ActionChains(browser)
    keys.send_keys(Keys.TAB, Keys.ENTER).perform()
    assert browser.switch_to.active_element.text == "Copied"
    one(browser, "#filter").send_keys(Keys.CONTROL, "v")
    assert one(browser, "#filter").get_attribute("value") == '//div[@id="zoom"]'


@pytest.mark.parametrize("script", [True, False])
def test_on_a_phone_the_status_is_on_screen_with_or_without_the_script(show, crawled, script):
    browser = show(width=390, script=script)
    browser.find_element(By.LINK_TEXT, crawled.young.host).click()
    assert [title[1:] for title in texts(browser, ".is-title")] == [HOSTILE]
    assert one(browser, "html").get_property("scrollWidth") <= 390
    boxes = [status.rect for status in every(browser, "summary .status")]
    assert [0 < box["x"] < box["x"] + box["width"] <= 390 for box in boxes] == [True] * 7


def test_it_follows_dark_mode_and_speaks_chinese(show):
    light = one(show(), "body").value_of_css_property("background-color")
    browser = show("zh.html", scheme="dark")
    dark = one(browser, "body").value_of_css_property("background-color")
    assert (light, dark) == ("rgba(244, 245, 247, 1)", "rgba(17, 21, 27, 1)")
    assert one(browser, "h1").text == "7 个网站中有 3 个需要处理"
    assert "5 条中有 5 条没有正文：这是登录页或会员专享页。" in one(browser, "main").text


def test_crawled_text_stays_text_and_nothing_is_loaded(show, crawled):
    crawled.young.hits.clear()
    browser = show()
    assert texts(opened(browser, crawled.young), ".is-title")[0][1:] == HOSTILE
    assert browser.title == "scrapy-bodyx report"
    assert len(every(browser, "script, img, iframe, link")) == 1
    assert crawled.young.hits == []


def test_the_next_step_and_a_picked_line_are_commands_that_run(show, crawled, tmp_path):
    browser = show()
    card = opened(browser, crawled.young)
    line = one(card, ".is-title .line")
    line.send_keys(Keys.ENTER)
    Select(one(card, ".picker select")).select_by_visible_text("a field of my own")
    step, picked = texts(card, ".command code")
    store = tmp_path / "copy.db"  # the other tests read the store as the crawls left it
    shutil.copy(crawled.folder / "sites.db", store)
    try:
        for command in (step, picked):
            done = run_in_shell(command, tmp_path)
            assert done.returncode == 0, done.stderr
        (site,) = load_sites(crawled.store, crawled.young.host)
        write_report(tmp_path / "taught.html", None, "en", [f"BODYX_STORE={crawled.store}"])
    finally:
        shutil.move(store, crawled.folder / "sites.db")
    (example,) = site.lesson.examples
    assert (example.values, example.keep) == ({"number": line.text}, (line.text[:40].strip(),))
    assert [file.name for file in tmp_path.iterdir()] == ["taught.html"]
    card = opened(show(tmp_path / "taught.html"), crawled.young)
    assert texts(card, "summary :is(.tag, .status)") == ["taught", "learned"]
    assert texts(card, ".is-number") == [example.values["number"]]


def pick(card, selector, field, *keys):
    """Open a line's picker, choose a field, edit the value, and give the commands."""
    one(card, f"{selector} .line").click()
    Select(one(card, ".picker select")).select_by_value(field)
    one(card, ".picker [name=value]").send_keys(Keys.HOME, *keys)
    return texts(card, ".picker code")


@pytest.fixture
def sampled(show, tmp_path):
    """Shows a site whose sample has these lines above its body."""

    def show_card(byline):
        learner, url = HostLearner("a.test", Standard(min_samples=1)), "http://a.test/1.html"
        with Store(store := f"sqlite:///{tmp_path}/one.db") as kept:
            kept.add("test", visit(learner, notice(byline=byline), url)[1])
        write_report(tmp_path / "one.html", None, "en", [f"BODYX_STORE={store}"])
        return opened(show(tmp_path / "one.html"), SimpleNamespace(host="a.test"))

    return show_card


def test_an_unmarked_line_has_no_field_and_escape_closes_the_picker(sampled, chromium):
    card = sampled("发布时间：2024-03-05")
    (line := one(card, ".is-other .line")).click()
    assert Select(one(card, ".picker select")).first_selected_option.text == "choose…"
    assert texts(card, ".picker code") == []
    one(card, ".picker [name=value]").send_keys(Keys.ESCAPE)
    assert (every(card, ".picker"), chromium.switch_to.active_element) == ([], line)


@pytest.mark.parametrize(
    ("byline", "deleted", "line"),
    [
        (
            "<p>市财政局文件，抄送全市各有关单位，发布机构：市财政局</p>",
            22,
            "市各有关单位，发布机构：市财政局",
        ),
        ("<p>发布机构</p><p>市财政局</p>", 0, "发布机构 市财政局"),
    ],
)
def test_the_picker_says_which_line_is_meant(sampled, byline, deleted, line):
    card = sampled(byline)
    (command,) = pick(card, "li:has(+ .is-body)", "source", Keys.DELETE * deleted)
    assert command.endswith(f" 'source=市财政局' --line '{line}'")


def test_on_windows_the_picker_quotes_as_the_page_does(sampled, monkeypatch):
    monkeypatch.setattr(shell, "DIALECTS", shell.WINDOWS)
    text = """“甲” $a `b` "c" %PATH% it's \\"""
    commands = pick(sampled(f"<p>{text}</p>"), "li:has(+ .is-body)", "--keep")
    assert [c.partition(" --keep ")[2] for c in commands] == [d.quoted(text) for d in shell.WINDOWS]


def test_the_filter_finds_a_start_url_by_the_users_name_or_its_url(show, store, tmp_path):
    monitored(store, {"name": "青川招标"}, {"name": "青川中标"})
    write_report(tmp_path / "lists.html", None, "en", [])
    for wanted in ("中标", "http://a.test/1/"):
        one(browser := show(tmp_path / "lists.html"), "#filter").send_keys(wanted)
        assert texts(browser, "h2") == ["青川中标"]


def test_the_step_for_a_silent_site_shows_what_its_page_gives(show, crawled, tmp_path):
    done = run_in_shell(texts(opened(show(), crawled.empty), ".command code")[0], tmp_path)
    assert "an index" in json.loads(done.stdout)["bodyx"]["reason"]


def test_hundreds_of_healthy_sites_are_folded_away_until_a_link_names_one(show, crawled, tmp_path):
    (site,) = load_sites(crawled.store, crawled.learned.host)
    revision, url = site.templates[0].history[-1], f"sqlite:///{tmp_path}/many.db"
    hosts = [f"site-{n}.test" for n in range(500)]
    with Store(url) as store:
        store.add("test", [replace(revision, host=host) for host in hosts])
        store.health.write("test", dict.fromkeys(hosts, site.crawls[-1]))
    write_report(tmp_path / "many.html", None, "en", [f"BODYX_STORE={url}"])
    assert (tmp_path / "many.html").stat().st_size < 2_500_000
    browser = show(tmp_path / "many.html")
    assert one(browser, "body").size["height"] < 900
    browser.get(f"{browser.current_url}#site-321.test/test")
    browser.refresh()
    assert texts(browser, ".site[open] h2") == ["site-321.test"]
    assert len(every(browser, ".site:has(.copy)")) == 1
