"""Crawl the demo sites, and show the items and the learned XPaths: `make demo`."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from demo_sites import bids, gazette, news
from demo_sites.server import serve

PROJECT = Path(__file__).resolve().parent


def main() -> None:
    output = Path(sys.argv[1] if len(sys.argv) > 1 else "demo-output").resolve()
    output.mkdir(exist_ok=True)
    items, log, store = output / "items.jsonl", output / "crawl.log", output / "bodyx.db"
    for earlier in (items, log, store):
        earlier.unlink(missing_ok=True)
    setting = ["-s", f"BODYX_STORE=sqlite:///{store}"]
    with ExitStack() as stack:
        urls = ",".join(stack.enter_context(serve(site.pages())) for site in (news, bids, gazette))
        run(
            "scrapy",
            "crawl",
            "notices",
            "-a",
            f"urls={urls}",
            "-O",
            str(items),
            "--logfile",
            str(log),
            *setting,
        )

    print(f"Items, in {items}:")
    lines = items.read_text(encoding="utf-8").splitlines()
    found = sorted(map(json.loads, lines), key=lambda item: item["url"])
    for item in found:
        print(
            " ", item["bodyx"]["method"].ljust(6), item["published"], item["source"], item["title"]
        )
    print("\nThe notice that was in a frame:")
    framed = next(item for item in found if item["url"].endswith(f"2026{bids.FRAMED:04}.html"))
    print(json.dumps(framed | {"body_html": "…"}, ensure_ascii=False, indent=2))
    print(f"\nFrom the log, {log}:")
    for line in log.read_text(encoding="utf-8").splitlines():
        if "[scrapy_bodyx]" in line or "'bodyx/" in line:
            print(" ", line.rpartition("INFO: ")[2].strip())
    print("\nWhat was learned:", flush=True)
    run("scrapy_bodyx", "sites", *setting)
    run("scrapy_bodyx", "report", "-o", str(output / "report.html"), *setting)


def run(module: str, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=PROJECT, check=True)


if __name__ == "__main__":
    main()
