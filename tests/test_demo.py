import json
import re
import subprocess
import sys

from tests.support.crawls import ROOT, TIMEOUT


def test_the_demo_learns_its_three_sites_and_delivers_whole_notices(tmp_path):
    command = [sys.executable, ROOT / "example_project" / "run_demo.py", tmp_path]
    shown = subprocess.check_output(command, encoding="utf-8", timeout=TIMEOUT)
    assert "'bodyx/sites/learned': 3" in shown
    assert "from 10 pages, with confidence 0.80" in shown  # the gazette, after N_new
    assert '//div[@id="zoom"]' in shown
    items = map(json.loads, (tmp_path / "items.jsonl").read_text("utf-8").splitlines())
    framed = next(item for item in items if item["url"].endswith("/zbgg/20260010.html"))
    assert "1\t课桌椅\t100\t10" in framed["body"].split("\n")
    assert "<table>" in framed["body_html"]
    assert [file["name"] for file in framed["attachments"]] == ["课桌椅招标文件.pdf"]
    assert (framed["published"], framed["source"]) == ("2026-03-10T10:00:00", "青川市政府采购中心")
    new = (tmp_path / "new.jsonl").read_text("utf-8").splitlines()
    assert sorted(json.loads(line)["views"] for line in new) == ["118", "128", "138"]
    still_open, daily = shown.partition("that are still open")[2].split("Starting a daily job")
    assert re.findall(r"市(\w+)采购项目", still_open).count("扫雪车") == 1
    assert "课桌椅" not in still_open
    assert re.findall(r"Tenders, [\d-]+: (.*)", daily) == ["2 new", "1 changed"]
    assert "budget: 1,130,000 yuan → 1,500,000 yuan" in daily
