"""CPU time a page, side by side with the peers, on the sites that have enough pages to learn."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean

from scrapy.http import HtmlResponse

from benchmarks import peers
from benchmarks.corpus import Record, read_set
from benchmarks.ours import MAX_SAMPLES, learned_sites
from benchmarks.tables import print_table
from scrapy_bodyx import Site, extract, learn
from scrapy_bodyx.page.document import Page

SETS = ("notices-zh", "news-zh", "news-world")
ROUNDS = 3  # each job's best round counts, since other work on the machine only ever adds time
Job = Callable[[], object]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["test", "validation", "train"], default="test")


def run(args: Namespace) -> None:
    times: dict[str, dict[str, float]] = {}
    every: dict[str, list[float]] = {}
    for name in SETS:
        measured: dict[str, list[float]] = {}
        for site, pages in learned_sites(read_set(args.corpus, name, args.split)):
            jobs = [pair for group in _jobs(site, pages) for pair in group.items()]
            distinct = list(dict.fromkeys(job for _, job in jobs))
            rounds = [{job: _cpu_ms(job) for job in distinct} for _ in range(ROUNDS)]
            for row, job in jobs:
                measured.setdefault(row, []).append(min(spent[job] for spent in rounds))
        for row, values in measured.items():
            times.setdefault(row, {})[name] = fmean(values)
            every.setdefault(row, []).extend(values)
    for row, values in every.items():
        times[row]["all"] = fmean(values)
    print_table("CPU ms", times, digits=2)

    def ratios(slow: str, fast: str) -> dict[str, float]:
        return {name: times[slow][name] / times[fast][name] for name in times[fast]}

    rows = {
        "trafilatura / learned": ratios("trafilatura", "learned"),
        "trafilatura / learned, pages that fit": ratios("trafilatura, fit", "learned, fit"),
        "resiliparse / learned, parsed": ratios("resiliparse", "learned, parsed"),
        "resiliparse / learned, parsed, pages that fit": ratios(
            "resiliparse, fit", "learned, parsed, fit"
        ),
        "trafilatura / search": ratios("trafilatura", "search"),
        "learn() / searching its pages": ratios("learn()", "searching its pages"),
    }
    print_table("ratio", rows, digits=2)


def _jobs(site: Site, pages: list[Record]) -> list[dict[str, Job]]:
    """A page that fits no template costs a search, so those that do fit are also shown apart."""
    samples = {page["url"]: page["html"] for page in pages[:MAX_SAMPLES]}
    jobs: list[dict[str, Job]] = [
        {
            "learn()": partial(learn, samples),
            "searching its pages": lambda: [extract(html, url) for url, html in samples.items()],
        }
    ]
    for page in pages:
        response = HtmlResponse(page["url"], body=page["html"], encoding="utf-8")
        compared: dict[str, Job] = {
            "trafilatura": partial(peers.trafilatura, page),
            "resiliparse": partial(peers.resiliparse, page),
            "learned": partial(_fields, page["html"], page["url"], site),
            "learned, parsed": partial(_fields, response, page["url"], site),
        }
        if extract(response, site=site).method == "site":  # this also parses the response
            compared |= {f"{row}, fit": job for row, job in compared.items()}
        jobs.append(compared | {"search": partial(_fields, page["html"], page["url"], None)})
    return jobs


def _fields(page: Page, url: str, site: Site | None) -> object:
    article = extract(page, url, site=site)
    return article.body, article.title, article.published, article.source


def _cpu_ms(job: Job) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)
