"""Extraction and learning without a crawl."""

import logging
from collections.abc import Iterable, Mapping

from scrapy_bodyx.article import Article
from scrapy_bodyx.page.document import Page, UnreadablePage, open_page
from scrapy_bodyx.search.analysis import search
from scrapy_bodyx.site.agreement import Standard
from scrapy_bodyx.site.extractor import Misfit, apply_template
from scrapy_bodyx.site.sample import Sample, summarise
from scrapy_bodyx.site.template import Site
from scrapy_bodyx.site.voting import group_by_layout

logger = logging.getLogger(__name__)


def extract(page: Page, url: str | None = None, *, site: Site | None = None) -> Article:
    """Extract a page by the site's templates if one fits it, and by the search otherwise.

    No page makes this raise: one that has no body gives method "none" and a reason.
    """
    _check_type(page)
    try:
        document, misfit = open_page(page, url), None
        for template in site.templates if site else ():
            try:
                return apply_template(template, document)
            except Misfit as error:
                misfit = misfit or str(error)
        return Article.from_search(search(document), misfit)
    except Exception as error:
        return failure(error, url)


def learn(pages: Mapping[str, Page], *, confidence: float = 0.8, min_samples: int = 5) -> Site:
    """Learn a site's templates from its pages, given by URL."""
    standard = Standard(confidence, min_samples)
    samples = {sample.fingerprint: sample for sample in _samples(pages)}
    found = [template for template, _ in group_by_layout(list(samples.values()))]
    sure = tuple(t for t in found if not t.agreement.pages_needed(standard))
    return Site(sure, tuple(t for t in found if t not in sure))


def failure(error: Exception, url: str | None) -> Article:
    """The result for a page that could not be read. A fault of ours is logged as well."""
    if isinstance(error, UnreadablePage):
        return Article("none", reason=str(error))
    logger.error("Could not extract %s", url or "a page", exc_info=error)
    return Article("none", reason=f"extraction failed: {error!r}")


def _samples(pages: Mapping[str, Page]) -> Iterable[Sample]:
    for url, page in pages.items():
        _check_type(page)
        try:
            if sample := summarise(search(open_page(page, url))):
                yield sample
        except Exception as error:
            failure(error, url)


def _check_type(page: object) -> None:
    if not (isinstance(page, str) or hasattr(page, "xpath")):
        raise TypeError(f"a page is a str, a Selector or a response, not {type(page).__name__}")
