"""Crawl every page of learned sites on loopback, with the plugin and with XPaths by hand."""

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
from scrapy_bodyx.fields.standard import FIELDS
from scrapy_bodyx.site.watch.revision import Revision
from scrapy_bodyx.storage.store import Store
from scrapy_bodyx.urls import host_of

PAGES = 2_000
RATE = "items a CPU second"  # other work on the machine disturbs this less than the clock


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "train"], default="test")
    parser.add_argument("--rounds", type=int, default=ROUNDS)


def run(args: Namespace) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        pages, revisions = [], []
        for name in SETS:
            for site, group in learned_sites(read_set(args.corpus, name, args.split)):
                routes: dict[str, bytes] = {}
                origin = stack.enter_context(serve(routes))
                revisions += [Revision(host_of(origin), "learned", t) for t in site.templates]
                for number, page in enumerate(group):
                    routes[f"/{number}.html"] = page["html"].encode("utf-8-sig", "replace")
                    pages.append((f"{origin}{number}.html", _paths(page["html"], site)))
        plan = folder / "pages.json"
        plan.write_text(json.dumps(list(islice(cycle(pages), PAGES))), encoding="utf-8")
        rounds = [_round(plan, revisions, folder / f"{n}.db") for n in range(args.rounds)]
    by_hand, plugin = (max(runs, key=lambda r: r[RATE]) for runs in zip(*rounds, strict=True))
    rows = {"hand-written XPaths": by_hand, "the plugin": plugin}
    print_table(f"{PAGES} pages", rows, digits=1)
    share, added = (
        plugin[RATE] / by_hand[RATE],
        plugin["MB"] - by_hand["MB"],
    )
    print(f"\nThe plugin keeps {share:.0%} of the {RATE}, and adds {added:.0f} MB.")


def _round(plan: Path, revisions: list[Revision], database: Path) -> list[dict[str, float]]:
    """By hand, and then with the plugin and a store that holds only these templates."""
    store_url = f"sqlite:///{database}"
    with Store(store_url) as store:
        store.add("benchmark", revisions)
    return [_crawl(plan, url) for url in ("", store_url)]


def _paths(html: str, site: Site) -> dict[str, str | None]:
    """The XPaths by hand are those of the page's template, or else the search's for its body."""
    xpath = extract(html, site=site).xpath
    templates = sorted((*site.templates, *site.unsure), key=lambda t: t.body != xpath)
    fields = {name: templates[0].xpath(name) for name in FIELDS} if templates else {}
    return fields | {"body": xpath or "//article"}


def _crawl(plan: Path, store_url: str) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.spider", str(plan), store_url]
    figures: dict[str, float] = json.loads(subprocess.check_output(command))
    return figures
