"""Score this project and its peers on each set, and list the worst pages."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from statistics import fmean

from benchmarks import ours
from benchmarks.corpus import SETS, Record, read_set
from benchmarks.peers import installed_peers
from benchmarks.scoring import CLEAN_F1, body_f1, summarise
from benchmarks.tables import print_table

SURE = 0.9  # the confidence from which a body should be clean
# A little under the figures in docs/accuracy.md, for the test split.
FLOORS = {
    ("notices-zh", "search", "f1"): 0.988,
    ("notices-zh", "search", "bid_f1"): 0.98,
    ("notices-zh", "learned", "f1"): 0.988,
    ("notices-zh", "learned", "by_site"): 0.8,
    ("notices-zh", "best", "title"): 0.98,
    ("notices-zh", "best", "published"): 0.98,
    ("notices-zh", "best", "source"): 0.98,
    ("notices-zh", "best", "attachments"): 0.78,
    ("notices-zh", "best", "indexes_none"): 0.95,
    ("notices-zh", "best", "sure_clean"): 0.97,
    ("news-zh", "search", "f1"): 0.97,
    ("news-zh", "learned", "f1"): 0.97,
    ("news-zh", "best", "published"): 0.97,
    ("news-zh", "best", "source"): 0.83,
    ("news-world", "search", "f1"): 0.928,
    ("news-world", "learned", "f1"): 0.928,
    ("articles", "search", "f1"): 0.935,
    ("articles", "best", "title"): 0.87,
    ("articles", "best", "published"): 0.87,
    ("dates", "search", "published"): 0.85,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "validation", "train"], default="test")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--worst", type=int, default=5, metavar="N", help="pages to list")
    parser.add_argument(
        "--model", type=Path, help="an ONNX file to use in place of the shipped one"
    )
    parser.add_argument("--quick", action="store_true", help="no peers, and no parts taken out")
    parser.add_argument("--floor", action="store_true", help="fail if a figure is below its floor")


def run(args: Namespace) -> None:
    figures, every = {}, []
    peers = {} if args.quick else installed_peers()
    for name in args.sets:
        if not (pages := read_set(args.corpus, name, args.split)):
            continue
        with ours.using_model(args.model):
            results = _our_results(pages, args.quick)
        figures[name] = {row: summarise(r) | _our_figures(r) for row, r in results.items() if r}
        for row, peer in peers.items():
            figures[name][row] = summarise([(page, peer(page)) for page in pages])
        print_table(f"{name}, {len(pages)} pages", figures[name])
        _print_worst(results["best"], args.worst)
        every += results["best"]
    print_table("all sets", {"best": _our_figures(every)})
    if args.floor:
        _check_floors(figures)


def _our_results(pages: list[Record], quick: bool) -> dict[str, ours.Results]:
    """ "best" is learned where a site has enough pages, and by search elsewhere."""
    searched, learned = ours.searched(pages), ours.learned(pages)
    items = {id(page): item for page, item in learned}
    results = {
        "search": searched,
        "best": [(page, items.get(id(page), item)) for page, item in searched],
        "learned": learned,
        "search, on the learned sites": [pair for pair in searched if id(pair[0]) in items],
    }
    for name, ablation in {} if quick else ours.ABLATIONS.items():
        with ablation():
            results[name] = ours.searched(pages)
    return results


def _our_figures(results: ours.Results) -> dict[str, float]:
    """What only this project reports: the method, and the confidence."""
    bodies = [(page, item) for page, item in results if page["kind"] != "list" and page.get("body")]
    sure = [(page, item) for page, item in bodies if item["confidence"] >= SURE]
    series = {
        "by_site": [item["method"] == "site" for _, item in bodies],
        "bodies_none": [item["method"] == "none" for _, item in bodies],
        "indexes_none": [item["method"] == "none" for p, item in results if p["kind"] == "list"],
        "sure": [item["confidence"] >= SURE for _, item in bodies],
        "sure_clean": [body_f1(page, item["body"]) >= CLEAN_F1 for page, item in sure],
    }
    return {name: fmean(values) for name, values in series.items() if values}


def _print_worst(results: ours.Results, count: int) -> None:
    scored = [
        (body_f1(page, item["body"]), item["method"], page["url"])
        for page, item in results
        if page["kind"] != "list" and page.get("body") is not None
    ]
    for f1, method, url in sorted(scored)[:count]:
        print(f"  {f1:.2f} {method:6} {url}")


def _check_floors(figures: dict[str, dict[str, dict[str, float]]]) -> None:
    low = [
        f"{name}, {row}: {measure} is {figures[name][row][measure]:.3f}, below {floor}"
        for (name, row, measure), floor in FLOORS.items()
        if name in figures and figures[name][row][measure] < floor
    ]
    if low:
        raise SystemExit("\n".join(low))
