"""Letting the pages of one site correct each other's answers, with no labels."""

from collections import Counter

from scrapy_bodyx.site.study import Study

MIN_PAGES = 3  # a place that fewer pages have says little about any of them
RARELY_BODY = 0.25


def pool(studies: list[Study]) -> None:
    """Drop a line from an answer if on the other pages its place is rarely body."""
    pages: Counter[tuple[str, ...]] = Counter()
    as_body: Counter[tuple[str, ...]] = Counter()
    for study in studies:
        pages.update(set(study.places))
        as_body.update({study.places[n] for n in study.body})
    rare = {
        p for p, count in pages.items() if count >= MIN_PAGES and as_body[p] < RARELY_BODY * count
    }
    for study in studies:
        kept = frozenset(n for n in study.body if study.places[n] not in rare)
        if 2 * study.size(kept) > study.size(study.body):  # or else this page is the odd one out
            study.body = kept
