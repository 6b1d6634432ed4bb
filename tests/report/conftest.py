import pytest
from parsel import Selector

from scrapy_bodyx.cli.report import write_report
from scrapy_bodyx.storage.store import Store


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Store("sqlite:///.scrapy/bodyx.db") as opened:
        yield opened


@pytest.fixture
def report(tmp_path, monkeypatch):
    def write(*sets, spider=None, language="en", updates=None):
        write_report(tmp_path / "report.html", spider, language, list(sets), updates)
        return Selector((tmp_path / "report.html").read_text("utf-8"))

    monkeypatch.chdir(tmp_path)
    return write
