"""What release ae5ae3e stored for the demo sites opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from example_project.demo_sites import bids, news
from scrapy_bodyx import Site, extract
from scrapy_bodyx.storage.store import Store

V1 = Path(__file__).with_name("v1")
NEWS, BIDS = "127.0.0.1:18001", "127.0.0.1:18002"


def load(file, name):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((V1 / name).read_text("utf-8"))
    return f"sqlite:///{file}"


def read_with(store, host, page):
    revision = store.sites()[host, "notices"][-1]
    article = extract(page, site=Site((revision.template,)))
    return article.method, article.published, article.source, len(article.body.split("\n"))


@pytest.mark.parametrize("kind", ["store", "export"])
def test_templates_still_extract(bodyx, tmp_path, kind):
    url = f"sqlite:///{tmp_path}/store.db"
    if kind == "store":
        load(tmp_path / "store.db", "store.sql")
    else:
        assert not bodyx(
            "sites", "import", V1 / "export.json", "-s", f"BODYX_STORE={url}"
        ).returncode
    with Store(url) as store:
        story = read_with(store, NEWS, news.pages()["/news/2026/107.html"].decode())
        notice = read_with(store, BIDS, bids.pages()["/zbgg/20260007.html"].decode("gbk"))
    assert story == ("site", "2026-03-07T09:30:00", "Harbour Newswire", 3)
    assert notice == ("site", "2026-03-07T10:00:00", "青川市政府采购中心", 8)
    exported = json.loads(bodyx("sites", "export", "-s", f"BODYX_STORE={url}").stdout)
    before = json.loads((V1 / "export.json").read_bytes())
    for old, new in zip(before["sites"], exported["sites"], strict=True):
        for key in ("state", "body", "exclude", "pages", "agreeing", "history"):
            assert new["templates"][0][key] == old["templates"][0][key]
