"""Score this project and its peers on each set, and list the worst pages."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from statistics import fmean

from benchmarks import ours
from benchmarks.corpus import SETS, Record, read_set
from benchmarks.held_out import add_corpus_arguments, unseen
from benchmarks.peers import installed_peers
from benchmarks.scoring import CLEAN_F1, body_f1, has_body, summarise
from benchmarks.tables import print_table

TAUGHT_SETS = ("news-world",)
SURE = 0.9  # the confidence from which a body should be clean
CLEAR_LOSS = 0.02
# A little under the figures in docs/accuracy.md, for the test split.
FLOORS = {
    ("notices-zh", "search", "f1"): 0.996,
    ("notices-zh", "search", "bid_f1"): 0.99,
    ("notices-zh", "learned", "f1"): 0.996,
    ("notices-zh", "learned", "by_site"): 0.93,
    ("notices-zh", "best", "title"): 0.98,
    ("notices-zh", "best", "published"): 0.98,
    ("notices-zh", "best", "source"): 0.98,
    ("notices-zh", "best", "attachments"): 0.78,
    ("notices-zh", "best", "indexes_none"): 0.95,
    ("notices-zh", "best", "sure_clean"): 0.97,
    ("news-zh", "search", "f1"): 0.982,
    ("news-zh", "learned", "f1"): 0.983,
    ("news-zh", "learned", "by_site"): 0.95,
    ("news-zh", "best", "published"): 0.97,
    ("news-zh", "best", "source"): 0.97,
    ("news-world", "search", "f1"): 0.939,
    ("news-world", "learned", "f1"): 0.953,
    ("news-world", "learned", "by_site"): 0.95,
    ("news-world", "learned", "site_roc"): 0.73,
    ("news-world", "best", "sure_clean"): 0.95,
    ("news-world", "taught", "f1"): 0.955,
    ("articles", "search", "f1"): 0.944,
    ("articles", "best", "title"): 0.87,
    ("articles", "best", "published"): 0.87,
    ("articles", "best", "author"): 0.8,
    ("dates", "search", "published"): 0.86,
}


def add_arguments(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--worst", type=int, default=5, metavar="N", help="pages to list")
    parser.add_argument("--quick", action="store_true", help="no peers")
    parser.add_argument("--floor", action="store_true", help="fail if a figure is below its floor")


def run(args: Namespace) -> None:
    figures = {}
    every: dict[str, ours.Results] = defaultdict(list)
    peers = {} if args.quick else installed_peers()
    for name in args.sets:
        if not (pages := read_set(args.corpus, name, args.split)):
            continue
        results: dict[str, ours.Results] = defaultdict(list)
        for fold in unseen(pages, args.held_out):
            for row, found in _our_results(fold, teach=name in TAUGHT_SETS).items():
                results[row] += found
                every[row] += found
        figures[name] = {row: _our_figures(r) | summarise(r) for row, r in results.items() if r}
        for row, peer in peers.items():
            figures[name][row] = summarise([(page, peer(page)) for page in pages])
        print_table(f"{name}, {len(pages)} pages", figures[name])
        _print_worst(results["best"], args.worst)
    print_table("all sets", {row: _our_figures(r) for row, r in every.items() if r})
    _print_losses(every["search"], every["learned"])
    if args.floor:
        _check_floors(figures)


def _our_results(pages: list[Record], teach: bool) -> dict[str, ours.Results]:
    """The row "best" is learned where a site has enough pages, and by search elsewhere."""
    searched, learned = ours.searched(pages), ours.learned(pages)
    items = {id(page): item for page, item in learned}
    later = {id(page) for page, item in learned if not item["sample"]}
    return {
        "search": searched,
        "best": [(page, items.get(id(page), item)) for page, item in searched],
        "learned": learned,
        "search, on the learned sites": [pair for pair in searched if id(pair[0]) in items],
        "learned, not samples": [pair for pair in learned if id(pair[0]) in later],
        "search, not samples": [pair for pair in searched if id(pair[0]) in later],
        "taught": ours.taught(pages) if teach else [],
    }


def _our_figures(results: ours.Results) -> dict[str, float]:
    """What only this project reports: the method, and the confidence."""
    bodies = [(page, item) for page, item in results if has_body(page)]
    sure = [(page, item) for page, item in bodies if item["confidence"] >= SURE]
    series = {
        "by_site": [item["method"] == "site" for _, item in bodies],
        "bodies_none": [item["method"] == "none" for _, item in bodies],
        "indexes_none": [item["method"] == "none" for p, item in results if p["kind"] == "list"],
        "sure": [item["confidence"] >= SURE for _, item in bodies],
        "sure_clean": [body_f1(page, item["body"]) >= CLEAN_F1 for page, item in sure],
    }
    learned = [pair for pair in bodies if pair[1]["method"] == "site"]
    counts = _ranking("roc", bodies) | _ranking("site_roc", learned)
    counts |= {"bodies": len(bodies), "sites": len({page["site"] for page, _ in bodies})}
    return counts | {name: fmean(values) for name, values in series.items() if values}


def _ranking(name: str, results: ours.Results) -> dict[str, float]:
    """The ROC area: how often a clean body has more confidence than one that is not."""
    clean: list[float] = []
    others: list[float] = []
    for page, item in results:
        (clean if body_f1(page, item["body"]) >= CLEAN_F1 else others).append(item["confidence"])
    wins = [(one > other) + (one == other) / 2 for one in clean for other in others]
    return {name: fmean(wins)} if wins else {}


def _print_losses(searched: ours.Results, learned: ours.Results) -> None:
    """The sites on which learning does clearly worse than the search."""
    before = {id(page): item["body"] for page, item in searched}
    gains = defaultdict(list)
    for page, item in learned:
        if has_body(page):
            gain = body_f1(page, item["body"]) - body_f1(page, before[id(page)])
            gains[page["site"]].append(gain)
    losses = {site: round(fmean(g), 3) for site, g in gains.items() if fmean(g) <= -CLEAR_LOSS}
    print(
        f"Learned is {CLEAR_LOSS} or more below the search on {len(losses)} of {len(gains)} sites"
    )
    for site, loss in losses.items():
        print(f"  {loss} {site}")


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
