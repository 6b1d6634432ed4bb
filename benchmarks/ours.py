"""This project's results on a set of pages: by the search, by learning, and by teaching."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TypeAlias

from benchmarks.corpus import Record, by_site
from benchmarks.scoring import has_body
from scrapy_bodyx import Article, Site, extract, learn

Results: TypeAlias = list[tuple[Record, Record]]  # pairs of a page and its item

MIN_SITE_PAGES, MAX_SAMPLES, EXAMPLES = 5, 10, 3


def searched(pages: list[Record]) -> Results:
    return [(page, _item(extract(page["html"], page["url"]))) for page in pages]


def learned(pages: list[Record]) -> Results:
    """For the sites that have enough pages to be learned. An item says if it was a sample."""
    return [
        (page, _item(extract(page["html"], page["url"], site=site)) | {"sample": n < MAX_SAMPLES})
        for site, group in learned_sites(pages)
        for n, page in enumerate(group)
    ]


def taught(pages: list[Record]) -> Results:
    """For the other pages of those sites, when the first few come with their labelled bodies."""
    results = []
    for group in _large_sites(pages):
        examples = {p["url"]: {"body": p["body"]} for p in [*filter(has_body, group)][:EXAMPLES]}
        try:
            site = learn(_samples(group), examples=examples)
        except ValueError as error:
            print(f"Learned with no examples, since {error}")
            site = learn(_samples(group))
        others = (page for page in group if page["url"] not in examples)
        results += [(p, _item(extract(p["html"], p["url"], site=site))) for p in others]
    return results


def learned_sites(pages: list[Record]) -> Iterator[tuple[Site, list[Record]]]:
    """Each site is learned from its first pages, with no look at their labels."""
    return ((learn(_samples(group)), group) for group in _large_sites(pages))


def _large_sites(pages: list[Record]) -> list[list[Record]]:
    return [group for group in by_site(pages).values() if len(group) >= MIN_SITE_PAGES]


def _samples(group: list[Record]) -> dict[str, str]:
    return {page["url"]: page["html"] for page in group[:MAX_SAMPLES]}


def _item(article: Article) -> Record:
    names = ("method", "confidence", "body", "title", "published", "source", "author")
    attachments = [asdict(attachment) for attachment in article.attachments]
    return {name: getattr(article, name) for name in names} | {"attachments": attachments}
