"""The docs' examples run, and the reference is complete."""

import re

import pytest
from scrapy.settings import Settings

from scrapy_bodyx.crawl.items.appender import OUTPUT
from scrapy_bodyx.crawl.options import FIELDS, Options
from tests.support.crawls import ROOT
from tests.support.docs import example, examples
from tests.support.pages import URL, notice, redesigned

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "models" / "README.md"]
EXAMPLES = {f"{p.name}-{n}": code for p in sorted(PAGES) for n, code in enumerate(examples(p))}


@pytest.mark.parametrize("code", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_runs_and_its_settings_are_valid(code):
    names = {"html": notice(), "url": URL, "pages": {f"{URL}?{n}": notice(n) for n in range(5)}}
    exec(code, names)
    settings = {name: value for name, value in names.items() if name.startswith("BODYX_")}
    assert Options.from_settings(Settings(settings)).fields


def test_the_redesign_alert_is_sent(crawl, site):
    urls = site.add_notices(10, lambda n: notice(n) if n < 5 else redesigned(n))
    settings = {"CODE": example("production.md", "RedesignAlert"), "BODYX_MAX_EXTRA_PAGES": 0}
    assert f"Look at {site.host}" in crawl(settings, details=urls, in_order=True).log


def test_the_reference_names_every_setting_field_and_stat():
    source = "".join(f.read_text("utf-8") for f in ROOT.glob("scrapy_bodyx/**/*.py"))
    names = {*re.findall(r'"(BODYX_\w+)"|count\("([\w/]+)"', source), *((f, "") for f in FIELDS)}
    names.remove((OUTPUT, ""))  # it is private
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert [name for name in map("".join, names) if f"`{name}`" not in reference] == []


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
