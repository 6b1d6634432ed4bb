"""CPU time a page, side by side with the peers, on the sites that have enough pages to learn."""

import gc
import time
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from scrapy.http import HtmlResponse

from benchmarks import peers
from benchmarks.corpus import Record, read_set
from benchmarks.ours import MAX_SAMPLES, learned_sites
from benchmarks.tables import print_table
from scrapy_bodyx import Site, extract, learn
from scrapy_bodyx.page.document import Page, open_page
from scrapy_bodyx.site.learn.agreement import Standard
from scrapy_bodyx.site.watch.learner import HostLearner
from scrapy_bodyx.site.watch.revision import Revision

SETS = ("notices-zh", "news-zh", "news-world")
ROUNDS = 3  # each job's best round counts, since other work on the machine only ever adds time
RATIOS = [
    ("trafilatura", "learned"),
    ("resiliparse", "learned, parsed"),
    ("trafilatura", "search"),
    ("trafilatura", "parsing alone"),
    ("trafilatura, not searched", "learned, not searched"),
    ("resiliparse, not searched", "learned, parsed, not searched"),
    ("learn()", "searching its pages"),
]
Times = dict[str, list[float]]  # for each row, the milliseconds of each job


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "train"], default="test")
    parser.add_argument("--rounds", type=int, default=ROUNDS)


def run(args: Namespace) -> None:
    times: Times = defaultdict(list)
    ways: dict[str, Counter[str]] = defaultdict(Counter)
    sites = [s for n in SETS for s in learned_sites(read_set(args.corpus, n, args.split))]
    gc.freeze()  # or each collection would walk the whole corpus
    for site, pages in sites:
        learner = _learner(site)
        taken = [_read(learner, page["html"], page["url"]) for page in pages]
        ways["all"].update(taken)
        ways["not samples"].update(taken[MAX_SAMPLES:])
        rounds = [_round(site, pages) for _ in range(args.rounds)]
        for row in rounds[0]:
            best = [min(tries) for tries in zip(*(one[row] for one in rounds), strict=True)]
            times[row] += best
            if any(f"{row}, not searched" in pair for pair in RATIOS):
                pairs = zip(best, taken, strict=True)
                times[f"{row}, not searched"] += [ms for ms, way in pairs if way == "template"]
    print_table(f"pages of {len(sites)} sites", ways)
    means = {row: sum(values) / len(values) for row, values in times.items()}
    print_table("CPU", {row: {"ms": ms} for row, ms in means.items()}, digits=2)
    ratios = {f"{slow} / {fast}": {"ratio": means[slow] / means[fast]} for slow, fast in RATIOS}
    print_table("all pages", ratios, digits=2)


def _round(site: Site, pages: list[Record]) -> Times:
    samples = {page["url"]: page["html"] for page in pages[:MAX_SAMPLES]}
    responses = [HtmlResponse(p["url"], body=p["html"], encoding="utf-8") for p in pages]
    for response in responses:
        open_page(response)  # the response keeps its tree
    first, second = _learner(site), _learner(site)
    jobs: dict[str, list[Callable[[], object]]] = {
        "trafilatura": [partial(peers.trafilatura, page) for page in pages],
        "resiliparse": [partial(peers.resiliparse, page) for page in pages],
        "parsing alone": [partial(open_page, page["html"]) for page in pages],
        "learned": [partial(_read, first, page["html"], page["url"]) for page in pages],
        "learned, parsed": [partial(_read, second, r, r.url) for r in responses],
        "search": [partial(_search, page["html"], page["url"]) for page in pages],
        "learn()": [partial(learn, samples)],
        "searching its pages": [lambda: [_search(html, url) for url, html in samples.items()]],
    }
    return {row: list(map(_cpu_ms, group)) for row, group in jobs.items()}


def _learner(site: Site) -> HostLearner:
    """As at the start of a crawl that finds the site's templates in its store."""
    learner = HostLearner("benchmark", Standard())
    for template in site.templates:
        learner.adopt(Revision(learner.host, "learned", template))
    return learner


def _read(learner: HostLearner, page: Page, url: str) -> str:
    """All that a crawl does with a page, but for judging new samples. Returns the way it took."""
    reading = learner.examine(open_page(page, url))
    learner.screen(reading)
    learner.record(reading)
    if reading.analysis is None:
        return "template"
    if any(attempt.audit for attempt in reading.attempts):
        return "audited"
    return "searched" if reading.article.body else "searched, no body"


def _search(html: str, url: str) -> str:
    return extract(html, url).body


def _cpu_ms(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)
