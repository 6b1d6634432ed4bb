"""This project's results on a set of pages: whole, and with one part taken out."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TypeAlias
from unittest.mock import patch

import numpy as np

from benchmarks.corpus import BODY_SETS, Record, by_site, read_set
from scrapy_bodyx import Article, Site, extract, learn
from scrapy_bodyx.page.document import Document, UnreadablePage, open_page
from scrapy_bodyx.page.outline import Outline
from scrapy_bodyx.search import analysis, classifier

Results: TypeAlias = list[tuple[Record, Record]]  # pairs of a page and its item

MIN_SITE_PAGES, MAX_SAMPLES = 5, 10
PROSE_CHARS = 40  # in bytes of UTF-8


def searched(pages: list[Record]) -> Results:
    return [(page, _item(extract(page["html"], page["url"]))) for page in pages]


def learned(pages: list[Record]) -> Results:
    """The results for the sites that have enough pages to be learned."""
    return [
        (page, _item(extract(page["html"], page["url"], site=site)))
        for site, group in learned_sites(pages)
        for page in group
    ]


def learned_sites(pages: list[Record]) -> Iterator[tuple[Site, list[Record]]]:
    """Each site is learned from its first pages, with no look at their labels."""
    for group in by_site(pages).values():
        if len(group) >= MIN_SITE_PAGES:
            yield learn({page["url"]: page["html"] for page in group[:MAX_SAMPLES]}), group


def validation_searches(corpus: Path, model: Path) -> Iterator[tuple[Record, analysis.Analysis]]:
    """Each validation page that has a body, and the search of it by a model that never saw it."""
    with using_model(model):
        for page in (p for name in BODY_SETS for p in read_set(corpus, name, "validation")):
            with suppress(UnreadablePage):
                if page.get("body"):
                    yield page, analysis.search(open_page(page["html"], page["url"]))


def using_model(model: Path | None) -> AbstractContextManager[object]:
    if model is None:
        return nullcontext()
    session = classifier.open_session(model.read_bytes())
    return patch.object(classifier, "_session", lambda: session)


@contextmanager
def no_cnn() -> Iterator[None]:
    """A line is body if it is long and is not mostly links."""

    def by_length(document: Document, outline: Outline) -> classifier.Verdict:
        verdict = classifier.classify(document, outline)
        prose = [len(b.text.encode()) > PROSE_CHARS and b.link_share < 0.5 for b in outline.blocks]
        body = np.where(prose, 0.9, 0.1)
        title = np.array([0.9 * (block.opener[1].tag == "h1") for block in outline.blocks])
        running = [0.0, *(body * np.diff(verdict.totals.chars)).cumsum().tolist()]
        return replace(verdict, body=body, title=title, time=body * 0, body_chars=running)

    with patch.object(analysis, "classify", by_length):
        yield


@contextmanager
def no_pruning() -> Iterator[None]:
    """The body is all of the one node that the rule filter chooses."""
    with (
        patch.object(analysis, "join_siblings", lambda node, _: node),
        patch.object(analysis, "complete", lambda kept, _: kept),
        patch.object(analysis, "prune", lambda node, _: list(range(node.start, node.end))),
    ):
        yield


ABLATIONS: dict[str, Callable[[], AbstractContextManager[None]]] = {
    "search, no CNN": no_cnn,
    "search, no pruning": no_pruning,
}


def _item(article: Article) -> Record:
    names = ("method", "confidence", "body", "title", "published", "source")
    attachments = [asdict(attachment) for attachment in article.attachments]
    return {name: getattr(article, name) for name in names} | {"attachments": attachments}
