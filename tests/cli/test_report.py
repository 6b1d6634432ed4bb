"""The report, in a real headless Chromium."""

import os
import shutil
from html import escape

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support.pages import lines, notice, paragraphs

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --no-proxy-server""".split()


@pytest.fixture
def open_report(bodyx, tmp_path):
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in (*FLAGS, loopback_only, *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    browser = webdriver.Chrome(options, webdriver.ChromeService(driver))

    def show():
        assert bodyx("report", "-o", "report.html").returncode == 0
        browser.get((tmp_path / "report.html").as_uri())
        return browser

    yield show
    browser.quit()


def texts(element, selector):
    return [found.text for found in element.find_elements(By.CSS_SELECTOR, selector)]


@pytest.mark.usefixtures("_three_sites")
def test_it_shows_urgent_sites_first_with_xpaths_history_and_a_marked_sample(open_report):
    browser = open_report()
    assert texts(browser, "h2") == ["c-unsure.test", "b-changed.test", "a-good.test"]
    assert texts(browser, "summary .status") == ["never confident", "relearned", "learned"]
    good = browser.find_element(By.ID, "site-3")
    assert texts(good, ".line.body span") == lines(4)
    assert texts(good, ".line.published span") == ["发布时间：2024-03-05"]
    assert texts(good, ".line.source span") == ["来源：市财政局"]
    assert texts(good, ".line.excluded span")[0] == "相关阅读"
    assert texts(good, ".history li")[-1].startswith("1.00 (5 of 5) · learned")
    good.find_element(By.TAG_NAME, "code").click()
    assert browser.execute_script("return `${getSelection()}`") == '//div[@class="content"]'


def test_a_crawled_script_stays_text_and_nothing_is_loaded(open_report, teach, site):
    hostile = f'</title><script>document.title="run"</script><img src="{site.url("/x")}">'

    def page(n):
        text = escape(f"{n}{hostile}")
        body = paragraphs(lines(n)) + f'<img src="{site.url("/y")}"><script>alert(1)</script>'
        return notice(n, head=f"<title>{text}</title>", heading=f"<h1>{text}</h1>", body=body)

    teach("hostile.test", map(page, range(5)))
    browser = open_report()
    assert texts(browser, ".line.title span") == [f"4{hostile}"]
    assert browser.title == "What scrapy-bodyx has learned"
    assert browser.find_elements(By.CSS_SELECTOR, "script, img, iframe, link") == []
    assert site.hits == []
