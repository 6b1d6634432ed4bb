"""Crawl learned sites on loopback, with the plugin and with hand-written XPaths."""

import json
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpus import read_set
from benchmarks.ours import learned_sites
from benchmarks.speed import ROUNDS, SETS
from benchmarks.tables import print_table
from example_project.demo_sites.server import serve
from scrapy_bodyx import Site, extract
from scrapy_bodyx.hosts import host_of
from scrapy_bodyx.site.revision import Revision
from scrapy_bodyx.storage.store import Store

PAGES = 2_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "validation", "train"], default="test")


def run(args: Namespace) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        store_url = f"sqlite:///{folder}/store.db"
        store = stack.enter_context(Store(store_url))
        pages = []
        for name in SETS:
            for site, group in learned_sites(read_set(args.corpus, name, args.split)):
                routes: dict[str, bytes] = {}
                origin = stack.enter_context(serve(routes))
                learned = (Revision(host_of(origin), "learned", t) for t in site.templates)
                store.add("benchmark", learned)
                for number, page in enumerate(group):
                    # The XPaths by hand are the learned ones, so both get the pages that fit.
                    if path := _fitting_path(page["html"], site):
                        routes[f"/{number}.html"] = page["html"].encode("utf-8-sig", "replace")
                        template = next(t for t in site.templates if t.body == path)
                        paths = {n: getattr(template, n) for n in ("title", "published", "source")}
                        pages.append((f"{origin}{number}.html", paths | {"body": path}))
        plan = folder / "pages.json"
        plan.write_text(json.dumps(list(islice(cycle(pages), PAGES))), encoding="utf-8")
        rounds = [[_crawl(plan, url) for url in ("", store_url)] for _ in range(ROUNDS)]
    by_hand, plugin = (
        max(runs, key=lambda r: r["items a second"]) for runs in zip(*rounds, strict=True)
    )
    rows = {"hand-written XPaths": by_hand, "the plugin": plugin}
    print_table(f"{PAGES} pages", rows, digits=1)
    share, added = (
        plugin["items a second"] / by_hand["items a second"],
        plugin["MB"] - by_hand["MB"],
    )
    print(f"\nThe plugin keeps {share:.0%} of the items a second, and adds {added:.0f} MB.")


def _fitting_path(html: str, site: Site) -> str | None:
    article = extract(html, site=site)
    return article.xpath if article.method == "site" else None


def _crawl(plan: Path, store_url: str) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.spider", str(plan), store_url]
    figures: dict[str, float] = json.loads(subprocess.check_output(command))
    return figures
