"""Time a pass with nothing new over portals that are replayed, and the same through a browser."""

import json
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from tempfile import TemporaryDirectory
from time import perf_counter

import msgspec

from benchmarks.tables import print_table
from example_project.demo_sites import portal
from example_project.demo_sites.server import serve
from scrapy_bodyx.recipes.recipe import Recipe
from scrapy_bodyx.storage.store import Store


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--sites", type=int, default=100)


def run(args: Namespace) -> None:
    """One portal is learned in a browser. The others are its copies, and get its recipe."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        urls = [stack.enter_context(serve(portal.pages())) for _ in range(args.sites)]
        _pass(urls[:1], folder)
        with Store(_store(folder)) as store:
            learned = msgspec.json.encode(store.recipes.of(urls[0])).decode()
            copies = (msgspec.json.decode(learned.replace(urls[0], u), type=Recipe) for u in urls)
            recipes = dict(zip(urls, copies, strict=True))
            store.recipes.write(recipes)
            rows = {"first pass": _pass(urls, folder), "replayed": _pass(urls, folder)}
            store.recipes.write({url: _in_browser(recipe) for url, recipe in recipes.items()})
            rows["in a browser"] = _pass(urls, folder)
    for row in rows.values():
        row["CPU ratio"] = row["CPU s"] / rows["replayed"]["CPU s"]
    print_table(f"{args.sites} portals", rows, digits=1)


def _in_browser(recipe: Recipe) -> Recipe:
    return replace(recipe, request=None, paging=None, in_browser=True)


def _store(folder: Path) -> str:
    return f"sqlite:///{folder / 'bodyx.db'}"


def _pass(urls: list[str], folder: Path) -> dict[str, float]:
    """The CPU time is that of the command with all that it starts, and not that of the sites."""
    settings = ["-s", f"BODYX_STORE={_store(folder)}", "-s", "AUTOTHROTTLE_ENABLED=False"]
    command = [sys.executable, "-m", "scrapy_bodyx", "monitor", *urls, *settings]
    cpu, began = _children_cpu(), perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(done.stderr)
    items = len(list(map(json.loads, done.stdout.splitlines())))
    return {"items": items, "CPU s": _children_cpu() - cpu, "wall s": perf_counter() - began}


def _children_cpu() -> float:
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
