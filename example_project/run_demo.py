"""Crawl, teach and monitor the demo sites, a JSON portal too, and run a daily job: `make demo`."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from demo_sites import bids, gazette, news, portal
from demo_sites.chat import chat
from demo_sites.server import serve

PROJECT = Path(__file__).resolve().parent
NO_DELAYS = ("-s", "AUTOTHROTTLE_ENABLED=False", "-s", "DOWNLOAD_DELAY=0")
JOB = """sites = "sites.csv"
notify = ["{chat}"]

[settings]
AUTOTHROTTLE_ENABLED = false

[[search]]
name = "Winter"
words = "扫雪车 OR 应急照明"
min_budget = "50万"
"""


def main() -> None:
    output = Path(sys.argv[1] if len(sys.argv) > 1 else "demo-output").resolve()
    output.mkdir(exist_ok=True)
    for name in ("items.jsonl", "new.jsonl", "portal.jsonl", "crawl.log", "bodyx.db", "items.db"):
        (output / name).unlink(missing_ok=True)
    store = ["-s", f"BODYX_STORE=sqlite:///{output / 'bodyx.db'}"]
    bid_pages = bids.pages()
    with ExitStack() as stack:
        sites = (news.pages(), bid_pages, gazette.pages())
        urls = [stack.enter_context(serve(pages)) for pages in sites]
        crawl(urls, output, store)
        monitor(urls[1], bid_pages, output, store)
        daily(urls[1], bid_pages, output / "daily", stack.enter_context(chat()))
    json_portal(output, store)


def crawl(urls: list[str], output: Path, store: list[str]) -> None:
    items, log = output / "items.jsonl", output / "crawl.log"
    files = ["-O", str(items), "--logfile", str(log)]
    run("scrapy", "crawl", "notices", "-a", f"urls={','.join(urls)}", *files, *store)
    show_items(items)
    print(f"\nFrom the log, {log}:")
    for line in log.read_text(encoding="utf-8").splitlines():
        if "[scrapy_bodyx]" in line or "'bodyx/" in line:
            print(" ", line.rpartition("INFO: ")[2].strip())
    step("What was learned", "sites", *store)


def monitor(url: str, pages: dict[str, bytes], output: Path, store: list[str]) -> None:
    new, database = output / "new.jsonl", ["--database", f"sqlite:///{output / 'items.db'}"]
    settings = [*store, *NO_DELAYS]
    watch = ["monitor", url, "--tenders", *database, *settings]
    step("Monitoring the bid site, with no spider. The first pass takes all", *watch)
    example = [f"{url}zbgg/20260001.html", "views=18", "--spider", "bodyx"]
    step("Teaching it a field of our own, from one page", "teach", *example, *settings)
    pages.update(bids.pages(later=True))
    step("The site adds three notices. The second pass takes only those", *watch, "-o", str(new))
    for item in read(new):
        print(" ", item["published"], item["title"], f"views={item['views']}")
    step("The report", "report", "-o", str(output / "report.html"), *store)
    step("The tenders that are still open", "items", "--open", *database)


def daily(url: str, pages: dict[str, bytes], folder: Path, chat_url: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    step("Starting a daily job", "init", folder=folder)
    (folder / "sites.csv").write_text(f"url,name\n{url},青川市公共资源交易网\n", encoding="utf-8")
    (folder / "bodyx.toml").write_text(JOB.format(chat=chat_url), encoding="utf-8")
    step("Its first run, with one saved search and a chat to tell", "daily", folder=folder)
    amended = "/zbgg/20260013.html"
    pages[amended] = pages[amended].replace(b"<span>13</span>", b"<span>50</span>")
    step("The site amends a budget in place. The next run tells only that", "daily", folder=folder)


def json_portal(output: Path, store: list[str]) -> None:
    """Taught from what a person would copy in their browser, so that the demo needs none."""
    items, settings = output / "portal.jsonl", [*store, *NO_DELAYS]
    with serve(portal.pages()) as url:
        copied = ["--entry", f"{url}#/notice/{portal.NEWEST}"]
        requests = {
            "curl": portal.LIST_API.format(1),
            "notice-curl": portal.NOTICE_API.format(portal.NEWEST),
        }
        for option, path in requests.items():
            (output / f"{option}.txt").write_text(f"curl '{url[:-1]}{path}'", encoding="utf-8")
            copied += [f"--{option}", str(output / f"{option}.txt")]
        step("A portal whose list a script loads", "teach-list", url, *copied, *settings)
        step("Monitoring it", "monitor", url, "--tenders", "-o", str(items), *settings)
    for item in read(items):
        print(" ", item["published"], item["title"], f"budget={item['tender']['budget']}")


def show_items(items: Path) -> None:
    print(f"Items, in {items}:")
    found = read(items)
    for item in found:
        print(
            " ", item["bodyx"]["method"].ljust(6), item["published"], item["source"], item["title"]
        )
    print("\nThe notice that was in a frame:")
    framed = next(item for item in found if item["url"].endswith(f"2026{bids.FRAMED:04}.html"))
    print(json.dumps(framed | {"body_html": "…"}, ensure_ascii=False, indent=2))


def read(items: Path) -> list[dict[str, Any]]:
    lines = items.read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda item: item["url"])


def step(heading: str, command: str, *arguments: str, folder: Path = PROJECT) -> None:
    print(f"\n{heading} (bodyx {command}):", flush=True)
    run("scrapy_bodyx", command, *arguments, folder=folder)


def run(module: str, *arguments: str, folder: Path = PROJECT) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    main()
